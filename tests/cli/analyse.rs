//! Requirements, from the command line.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// The box has to go away from its goal first, unless the wall on C2 is taken away.
const CLOSED: &str = "\
#######
###   #
#.@$  #
###   #
#######
Title: Back
Requires: push D3 right

Intended solution
RurrdLLL
";

fn open() -> String {
    CLOSED.replacen("###   #", "##    #", 1)
}

#[test]
fn analyse_gives_every_field_and_fails_on_a_bypass() {
    let sandbox = Sandbox::new(&[("a.sok", CLOSED), ("b.sok", &open())]);
    let output = sandbox.run("analyze a.sok --format json");
    let row = output.json();
    assert_eq!(
        (output.status, &row["verdict"], &row["complete"]),
        (0, &json!("solved"), &json!(true))
    );
    assert_eq!(row["requirements"][0]["verdict"], "holds");
    assert_eq!(row["forced"][0], "box leaves D3 then box enters D3");
    assert_eq!((&row["avoidable"], &row["needed"]), (&json!([]), &json!(["E3", "F3"])));

    let output =
        sandbox.call(&["analyse", "b.sok", "--format", "json", "--requires", "3 pushes"], "");
    let row = output.json();
    let verdicts: Vec<&Value> =
        row["requirements"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!((output.status, verdicts), (1, vec![&json!("bypassed"); 2]));
    let bypass = row["avoidable"][0]["solution"].as_str().unwrap();
    assert_eq!(
        sandbox.call(&["replay", "b.sok", bypass, "--format", "json"], "").json()["status"],
        "solved"
    );
    assert_eq!(sandbox.read("b.sok"), open());
}

#[test]
fn a_claim_that_cannot_be_read_is_never_passed_over() {
    let sandbox = Sandbox::new(&[("a.sok", &CLOSED.replace("D3 right", "D3 rihgt"))]);
    let output = sandbox.run("analyse a.sok");
    assert!(output.status == 1 && output.out.contains("expected `left`"), "{}", output.out);
    assert_eq!(sandbox.call(&["analyse", "a.sok", "--requires", "box"], "").status, 2);
}

#[test]
fn lint_and_diff_fail_once_a_bypass_is_opened() {
    let sandbox = Sandbox::new(&[("a.sok", CLOSED), ("b.sok", &open())]);
    assert_eq!(sandbox.run("lint --solve --deny-warnings a.sok").status, 0);
    assert_eq!(sandbox.run("lint --solve --format json b.sok").findings(), ["b.sok:1 bypass"]);
    assert_eq!(
        sandbox.run("lint --solve --node-limit 1 --format json b.sok").findings(),
        ["b.sok:1 unverified"]
    );
    let is_told = |words| sandbox.run(words).out.contains(r#""kind":"bypass""#);
    assert!(
        is_told("diff a.sok b.sok --format json") && !is_told("diff b.sok a.sok --format json")
    );
}

#[test]
fn a_requirement_turns_with_its_level_and_stays_off_the_page() {
    let sandbox = Sandbox::new(&[(
        "a.sok",
        &CLOSED
            .replace("Requires:", "Comment:\nRequires:")
            .replace("right\n", "right\nComment-End:\n"),
    )]);
    sandbox.run("convert a.sok b.sok --transform rotate-90");
    assert!(sandbox.read("b.sok").contains("Requires: push C4 down"));
    assert_eq!(sandbox.run("lint --solve --deny-warnings b.sok").status, 0);
    sandbox.run("convert a.sok a.html --with-solutions");
    assert!(!sandbox.read("a.html").contains("D3 right"));
}

#[test]
fn the_intended_solution_is_never_pruned() {
    let sandbox = Sandbox::new(&[("b.sok", &open())]);
    sandbox.run("optimise --save --prune b.sok");
    assert!(
        sandbox.read("b.sok").starts_with(&open()) && sandbox.read("b.sok").contains("\nSolution ")
    );
}
