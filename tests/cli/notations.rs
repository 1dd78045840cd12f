use crate::sandbox::{GOOD, Sandbox};

const DIGITS: &str = "floor=0,wall=1,box=2,goal=3,player=4";

#[test]
fn a_legend_is_read_and_written() {
    let sandbox = Sandbox::new(&[("a.sok", GOOD)]);
    for (flags, row) in [("", "14231"), (" --separator comma", "1,4,2,3,1")] {
        let written = sandbox.run(&format!("convert a.sok - --to-legend {DIGITS}{flags}")).out;
        assert_eq!(written.lines().nth(2), Some(row));
        let read = sandbox.pipe(&format!("convert - - --from-legend {DIGITS}"), &written);
        assert_eq!(read.out, GOOD);
    }
}

#[test]
fn what_a_legend_lacks_is_an_error_with_its_place() {
    let wide = "######\n#@[].#\n#  . #\n######\nRules: warehouse\n";
    let sandbox = Sandbox::new(&[("a.txt", "XXXXX\nXPZ.X\nXXXXX\n"), ("b.sok", wide)]);
    for (line, place) in [
        ("a.txt out.sok --from-legend wall=X,player=P", "a.txt:2:3: \"Z\""),
        ("b.sok out.txt --to-legend wall=[", "b.sok:2:3:"),
        ("a.txt out.sok --from-legend wal=X", "\"wal\" is not a tile"),
    ] {
        let output = sandbox.run(&format!("convert {line}"));
        assert!(output.status == 2 && output.err.contains(place), "{}", output.err);
    }
    assert!(!sandbox.path("out.sok").exists() && !sandbox.path("out.txt").exists());
}

#[test]
fn json_is_written_for_games_and_read_back() {
    let pack = format!("Title: Docks\nAuthor: Ann\n\n{GOOD}Comment: Easy\n\nSolution\nR\n");
    let sandbox = Sandbox::new(&[("a.sok", &pack)]);
    assert_eq!(sandbox.run("convert a.sok a.json").status, 0);
    let json: serde_json::Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
    assert_eq!([&json["title"], &json["levels"][0]["board"][1]], ["Docks", "#@$.#"]);
    assert_eq!(json["levels"][0]["solutions"][0]["score"]["pushes"], 1);
    assert_eq!(sandbox.run("convert a.json b.sok").status, 0);
    let difference = sandbox.run("diff a.sok b.sok");
    assert_eq!(difference.status, 0, "{}", difference.out);
}

#[test]
fn a_page_is_one_more_output_format() {
    let sandbox = Sandbox::new(&[("a.sok", &format!("{GOOD}\nSolution\nR\n"))]);
    for (line, name, has_solution) in [
        ("convert a.sok a.html", "a.html", false),
        ("pick a.sok --with-solutions -o b.HTML", "b.HTML", true),
        ("generate --size 6x6 --boxes 1 --count 1 --node-limit 20000 -o c.html", "c.html", false),
    ] {
        assert_eq!(sandbox.run(line).status, 0, "{line}");
        let page = sandbox.read(name);
        assert!(page.starts_with("<!doctype html>") && page.contains(r#""par":["#));
        assert_eq!(page.contains(r#""solution":""#), has_solution);
    }
    assert_eq!(sandbox.run("convert a.sok b.sok --with-solutions").status, 2);
}
