//! Files as people type them: no command damages one, and no level goes without a word.

use serde_json::Value;

use crate::sandbox::{GOOD, Sandbox};

const LONG: &str = "#######\n#@ $ .#\n#######\n";

fn sandbox(text: &str) -> Sandbox {
    Sandbox::new(&[("a.sok", text)])
}

fn rules(text: &str) -> Vec<String> {
    let found = sandbox(text).run("lint --format json a.sok").findings();
    found.iter().map(|found| found.trim_start_matches("a.sok:").to_owned()).collect()
}

fn listed(sandbox: &Sandbox, name: &str, field: &str) -> Vec<Value> {
    let rows = sandbox.run(&format!("list --format json {name}")).rows();
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn fmt_leaves_what_it_is_not_sure_of() {
    let typos = format!("#####\n#@$.#\n{}#   #\n#   #\n#####\n", "# o #\n".repeat(12));
    let torn = "  ######\n  #@   #\n\n  # $ .#\n  ######\n";
    for text in ["######\n#@B .#\n######\n", "WWWWW\nWpb.W\nWWWWW\n", &typos, torn] {
        let sandbox = sandbox(text);
        assert_eq!(sandbox.run("fmt a.sok").status, 0);
        assert_eq!(sandbox.read("a.sok"), text);
    }
}

#[test]
fn a_change_of_case_leaves_moves_as_moves() {
    let room = "######\n#    #\n#@ $.#\n######\n\n";
    let small = "#####\n#   #\n#@$.#\n#####\n\n";
    for text in [format!("{room}Solution\nr\nrul\n"), format!("{small}rul\n\n{LONG}")] {
        let sandbox = sandbox(&text);
        let before = (listed(&sandbox, "a.sok", "title"), listed(&sandbox, "a.sok", "solutions"));
        sandbox.run("lint --fix --enable solution-case a.sok");
        assert_eq!(listed(&sandbox, "a.sok", "title"), before.0);
        let after = listed(&sandbox, "a.sok", "solutions");
        let moves = |lists: &[Value]| lists[0][0]["moves"].as_str().unwrap().to_lowercase();
        assert_eq!(moves(&after), moves(&before.1));
        assert_eq!(after[0][0]["status"], "solved");
    }
}

#[test]
fn nothing_vanishes_without_a_finding() {
    assert_eq!(rules(&format!("{GOOD}\n######\n#@   #\n\n# $ .#\n######\n")), ["1 torn-board"]);
    assert_eq!(rules(&format!("{LONG}\nSolution\nrRE\n")), ["1 invalid-solution"]);
    assert_eq!(rules(&format!("{LONG}Tilte: A\nAuthr: B\n")), ["1 misspelt-key"; 2]);
    assert_eq!(rules(&format!("{GOOD}Comment: fine\n\n{LONG}Comment-End:\n")), ["1 misspelt-key"]);
    assert_eq!(rules("%%%%%\n%@$.%\n%%%%%\n"), ["null no-levels"]);
}

#[test]
fn a_torn_board_is_joined() {
    let sandbox = sandbox(&format!("{GOOD}\n######\n#@   #\n\n# $ .#\n######\n"));
    assert_eq!(sandbox.run("lint --fix a.sok").status, 0);
    assert_eq!(sandbox.read("a.sok"), format!("{GOOD}\n######\n#@   #\n# $ .#\n######\n"));
}

#[test]
fn arrows_are_not_dropped_from_moves() {
    let output = sandbox(LONG).run("replay a.sok >>");
    assert_eq!(output.status, 2);
    assert!(output.err.contains("'>' is not a move"), "{}", output.err);
}

#[test]
fn convert_warns_of_what_slc_cannot_hold() {
    for (text, warning) in [
        (format!("; Be\u{7}ll\n{LONG}"), "control characters"),
        ("#######\n#@[]..#\n#######\nRules: warehouse\n".to_owned(), "wide boxes"),
        (format!("{LONG}\nSolution\nrRR\n"), "solutions"),
    ] {
        let sandbox = sandbox(&text);
        let output = sandbox.run("convert a.sok b.slc");
        assert!(output.err.contains(warning), "{}", output.err);
        let written = sandbox.read("b.slc");
        assert!(!written.contains("&#7;") && !written.contains('\u{7}'), "{written}");
        assert_eq!(listed(&sandbox, "b.slc", "board"), listed(&sandbox, "a.sok", "board"));
    }
    let output = sandbox(&format!("Collection: Mine\n\n{GOOD}")).run("convert --level 1 a.sok -");
    assert!(output.err.contains("header"), "{}", output.err);
}

#[test]
fn slc_is_read_and_saved_as_it_declares() {
    let file = |indent: &str| {
        let rows = ["#####", "#@$.#", "#####"].map(|row| format!("<L>{row}{indent}</L>")).concat();
        let start = b"<?xml version='1.0' encoding='koi8-r'?><SokobanLevels><LevelCollection Copyright='\xf6'>";
        [start, format!("<Level>{rows}</Level></LevelCollection></SokobanLevels>").as_bytes()]
            .concat()
    };
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.slc", file("  "));
    assert_eq!(listed(&sandbox, "a.slc", "author"), ["Ж"]);
    sandbox.run("fmt a.slc");
    assert_eq!(std::fs::read(sandbox.path("a.slc")).unwrap(), file(""));
    sandbox.run("convert a.slc b.slc");
    assert_eq!(listed(&sandbox, "b.slc", "author"), ["Ж"]);
}
