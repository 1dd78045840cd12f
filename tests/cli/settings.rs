use crate::sandbox::{GOOD, OPEN, Sandbox};

const SPARE: &str = "######\n#$@$.#\n######\n";

#[test]
fn a_file_is_laid_over_the_one_that_it_extends() {
    let sandbox = Sandbox::new(&[
        ("house/style.toml", "[rules]\nmissing-title = 'error'\nspare-boxes = 'error'"),
        ("sokoforge.toml", "extend = 'house/style.toml'\nrules.spare-boxes = 'off'"),
        ("a.sok", SPARE),
    ]);
    assert_eq!(sandbox.run("lint --format json").findings(), ["a.sok:1 missing-title"]);
    assert_eq!(sandbox.run("lint --format json --config house/style.toml").findings().len(), 2);
}

#[test]
fn settings_that_cannot_be_used_are_named_with_their_cause() {
    for (text, cause) in [
        ("extend = 'other.toml'", "cycle: sokoforge.toml → other.toml → sokoforge.toml"),
        ("extend = 'gone.toml'", "cannot extend gone.toml"),
        ("[per-file-ignores]\n'*.sok' = ['spare-box']", "did you mean"),
        ("against = ['gone']", "gone"),
    ] {
        let other = ("other.toml", "extend = 'sokoforge.toml'");
        let output = Sandbox::new(&[("sokoforge.toml", text), other, ("a.sok", GOOD)]).run("lint");
        assert!(output.status == 2 && output.err.contains(cause), "{}", output.err);
    }
    assert_eq!(Sandbox::new(&[("a.sok", GOOD)]).run("lint --config gone.toml").status, 2);
}

#[test]
fn rules_can_be_ignored_for_some_files() {
    for (table, expected) in [
        ("'drafts/*' = ['not-enclosed']", "b.sok:1 spare-boxes"),
        ("'a.sok' = ['ALL']", "b.sok:1 spare-boxes"),
        ("'!drafts/*' = ['ALL']", "drafts/a.sok:1 not-enclosed"),
    ] {
        let settings = format!("[per-file-ignores]\n{table}");
        let files = [("sokoforge.toml", &settings[..]), ("drafts/a.sok", OPEN), ("b.sok", SPARE)];
        assert_eq!(Sandbox::new(&files).run("lint --format json").findings(), [expected]);
    }
}

#[test]
fn statistics_count_by_rule_and_quiet_shows_only_errors() {
    let sandbox = Sandbox::new(&[("a.sok", &format!("{OPEN}\n{SPARE}"))]);
    let counted = sandbox.run("lint --statistics");
    assert_eq!(counted.status, 1);
    assert!(counted.out.starts_with("1  not-enclosed  error\n1  spare-boxes   warning\n"));
    let quiet = sandbox.run("lint --quiet --format concise");
    assert_eq!((quiet.status, quiet.out.lines().count(), quiet.err.as_str()), (1, 1, ""));
}

#[test]
fn only_a_long_report_ends_with_counts_and_a_way_out() {
    for (levels, is_long) in [(1, false), (12, true)] {
        let report =
            Sandbox::new(&[("a.sok", &format!("{OPEN}\n").repeat(levels))]).run("lint").out;
        assert_eq!(report.contains("--write-baseline"), is_long);
        assert_eq!(report.contains("12  not-enclosed"), is_long);
    }
}
