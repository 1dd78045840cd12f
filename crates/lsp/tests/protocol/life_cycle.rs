use serde_json::{Value, json};

use crate::client::{Client, URI, framed, range};

#[test]
fn every_request_is_answered_in_every_phase() {
    let mut client = Client::connect();
    let mut code =
        |method: &str, params: Value| client.request(method, params)["error"]["code"].as_i64();
    assert_eq!(code("shutdown", Value::Null), Some(-32002));
    assert_eq!(code("initialize", json!({})), None);
    assert_eq!(
        [code("no/such", json!({})), code("textDocument/hover", json!(7))],
        [Some(-32601), Some(-32602)]
    );
    assert_eq!(
        [code("shutdown", Value::Null), code("shutdown", Value::Null)],
        [None, Some(-32600)]
    );
    assert!(client.exit());
    assert!(!Client::capable().exit());
}

#[test]
fn malformed_input_is_survived() {
    let mut client = Client::capable();
    client.write("Content-Length: 3\r\n\r\n{,}");
    assert_eq!(client.wait(|message| message["error"].is_object())["error"]["code"], -32700);
    client.write("garbage\r\nContent-Length: 99999999999999\r\n\r\n");
    client.notify("textDocument/didOpen", json!({ "textDocument": 5 }));
    client.notify("textDocument/didChange", json!([]));
    let refused = client.open(URI, "5000#|#@$.#|5#");
    assert_eq!(
        refused["diagnostics"][0]["message"],
        "board is 5,000 squares wide; the limit is 1,024"
    );
    assert_eq!(
        client.edit(2, &json!({ "range": range((0, 1), (0, 4)), "newText": "" })),
        json!([])
    );
}

#[test]
fn a_request_that_is_cancelled_in_the_queue_says_so() {
    let mut client = Client::capable();
    // The server is busy with this while the other two arrive.
    let text = "#####\n#@$.#\n#####\n\n".repeat(20_000);
    let messages = [
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": { "uri": URI, "text": text } } }),
        json!({ "id": "slow", "method": "textDocument/foldingRange", "params": { "textDocument": { "uri": URI } } }),
        json!({ "id": "next", "method": "textDocument/documentSymbol", "params": { "textDocument": { "uri": URI } } }),
        json!({ "method": "$/cancelRequest", "params": { "id": "next" } }),
    ];
    client.write(&messages.iter().map(framed).collect::<String>());
    assert_eq!(client.wait(|message| message["id"] == "next")["error"]["code"], -32800);
}

#[test]
fn findings_carry_the_version_and_clear_on_close() {
    let mut client = Client::capable();
    let published = client.open(URI, "");
    assert_eq!(
        (&published["uri"], &published["version"], &published["diagnostics"][0]["code"]),
        (&json!(URI), &json!(1), &json!("no-levels"))
    );
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    assert_eq!(client.published()["diagnostics"], json!([]));
}

#[test]
fn settings_take_effect_without_a_restart_and_the_disk_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a b.xsb");
    std::fs::write(&path, "other text").unwrap();
    let mut client = Client::capable();
    assert_eq!(
        client.open(url::Url::from_file_path(path).unwrap().as_str(), "#####\n#@$.#\n#####")["diagnostics"],
        json!([])
    );
    std::fs::write(folder.path().join("sokoforge.toml"), "[rules]\nmissing-title = 'error'")
        .unwrap();
    assert_eq!(client.published()["diagnostics"][0]["code"], "missing-title");
    std::fs::write(folder.path().join("sokoforge.toml"), "solv = true").unwrap();
    assert!(
        client
            .wait(|message| message["method"] == "window/showMessage")
            .to_string()
            .contains("did you mean")
    );
}

#[test]
fn extended_settings_ignores_and_reference_packs_hold() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let spare = "######\n#$@$.#\n######\n";
    write("theirs.xsb", spare);
    write("house.toml", "against = ['theirs.xsb']");
    write("sokoforge.toml", "extend = 'house.toml'\n[per-file-ignores]\n'a.*' = ['spare-boxes']");
    let url = url::Url::from_file_path(folder.path().join("a.xsb")).unwrap();
    let found = Client::capable().open(url.as_str(), spare)["diagnostics"].clone();
    assert_eq!((&found[0]["code"], &found[1]), (&json!("duplicate-level"), &json!(null)));
}
