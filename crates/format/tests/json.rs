//! Packs for games.

#![allow(clippy::unwrap_used)]

use sokoforge_engine::{Point, Symmetry, Tile};
use sokoforge_format::{Conversion, Location, Pack, Refusal, Syntax, Target};

const PACK: &str = "Title: Docks \"1\"\nAuthor: Ann\nRules: warehouse\nLicence: CC0\n\n\
    #######\n#@$$..#\n#######\nTitle: Chain \\ é\nComment:\nTwo\nlines\nComment-End:\n\
    ; sokoforge: allow(spare-boxes)\n\nSolution\n2R\n\n\
    #####\n#@$.#\n#####\nAuthor: Bob\nRules: classic\n";

fn converted(pack: &Pack, target: Target) -> Pack {
    let conversion = Conversion::from(target);
    let converted = pack.convert(conversion).unwrap();
    assert_eq!(converted.warnings, Vec::<String>::new());
    converted.pack
}

fn said(pack: &Pack) -> Vec<String> {
    let header = format!("{:?} {:?}", pack.header().title(), pack.header_record().remarks);
    pack.entries().map(|entry| format!("{:?}", pack.listing(&entry))).chain([header]).collect()
}

#[test]
fn a_pack_says_the_same_in_json_and_back() {
    let pack = Pack::parse(PACK);
    let json = converted(&pack, Target::Json);
    assert_eq!((json.syntax(), said(&json)), (Syntax::Json, said(&pack)));
    assert_eq!(json.entry(0).unwrap().directives()[0].text(), "allow(spare-boxes)");
    assert_eq!(said(&converted(&json, Target::Sok)), said(&pack));
    assert_eq!(converted(&json, Target::Json).text(), json.text());
    assert_eq!(json.extract(&[1]).unwrap().entry(0).unwrap().author(), Some("Bob"));
}

#[test]
fn a_board_is_all_that_a_level_needs() {
    for board in
        [r######"["#####", "#@$.#", "#####"]"######, r######""#####\r\n#\u0040$.#\n#####""######]
    {
        let text = format!(
            "\u{feff}{{\"game\": 1, \"levels\": [{{\"board\": {board}, \"title\": null}}]}}\r\n"
        );
        let (pack, plain) = (Pack::parse(&text), Pack::parse("#####\n#@$.#\n#####\n"));
        assert_eq!(said(&pack), said(&plain));
        let entry = pack.entry(0).unwrap();
        let span = entry.board().square_spans(&text).get(sokoforge_engine::Square::new(2, 1));
        assert_eq!(&text[span.range()], "$");
    }
}

#[test]
fn plain_arrays_and_other_usual_names_are_read() {
    let rows = r######"["#####", "#@$.#", "#####"]"######;
    let cells =
        serde_json::json!(["#####", "#@$.#", "#####"].map(|row| row.chars().collect::<Vec<_>>()));
    let dock = "#####\n#@$.#\n#####\n";
    let named = format!("{dock}Title: Quay\nLicense: MIT\nSolution: R\n");
    for (json, plain) in [
        (rows.into(), dock.into()),
        (cells.to_string(), dock.into()),
        (format!("[{rows}, {cells}, {dock:?}]"), [dock; 3].join("\n")),
        (format!(r#"{{"levels": [{rows}]}}"#), dock.into()),
        (
            format!(r#"[{{"name": "Quay", "rows": {rows}, "solution": "R", "license": "MIT"}}]"#),
            named.clone(),
        ),
        (
            format!(
                r#"{{"title": "Quay", "board": {rows}, "solutions": ["R"], "license": "MIT"}}"#
            ),
            named,
        ),
    ] {
        assert_eq!(said(&Pack::parse(&json)), said(&Pack::parse(plain)), "{json}");
    }
    assert!(Pack::parse("[[1,1,1],\n[1,4,1]]").fault().unwrap().message.contains("--from-legend"));
    assert!(
        Pack::parse(format!("```json\n[{rows}]\n```")).fault().unwrap().message.contains("fence")
    );
    assert_eq!(Pack::parse(format!("[1] Dock\n{dock}")).syntax(), Syntax::Sok);
}

#[test]
fn a_broken_pack_names_the_place() {
    for (levels, column, cause) in [
        ("[{\"board\": []},]", 16, "trailing comma"),
        ("[{}]", 2, "no `board`"),
        ("[{\"board\": [1]}]", 13, "expected a string"),
        ("[{\"board\": [], \"title\": 7}]", 25, "expected a string"),
        ("[{\"board\": [], \"solutions\": [{\"moves\": \"rx\"}]}]", 42, "'x' is not a move"),
        ("[{\"board\": [], \"solutions\": [{\"moves\": \"99999999r\"}]}]", 41, "the limit is"),
    ] {
        let text = format!("{{\"levels\":\n{levels}}}");
        let pack = Pack::parse(&text);
        let fault = pack.fault().unwrap();
        assert!(fault.message.contains(cause), "{levels}: {fault}");
        assert_eq!(Location::of(&text, fault.span.start), Location { line: 2, column }, "{levels}");
    }
}

#[test]
fn it_is_never_edited() {
    let json = converted(&Pack::parse(PACK), Target::Json);
    let entry = json.entry(0).unwrap();
    for planned in [
        json.paint(&entry, &[(Point::new(0, 0), Tile::Floor)]).map(|(edit, _)| edit),
        json.transform(&entry, Symmetry::Rotate180),
        json.set_title(&entry, "a"),
        json.remove_moves(&entry, 0),
        json.add_level(0, entry.draft()),
        json.rearrange(&[1, 0]),
        json.set_pack_title("a"),
    ] {
        assert!(matches!(planned, Err(Refusal::NeedsSok { .. })));
    }
    assert_eq!(json.tidied(), json.text());
}
