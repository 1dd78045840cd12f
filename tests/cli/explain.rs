use serde_json::json;

use crate::sandbox::{GOOD, Sandbox};

/// Two boxes in one corridor, and a third that has no part in it.
const CORRIDOR: &str = "########\n#@$ $..#\n# ######\n# $.#\n#####\n";
const BLAME: &str =
    "the boxes at C2 and E2 cannot both reach goals, even with the other boxes gone";

#[test]
fn explain_names_the_boxes_and_changes_nothing_else() {
    let sandbox = Sandbox::new(&[("a.xsb", &format!("{CORRIDOR}\n{GOOD}\n#####\n#$@.#\n#####\n"))]);
    let plain = sandbox.run("solve a.xsb --format json").rows();
    let output = sandbox.run("solve a.xsb --format json --explain");
    let rows = output.rows();
    assert_eq!((&plain[0]["squares"], plain[0].get("minimal")), (&json!([]), None));
    assert_eq!((&rows[0]["squares"], &rows[0]["minimal"]), (&json!(["C2", "E2"]), &json!(true)));
    assert_eq!((output.status, &rows[0]["nodes"]), (1, &plain[0]["nodes"]));
    for field in ["verdict", "solution", "reason", "squares"] {
        assert_eq!((&rows[1][field], &rows[2][field]), (&plain[1][field], &plain[2][field]));
    }
    assert!(sandbox.run("solve a.xsb --explain --optimal moves").out.contains(BLAME));
}

#[test]
fn out_of_budget_it_names_more_and_says_so() {
    let sandbox = Sandbox::new(&[("a.xsb", CORRIDOR)]);
    let nodes = sandbox.run("solve a.xsb --format json").rows()[0]["nodes"].clone();
    let rows =
        sandbox.run(&format!("solve a.xsb --format json --explain --node-limit {nodes}")).rows();
    assert_eq!(
        (&rows[0]["squares"], &rows[0]["minimal"]),
        (&json!(["C2", "E2", "C4"]), &json!(false))
    );
    assert!(rows[0]["reason"].as_str().unwrap().ends_with("fewer may be to blame"));
}

#[test]
fn lint_explains_unasked() {
    let output = Sandbox::new(&[("a.xsb", CORRIDOR)]).run("lint --solve a.xsb");
    assert!(output.out.contains(BLAME) && output.out.contains("a.xsb:2:3"), "{}", output.out);
}
