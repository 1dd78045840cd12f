use serde_json::{Value, json};

use crate::client::{Client, framed, range};

/// Opens a level that is too large to plan for and too hard for the quick search, with no node limit
/// to speak of.
pub(crate) fn open_endless_search(client: &mut Client) -> (String, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sokoforge.toml"), "node-limit = 1000000000000").unwrap();
    let uri = url::Url::from_file_path(folder.path().join("a.xsb")).unwrap().to_string();
    let (wall, floor) = ("#".repeat(64), format!("#{}#\n", " ".repeat(62)));
    let rows = format!("#{} {} #\n", ".".repeat(20), " $".repeat(20)) + &floor;
    client.open(
        &uri,
        &format!("{wall}\n{}{}{}{wall}\n", floor.replacen(' ', "@", 1), floor, rows.repeat(40)),
    );
    (uri, folder)
}

fn verdict(client: &mut Client, uri: &str) -> Value {
    let params = json!({ "textDocument": { "uri": uri }, "range": range((0, 0), (1, 0)) });
    client.request("textDocument/inlayHint", params)["result"][0]["tooltip"].clone()
}

#[test]
fn a_long_search_shows_its_progress_and_can_be_cancelled() {
    let mut client = Client::with(json!({ "window": { "workDoneProgress": true } }));
    let (uri, _folder) = open_endless_search(&mut client);
    let create = client.wait(|message| message["method"] == "window/workDoneProgress/create");
    client.write(&framed(&json!({ "jsonrpc": "2.0", "id": create["id"], "result": null })));
    let token = &create["params"]["token"];
    let next = |client: &Client, kind: &str| {
        client.wait(|message| {
            message["params"]["token"] == *token && message["params"]["value"]["kind"] == kind
        })["params"]["value"]
            .clone()
    };
    assert_eq!(next(&client, "begin")["title"], "Solving level 1");
    assert!(next(&client, "report")["percentage"].is_u64());

    client.notify("window/workDoneProgress/cancel", json!({ "token": token }));
    next(&client, "end");
    assert_eq!(verdict(&mut client, &uri), "unknown: the search was cancelled");
}

#[test]
fn a_code_action_stops_the_solver() {
    let mut client = Client::capable();
    let (uri, _folder) = open_endless_search(&mut client);
    let params = json!({ "textDocument": { "uri": uri }, "range": range((0, 0), (0, 0)) });
    let stop = |client: &mut Client| {
        let actions = client.request("textDocument/codeAction", params.clone());
        actions["result"]
            .as_array()
            .unwrap()
            .iter()
            .find(|action| action["title"] == "Stop the solver")
            .cloned()
    };
    let command = stop(&mut client).unwrap();
    client.request("workspace/executeCommand", command);
    assert_eq!(verdict(&mut client, &uri), "unknown: the search was cancelled");
    assert_eq!(stop(&mut client), None);
}
