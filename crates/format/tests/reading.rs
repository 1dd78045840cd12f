//! How texts are divided into levels, titles and move lists.
#![allow(clippy::unwrap_used)]

use sokoforge_engine::Square;
use sokoforge_format::{Entry, Pack, Run, Syntax};

const BOARD: &str = "#####\n#@$.#\n#####";

/// `B` on a line of its own stands for a board. Every line end gives the same result.
fn check(text: &str, describe: fn(&Entry) -> String, expected: &[&str]) {
    let text: String = text
        .split_inclusive('\n')
        .map(|line| if line.trim_end() == "B" { line.replace('B', BOARD) } else { line.into() })
        .collect();
    for ending in ["\n", "\r\n", "\r"] {
        let pack = Pack::parse(text.replace('\n', ending));
        assert_eq!(pack.fault(), None);
        assert_eq!(
            pack.entries().map(|entry| describe(&entry)).collect::<Vec<_>>(),
            expected,
            "in\n{text}"
        );
    }
}

fn board(entry: &Entry) -> String {
    entry.draft().to_string()
}

fn title(entry: &Entry) -> String {
    entry.title().unwrap_or_default().into()
}

fn typos(entry: &Entry) -> String {
    let strays = entry
        .board()
        .strays()
        .iter()
        .map(|stray| format!("{}@{}", stray.symbol, stray.square.unwrap()));
    format!("{} rows {}", entry.draft().height(), strays.collect::<Vec<_>>().join(" "))
}

fn lists(entry: &Entry) -> String {
    entry
        .move_lists()
        .iter()
        .map(|list| format!("{}={}", list.name(), list.letters()))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn every_spelling_gives_the_same_board() {
    for text in [
        "  #####  \n  #@$.#\n  #####\n\x1a",
        "\t#####\n\t#@$.#\t\n\t#####",
        "__#####\n--#pb.#-\n\u{a0} #####",
        "> > #####\n> > #@$.#\n> > #####\n> >",
        "5#|#@$.#|5#",
        "2(##)#|\n#@$.#\n5#",
        "----\nB\n----",
        "### 1 ###\nB\n#50 (3)",
        ";#####\nB\n12*\n3.",
    ] {
        check(text, board, &[BOARD]);
    }
}

#[test]
fn rows_need_no_end_walls() {
    check("#####\n @$.\n#####", board, &["#####\n @$.\n#####"]);
    check(" *\n-\nB", board, &[" *\n\n#####\n#@$.#\n#####"]);
}

#[test]
fn prose_is_no_board() {
    for text in [
        "#@$.#",
        "***\n* *\n***",
        "...\n...\n...",
        "##########\n# Pack 2 #\n##########",
        "pp\nbb\nBP",
        "# a\n# b\n# c",
    ] {
        check(text, board, &[]);
    }
}

#[test]
fn a_typo_keeps_its_row() {
    check("#####\n#@x.#\n#####", typos, &["3 rows x@C2"]);
    check("##x##\n#@$.#\n####3", typos, &["3 rows x@C1 3@E3"]);
    check("#####\n#@4.#\n#####", typos, &["3 rows 4@C2"]);
    check("#####\nx@$.#\n; | #\n#####", typos, &["4 rows x@A2 ;@A3 |@C3"]);
    check("#####\n#@$.#\n>   #\n#####", typos, &["4 rows >@A3"]);
    check("#####\n#@$é#\n#   # hi\n#####", typos, &["4 rows é@D2 h@G3 i@H3"]);
}

#[test]
fn a_title_between_two_boards_parts_them() {
    check("#1\nB\n#2\nB\n# Level 3\nB", title, &["#1", "#2", "# Level 3"]);
}

#[test]
fn titles_stand_before_or_after_the_board() {
    check("One\n\nB\n\nTwo\nB\nTITLE : Key\n\n; Three\nB", title, &["One", "Key", "Three"]);
    check("; Pack\n; Author: A\n;\n; 1\n\nB\n\n; 2\n'Name'\n\nB", title, &["1", "2 'Name'"]);
    check("; Pack\n\nB\n; 1\n; Copyright: A\n\nB\n; 2", title, &["1", "2"]);
    check("B\n;LEVEL 2\n;AUTHOR A\nB", title, &["", "LEVEL 2"]);
    check("Title: Pack\nB\n\nsome\nprose\nB\n\nDate: today\nB", title, &["", "", ""]);
    check("Title: One\nB\n\nTitle: Two\nAuthor: A\nB", title, &["One", "Two"]);
    check("B\n\nLulu\n\nB\n\nLevel 3: The end\n\nB", title, &["", "Lulu", "Level 3: The end"]);
}

#[test]
fn a_paragraph_that_touches_only_the_next_board_is_its_own() {
    let keys = |entry: &Entry| {
        format!(
            "{} {:?} {:?}",
            title(entry),
            entry.author(),
            entry.rules().ok().map(|rules| rules.name())
        )
    };
    let text = "One\nAuthor: A\nB\n\nTwo\nAuthor: Z\nB\n\nRules: warehouse\nB\n\nFour\n====\nB\nSolution\nrR\nDull\nB";
    let expected = [
        "One Some(\"A\") Some(\"classic\")",
        "Two Some(\"Z\") Some(\"classic\")",
        " None Some(\"warehouse\")",
        "Four None Some(\"classic\")",
        "Dull None Some(\"classic\")",
    ];
    check(text, keys, &expected);
    check(text, lists, &["", "", "", "Solution=rR", ""]);
}

#[test]
fn a_torn_or_mistyped_board_does_not_vanish() {
    check("######\n#@$ .#\n\n######", board, &["######\n#@$ .#"]);
    check("#######\n#@ 2$ #\n#######", typos, &["3 rows 2@D2"]);
    check("B\nComment:\n\nB\nComments:\nComment-End:", board, &[BOARD, BOARD]);
    check(
        "; sokoforge: board 1x1\n\x0c\t#9999999999999999999#",
        |entry| entry.draft().height().to_string(),
        &["1"],
    );
}

#[test]
fn any_number_of_rows_may_have_typos() {
    let rows =
        |row: &str| format!("######\n#@ $.#\n{}#    #\n######", format!("{row}\n").repeat(40));
    for row in ["# X. #", "#oxo #", "# 12 #"] {
        check(&rows(row), |entry| entry.draft().height().to_string(), &["44"]);
    }
    check("#########\n#@1234..#\n#########", typos, &["3 rows 1@C2 2@D2 3@E2 4@F2"]);
    check("#####\n#@12.\n#34.#\n#####", typos, &["4 rows 1@C2 2@D2 3@B3 4@C3"]);
    check("#####\n#@98765.#\n#####", |entry| entry.board().strays().len().to_string(), &["5"]);
}

#[test]
fn w_is_a_wall_where_there_is_no_other() {
    check("B\n\nWWWWW\nWpb.W\nWWWWW\nWall\n\n5W|W@$.W|5W\n\nW\nB", board, &[BOARD; 4]);
    check("#####\n#@W.#\n#####", typos, &["3 rows W@C2"]);
    check("WWWWW\nW   W\nWWWWW\nWWW", board, &[]);
}

#[test]
fn row_numbers_are_no_counts() {
    check("1 #####\n2 #@$.#\n3 #####", |entry| entry.board().strays().len().to_string(), &["3"]);
}

#[test]
fn a_byline_is_no_title() {
    check("; Dock\n; by Bo\nB\n\n; Yard\n; by Al\nB", title, &["Dock", "Yard"]);
}

#[test]
fn hash_comments_are_no_rows() {
    let legend = "#\n# Legend:\n#   @ player\n#   $ box\n#   . goal\n#\n";
    for text in [
        format!("{legend}\nB"),
        format!("{legend}B"),
        "############\n# @ player #\n# $ box    #\n############\n\nB".into(),
        "B\n# a $ is a box\n#".into(),
    ] {
        check(&text, board, &[BOARD]);
    }
}

#[test]
fn a_rule_between_two_levels_parts_them() {
    check("B\n---\nB\n____\n----\nB\n=====\nB", title, &["", "", "", ""]);
    check("B\n-\n###\n#*#\n###", |entry| entry.draft().height().to_string(), &["7"]);
}

#[test]
fn the_whole_pack_shows_where_its_bare_titles_stand() {
    for header in ["", "Collection: Pack\n\n", "Author: Ann\n"] {
        for form in [
            "B\n{t}\n\n",
            "B\n{t}\n",
            "B\n\n{t}\n\n",
            "B\n{t}\nAuthor: A\n\nSolution\nR\n\n",
            "B\n{t}\n-----\n",
            "B\n; {t}\n",
            "B\n\n; {t}\n\n",
            "B\n; {t}\n\n",
            "{t}\nB\n----------\n",
            "{t}\nB\nSolution: R\n",
            "{t}\nB\nAuthor: A\n",
            "{t}\nB\nComment:\nx\nComment-End:\n",
            "=====\n{t}\n=====\nB\n",
            "LevelName: {t}\nB\n\n",
            "Name: {t}\nAuthor: A\n\nB\n\n",
            "; 1\nB\nName: {t}\n\n",
        ] {
            let titles = ["Quay", if form.contains(';') { "?" } else { "The loft" }, "Cellar 3"];
            let levels = titles.map(|it| form.replace("{t}", it)).concat();
            check(&format!("{header}{levels}"), title, &titles);
        }
    }
    check("; Copyright 2020 Ann\n\nB", title, &[""]);
    check("; Copy these if you like, but\n; do name their author.\n\nB", title, &[""]);
    check("My pack\n\nB\nQuay\n\nB\nLoft", title, &["Quay", "Loft"]);
    check("SetName: Small\nLevelName: Quay\nB", title, &["Quay"]);
    check("One\n\nB\nnice\n\nTwo\n\nB\nThe end", title, &["One", "Two"]);
    check("B\n\nB\n\nB\n\nThe end", title, &["", "", ""]);
}

#[test]
fn a_key_may_go_on_in_the_next_line() {
    let long = "Description: Three rooms for a first evening, each";
    for rest in ["  Of them short", "of them short"] {
        let record = Pack::parse(format!("{BOARD}\n{long}\n{rest}\nTitle: A\n")).record(0).unwrap();
        assert_eq!(
            (record.remarks, record.notes),
            (vec![format!("{long}\n{rest}")], String::new())
        );
    }
    check("B\nDate: today\nmind the gap\nTitle: A", Entry::notes, &["mind the gap"]);
}

#[test]
fn a_title_may_have_a_colon() {
    check(
        "Collection: X\n\nChapter One: The Door\n\nB\n\nBack: again\nB\n\n; Warm-up:\nB\n; Harder now\n\nDate: Today\n\nB",
        title,
        &["Chapter One: The Door", "Back: again", "Warm-up:", ""],
    );
    check("Level: Dock\n\nB\n\nLevel: Yard\n\nB", title, &["Dock", "Yard"]);
    check("B\nLevel: Dock\n\nB\nLevel: easy\nTitle: Yard", title, &["Dock", "Yard"]);
}

#[test]
fn the_whole_pack_shows_where_its_keys_stand() {
    let said = |entry: &Entry| {
        format!("{} {} {}", title(entry), entry.author().unwrap_or("-"), lists(entry))
    };
    let levels = [("A", "X", "R"), ("C", "Y", "lR"), ("E", "Z", "uR")];
    let expected = ["A X Solution=R", "C Y Solution=lR", "E Z Solution=uR"];
    for header in ["", "Collection: Pack\n\n", "Title: Pack\nAuthor: Editor\n\n"] {
        for form in [
            "Title: {t}\nAuthor: {a}\nSolution: {s}\nB\n\n",
            "Author: {a}\nTitle: {t}\n\nB\n\nSolution\n{s}\n\n",
            "Title: {t}\nAuthor: {a}\n\nSolution\n{s}\n\nB\n\n",
            "Title: {t}\nAuthor: {a}\nB\nSolution: {s}\n",
            "Level 1\n;Author: {a}\n;Title: {t}\n'Name'\nB\nSolution: {s}\n\n",
            "B\nTitle: {t}\nAuthor: {a}\nSolution: {s}\n",
            "B\n\nTitle: {t}\nAuthor: {a}\nSolution: {s}\n",
            "B\n\nTitle: {t}\nAuthor: {a}\n\nSolution\n{s}\n\n",
        ] {
            let fill = |(t, a, s)| form.replace("{t}", t).replace("{a}", a).replace("{s}", s);
            check(&format!("{header}{}", levels.map(fill).concat()), said, &expected);
        }
    }
    check("Solution: R\nB\n\nSolution: lR\nB", lists, &["Solution=R", "Solution=lR"]);
    check("Title: Pack\n\nB\nTitle: One\n\nB", title, &["One", ""]);
    check("Title: Pack\n\nB\n\nTitle: One\nSolution: R\n\nB\n\nSolution: R", title, &["One", ""]);
    check("Title: Pack\n\nB\n\nTitle: One\n\nB\n\nTitel: Two", title, &["One", ""]);
}

#[test]
fn comment_blocks_hide_keys_and_swallow_no_level() {
    check("B\nComment:\nTitle: No\nComment_end:\nTitle: Yes", title, &["Yes"]);
    check(
        "B\nComment:\nTitle: One\n\nB\nComment: x\n\nB\nComment:\nComment-End:",
        title,
        &["One", "", ""],
    );
    check("B\nComment: open\n\nB\nTitle: Two\nComment-End:", title, &["", "Two"]);
    check(
        "B\nComment: like this\nB\nComment-End:",
        Entry::notes,
        &["like this\n#####\n#@$.#\n#####"],
    );
}

#[test]
fn levels_inherit_from_the_header() {
    let keys = |entry: &Entry| format!("{:?} {:?}", entry.author(), entry.rules().ok());
    let text = "Author: A\nrules: Warehouse\n\nB\n\nB\nAuthor: Z\nRules: classic\n\nB\nRules: x";
    check(
        text,
        keys,
        &["Some(\"A\") Some(Warehouse)", "Some(\"Z\") Some(Classic)", "Some(\"A\") None"],
    );
}

#[test]
fn move_lists_have_labels_and_span_lines() {
    check(
        "B\nSolution: R\n\nBest 1/1\nl1\n0(u)\n\nSolution:\n\nrR\n2\nB",
        lists,
        &["Solution=R, Best 1/1=luuuuuuuuuu, Solution=rR", ""],
    );
    check(
        "B\nSolution: d2r1\nSolution: 2-1d1\nSolution: undefined\nsolution name: dull",
        lists,
        &[""],
    );
    check("B\n\nSaveGame\n[r]R*l", lists, &["SaveGame=[r]Rl"]);
}

#[test]
fn squares_know_their_spans() {
    let text = "x\n\n  #####\n 3#@2$\n  #";
    let entry = Pack::parse(text).entry(0).unwrap();
    let spans = entry.board().square_spans(text);
    assert_eq!(
        [(1, 0), (3, 1), (5, 1), (4, 2)].map(|(x, y)| &text[spans.get(Square::new(x, y))]),
        ["#", "@", "$", ""]
    );
    assert_eq!(spans.square_at(text.find('@').unwrap()), Some(Square::new(3, 1)));
}

#[test]
fn xml_is_read_with_its_entities_and_empty_rows() {
    let text = "<?xml version='1.0'?>\n<!DOCTYPE SokobanLevels SYSTEM 'absent.dtd'>\n<SokobanLevels><LevelCollection Copyright='A &amp; B'>\n\
                <Level Id='&#233;'><L>#</L><L/><L>&#35;@$.#</L></Level><Level Id='2'/></LevelCollection></SokobanLevels>";
    check(
        text,
        |entry| format!("{} {:?} {}", title(entry), entry.author(), board(entry)),
        &["é Some(\"A & B\") #\n\n#@$.#", "2 Some(\"A & B\") "],
    );
    assert!(
        Pack::parse(&text[..text.len() - 20]).fault().unwrap().message.starts_with("broken XML")
    );
}

#[test]
fn limits_are_named() {
    let refusal = |text: String| {
        Pack::parse(text).fault().map(|fault| fault.message.clone()).unwrap_or_default()
    };
    assert_eq!(
        refusal(format!("{0}\n#@$.#\n{0}", "#".repeat(5000))),
        "board is 5,000 squares wide; the limit is 1,024"
    );
    assert_eq!(refusal(format!("{0}\n#@$.#\n{0}", " ".repeat(9) + &"#".repeat(1015))), "");
    assert_eq!(refusal("###\n".repeat(1025)), "board is 1,025 squares high; the limit is 1,024");
    assert!(refusal("999999999(999999999(999999999#))".into()).contains("squares wide"));
    assert!(refusal("1000(1000#|)\n\n".repeat(300)).contains("256 MiB"));
    assert!(refusal(format!("{BOARD}\n\n9999(9999r)")).contains("99,980,001 moves"));
    assert!(refusal(format!("{BOARD}\n\nR9999999999999999999*")).contains("50,000,000"));
    assert!(
        refusal(format!("{BOARD}\n\n{}r{}", "(".repeat(33), ")".repeat(33)))
            .contains("limit is 32")
    );
}

#[test]
fn runs_are_known_by_their_content() {
    let run = "#####\r\n#@O.#\r\n#####\r\n\r\n>>\r\n<v";
    assert_eq!((Pack::parse(run).syntax(), Pack::parse(run).run_steps().len()), (Syntax::Run, 4));
    assert_eq!(Pack::parse("#####\n#@O.#\n#####\n").syntax(), Syntax::Sok);
    assert_eq!(
        Run::map(Run::parse(run, true).unwrap().level.draft()),
        "##########\n##@.[]..##\n##########\n"
    );
    for (broken, at) in [
        (run.replace('.', "x"), "x"),
        (run.replace('v', "?"), "?"),
        (run.replace('O', "["), "["),
        (run.replace('@', "."), ""),
    ] {
        assert_eq!(&broken.as_str()[Run::parse(&broken, false).unwrap_err().span], at);
    }
}
