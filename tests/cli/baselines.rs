use crate::sandbox::{GOOD, OPEN, Sandbox};

const SPARE: &str = "; Spare\n######\n#$@$.#\n######\n";
const VERSION_1: &str = include_str!("../fixtures/baseline-1.toml");
const FAULTS: &str = include_str!("../fixtures/faults.sok");

fn adopted(text: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[("packs/a.sok", text)]);
    let written = sandbox.run("lint --write-baseline known.toml");
    assert_eq!(written.status, 0, "{}", written.err);
    sandbox
}

fn new_findings(sandbox: &Sandbox) -> Vec<String> {
    sandbox.run("lint --baseline known.toml --format json").findings()
}

#[test]
fn a_baseline_of_version_1_still_covers_its_findings() {
    let sandbox = Sandbox::new(&[("faults.sok", FAULTS), ("known.toml", VERSION_1)]);
    let output = sandbox.run("lint --baseline known.toml --deny-warnings");
    assert_eq!((output.status, output.err.as_str()), (0, ""), "{}", output.out);
}

#[test]
fn it_outlasts_moves_tidying_and_other_line_ends() {
    let sandbox = adopted(&format!("{OPEN}\n{SPARE}").replace("\n#", "\n  #"));
    assert_eq!(sandbox.run("fmt").status, 0);
    assert_eq!(new_findings(&sandbox), [""; 0]);
    sandbox.write("packs/a.sok", format!("{GOOD}\n{SPARE}").replace('\n', "\r\n"));
    sandbox.write("packs/b.sok", OPEN);
    assert_eq!(new_findings(&sandbox), [""; 0]);
}

#[test]
fn it_hides_no_new_fault() {
    let sandbox = adopted(OPEN);
    sandbox.write("packs/a.sok", format!("{OPEN}\n; Ajar\n### ###\n#@$  .#\n#######\n"));
    assert_eq!(new_findings(&sandbox), ["packs/a.sok:2 not-enclosed"]);
    sandbox.write("packs/a.sok", OPEN.replace("\n######", "\n### ##"));
    assert!(new_findings(&sandbox).contains(&"packs/a.sok:1 not-enclosed".into()));
}

#[test]
fn an_entry_that_no_longer_applies_is_reported_and_can_be_dropped() {
    let sandbox = adopted(&format!("{OPEN}\n{SPARE}"));
    let before = sandbox.read("known.toml");
    sandbox.write("packs/a.sok", SPARE);
    let output = sandbox.run("lint --baseline known.toml --format json");
    assert_eq!((output.status, &output.json()["stale"][0]["title"]), (0, &"Open".into()));
    assert!(output.err.contains("not-enclosed in \"Open\" of packs/a.sok no longer applies"));
    sandbox.run("lint --write-baseline known.toml");
    let kept: Vec<&str> = before.lines().filter(|line| !line.contains("Open")).collect();
    assert_eq!(sandbox.read("known.toml").lines().collect::<Vec<_>>(), kept);
}

#[test]
fn the_setting_names_one_from_its_own_folder() {
    let sandbox = adopted(OPEN);
    sandbox.write("packs/sokoforge.toml", "baseline = '../known.toml'");
    assert_eq!(["lint", "lint --no-baseline"].map(|line| sandbox.run(line).status), [0, 1]);
}

#[test]
fn a_broken_one_is_named_with_its_cause() {
    for (text, cause) in [
        ("version = 1\n[findings]\n<<<<<<< ours", "known.toml:3:"),
        ("version = 2", "has version 2"),
        ("version = 1\n[findings]\na = ['not-enclosd 12']", "did you mean"),
    ] {
        let output = Sandbox::new(&[("a.sok", GOOD), ("known.toml", text)])
            .run("lint --baseline known.toml");
        assert!(output.status == 2 && output.err.contains(cause), "{}", output.err);
    }
    let missing = Sandbox::new(&[("a.sok", GOOD)]).run("lint --baseline known.toml");
    assert!(missing.status == 2 && missing.err.contains("--write-baseline"));
}

#[test]
fn writing_one_overwrites_no_other_file() {
    let sandbox = Sandbox::new(&[("a.sok", OPEN)]);
    assert_eq!(sandbox.run("lint --write-baseline a.sok").status, 2);
    assert_eq!(sandbox.read("a.sok"), OPEN);
}
