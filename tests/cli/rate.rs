use serde_json::{Value, json};

use crate::sandbox::{GOOD, Sandbox};

const STUCK: &str = "#####\n#$@.#\n#####\n";
const NO_PLAYER: &str = "#####\n# $.#\n#####\n";
const WIDE: &str = "#######\n#@[]..#\n#######\nRules: warehouse\n";

fn pack() -> Sandbox {
    Sandbox::new(&[("a.sok", &[GOOD, WIDE, STUCK, NO_PLAYER].join("\n"))])
}

#[test]
fn each_level_gets_a_rating_an_estimate_or_a_reason() {
    let output = pack().run("rate a.sok");
    let said: Vec<_> =
        output.out.lines().map(|line| line.splitn(3, ": ").last().unwrap()).collect();
    assert_eq!(said[0], "0, very easy: 1/1, 1 box line, 1 box change, 0 traps");
    assert_eq!(said[1], "about 0, very easy (an estimate): 2/2, 1 box line, 1 box change");
    assert!(said[2].starts_with("unsolvable, so it has no rating: the box at B2"), "{said:?}");
    assert!(said[3].starts_with("invalid, so it has no rating"), "{said:?}");
    assert!(output.err.ends_with("1 estimated, 1 invalid, 1 rated, 1 unsolvable.\n"));
    assert_eq!((output.status, pack().run("rate --level 1-2 a.sok").status), (1, 0));
}

#[test]
fn json_has_the_measures() {
    let fields = [
        "level",
        "difficulty",
        "band",
        "exact",
        "moves",
        "pushes",
        "box_lines",
        "box_changes",
        "traps",
    ];
    let pick = |row: &Value| json!(fields.map(|field| row.get(field).unwrap()));
    let rows: Vec<_> =
        pack().run("rate --format json --level 1-3 a.sok").rows().iter().map(pick).collect();
    assert_eq!(rows[0], json!([1, 0, "very easy", true, 1, 1, 1, 1, 0]));
    assert_eq!(rows[1], json!([2, 0, "very easy", false, 2, 2, 1, 1, null]));
    assert_eq!(rows[2], json!([3, null, null, false, null, null, null, null, null]));
}

#[test]
fn out_of_budget_a_stored_solution_still_gives_an_estimate() {
    let room = "#######\n#     #\n#@$ . #\n#     #\n#######\n";
    let sandbox = Sandbox::new(&[("a.sok", &format!("{room}\nSolution\nRR\n\n{room}"))]);
    let out = sandbox.run("rate --node-limit 1 a.sok").out;
    assert!(out.contains("(an estimate; the node limit was reached): 2/2"), "{out}");
    assert!(out.ends_with("unknown, so it has no rating: the node limit was reached\n"), "{out}");
}
