use serde_json::json;

use crate::sandbox::{GOOD, Output, Sandbox};

/// The box has to go round the wall.
pub(crate) const DETOUR: &str =
    "; Detour\n#######\n#     #\n#     #\n#@$#. #\n#     #\n#######\n\nSolution\ndrUluRRurD\n";

fn diff(old: &str, new: &str, format: &str) -> Output {
    Sandbox::new(&[("old", old), ("new", new)]).run(&format!("diff old new --format {format}"))
}

fn warnings(new: &str) -> Vec<String> {
    let row = diff(DETOUR, new, "json").json();
    row["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["kind"].as_str().unwrap().into())
        .collect()
}

#[test]
fn the_same_levels_written_otherwise_are_no_change() {
    let output = diff(DETOUR, &DETOUR.replace('\n', "\r\n").replace("#     #", "#-----#"), "json");
    assert_eq!((output.status, output.out.as_str()), (0, ""));
}

#[test]
fn an_insertion_is_one_change() {
    let output = diff(DETOUR, &format!("{GOOD}\n{DETOUR}"), "json");
    let row = output.json();
    assert_eq!(
        (output.status, &row["change"], &row["what"], &row["old"]),
        (1, &json!("added"), &json!([]), &json!(null))
    );
    let new = &row["new"];
    assert_eq!(
        json!([new["level"], new["title"], new["verdict"], new["moves"], new["pushes"]]),
        json!([1, "Good", "solved", 1, 1])
    );
}

#[test]
fn it_tells_what_an_edit_did() {
    assert_eq!(warnings(&DETOUR.replace("$#.", "$ .")), ["shortcut"]);
    assert_eq!(
        warnings(&DETOUR.replace("#     #\n#@", "#  #  #\n#@")),
        ["unsolvable", "broken-solution"]
    );
    assert_eq!(warnings(&DETOUR.replace("#@$", "# $").replace(". #", ".@#")), ["broken-solution"]);
    assert_eq!(warnings(&DETOUR.replace('@', " ")), ["invalid"]);
    assert_eq!(warnings(&DETOUR.replace(". #", ".##")), [""; 0]);
}

#[test]
fn people_see_the_boards_side_by_side() {
    let expected = "\
Changed level 1 \"Detour\": board
  before     after      changed
  #######    #######    #######
  #     #    #     #    #     #
  #     #    #     #    #     #
  #@$#. #    #@$ . #    #  x  #
  #     #    #     #    #     #
  #######    #######    #######
  board: changed at D4
  before: solved in 10 moves, 4 pushes, the fewest pushes
  after: solved in 2 moves, 2 pushes, the fewest pushes
  warning: the edit opened a shortcut: 2 pushes, where it needed 4

1 level changed; 1 warning.
";
    assert_eq!(diff(DETOUR, &DETOUR.replace("$#.", "$ ."), "human").out, expected);
}

#[test]
fn markdown_keeps_a_title_as_text_and_fits_a_comment() {
    let title = "<img src=x> [a](b) @all ``` *x*";
    let out = diff(DETOUR, &DETOUR.replace("Detour", title), "markdown").out;
    assert!(out.contains("&lt;img src=x&gt; \\[a\\](b) \\@\u{200b}all \\`\\`\\` \\*x\\*"), "{out}");
    let many = diff(&format!("{GOOD}\n").repeat(3000), "", "markdown").out;
    assert!(many.len() < 65_536 && many.starts_with("**3000 levels removed.**"));
    assert!(many.ends_with(" more changes.\n"));
}

#[test]
fn a_file_that_is_no_pack_is_an_error() {
    let output = diff(DETOUR, "Just words\n", "human");
    assert!(output.status == 2 && output.err.contains("new: the file has no level"));
}

#[cfg(unix)]
#[test]
fn the_manuals_driver_for_git_outlasts_a_conflict_and_a_pack_without_levels() {
    let manual = include_str!("../../docs/guides/review-a-change.md");
    let config = manual.lines().find(|line| line.starts_with("git config diff.")).unwrap();
    let script = format!(
        "set -e; PATH=$(dirname \"$1\"):$PATH; git init -q -b main .; {config}
        git config user.name a; git config user.email a@example.org
        echo '*.sok diff=sokoforge' > .gitattributes; git add .; git commit -qm 1
        git checkout -qb side; sed -i.old s/Good/Side/ a.sok; echo 'Title: None' > b.sok
        cp a.sok c.sok; git add *.sok; git commit -qm 2
        git checkout -q main; sed -i.old s/Good/Main/ a.sok; git commit -qam 3
        git merge -q side > /dev/null || git diff --cached"
    );
    let sandbox = Sandbox::new(&[("a.sok", crate::sandbox::GOOD), ("b.sok", crate::sandbox::GOOD)]);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_sokoforge")]);
    let output = shell.current_dir(sandbox.path("")).output().unwrap();
    let (out, err) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && !err.contains("error"), "{err}");
    assert!(out.contains("removed") && out.contains("added"), "{out}");
}

#[test]
fn the_file_that_git_names_for_no_file_is_an_empty_pack() {
    let output = Sandbox::new(&[("a.sok", crate::sandbox::GOOD)]).run("diff /dev/null a.sok");
    assert!(output.status == 1 && output.out.contains("added"), "{}", output.err);
}
