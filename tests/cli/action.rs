//! The script of the GitHub Action.

use std::process::Command;

use crate::sandbox::{GOOD, OPEN, Sandbox};

fn run(sandbox: &Sandbox, command: &[&str], args: &str) -> (i32, String) {
    let output = Command::new("bash")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/.github/actions/lint/lint.sh"))
        .args(command)
        .env("ARGS", args)
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn args_are_split_and_globbed_but_never_evaluated() {
    let names = ["a.xsb", "-b.xsb", "my packs/c.sok", "[x]/d.sok", "$(touch made).lev"];
    let sandbox = Sandbox::new(&names.map(|name| (name, "")));
    for (args, words) in [
        ("--solve\r\n  one\ttwo \\\n three\n", "--solve|one|two|three|"),
        (r#""my packs" 'a "b"' c\ d "e\"f" '' g\h"#, r#"my packs|a "b"|c d|e"f||g\h|"#),
        ("?.xsb -*.xsb [a-c].xsb", "a.xsb|./-b.xsb|a.xsb|"),
        (r#""my packs"/*.sok '[x]'/* "*.xsb" none*"#, "my packs/c.sok|[x]/d.sok|*.xsb|none*|"),
        ("*.lev", "$(touch made).lev|"),
        (
            "$(touch made) `touch made`; $HOME* >made ~",
            "$(touch|made)|`touch|made`;|$HOME*|>made|~|",
        ),
        (r#""$(touch made)"* a[$(touch${IFS}made)]"#, "$(touch made).lev|a[$(touch${IFS}made)]|"),
    ] {
        assert_eq!(run(&sandbox, &["printf", "%s|"], args), (0, words.into()), "{args}");
    }
    assert!(!sandbox.path("made").exists());
    let (status, out) = run(&sandbox, &["true"], "Bob's packs");
    assert!(status == 2 && out.starts_with("::error") && out.contains("never closed"));
}

#[test]
fn the_step_fails_as_the_lint_does() {
    let sandbox = Sandbox::new(&[("good.xsb", GOOD), ("my packs/open.xsb", OPEN)]);
    let lint = [env!("CARGO_BIN_EXE_sokoforge"), "lint", "--format", "github"];
    let (status, out) = run(&sandbox, &lint, "good.xsb\n'my packs'/*.xsb");
    assert!(status == 1 && out.starts_with("::error file=my packs/open.xsb,line=2"), "{out}");
    assert_eq!(["*.xsb", "", "*.sok"].map(|args| run(&sandbox, &lint, args).0), [0, 1, 2]);
}
