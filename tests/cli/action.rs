//! The scripts of the GitHub Action.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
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

/// Installs from the releases in the sandbox, with a `cargo` that only says how it was called.
#[cfg(target_os = "linux")]
fn install(sandbox: &Sandbox, tag: &str) -> (i32, String) {
    sandbox.write("tools/cargo", "#!/bin/sh\necho cargo \"$1\"\n");
    std::fs::set_permissions(sandbox.path("tools/cargo"), Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", sandbox.path("tools").display(), std::env::var("PATH").unwrap());
    let releases = format!("file://{}", sandbox.path("releases").display());
    let output = Command::new("bash")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/.github/actions/lint/install.sh"))
        .arg(sandbox.path(tag))
        .envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("TAG", tag)])
        .envs([("PATH", path), ("RELEASES", releases)])
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn a_download_is_used_if_it_is_there_and_whole() {
    let programs = [("built/sokoforge", "the program"), ("built/sokoforge-editor", "the editor")];
    let sandbox = Sandbox::new(&programs);
    let publish = "bash \"$0\" Linux-X64 built && mkdir -p releases/v1 && mv *.tar.gz releases/v1 \
        && cd releases/v1 && sha256sum sokoforge-* > SHA256SUMS && cp -R . ../v2";
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/.github/package.sh");
    assert_eq!(run(&sandbox, &["bash", "-c", publish, package], "").0, 0);
    assert_eq!(install(&sandbox, "v1"), (0, String::new()));
    assert_eq!(sandbox.read("v1/bin/sokoforge"), "the program");

    sandbox.write("releases/v2/sokoforge-Linux-X64.tar.gz", "cut short");
    let (status, out) = install(&sandbox, "v2");
    assert!(status == 2 && out.contains("checksum") && !sandbox.path("v2/bin/sokoforge").exists());
    for unreleased in ["v3", "main"] {
        assert!(install(&sandbox, unreleased).1.ends_with("cargo install\n"));
    }
}
