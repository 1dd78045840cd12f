//! Credits, notes and solutions, on their way from one file to another.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const ROOM: &str = "#######\n#@ $ .#\n#     #\n#######\n";
const DOCK: &str = "#####\n#@$.#\n#####\n";
const LEGEND: &str = "floor=0,wall=1,box=2,goal=3,player=4";

fn pruned(text: &str) -> String {
    let sandbox = Sandbox::new(&[("a.sok", text)]);
    assert_eq!(sandbox.run("optimise --save --prune a.sok").status, 0);
    sandbox.read("a.sok")
}

#[test]
fn pruning_deletes_moves_and_their_label_and_nothing_else() {
    let best = "\nSolution 3/2\nrRR\n";
    for (lists, left) in [
        (
            "Solution: durRR\nAuthor: Carol\nCopyright: 2019\nComment: Won.\n",
            "Author: Carol\nCopyright: 2019\nSolution Comment: Won.\n",
        ),
        (
            "\nSolution\ndurRR\n\nComment:\nFor Mum.\nComment-End:\n",
            "\nSolution Comment: For Mum.\n",
        ),
        ("\nSolution\ndurRR\nNotes: Go down.\n", "Solution Comment: Go down.\n"),
        ("\nSolution\ndurRR\n\nAll levels (c) Ann.\n", "\nAll levels (c) Ann.\n"),
        ("\nSolution\ndurRR\nAuthor: Bob\n", "Solution Author: Bob\n"),
        ("\nIntended solution\ndurRR\n", "\nIntended solution\ndurRR\n"),
        // The saved game is not to become Bob's.
        ("\nSaved game\nr\n\nSolution\ndurRR\nSolver: Bob\n", "\nSolver: Bob\n\nSaved game\nr\n"),
    ] {
        assert_eq!(pruned(&format!("; One\n{ROOM}{lists}")), format!("; One\n{ROOM}{left}{best}"));
    }
}

#[test]
fn diff_sees_any_text() {
    let json = |field: &str| json!({"levels": [{"board": DOCK, "extra": field}]}).to_string();
    let slc = |hint: &str| {
        format!(
            "<SokobanLevels><LevelCollection><Level Id='1' Hint='{hint}'><L>#@$.#</L></Level></LevelCollection></SokobanLevels>"
        )
    };
    for (old, new, said) in [
        (
            format!("{DOCK}Solution: R\n"),
            format!("{DOCK}Solution: R\nCopyright: Ann\n"),
            "added: Copyright: Ann",
        ),
        (
            format!("{DOCK}Saved game: l*r\n"),
            format!("{DOCK}Saved game: lr\n"),
            "removed: Saved game l*r",
        ),
        (format!("; x\n{DOCK}Title: A\n"), format!("; y\n{DOCK}Title: A\n"), "note added: y"),
        (format!("License: MIT\n\n{DOCK}"), DOCK.into(), "note removed: License: MIT"),
        (format!("{DOCK}Note: a\nNote: a\n"), format!("{DOCK}Note: a\n"), "note removed: Note: a"),
        (DOCK.replace(".#", ".x#"), DOCK.replace(".#", ".y#"), "typo added: 'y' at E2"),
        (json("a"), json("b"), "note added: extra: \"b\""),
        (slc("a"), slc("b"), "note added: Hint=b"),
    ] {
        let output = Sandbox::new(&[("old", &old), ("new", &new)]).run("diff old new");
        assert!(output.status == 1 && output.out.contains(said), "{said}: {}", output.out);
    }
}

#[test]
fn diff_searches_no_level_whose_board_is_the_same() {
    let sandbox = Sandbox::new(&[("old", ROOM), ("new", &format!("{ROOM}Solution: rRR\n"))]);
    let out = sandbox.run("diff old new").out;
    assert_eq!(
        out,
        "Changed level 1: solutions\n  moves added: Solution rRR\n\n1 level changed.\n"
    );
}

#[test]
fn levels_of_several_packs_keep_their_own_credits() {
    let a = format!("; Harbour\n; Copyright: Ann Example\n\n; 1\n{ROOM}");
    let sandbox = Sandbox::new(&[("a.txt", &a), ("b.sok", &format!("Author: Bob\n\n; 2\n{DOCK}"))]);
    let picked = sandbox.run("pick a.txt b.sok");
    assert_eq!(
        picked.out,
        format!("; 1\n{ROOM}Copyright: Ann Example\n\n; 2\n{DOCK}Author: Bob\n")
    );
    assert_eq!(
        picked.err,
        "warning: a.txt: the title and notes in the pack's header are left out: \"Harbour\"\n"
    );
}

#[test]
fn merging_says_what_it_added_and_what_matched_nothing() {
    let solved = format!("{ROOM}\nSolution\nrRR\nSolver: Bob\n\n; Old\n{DOCK}Solution: R\n");
    let sandbox = Sandbox::new(&[("a.sok", ROOM), ("solved.sok", &solved), ("a.sol", "rRR\n")]);
    let merged = sandbox.run("pick a.sok --solutions-from solved.sok");
    assert_eq!(merged.out, format!("{ROOM}\nSolution\nrRR\n\nSolver: Bob\n"));
    assert_eq!(
        merged.err,
        "warning: solved.sok: level 2 \"Old\" matches no level, so its moves are left out\n\
        Added to level 1: Solution.\nPicked 1 of 1 level, and added 1 move list.\n"
    );
    assert_eq!(
        sandbox.run("pick a.sok --solutions-from a.sol").out,
        format!("{ROOM}\nSolution 3/2\nrRR\n")
    );
}

#[test]
fn a_json_pack_has_par_floor_and_the_best_solution_first() {
    let text = format!(
        "  ###\n###.#\n#@ $#\n#   #\n#####\n\nSaved game\nr*d\n\nSolution\nrlrdrU\n\nSolution\ndrrU\n\n{DOCK}"
    );
    let sandbox = Sandbox::new(&[("a.sok", &text)]);
    assert_eq!(sandbox.run("convert a.sok a.json").err, "");
    let pack: Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
    let [first, second] = &pack["levels"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((&first["par"], &second["par"]), (&json!({"moves": 4, "pushes": 1}), &Value::Null));
    assert_eq!(first["floor"], json!(["     ", "   . ", " ... ", " ... ", "     "]));
    let moves: Vec<_> =
        first["solutions"].as_array().unwrap().iter().map(|it| &it["moves"]).collect();
    assert_eq!(moves, ["drrU", "r*d", "rlrdrU"]);
    assert_eq!(sandbox.run("diff a.sok a.json").status, 0);
}

#[test]
fn a_page_shows_credits_and_a_whole_description_and_no_solution() {
    let text = format!(
        "Description: Three rooms, each of which\n   teaches one push.\nLicense: CC BY 4.0\n\n\
        {ROOM}Copyright: 2020 Ann\nSolution 3/2 rRR\nMind the gap.\n"
    );
    let sandbox = Sandbox::new(&[("a.sok", &text)]);
    assert!(sandbox.run("convert a.sok a.html").err.contains("a solution is left out"));
    let page = sandbox.read("a.html");
    for said in [
        r#""notes":"Three rooms, each of which teaches one push.""#,
        r#""credits":"License: CC BY 4.0""#,
        r#""credits":"Copyright: 2020 Ann""#,
        r#""notes":"Mind the gap.""#,
    ] {
        assert!(page.contains(said), "{said}");
    }
    sandbox.run("convert --with-solutions a.sok b.html");
    assert_eq!([page.contains("rRR"), sandbox.read("b.html").contains("rRR")], [false, true]);
}

#[test]
fn a_baseline_keeps_the_entries_of_rules_that_did_not_run() {
    let lost = "########\n#@$ $..#\n########\n";
    let sandbox = Sandbox::new(&[("a.sok", lost)]);
    sandbox.run("lint --solve --write-baseline known.toml");
    let written = sandbox.read("known.toml");
    assert!(written.contains("unsolvable"), "{written}");
    sandbox.run("lint --write-baseline known.toml");
    assert_eq!(sandbox.read("known.toml"), written);
    sandbox.write("a.sok", DOCK);
    sandbox.run("lint --solve --write-baseline known.toml");
    assert!(!sandbox.read("known.toml").contains("unsolvable"));
}

#[test]
fn a_guessed_encoding_is_named_and_another_can_be() {
    let sandbox = Sandbox::new(&[]);
    let bytes = [DOCK.as_bytes(), b"Title: \xca\xaf\xc7\xc5\n"].concat();
    sandbox.write("a.xsb", &bytes);
    let lint = sandbox.run("lint --deny-warnings a.xsb");
    assert!(lint.status == 0 && lint.err.contains("is assumed; --encoding"), "{}", lint.err);
    assert!(!sandbox.run("lint --encoding gbk a.xsb").err.contains("assumed"));
    assert_eq!(sandbox.run("list --encoding gbk --format json a.xsb").json()["title"], "石桥");
    assert_eq!(sandbox.run("solve --save --encoding gbk a.xsb").status, 0);
    assert!(std::fs::read(sandbox.path("a.xsb")).unwrap().starts_with(&bytes));
    assert_eq!(sandbox.run("list --encoding klingon a.xsb").status, 2);
}

#[test]
fn csv_holds_no_formula_and_reads_back() {
    let text = format!("=1+1\n{DOCK}\n100\n{DOCK}Author: Ann,=2+2\n\n1\n{DOCK}Note: a;@b\n-2\n");
    let sandbox = Sandbox::new(&[("a.sok", &text)]);
    let csv = sandbox.run(&format!("convert --to-legend {LEGEND} --separator comma a.sok -")).out;
    let said: Vec<&str> =
        csv.lines().filter(|line| !line.starts_with("1,") && !line.is_empty()).collect();
    assert_eq!(said, ["'=1+1", "; 100", "\"Author: Ann,=2+2\"", "; 1", "\"Note: a;@b\"", "'-2"]);
    sandbox.write("b.sok", sandbox.pipe(&format!("convert --from-legend {LEGEND} - -"), &csv).out);
    assert_eq!(sandbox.run("diff a.sok b.sok").status, 0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_temporary_file() {
    let sandbox = Sandbox::new(&[("a.sok", &format!("{DOCK}\n").repeat(50_000))]);
    for round in 0..3 {
        let folder = sandbox.path(&round.to_string());
        let mut command = crate::sandbox::program();
        command.arg("pick").arg(sandbox.path("a.sok")).arg("--split").arg(&folder);
        let mut child = command.spawn().unwrap();
        while !folder.join("00002.sok").exists() {
            std::thread::yield_now();
        }
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        let mut names = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
        assert!(names.all(|name| !name.to_string_lossy().starts_with('.')));
    }
}

#[test]
fn a_packs_author_whom_no_level_takes_along_is_named() {
    let pack = format!("Author: Pat\n\n{DOCK}Author: Sam\n\n{ROOM}");
    let sandbox = Sandbox::new(&[("a.sok", &pack)]);
    let warns = |level: u8| {
        sandbox.run(&format!("convert a.sok --level {level} {level}.tmx")).err.contains("\"Pat\"")
    };
    assert_eq!((warns(1), warns(2)), (true, false));
}

#[test]
fn files_that_an_earlier_split_has_left_are_named() {
    let sandbox =
        Sandbox::new(&[("a.sok", &format!("{DOCK}Title: Dock\n")), ("out/notes.sok", "")]);
    assert!(!sandbox.run("pick a.sok --split out").err.contains("left as before"));
    sandbox.write("a.sok", format!("{DOCK}Title: Pier\n"));
    assert!(sandbox.run("pick a.sok --split out").err.contains("01-dock.sok: numbered like"));
}

#[test]
fn a_map_is_told_by_its_keys_and_one_that_is_broken_is_not_replaced() {
    let conflict = "<<<<<<< HEAD\n<map>";
    let sandbox =
        Sandbox::new(&[("a.sok", &format!("{DOCK}Title: levels\n")), ("b.tmx", conflict)]);
    assert_eq!(sandbox.run("convert a.sok a.tmj").status, 0);
    assert!(sandbox.run("list a.tmj").out.contains("levels"));
    assert_eq!(sandbox.run("convert --force a.sok b.tmx").status, 2);
    assert_eq!(sandbox.read("b.tmx"), conflict);
}
