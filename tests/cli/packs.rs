//! `list`, `replay`, `simulate`, `fmt` and `convert`.

use serde_json::json;

use crate::sandbox::{GOOD, Sandbox};

const WIDE: &str =
    "Author: A\nRules: warehouse\n\n; Wide\n  #######\n  #@[]..#\n  #######\n\nSolution\n2r\n";

#[test]
fn list_has_the_documented_fields() {
    let expected = json!({
        "path": "-", "level": 1, "line": 5, "title": "Wide", "author": "A", "rules": "warehouse", "width": 7, "height": 3, "boxes": 1, "goals": 2,
        "notes": "", "comments": [], "floor": ["       ", " ..... ", "       "], "par": {"moves": 2, "pushes": 2},
        "board": ["#######", "#@[]..#", "#######"], "solutions": [{ "name": "Solution", "moves": "rr", "status": "solved", "score": { "moves": 2, "pushes": 2 } }],
    });
    assert_eq!(Sandbox::new(&[]).pipe("list - --format json", WIDE).rows(), [expected]);
}

#[test]
fn the_table_shows_the_best_working_solution() {
    let pack = "; A\n######\n# @$.#\n######\nSolution: lrlrR\nSolution: u\nSolution: lrR\n";
    let out = Sandbox::new(&[]).pipe("list -", pack).out;
    let words = |line: usize| out.lines().nth(line).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!(words(1)[5..], ["Solutions", "Best", "Title"]);
    assert_eq!(words(2)[5..], ["2", "3/1", "A"]);
}

#[test]
fn replay_is_judged_at_its_end() {
    let sandbox = Sandbox::new(&[("a.xsb", WIDE)]);
    let blocked = json!({ "status": "illegal", "moves": 2, "pushes": 2, "failed_at": 3, "board": ["#######", "#  @{}#", "#######"] });
    assert_eq!(sandbox.pipe("replay a.xsb - --format json", "3r\r\n").json(), blocked);
    assert_eq!(
        ["rr", "r", "rrr", "rx", "r --level 2"]
            .map(|moves| sandbox.run(&format!("replay a.xsb {moves}")).status),
        [0, 1, 1, 2, 2]
    );
}

#[test]
fn simulate_prints_the_sum_or_a_located_error() {
    let run = "######\r\n#@OO.#\r\n######\r\n\r\n>>\r\n>";
    let sandbox = Sandbox::new(&[("run.txt", run)]);
    assert_eq!(sandbox.run("simulate run.txt").out, "207\n");
    assert_eq!(
        sandbox.run("simulate run.txt --wide --show").out,
        "############\n##...@[][]##\n############\n214\n"
    );
    assert_eq!(sandbox.run("lint").status, 0);
    let output = sandbox.pipe("simulate -", &run.replace(">>", ">x"));
    assert_eq!((output.status, &output.err[..13]), (2, "error: -:5:2:"));
}

#[test]
fn fmt_keeps_the_encoding() {
    let sandbox = Sandbox::new(&[]);
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    sandbox.write("a.xsb", utf16("; é\r\n ###\r\n #@# \r\n ###\r\n"));
    assert_eq!(
        ["fmt --check", "fmt --diff", "fmt", "fmt --check"].map(|line| sandbox.run(line).status),
        [1, 1, 0, 0]
    );
    assert_eq!(
        std::fs::read(sandbox.path("a.xsb")).unwrap(),
        utf16("; é\r\n###\r\n#@#\r\n###\r\n")
    );
}

#[test]
fn an_inexact_save_is_refused_until_utf8_is_accepted() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.xsb", b"\xef\xbb\xbf; \xff\n ###\n #@#\n ###\n");
    let refused = sandbox.run("fmt");
    assert!(refused.status == 2 && refused.err.contains("--utf8"));
    assert_eq!(
        (sandbox.run("fmt --utf8").status, &sandbox.read("a.xsb")[..]),
        (0, "; \u{fffd}\n###\n#@#\n###\n")
    );
}

#[test]
fn convert_warns_refuses_and_carries_solutions() {
    let sandbox = Sandbox::new(&[
        ("a.sok", &format!("Title: Pack\n\n{GOOD}Author: É\n\nSolution\nR\n")),
        ("wide.sok", WIDE),
    ]);
    let to_xml = sandbox.run("convert a.sok a.slc");
    assert_eq!(
        (to_xml.status, &to_xml.err[..]),
        (0, "warning: SLC cannot hold solutions or saved games; left out with their notes: 1\n")
    );
    assert_eq!(
        sandbox.run("convert a.slc -").out,
        "Title: Pack\n\n#####\n#@$.#\n#####\nTitle: Good\nAuthor: É\n"
    );
    assert_eq!(
        sandbox.run("convert a.sok - --level 1 --rle --transform rotate-90").out,
        "; Good\n3#|#@#|#$#|#.#|3#\nAuthor: É\n\nSolution\nD\n"
    );
    assert_eq!(
        ["a.sok a.slc", "a.sok a.slc --force", "a.sok a.pdf"]
            .map(|line| sandbox.run(&format!("convert {line}")).status),
        [2, 0, 2]
    );

    let turned = sandbox.run("convert wide.sok b.sok --transform rotate-270");
    assert!(
        turned.status == 2 && turned.err.contains("wide boxes") && !sandbox.path("b.sok").exists()
    );
}

#[test]
fn a_limit_is_named_with_its_place() {
    let output = Sandbox::new(&[("a.xsb", "\n5000#|#@$.#|5#")]).run("list a.xsb");
    assert_eq!(
        (output.status, &output.err[..]),
        (2, "error: a.xsb:2:1: board is 5,000 squares wide; the limit is 1,024\n")
    );
}

#[test]
fn slc_that_becomes_utf8_says_so() {
    let sandbox = Sandbox::new(&[]);
    let level = "<Level Id='1'><L>#####</L><L>#@$.#</L><L>#####</L></Level>";
    let end = format!(" au lait</Title><LevelCollection>{level}</LevelCollection></SokobanLevels>");
    let start = b"<?xml version='1.0' encoding='ISO-8859-1'?><SokobanLevels><Title>Caf\xe9";
    sandbox.write("a.slc", [start, end.as_bytes()].concat());
    assert_eq!(sandbox.run("convert a.slc b.slc").status, 0);
    assert_eq!(
        sandbox.read("b.slc"),
        format!("<?xml version='1.0' encoding='utf-8'?><SokobanLevels><Title>Café{end}")
    );
}

#[test]
fn counts_do_not_hide_a_tab() {
    let text = "#########\n#@$.\t#\n#########\n";
    assert_eq!(Sandbox::new(&[]).pipe("convert --rle - -", text).out, text);
}
