//! Why a level cannot be solved, its repairs, and its difficulty.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::{Client, URI, framed, range};

/// Two boxes in one corridor, and a third that has no part in it.
const CORRIDOR: &str = "########\n#@$ $..#\n# ###  #\n# $.####\n#####\n";
const CORNERED: &str = "######\n#$   #\n# @ .#\n#    #\n######\n";

fn editor() -> Client {
    Client::with(json!({
        "textDocument": { "codeAction": { "codeActionLiteralSupport": {} } },
        "workspace": { "applyEdit": true, "inlayHint": { "refreshSupport": true } },
    }))
}

/// Asks until there is an answer. The time-out only keeps a failure from hanging.
fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(started.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn repairs(client: &mut Client, line: u32) -> Vec<Value> {
    let mut actions = client.ask("codeAction", (line, 0)).as_array().unwrap().clone();
    actions.retain(|action| action["title"].as_str().unwrap().contains(": solvable in"));
    actions
}

fn some_repairs(client: &mut Client, line: u32) -> Vec<Value> {
    eventually(|| Some(repairs(client, line)).filter(|repairs| !repairs.is_empty()))
}

fn hover(client: &mut Client, place: (u32, u32)) -> String {
    client.ask("hover", place)["contents"]["value"].as_str().unwrap().into()
}

/// The parameters of a request for code actions at the first line.
fn at_start() -> Value {
    json!({ "textDocument": { "uri": URI }, "range": range((0, 0), (0, 0)) })
}

#[test]
fn the_finding_names_the_boxes_unasked() {
    let mut client = editor();
    let board = "########\n#@$ $..#\n# ######\n# $.#\n#####\n";
    client.notify(
        "textDocument/didOpen",
        json!({ "textDocument": { "uri": URI, "version": 1, "text": board } }),
    );
    let published = client.wait(|message| {
        let finding = message["params"]["diagnostics"][0]["message"].as_str();
        finding
            .is_some_and(|words| words.contains("the boxes at C2 and E2 cannot both reach goals"))
    });
    assert_eq!(published["params"]["diagnostics"][0]["range"], range((1, 2), (1, 3)));
    assert!(hover(&mut client, (1, 4)).contains("unsolvable: The solver has proved"));
    assert!(!hover(&mut client, (3, 2)).contains("unsolvable: The solver has proved"));
}

#[test]
fn each_repair_is_one_edit_that_stores_its_solution() {
    let unreachable = "#######\n#.#   #\n###$@ #\n#   * #\n#     #\n#######\n";
    let before = "; Fine\n#####\n#@$.#\n#####\n\n; Broken\n";
    for (board, rule) in
        [(CORRIDOR, "unsolvable"), (CORNERED, "dead-box"), (unreachable, "unreachable-goal")]
    {
        let (mut client, text) = (editor(), format!("{before}{board}").replace('\n', "\r\n"));
        client.open(URI, &text);
        assert_eq!(repairs(&mut client, 1), Vec::<Value>::new());
        for (round, repair) in (1..).zip(some_repairs(&mut client, 6)) {
            assert_eq!(
                (&repair["kind"], &repair["diagnostics"][0]["code"]),
                (&json!("quickfix"), &json!(rule))
            );
            let edits = repair["edit"]["changes"][URI].as_array().unwrap();
            assert!(edits.len() == 1 && edits[0]["range"]["start"]["line"].as_u64() >= Some(6));
            let findings = client.edit(2 * round, &edits[0]);
            assert!(
                findings.as_array().unwrap().iter().all(|found| found["severity"] != 1),
                "{findings}"
            );
            assert!(hover(&mut client, (7, 1)).contains("by a stored solution"), "{repair}");
            assert_eq!(repairs(&mut client, 6), Vec::<Value>::new());
            client.change(2 * round + 1, json!([{ "text": text }]));
        }
    }
}

#[test]
fn a_format_without_solutions_is_repaired_all_the_same() {
    let rows: String = CORNERED.lines().map(|row| format!("<L>{row}</L>\n")).collect();
    let level = format!("<Level Id=\"1\" Width=\"6\" Height=\"5\">\n{rows}</Level>");
    let mut client = editor();
    client.open(
        URI,
        &format!("<SokobanLevels><LevelCollection>\n{level}\n</LevelCollection></SokobanLevels>\n"),
    );
    let repair = some_repairs(&mut client, 3).remove(0);
    client.edit(2, &repair["edit"]["changes"][URI][0]);
    eventually(|| hover(&mut client, (3, 4)).contains("Verdict: solved").then_some(()));
}

#[test]
fn a_suppressed_finding_has_no_repairs() {
    let mut client = editor();
    client.open(URI, CORNERED);
    some_repairs(&mut client, 0);
    client.change(2, json!([{ "text": format!("; sokoforge: allow(dead-box, unreachable-goal, unsolvable)\n{CORNERED}") }]));
    assert_eq!(repairs(&mut client, 1), Vec::<Value>::new());
}

#[test]
fn a_repair_is_not_applied_to_a_later_text() {
    let mut client = Client::with(json!({ "workspace": { "applyEdit": true } }));
    client.open(URI, CORNERED);
    let command = some_repairs(&mut client, 0).remove(0);
    client.change(2, json!([{ "range": range((0, 0), (0, 0)), "text": "; One\n" }]));
    client.send("workspace/executeCommand", command);
    assert!(client.shown().ends_with("the text has changed since it was offered"));
}

/// One box is cornered, and the rest make each trial long.
fn slow_to_repair() -> String {
    let (wall, floor) = ("#".repeat(36), format!("#{}#\n", " ".repeat(34)));
    let rows = format!("#{}  #\n{floor}", " $. ".repeat(8)).repeat(6);
    format!("{wall}\n{}{rows}{wall}\n", floor.replacen("    ", "$@ .", 1))
}

#[test]
fn a_request_that_waits_for_repairs_holds_up_no_other_and_is_always_answered() {
    let request =
        json!({ "id": "held", "method": "textDocument/codeAction", "params": at_start() });
    let change = json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": [{ "text": CORNERED }] });
    let close = json!({ "textDocument": { "uri": URI } });
    let other = json!({ "id": "other", "method": "textDocument/foldingRange", "params": close });
    for (next, code) in [
        (Some(json!({ "method": "textDocument/didChange", "params": change })), json!(-32801)),
        (Some(json!({ "method": "$/cancelRequest", "params": { "id": "held" } })), json!(-32800)),
        (Some(json!({ "method": "textDocument/didClose", "params": close })), Value::Null),
        (Some(json!({ "id": "end", "method": "shutdown" })), Value::Null),
        (None, Value::Null),
    ] {
        let mut client = editor();
        client.open(URI, &slow_to_repair());
        let messages = [&request, &other].into_iter().chain(&next);
        client.write(&messages.map(framed).collect::<String>());
        if code != -32800 {
            let first = client.wait(|message| message["id"] == "other" || message["id"] == "held");
            assert_eq!(first["id"], "other");
        }
        assert_eq!(client.wait(|message| message["id"] == "held")["error"]["code"], code);
    }
}

#[test]
fn hover_gives_the_difficulty_once_it_is_known() {
    let mut client = editor();
    client.open(URI, "######\n#@$ .#\n######\n");
    let words = eventually(|| {
        Some(hover(&mut client, (1, 1))).filter(|words| words.contains("Difficulty"))
    });
    assert!(words.contains("of 100 (very easy)"), "{words}");
    client.change(2, json!([{ "text": CORNERED }]));
    assert!(!hover(&mut client, (1, 1)).contains("Difficulty"));
}

#[test]
fn a_bypass_is_found_and_closed_by_an_action() {
    let text = "########\n#   #  #\n# $ *  #\n#@  #  #\n##    .#\n #######\nRequires: box leaves E3\nRequires: pu\n";
    let mut client = editor();
    client.open(URI, text);
    assert!(client.ask("completion", (7, 12)).to_string().contains("push"));
    let closes = |action: &Value| action["title"].as_str().unwrap().starts_with("Add a wall at E5");
    let action = eventually(|| {
        client.ask("codeAction", (1, 0)).as_array().unwrap().iter().find(|it| closes(it)).cloned()
    });
    assert_eq!(action["diagnostics"][0]["code"], "bypass");
    let findings = client.edit(2, &action["edit"]["changes"][URI][0]).to_string();
    assert!(findings.contains("bad-requirement") && !findings.contains("\"bypass\""), "{findings}");
}
