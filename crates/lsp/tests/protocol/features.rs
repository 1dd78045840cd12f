use serde_json::{Value, json};

use crate::client::{Client, URI, range};

const PACK: &str = "; 😀 One\n######\n#@$ .#\n######\nSolution: 2R\n\n ######\n #@$. #\n ######\n";

fn opened(text: &str) -> Client {
    let mut client = Client::capable();
    client.open(URI, text);
    client
}

fn action(client: &mut Client, line: u32, title: &str) -> Value {
    let actions = client.ask("codeAction", (line, 0));
    actions
        .as_array()
        .unwrap()
        .iter()
        .find(|action| action["title"].as_str().unwrap().starts_with(title))
        .unwrap()["edit"]["changes"][URI][0]
        .clone()
}

#[test]
fn columns_are_utf16_on_every_kind_of_line() {
    for ending in ["\n", "\r\n", "\r"] {
        let mut client = opened(&PACK.replace('\n', ending));
        let found = client.edit(2, &json!({ "range": range((8, 99), (8, 99)), "newText": format!("{ending}Title: 😀 One") }));
        assert_eq!(
            (&found[0]["code"], &found[0]["range"]),
            (&json!("duplicate-title"), &range((9, 7), (9, 13)))
        );
        assert_eq!(
            found[0]["relatedInformation"][0]["location"],
            json!({ "uri": URI, "range": range((0, 2), (0, 8)) })
        );
        assert_eq!(
            client.edit(3, &json!({ "range": range((0, 4), (0, 5)), "newText": "" })),
            json!([])
        );
    }
}

#[test]
fn the_solvers_finding_follows_and_goes_with_the_next_edit() {
    let mut client = Client::capable();
    assert_eq!(client.open(URI, "#######\n#@. $ #\n#######")["diagnostics"], json!([]));
    assert_eq!(client.published()["diagnostics"][0]["code"], "unsolvable");
    assert_eq!(
        client.edit(2, &json!({ "range": range((1, 1), (1, 6)), "newText": " . $@" })),
        json!([])
    );
}

#[test]
fn actions_suppress_solve_and_turn() {
    let mut client = opened("## ###\n#@$ .#\n######\n");
    client.wait(|message| message["method"] == "workspace/inlayHint/refresh");
    let solution = action(&mut client, 1, "Insert a solution");
    assert_eq!(solution["newText"], "\nSolution 2/2\nRR\n");
    client.edit(2, &solution);
    let suppression = action(&mut client, 0, "Suppress not-enclosed");
    assert_eq!(client.edit(3, &suppression), json!([]));
    let turn = action(&mut client, 0, "Rotate the level right");
    assert!(turn["newText"].as_str().unwrap().ends_with("DD"));
    assert_eq!(client.edit(4, &turn), json!([]));
}

#[test]
fn help_is_in_the_message_unless_the_client_takes_related_information() {
    let text = "; A\n#####\n#@$.#\n#####\n\n; A\n######\n#@$ .#\n######\n";
    let mut capable = Client::capable();
    let apart = capable.open(URI, text)["diagnostics"][0].clone();
    let words = |value: &Value| value["message"].as_str().unwrap().to_owned();
    let [original, help] = [0, 1].map(|index| words(&apart["relatedInformation"][index]));
    assert!(help.starts_with("help: ") && !words(&apart).contains(&help));
    assert!(capable.ask("hover", (5, 2))["contents"]["value"].as_str().unwrap().ends_with(&help));

    let joined = Client::with(json!({})).open(URI, text)["diagnostics"][0].clone();
    assert_eq!(words(&joined), format!("{}\nline 1: {original}\n{help}", words(&apart)));
}

#[test]
fn a_flood_of_findings_is_cut_around_the_level_in_focus_and_says_so() {
    let mut client = Client::capable();
    let published = client.open(URI, &"## ##\n#@$.#\n#####\n\n".repeat(6000));
    let has_line = |findings: &Value, line: u32| {
        findings.as_array().unwrap().iter().any(|found| found["range"]["start"]["line"] == line)
    };
    let (findings, last_level) = (&published["diagnostics"], 4 * 5999);
    assert_eq!(findings.as_array().unwrap().len(), 5001);
    assert!(findings[5000]["message"].as_str().unwrap().starts_with("only 5000 of 11999 findings"));
    assert!(has_line(findings, 4) && !has_line(findings, last_level));

    let place = (last_level + 2, 5);
    let findings = client.edit(2, &json!({ "range": range(place, place), "newText": "#" }));
    assert!(has_line(&findings, last_level) && !has_line(&findings, 4));
}

#[test]
fn hover_tells_of_squares_and_moves() {
    let mut client = opened(PACK);
    client.await_verdict(URI, "then the fewest moves");
    let square = "B2: player, dead (a box here can reach no goal)\n\nLevel 1: 6x3, boxes: 1, goals: 1\n\nVerdict: solved in 2/2, by a stored solution; proved to have the fewest pushes, then the fewest moves";
    let words = client.ask("hover", (2, 1))["contents"]["value"].clone();
    assert_eq!(words.as_str().unwrap().split("\nDifficulty").next(), Some(square));
    assert_eq!(
        client.ask("hover", (4, 11))["contents"]["value"],
        "After move 2 (2/2)\n\n```text\n######\n#  @*#\n######\n```"
    );
    assert_eq!(client.ask("hover", (99, 99)), Value::Null);
}

#[test]
fn each_level_has_a_symbol_a_fold_and_a_hint() {
    let mut client = opened(PACK);
    client.wait(|message| message["method"] == "workspace/inlayHint/refresh");
    let symbols = client.ask("documentSymbol", (0, 0));
    assert_eq!(
        (&symbols[0]["range"], &symbols[0]["selectionRange"], &symbols[1]["name"]),
        (&range((0, 0), (4, 12)), &range((0, 2), (0, 8)), &json!("Level 2"))
    );
    assert_eq!(
        client.ask("foldingRange", (0, 0))[1],
        json!({ "startLine": 6, "endLine": 8, "kind": "region" })
    );
    let hints = client.request(
        "textDocument/inlayHint",
        json!({ "textDocument": { "uri": URI }, "range": range((0, 0), (99, 0)) }),
    )["result"]
        .clone();
    assert_eq!([&hints[0]["label"], &hints[1]["label"]], ["solved 2/2", "solved 1/1"]);
}

#[test]
fn a_hint_shows_a_search_that_beats_the_stored_solution() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sokoforge.toml"), "rules.shorter-solution = 'warning'")
        .unwrap();
    let uri = url::Url::from_file_path(folder.path().join("a.sok")).unwrap().to_string();
    let mut client = Client::capable();
    client.open(&uri, "#######\n#     #\n#@$.  #\n#     #\n#######\nSolution: RRurrdL\n");
    client.wait(|message| message["params"]["diagnostics"][0]["code"] == "shorter-solution");
    let params = json!({ "textDocument": { "uri": uri }, "range": range((0, 0), (9, 0)) });
    let hints = client.request("textDocument/inlayHint", params)["result"].clone();
    assert_eq!(hints[0]["label"], "solved 1/1");
    assert!(hints[0]["tooltip"].as_str().unwrap().starts_with("solved in 1/1; "));
}

#[test]
fn a_plain_client_gets_only_what_it_can_take() {
    let mut client = Client::with(json!({}));
    assert!(
        client.open(URI, &PACK.repeat(2))["diagnostics"][0].get("relatedInformation").is_none()
    );
    assert_eq!(client.ask("documentSymbol", (0, 0))[0]["location"]["uri"], URI);
    assert_eq!(
        client.ask("hover", (4, 11))["contents"],
        json!({ "kind": "plaintext", "value": "After move 2 (2/2)\n\n######\n#  @*#\n######" })
    );
}

#[test]
fn formatting_is_what_fmt_does() {
    let mut client = opened(PACK);
    let edits = client.ask("formatting", (0, 0));
    assert_eq!(edits, json!([{ "range": range((6, 0), (8, 1)), "newText": "######\n#@$. #\n" }]));
    client.edit(2, &edits[0]);
    assert_eq!(client.ask("formatting", (0, 0)), json!([]));
}

#[test]
fn tokens_colour_titles_and_squares() {
    let data = opened("; 😀\r\n3#|#@$|##.").ask("semanticTokens/full", (0, 0))["data"].clone();
    assert_eq!(
        data,
        json!([
            0, 2, 2, 5, 0, 1, 1, 1, 0, 0, 0, 2, 1, 0, 0, 0, 1, 1, 4, 0, 0, 1, 1, 1, 0, 0, 2, 2, 0,
            0, 0, 2, 1, 2, 0
        ])
    );
}

#[test]
fn keys_values_and_rules_are_completed() {
    let mut client = opened("Au\nRules: \n; sokoforge: allow(no-goals, de\n#@");
    let mut labels = |place| {
        client
            .ask("completion", place)
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].to_string())
            .collect::<String>()
    };
    assert!(
        labels((0, 2)).contains("Author")
            && labels((1, 7)).contains("warehouse")
            && labels((2, 31)).contains("dead-box")
            && labels((3, 2)).is_empty()
    );
}

#[test]
fn the_shared_fixture_gives_the_same_findings_as_elsewhere() {
    let published =
        Client::capable().open(URI, include_str!("../../../../tests/fixtures/faults.sok"));
    let line = |found: &Value| {
        let place = |end: &str| {
            format!(
                "{}:{}",
                found["range"][end]["line"].as_u64().unwrap() + 1,
                found["range"][end]["character"].as_u64().unwrap() + 1
            )
        };
        format!(
            "{}-{} {} {}",
            place("start"),
            place("end"),
            found["code"].as_str().unwrap(),
            found["message"].as_str().unwrap()
        )
    };
    assert!(
        published["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .eq(include_str!("../../../../tests/fixtures/faults.expected").lines())
    );
}
