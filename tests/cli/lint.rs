use crate::sandbox::{GOOD, OPEN, Sandbox};

const SPARE: &str = "######\n#$@$.#\n######\n";

#[test]
fn the_status_tells_findings_from_failures() {
    let sandbox = Sandbox::new(&[
        ("good.xsb", GOOD),
        ("open.xsb", OPEN),
        ("spare.xsb", SPARE),
        ("binary.xsb", "\0\x01"),
        ("none/a.md", ""),
    ]);
    let lines = [
        "good.xsb",
        "spare.xsb",
        "spare.xsb --deny-warnings",
        "open.xsb",
        "open.xsb --allow not-enclosed",
        "none",
        "--allow x",
    ];
    assert_eq!(
        lines.map(|line| sandbox.run(&format!("lint {line}")).status),
        [0, 0, 1, 1, 0, 2, 2]
    );

    let output = sandbox.run("lint missing.xsb binary.xsb open.xsb --format json");
    assert_eq!((output.status, output.findings()), (2, vec!["open.xsb:1 not-enclosed".into()]));
    assert_eq!(
        output.err.lines().map(|line| line.split(':').nth(1).unwrap()).collect::<Vec<_>>(),
        [" missing.xsb", " binary.xsb"]
    );
}

#[test]
fn a_walk_takes_packs_and_leaves_the_rest() {
    let files = [
        ("a.XSB", GOOD),
        ("b/c.txt", GOOD),
        ("notes.txt", "prose"),
        ("d.dat", OPEN),
        ("build/e.xsb", OPEN),
        (".gitignore", "build/"),
        ("f.sok", ""),
    ];
    let output = Sandbox::new(&files).run("lint --format json . a.XSB");
    assert_eq!(output.findings(), ["b/c.txt:1 duplicate-level", "f.sok:null no-levels"]);
    assert!(output.out.contains("level 1 \\\"Good\\\" in a.XSB"));
}

#[test]
fn the_nearest_settings_hold_and_flags_beat_them() {
    let sandbox = Sandbox::new(&[
        ("sokoforge.toml", "exclude = ['old/']\n[rules]\nspare-boxes = 'error'"),
        ("a.xsb", SPARE),
        ("old/b.xsb", OPEN),
        ("inner/sokoforge.toml", "\u{feff}include = ['*.lev']\r\nsolve = true\r\n"),
        ("inner/c.lev", "#######\n#@. $ #\n#######"),
        ("inner/d.xsb", OPEN),
    ]);
    assert_eq!(
        sandbox.run("lint --format json").findings(),
        ["a.xsb:1 spare-boxes", "inner/c.lev:1 unsolvable"]
    );
    let lines =
        ["a.xsb", "--allow spare-boxes --no-solve", "old/b.xsb", "old/b.xsb --force-exclude"];
    assert_eq!(lines.map(|line| sandbox.run(&format!("lint {line}")).status), [1, 0, 1, 0]);
    assert_eq!(sandbox.pipe("lint - --stdin-filename inner/new.xsb", SPARE).status, 0);

    sandbox.write("sokoforge.toml", "\nsolv = true");
    let output = sandbox.run("lint a.xsb");
    assert_eq!(
        (output.status, &output.err[..]),
        (2, "error: sokoforge.toml:2:1: unknown key \"solv\"; did you mean \"solve\"?\n")
    );
}

#[test]
fn fixes_are_shown_written_or_piped() {
    let (wrong, right) =
        (format!("{GOOD}\nSolution 7/7\nr\n"), format!("{GOOD}\nSolution 1/1\nR\n"));
    let sandbox = Sandbox::new(&[("a.sok", &wrong)]);
    let lint = "lint --enable solution-case,solution-score";

    let diff = sandbox.run(&format!("{lint} --diff"));
    assert!(diff.out.ends_with("-Solution 7/7\n-r\n+Solution 1/1\n+R\n"), "{}", diff.out);
    assert_eq!((diff.status, sandbox.read("a.sok")), (1, wrong.clone()));
    assert_eq!(sandbox.pipe(&format!("{lint} --fix -"), &wrong).out, right);
    assert_eq!(
        sandbox.run(&format!("{lint} --fix")).out,
        "Checked 1 level in 1 file: no findings, 2 fixed.\n"
    );
    assert_eq!(sandbox.read("a.sok"), right);
}

#[test]
fn the_rule_reference_is_what_explain_prints() {
    let page = include_str!("../../docs/reference/rules.md").replace("\r\n", "\n");
    let sandbox = Sandbox::new(&[]);
    assert!(
        sandbox.run("explain --all").out == page,
        "run `cargo run -- explain --all > docs/reference/rules.md`"
    );
    assert!(page.contains(&sandbox.run("explain dead-box").out));
}

#[test]
fn excluded_standard_input_passes_through_a_fix() {
    let sandbox = Sandbox::new(&[("sokoforge.toml", "exclude = ['drafts/']")]);
    let output = sandbox.pipe("lint --fix --force-exclude --stdin-filename drafts/a.sok", OPEN);
    assert_eq!((output.status, &output.out[..]), (0, OPEN));
}

#[test]
fn a_walk_leaves_out_excluded_projects_and_foreign_xml() {
    let sandbox = Sandbox::new(&[
        ("sokoforge.toml", "exclude = ['drafts/']"),
        ("drafts/old/sokoforge.toml", ""),
        ("drafts/old/a.sok", OPEN),
        ("notes.txt", "<?xml version='1.0'?><a></b>"),
        ("b.sok", GOOD),
    ]);
    let output = sandbox.run("lint --format json");
    assert_eq!((output.status, &output.json()["files"]), (0, &1.into()));
    assert_eq!(sandbox.run("lint drafts/old").status, 1);
}

#[test]
fn a_finding_far_along_a_line_is_shown_at_its_column() {
    let pack = format!("######\n#@ $.#\n######\nSolution\n{}uR\n", "rl".repeat(1500));
    let output = Sandbox::new(&[("a.sok", &pack)]).run("lint");
    assert!(output.out.contains("a.sok:5:3001") && output.out.contains("rluR"), "{}", output.out);
}

#[test]
fn only_solve_with_fix_stores_a_mended_solution() {
    let stale = "#######\n#@ $ .#\n#######\n\nMy solution 2/2\nRR\n";
    let sandbox = Sandbox::new(&[("a.sok", stale)]);
    for flags in ["--fix", "--solve", "--solve --diff"] {
        assert_eq!(sandbox.run(&format!("lint {flags}")).status, 1);
        assert_eq!(sandbox.read("a.sok"), stale);
    }
    assert!(sandbox.run("list --format json a.sok").rows()[0]["solutions"][0]["score"].is_null());
    assert_eq!(sandbox.run("lint --solve --fix --deny-warnings").status, 0);
    assert_eq!(sandbox.read("a.sok"), stale.replace("2/2\nRR", "3/2\nrRR"));
}

#[test]
fn the_solve_setting_alone_rewrites_no_solution() {
    let stale = "######\n#@ $.#\n######\n\nSolution\nR\n";
    let sandbox = Sandbox::new(&[("a.sok", stale), ("sokoforge.toml", "solve = true\n")]);
    assert_eq!(sandbox.run("lint --fix").status, 1);
    assert!(sandbox.read("a.sok").to_lowercase().ends_with("solution\nr\n"));
    assert_eq!(sandbox.run("lint --fix --solve").status, 0);
    assert!(sandbox.read("a.sok").ends_with("Solution\nrR\n"));
}
