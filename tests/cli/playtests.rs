use serde_json::json;

use crate::sandbox::Sandbox;

const DOCK: &str = "#######\n#     #\n#@ $. #\n#     #\n#######\nTitle: Dock\n";
const VERSION_1: &str = "Title: Harbour (a tester's results)

#######
#     #
#@ $. #
#     #
#######
Title: Dock

Solved by a tester (solution)
urdR

Unfinished attempt
urrDl
";
const VERSION_2: &str = r#"; playtest-results: {"version":2,"tester":"0f","name":"Ann","saved":5,"levels":1}
Title: Harbour (a tester's results)

#######
#     #
#@ $. #
#     #
#######
Title: Dock
; playtest: {"number":1,"attempts":["2urrD-","rR"],"rest":{"attempts":3,"undos":4,"seconds":5},"comment":"\u001b[2J\nHard"}

Solved by a tester (solution)
rR
"#;

#[test]
fn both_versions_are_read_and_a_damaged_file_is_named() {
    let pack = format!("{DOCK}Requires: player enters C2\n");
    let sandbox = Sandbox::new(&[
        ("in/pack.sok", &pack),
        ("in/a.sok", VERSION_1),
        ("in/again.sok", VERSION_1),
        ("in/b.sok", VERSION_2),
        ("in/cut.sok", &VERSION_2[..200]),
    ]);
    let output = sandbox.run("playtests in/pack.sok in --format json");
    assert_eq!((output.status, output.err.lines().count()), (2, 1), "{}", output.err);
    assert!(output.err.contains("cut.sok: the results are damaged"));
    let row = output.json();
    let figures = |index: usize| {
        json!(
            ["name", "solved", "attempts", "undos", "seconds"].map(|it| &row["testers"][index][it])
        )
    };
    assert_eq!(figures(0), json!([null, true, null, null, null]));
    assert_eq!(figures(1), json!(["Ann", true, 5, 5, 7]));
    assert_eq!(
        (&row["losses"][0]["push"], &row["losses"][0]["testers"]),
        (&json!("D3 down"), &json!(2))
    );
    assert_eq!(
        row["bypasses"],
        json!([{ "name": "Ann", "claim": "player enters C2", "solution": "rR" }])
    );
    assert_eq!(sandbox.read("in/pack.sok"), pack);
}

#[test]
fn a_comment_cannot_steer_the_terminal_and_no_file_is_overwritten_unasked() {
    let sandbox = Sandbox::new(&[("pack.sok", DOCK), ("b.sok", VERSION_2), ("pack.html", "mine")]);
    let shown = sandbox.run("playtests pack.sok b.sok").out;
    assert!(shown.contains("Hard") && !shown.contains('\x1b'));
    for output in ["pack.html", "pack.sok --force"] {
        assert_eq!(sandbox.run(&format!("playtests pack.sok b.sok --output {output}")).status, 2);
    }
    assert_eq!([sandbox.read("pack.html"), sandbox.read("pack.sok")], ["mine", DOCK]);
}

#[test]
fn losses_on_a_changed_board_are_kept_apart() {
    let changed = DOCK.replacen("#     #", "#    ##", 1);
    let sandbox = Sandbox::new(&[("pack.sok", &changed), ("b.sok", VERSION_2)]);
    let row = sandbox.run("playtests pack.sok b.sok --format json").json();
    assert_eq!((&row["testers"][0]["changed"], &row["losses"]), (&json!(true), &json!([])));
    assert_eq!(row["earlier"][0]["losses"][0]["push"], "D3 down");
}
