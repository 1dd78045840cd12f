//! Keeping in step with the client's text.

use serde_json::{Value, json};

use crate::client::{Client, URI, range};

const LEVEL: &str = "#####\n#@$.#\n#####\n";

fn is_out_of_step(findings: &Value) -> bool {
    findings.as_array().unwrap().len() == 1
        && findings[0]["message"].as_str().unwrap().contains("out of step")
}

#[test]
fn each_edit_of_a_change_builds_on_the_one_before() {
    let mut client = Client::capable();
    client.open(URI, "; lost\n");
    client.change(
        2,
        json!([
            { "range": range((0, 0), (0, 1)), "text": "#" },
            { "text": LEVEL },
            { "range": range((0, 0), (0, 0)), "text": "; 😀\n" },
            { "range": range((3, 2), (3, 3)), "text": " " },
            { "range": range((0, 4), (0, 4)), "text": "!" },
        ]),
    );
    let whole = Client::capable().open(URI, "; 😀!\n#####\n#@$.#\n## ##\n");
    assert_eq!(whole["diagnostics"][0]["code"], "not-enclosed");
    assert_eq!(client.findings(2), whole["diagnostics"]);
}

#[test]
fn a_malformed_change_is_reported_and_no_edit_is_offered_until_a_whole_text_comes() {
    let sound = json!({ "range": range((0, 0), (0, 0)), "text": " " });
    for malformed in [
        json!([{ "range": range((0, 0), (0, 1)) }]),
        json!([sound, { "range": { "start": { "line": -1, "character": 0 } }, "text": "x" }]),
        json!("text"),
    ] {
        let mut client = Client::capable();
        client.open(URI, LEVEL);
        client.change(2, malformed);
        assert!(client.shown().contains("out of step"));
        assert!(is_out_of_step(&client.published()["diagnostics"]));

        client.change(3, json!([sound]));
        assert!(is_out_of_step(&client.findings(3)));
        assert_eq!(client.ask("codeAction", (0, 0)), Value::Null);
        let params = json!({ "textDocument": { "uri": URI } });
        assert_eq!(client.request("textDocument/formatting", params)["error"]["code"], -32803);

        client.change(4, json!([{ "text": LEVEL }]));
        assert_eq!(client.findings(4), json!([]));
    }
}

#[test]
fn a_change_that_is_not_json_is_reported_too() {
    let mut client = Client::capable();
    client.open(URI, LEVEL);
    let cut = r#"{"method":"textDocument/didChange","params":{"#;
    client.write(&format!("Content-Length: {}\r\n\r\n{cut}", cut.len()));
    assert!(client.shown().contains("out of step"));
    assert!(is_out_of_step(&client.published()["diagnostics"]));
    assert_eq!(client.open(URI, LEVEL)["diagnostics"], json!([]));
}

#[test]
fn a_malformed_change_leaves_other_documents_alone() {
    let mut client = Client::capable();
    client.open(URI, LEVEL);
    client.open("untitled:other", LEVEL);
    client.notify("textDocument/didChange", json!({ "textDocument": { "uri": "untitled:other" } }));
    assert_eq!(client.published()["uri"], "untitled:other");
    assert_eq!(client.ask("formatting", (0, 0)), json!([]));
}
