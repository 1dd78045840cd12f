//! Boards in other characters.

#![allow(clippy::unwrap_used)]

use sokoforge_format::{Legend, Location, Pack, Separator};

const BOARD: &str = " ####\n##  #\n#@$.#\n# * #\n#####\n";
const DIGITS: &str = "floor=0,wall=1,box=2,goal=3,player=4,box-on-goal=5";
const LETTERS: &str = "wall=X,box=B,player=P";

fn legend(text: &str) -> Legend {
    text.parse().unwrap()
}

#[test]
fn boards_are_read_as_games_write_them() {
    for (symbols, text) in [
        (LETTERS, " XXXX\nXX  X\nXPB.X\nX * X\nXXXXX\n"),
        (LETTERS, "\u{feff} XXXX \r\nXX--X\r\nXPB.X\r\nX_*_X\r\nXXXXX"),
        (LETTERS, "    X X X X\n  X X     X\n  X P B . X\n  X   *   X\n  X X X X X\n"),
        (LETTERS, " ,X,X,X,X\nX,X, , ,X\nX,P,B,.,X\nX,,*,,X\nX,X,X,X,X\n"),
        (DIGITS, "01111\n11001\n14231\n10501\n11111\n"),
        (DIGITS, "000000\n001111\n011001\n014231\n010501\n011111\n"),
        (DIGITS, "0\t1\t1\t1\t1\n1\t1\t0\t0\t1\n1\t4\t2\t3\t1\n1\t0\t5\t0\t1\n1\t1\t1\t1\t1\n"),
        (DIGITS, "0, 1, 1, 1, 1,\n1, 1, 0, 0, 1,\n1, 4, 2, 3, 1,\n1, 0, 5, 0, 1,\n1, 1, 1, 1, 1\n"),
        (
            "floor=-1,floor=0,wall=1,box=10,goal=3,player=4,box-on-goal=13",
            "-1  1  1  1  1\n 1  1  0  0  1\n 1  4 10  3  1\n 1  0 13  0  1\n 1  1  1  1  1\n",
        ),
        ("floor=.,goal=o", " ####\n##..#\n#@$o#\n#.*.#\n#####\n"),
        ("wall=🧱,floor=⬜️", "⬜️🧱🧱🧱🧱\n🧱🧱⬜️⬜️🧱\n🧱@$.🧱\n🧱⬜️*⬜️🧱\n🧱🧱🧱🧱🧱\n"),
        ("floor=,,wall==", ",====\n==,,=\n=@$.=\n=,*,=\n=====\n"),
    ] {
        assert_eq!(legend(symbols).read(text).unwrap().text(), BOARD, "{text}");
    }
}

#[test]
fn a_spreadsheet_may_pad_quote_and_use_any_delimiter() {
    let records = [
        "; Dock",
        "|1|1|1|1",
        "1|1|||1",
        "1|4|2|3|1",
        "1||5||1",
        "1|1|1|1|1",
        "Author: Ann, Bo",
        "",
        "Solution",
        "R",
    ];
    let expected = format!("; Dock\n{BOARD}Author: Ann, Bo\n\nSolution\nR\n");
    for (delimiter, quotes_all, width) in
        [(",", false, 0), (",", true, 7), (";", false, 7), ("\t", false, 7)]
    {
        let line = |record: &str| {
            let quoted = |cell: &str| {
                if quotes_all || cell.contains(delimiter) {
                    format!("\"{cell}\"")
                } else {
                    cell.into()
                }
            };
            let mut cells: Vec<String> = record.split('|').map(quoted).collect();
            cells.resize(cells.len().max(width), quoted(""));
            cells.join(delimiter) + "\r\n"
        };
        let text = records.map(line).concat();
        assert_eq!(legend(DIGITS).read(&text).unwrap().text(), expected, "{text}");
    }
}

#[test]
fn grids_may_stand_in_brackets_or_braces() {
    for text in [
        "11111,\n14231,\n11111,\n",
        "[\n [1,1,1,1,1],\n [1,4,2,3,1],\n [1,1,1,1,1]\n]",
        "[[1, 1, 1, 1, 1], [1, 4, 2, 3, 1], [1, 1, 1, 1, 1],]",
        "int level[3][5] = {\n  {1,1,1,1,1},\n  {1,4,2,3,1},\n  {1,1,1,1,1},\n};",
        "int level[3][5] = {{1,1,1,1,1},\n  {1,4,2,3,1},\n  {1,1,1,1,1}};",
        "char level[] = {\n  1,1,1,1,1,\n  1,4,2,3,1,\n  1,1,1,1,1\n};",
        "level = ['11111',\n  '14231',\n  '11111']",
        "const char *rows[] = {\n  \"11111\",\n  \"14231\",\n  \"11111\"\n};",
        r#"{"levels": [{"grid": [[1,1,1,1,1], [1,4,2,3,1], [1,1,1,1,1]]}]}"#,
    ] {
        let pack = legend(DIGITS).read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let read: Vec<_> =
            pack.entries().map(|it| (it.draft().to_string(), it.title().is_some())).collect();
        assert_eq!(read, [("#####\n#@$.#\n#####".into(), false)], "{text}");
    }
    let two = "{{{1,1,1,1,1},{1,4,2,3,1},{1,1,1,1,1}},{{1,1,1,1,1},{1,3,2,4,1},{1,1,1,1,1}}}";
    assert_eq!(legend(DIGITS).read(two).unwrap().len(), 2);
}

#[test]
fn a_number_above_a_grid_is_its_title() {
    for text in [
        "100\n11111\n14231\n11111",
        "100\n1 1 1 1 1\n1 4 2 3 1\n1 1 1 1 1",
        "100,,\n1,1,1,1,1\n1,4,2,3,1\n1,1,1,1,1",
    ] {
        assert_eq!(legend(DIGITS).read(text).unwrap().text(), "100\n#####\n#@$.#\n#####\n");
    }
}

#[test]
fn text_around_the_boards_stays_text() {
    let text = "Author: Ann\n\n1\n11111\n14231\n11111\nSolution: R\n\nLevel 12\n11111\n13241\n11111\n\n5 3\n11111\n13241\n11111\n";
    let pack = legend(DIGITS).read(text).unwrap();
    let titles: Vec<_> = pack.entries().map(|entry| entry.title().unwrap().to_owned()).collect();
    assert_eq!(titles, ["1", "Level 12", "5 3"]);
    let first = pack.entry(0).unwrap();
    assert_eq!((first.author(), first.move_lists().len()), (Some("Ann"), 1));
}

#[test]
fn a_character_outside_the_legend_has_its_place() {
    for (symbols, text, line, column, cause) in [
        (LETTERS, "; A\nXXXXX\nXPb.X\nXXXXX\n", 3, 3, "\"b\" is not"),
        (LETTERS, "XX#XX\nXPB.X\nXXXXX\n", 1, 3, "\"#\" is not"),
        (LETTERS, "XXXXX\nXqqqX\nXXXXX\n", 2, 2, "\"q\" is not"),
        (LETTERS, "XXXXX\nXPB.X\nXXXXX\n\nXXXXX\nabcde\nXXXXX\n", 6, 1, "\"a\" is not"),
        (LETTERS, "XXXXX\nXPB.X\nXXXXX\n\nWWWWW\nWPB.W\nWWWWW\n", 5, 1, "\"W\" is not"),
        (LETTERS, "XXXXX\nXP,.X\nXXXXX\n", 2, 3, "\",\" is not"),
        (LETTERS, "X X X X X\nX P  B. X\nX X X X X\n", 2, 6, "\"B.\" is not"),
        (LETTERS, "X X X X X\nX P  B  X\nX X X X X\n", 2, 6, "between two columns"),
        (DIGITS, "1 1 1 1 1\n1 4 12 3 1\n1 1 1 1 1\n", 2, 5, "\"12\" is not"),
        (DIGITS, "1,1,1,1,1.0\n1,4,2,3,1\n,,,,\n1,1,1,1,1\n", 4, 1, "in no board"),
        (DIGITS, "1,1,1,1,1\n1,4,9,3,1\n1,1,1,1,1\n", 2, 5, "\"9\" is not"),
        (DIGITS, "; A\nWWWWW\nWpbgW\nWWWWW\n", 2, 1, "\"W\" is not"),
    ] {
        let error = legend(symbols).read(text).unwrap_err();
        assert_eq!(error.location, Some(Location { line, column }), "{text}: {error}");
        assert!(error.message.contains(cause), "{text}: {error}");
    }
}

#[test]
fn what_is_written_reads_back() {
    let text = format!(
        "Title: Set\n\n; One\n{BOARD}Author: Ann\n\nSolution\nR\n\n; Two\n#####\n#@$.#\n#####\n"
    );
    let pack = Pack::parse(&text);
    for symbols in [LETTERS, DIGITS, "wall=wall,floor=0"] {
        for separator in [None, Some(Separator::Space), Some(Separator::Comma)] {
            let written = legend(symbols).write(&pack, separator).unwrap();
            assert!(!written.contains('#'), "{written}");
            assert_eq!(legend(symbols).read(&written).unwrap().text(), text, "{written}");
        }
    }
}

#[test]
fn a_level_that_the_legend_cannot_express_is_refused() {
    let error = legend("floor=.").write(&Pack::parse(BOARD), None).unwrap_err();
    assert_eq!(error.location, Some(Location { line: 3, column: 4 }));
    assert!(error.message.contains("level 1 needs a symbol for goal at D3"), "{error}");
}

#[test]
fn a_bad_legend_names_the_cause() {
    for (text, cause) in [
        ("", "expected NAME=SYMBOL"),
        ("wall", "expected NAME=SYMBOL"),
        ("wal=X", "\"wal\" is not a tile"),
        ("wall=", "wall has no symbol"),
        ("wall=,box=B", "wall has no symbol"),
        ("wall=X box=B", "put commas"),
        ("wall=X,box=X", "both wall and box"),
    ] {
        let error = text.parse::<Legend>().unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error}");
    }
}
