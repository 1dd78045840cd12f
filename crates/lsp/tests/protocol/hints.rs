//! Hints for clients that cannot be told to ask again.

use serde_json::{Value, json};

use crate::client::{Client, URI, framed, range};
use crate::progress::open_endless_search;

fn ask(client: &mut Client, uri: &str) -> u32 {
    let params = json!({ "textDocument": { "uri": uri }, "range": range((0, 0), (99, 0)) });
    client.send("textDocument/inlayHint", params)
}

fn labels(client: &mut Client) -> Vec<Value> {
    let id = ask(client, URI);
    let answer = client.answer(id);
    answer["result"].as_array().unwrap().iter().map(|hint| hint["label"].clone()).collect()
}

#[test]
fn the_one_answer_after_an_edit_has_the_new_verdicts() {
    let mut client = Client::with(json!({}));
    client.open(URI, "#######\n#@$  .#\n#######\n\n#####\n#@$.#\n#####\n");
    assert_eq!(labels(&mut client), ["solved 3/3", "solved 1/1"]);
    client.change(2, json!([{ "range": range((1, 1), (1, 6)), "text": "@. $ " }]));
    assert_eq!(labels(&mut client), ["unsolvable", "solved 1/1"]);
}

#[test]
fn a_verdict_that_is_too_late_for_its_hint_comes_as_a_message() {
    let mut client = Client::with(json!({}));
    let (uri, _folder) = open_endless_search(&mut client);
    let id = ask(&mut client, &uri);
    assert_eq!(client.answer(id)["result"], json!([]));
    client.send("workspace/executeCommand", json!({ "command": "sokoforge.stopSolver" }));
    assert_eq!(client.shown(), "Level 1: unknown: the search was cancelled");
}

#[test]
fn a_late_verdict_comes_after_the_end_of_its_progress() {
    let mut client = Client::with(json!({ "window": { "workDoneProgress": true } }));
    let (uri, _folder) = open_endless_search(&mut client);
    let create = client.wait(|message| message["method"] == "window/workDoneProgress/create");
    client.write(&framed(&json!({ "id": create["id"], "result": null })));
    client.wait(|message| message["params"]["value"]["kind"] == "begin");
    let id = ask(&mut client, &uri);
    client.answer(id);

    client.send("workspace/executeCommand", json!({ "command": "sokoforge.stopSolver" }));
    let is_end = |message: &Value| message["params"]["value"]["kind"] == "end";
    let first = client.wait(|next| is_end(next) || next["method"] == "window/showMessage");
    assert!(is_end(&first), "{first}");
    assert_eq!(client.shown(), "Level 1: unknown: the search was cancelled");
}

#[test]
fn a_held_request_is_answered_on_cancel_close_and_shutdown() {
    let mut client = Client::with(json!({}));
    let (uri, _folder) = open_endless_search(&mut client);
    let id = ask(&mut client, &uri);
    client.request("no/such", json!({}));
    client.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(client.answer(id)["error"]["code"], -32800);

    let id = ask(&mut client, &uri);
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    assert_eq!(client.answer(id).get("result"), Some(&Value::Null));

    let (uri, _folder) = open_endless_search(&mut client);
    let id = ask(&mut client, &uri);
    let shutdown = client.send("shutdown", Value::Null);
    assert_eq!(client.answer(id).get("result"), Some(&Value::Null));
    client.answer(shutdown);
}
