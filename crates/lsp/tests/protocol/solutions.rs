//! Mending and optimising.

use serde_json::{Value, json};

use crate::client::{Client, URI, framed, range};

const TWO_WAYS: &str = "########\n#  .   #\n#  $   #\n# @    #\n#  $   #\n#  .   #\n########\n";

fn editor() -> Client {
    Client::with(json!({
        "textDocument": { "codeAction": { "codeActionLiteralSupport": {} } },
        "workspace": { "applyEdit": true, "inlayHint": { "refreshSupport": true } },
        "window": { "workDoneProgress": true },
    }))
}

fn action(client: &mut Client, line: u32, title: &str) -> Option<Value> {
    let actions = client.ask("codeAction", (line, 0));
    actions.as_array().unwrap().iter().find(|action| action["title"] == title).cloned()
}

fn optimise(client: &mut Client) {
    let command = action(client, 0, "Optimise the solution").unwrap()["command"].clone();
    assert_eq!(client.request("workspace/executeCommand", command).get("error"), None);
}

fn asked_edit(client: &Client) -> Value {
    let asked = client.wait(|message| message["method"] == "workspace/applyEdit");
    asked["params"]["edit"]["changes"][URI][0].clone()
}

/// Starts on a level that is soon solved but has too many orders for a proof, and returns the token of
/// its progress.
fn optimise_at_length(client: &mut Client) -> Value {
    let (wall, floor) = ("#".repeat(36), format!("#{}#\n", " ".repeat(34)));
    let rows = format!("#{}  #\n{floor}", " $. ".repeat(8)).repeat(6);
    client.open(URI, &format!("{wall}\n{}{rows}{wall}\n", floor.replacen(' ', "@", 1)));
    client.await_verdict(URI, "solved");
    optimise(client);
    let create = client.wait(|message| message["method"] == "window/workDoneProgress/create");
    client.write(&framed(&json!({ "id": create["id"], "result": null })));
    let begin = client.wait(|message| message["params"]["value"]["kind"] == "begin");
    assert_eq!(begin["params"]["value"]["title"], "Optimising level 1 for pushes");
    create["params"]["token"].clone()
}

#[test]
fn a_stale_solution_has_a_quick_fix_that_nothing_applies_unasked() {
    let mut client = editor();
    client.open(URI, &format!("{TWO_WAYS}Solution: rUdD\nSolution: DuU\n"));
    client.wait(|message| {
        let finding = message["params"]["diagnostics"][0]["message"].as_str();
        finding.is_some_and(|words| words.contains("put the mended solution (4/2) in its place"))
    });
    assert_eq!(client.ask("formatting", (0, 0)), json!([]));
    let on_save = json!({
        "textDocument": { "uri": URI },
        "range": range((0, 0), (9, 0)),
        "context": { "only": ["source.fixAll"] },
    });
    assert_eq!(client.request("textDocument/codeAction", on_save)["result"], json!([]));

    let fix = action(&mut client, 8, "Use the mended solution (4/2)").unwrap();
    assert_eq!(fix["kind"], "quickfix");
    assert_eq!(client.edit(2, &fix["edit"]["changes"][URI][0]), json!([]));
    let board = client.ask("hover", (8, 11))["contents"]["value"].clone();
    assert!(board.as_str().unwrap().contains("#  @   #\n#  *   #"), "{board}");
}

#[test]
fn the_verdict_says_that_a_solution_is_mended() {
    let mut client = editor();
    client.open(URI, &format!("{TWO_WAYS}Solution: DuU\n"));
    client.await_verdict(URI, "solved in 4/2, by a mended solution; proved to have the fewest");
}

#[test]
fn optimise_stores_the_fewest_pushes_and_the_fewest_moves_once() {
    // The way round to the far side of the box is long. Pushing it past the goal and back is quicker.
    let board = "###########\n#         #\n# ####### #\n# ###   # #\n#  .@$    #\n###########\n";
    let mut client = editor();
    client.open(URI, board);
    optimise(&mut client);
    let edit = asked_edit(&client);
    assert_eq!(client.shown(), "Level 1: found 22/2 for fewer pushes, and 8/4 for fewer moves");
    assert_eq!(edit["newText"].as_str().unwrap().matches("Solution").count(), 2);
    assert_eq!(client.edit(2, &edit), json!([]));

    optimise(&mut client);
    assert_eq!(client.shown(), "Level 1: nothing better was found than what is stored");
}

#[test]
fn a_cancelled_optimise_stores_its_best() {
    let mut client = editor();
    let token = optimise_at_length(&mut client);
    client.notify("window/workDoneProgress/cancel", json!({ "token": token }));
    client.wait(|message| message["params"]["value"]["kind"] == "end");
    let edit = asked_edit(&client);
    assert!(edit["newText"].as_str().unwrap().contains("Solution"));
    assert_eq!(client.edit(2, &edit), json!([]));

    optimise(&mut client);
    client.wait(|message| message["method"] == "window/workDoneProgress/create");
}

#[test]
fn a_level_that_changes_meanwhile_is_left_alone() {
    let mut client = editor();
    optimise_at_length(&mut client);
    client.change(2, json!([{ "range": range((1, 34), (1, 35)), "text": "#" }]));
    assert_eq!(client.shown(), "Level 1: it has changed, so it is no longer optimised");
}

#[test]
fn what_cannot_be_optimised_says_why() {
    let mut client = editor();
    client.open(URI, "#######\n#@. $ #\n#######\n");
    for (document, level, reason) in [
        (json!({ "uri": URI }), 0, "Level 0 was not optimised: there is no such level"),
        (json!({ "uri": URI, "version": 7 }), 1, "Level 1 was not optimised: the text has changed"),
        (json!({ "uri": URI }), 1, "Level 1: it is left alone, as it is unsolvable"),
    ] {
        let command = json!({ "command": "sokoforge.optimise", "arguments": [document, level] });
        client.send("workspace/executeCommand", command);
        let shown = client.shown();
        assert!(shown.starts_with(reason), "{shown}");
    }
}
