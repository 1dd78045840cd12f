//! Edits for clients that take no code-action literals.

use serde_json::{Value, json};

use crate::client::{Client, URI, framed, range};

const OPEN_LEVEL: &str = "## ##\n#@$.#\n#####\n";
const TITLE: &str = "Suppress not-enclosed in this level";

fn offered() -> (Client, Value) {
    let mut client = Client::with(json!({ "workspace": { "applyEdit": true } }));
    client.open(URI, OPEN_LEVEL);
    let command = client.ask("codeAction", (0, 0))[0].clone();
    assert_eq!(command["title"], TITLE);
    (client, command)
}

/// Runs a command, and returns the server's request for an edit, or else the command's answer.
fn run(client: &mut Client, command: &Value) -> Value {
    client.send("workspace/executeCommand", command.clone());
    client.wait(|message| !message["id"].is_null())
}

#[test]
fn a_fix_is_a_command_for_a_client_without_literals() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sokoforge.toml"), "rules.solution-case = 'warning'")
        .unwrap();
    let uri = url::Url::from_file_path(folder.path().join("a.sok")).unwrap().to_string();
    let mut client = Client::with(json!({ "workspace": { "applyEdit": true } }));
    client.open(&uri, "#####\n#@$.#\n#####\nSolution: r");
    let params = json!({ "textDocument": { "uri": uri }, "range": range((3, 0), (3, 0)), "context": { "only": ["quickfix"] } });
    let commands = client.request("textDocument/codeAction", params)["result"].clone();
    assert_eq!(commands.as_array().unwrap().len(), 2);
    let asked = run(&mut client, &commands[0]);
    assert_eq!(asked["method"], "workspace/applyEdit");
    assert_eq!(
        asked["params"]["edit"]["changes"][&uri],
        json!([{ "range": range((3, 10), (3, 11)), "newText": "R" }])
    );
}

#[test]
fn a_client_that_takes_no_edits_is_neither_offered_nor_sent_one() {
    let (_, command) = offered();
    let mut client = Client::with(json!({}));
    client.open(URI, OPEN_LEVEL);
    let actions = client.ask("codeAction", (0, 0));
    assert!(actions.as_array().unwrap().iter().all(|one| one["command"] != command["command"]));
    assert_eq!(
        run(&mut client, &command)["error"]["message"],
        format!("\"{TITLE}\" was not applied: this editor does not offer workspace/applyEdit")
    );
}

#[test]
fn the_user_hears_of_an_edit_that_was_not_made() {
    let (mut client, command) = offered();
    for (mut reply, reason) in [
        (json!({ "result": { "applied": true } }), None),
        (json!({ "result": { "applied": false, "failureReason": "locked" } }), Some("locked")),
        (json!({ "result": { "applied": false } }), Some("the editor gave no reason")),
        (json!({ "error": { "code": -32603, "message": "no buffer" } }), Some("no buffer")),
    ] {
        let id = client.send("workspace/executeCommand", command.clone());
        reply["id"] = client.wait(|asked| asked["method"] == "workspace/applyEdit")["id"].clone();
        client.answer(id);
        client.write(&framed(&reply));
        let id = client.send("no/such", json!({}));
        let next = client.wait(|next| next["method"] == "window/showMessage" || next["id"] == id);
        let expected = reason.map(|reason| format!("\"{TITLE}\" was not applied: {reason}"));
        assert_eq!(next["params"]["message"], json!(expected));
    }
}

#[test]
fn an_edit_for_an_older_text_is_refused() {
    let (mut client, command) = offered();
    client.edit(2, &json!({ "range": range((0, 0), (0, 0)), "newText": "; One\n" }));
    assert_eq!(
        run(&mut client, &command)["error"]["message"],
        format!("\"{TITLE}\" was not applied: the text has changed since it was offered")
    );
}

#[test]
fn an_edit_names_its_version_where_the_client_takes_one() {
    let mut client = Client::with(json!({
        "textDocument": { "codeAction": { "codeActionLiteralSupport": {} } },
        "workspace": { "workspaceEdit": { "documentChanges": true } },
    }));
    client.open(URI, OPEN_LEVEL);
    assert_eq!(
        client.ask("codeAction", (0, 0))[0]["edit"]["documentChanges"][0]["textDocument"],
        json!({ "uri": URI, "version": 1 })
    );
}
