use serde_json::json;

use crate::sandbox::Sandbox;

const STUCK: &str = "#######\n#@ . $#\n#######\n";
const ROOM: &str = "#######\n#     #\n# $#$ #\n#@ .. #\n#  #  #\n#######\n";

fn pack() -> Sandbox {
    Sandbox::new(&[("a.xsb", &format!("{STUCK}\n{ROOM}\n#####\n# $.#\n#####\n"))])
}

#[test]
fn a_repair_has_the_documented_fields() {
    let output = pack().run("suggest a.xsb --keep goals --format json");
    let mut row = output.json();
    assert!(row["difficulty"].take().is_u64());
    let expected = json!({
        "board": ["#######", "#@$.  #", "#######"], "changes": ["C2", "F2"],
        "description": "Move the box from F2 to C2: solvable in 1 push", "verdict": "solved",
        "solution": "R", "moves": 1, "pushes": 1, "optimal": "pushes", "difficulty": null,
        "reason": null,
    });
    assert_eq!((row, output.status), (expected, 0));
}

#[test]
fn harder_levels_are_written_with_solutions_that_work() {
    let (sandbox, words) = (pack(), "suggest a.xsb --level 2 --edits 2 --count 3 --output b.sok");
    let output = sandbox.run(words);
    assert!(output.out.starts_with("1. ") && output.out.contains(", up from "));
    let levels = sandbox.run("list b.sok --format json").rows();
    assert_eq!(levels.len(), 3);
    assert!(levels.iter().all(|level| level["solutions"][0]["score"]["pushes"].is_u64()));
    assert!(sandbox.run(words).err.contains("--force"));
    assert_eq!(sandbox.run(&words.replace("b.sok", "-")).out, sandbox.read("b.sok"));
}

#[test]
fn all_lists_the_edits_that_break_a_level_too() {
    let output = pack().run("suggest a.xsb --level 2 --all --keep boxes,goals,player --lock b2,C2");
    assert_eq!(output.out.lines().count(), 13);
    assert!(output.out.contains("Add a wall at C4: unsolvable\n"), "{}", output.out);
}

#[test]
fn the_status_tells_no_result_from_an_impossible_request() {
    for (flags, status, message) in [
        ("--keep boxes,goals", 1, "no way was found"),
        ("--level 2 --node-limit 1", 1, "the node limit was reached"),
        ("--aim harder", 2, "must be repaired first"),
        ("--keep walls,goals,boxes,player", 2, "is locked"),
        ("--edits 0", 2, "--edits"),
        ("--all --edits 2", 2, "single edits"),
        ("--lock H1", 2, "there is no square H1; the board goes from A1 to G3"),
        ("--level 3", 2, "there is no player"),
    ] {
        let output = pack().run(&format!("suggest a.xsb {flags}"));
        assert_eq!((output.status, output.out.as_str()), (status, ""), "{flags}");
        assert!(output.err.contains(message), "{flags}: {}", output.err);
    }
}

#[test]
fn a_shrunk_level_is_written_with_its_idea() {
    let board = "#########\n#       #\n#       #\n#    ####\n#  .@$  #\n#       #\n#########\n";
    let text = format!("{board}Requires: box leaves F5\n\nIntended solution\ndrruLL\n");
    let sandbox = Sandbox::new(&[("a.sok", &text)]);
    assert_eq!(sandbox.run("suggest a.sok --aim smaller --keep solution --output b.sok").status, 0);
    let smaller = sandbox.read("b.sok");
    assert!(
        smaller.contains("Requires: box leaves D2") && smaller.contains("Intended solution"),
        "{smaller}"
    );
    assert_eq!(sandbox.run("lint --solve --deny-warnings b.sok").status, 0);
}

#[test]
fn written_levels_keep_credits_and_say_which_solutions_they_lose() {
    let lists = "Solution (Ann's walk)\nRurrdLulldRR\n\nSolution (Bob's)\nRR\n";
    let board = "########\n#      #\n#      #\n#@$ .  #\n#      #\n########\n";
    let text = format!("Author: Ann\nLicense: CC-BY-4.0\n\n{board}Title: A\nDate: 2020\n\n{lists}");
    let sandbox = Sandbox::new(&[("a.sok", &text)]);
    let words = "suggest a.sok --all --keep boxes,goals,player --output b.sok";
    let (output, written) = (sandbox.run(words), sandbox.read("b.sok"));
    assert!(written.starts_with("Author: Ann\nLicense: CC-BY-4.0\n"), "{written}");
    let count = |text| written.matches(text).count();
    assert_eq!(count("Date: 2020"), output.out.lines().count());
    assert!(0 < count("Ann's walk") && count("Ann's walk") < count("Bob's"), "{written}");
    assert!(output.err.contains("\"Solution (Ann's walk)\" is left out"), "{}", output.err);
    assert!(!sandbox.run("lint b.sok").out.contains("invalid-solution"));
}
