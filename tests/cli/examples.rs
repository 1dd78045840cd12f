//! The manual's examples. Each line of a `console` block that starts with `$ ` is run by a shell, and has
//! to print what follows it. A page's commands share one folder, which starts with a copy of `levels`.
//! `UPDATE_EXAMPLES=1` writes the output anew.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::Sandbox;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const PROMPT: &str = "$ ";

fn pages() -> Vec<PathBuf> {
    let folders = ["docs", "docs/guides", "docs/reference"];
    let mut pages = folders.map(|folder| files_in(folder, "md")).concat();
    pages.push(Path::new(PROJECT).join("README.md"));
    pages
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(PROJECT).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// The page with what its commands print now.
fn rerun(page: &str) -> String {
    let sandbox = Sandbox::new(&[]);
    for pack in [files_in("levels", "sok"), files_in("tests/fixtures", "sok")].concat() {
        let name = pack.strip_prefix(PROJECT).unwrap().to_str().unwrap();
        sandbox.write(name, std::fs::read(&pack).unwrap());
    }
    let (mut rerun, mut is_example) = (String::new(), false);
    for line in page.split_inclusive('\n') {
        let is_fence = line.starts_with("```");
        if let Some(command) = line.strip_prefix(PROMPT).filter(|_| is_example) {
            rerun += &format!("{line}{}", output_of(command, &sandbox));
        } else if is_fence || !is_example {
            rerun += line;
        }
        if is_fence {
            is_example = line == "```console\n";
        }
    }
    rerun
}

fn output_of(command: &str, sandbox: &Sandbox) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_sokoforge")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// Times, such as that of "in 0.02 s", differ from run to run.
fn without_times(line: &str) -> Vec<&str> {
    let words: Vec<&str> = line.split(' ').collect();
    let is_time = |index: usize| {
        let unit = words.get(index + 1).map(|it| it.trim_end_matches([':', '.', ',']));
        unit == Some("s") && words[index].parse::<f64>().is_ok()
    };
    (0..words.len()).filter(|&index| !is_time(index)).map(|index| words[index]).collect()
}

#[test]
fn every_example_prints_what_the_manual_shows() {
    for path in pages() {
        let page = std::fs::read_to_string(&path).unwrap();
        let now = rerun(&page);
        if !page.lines().map(without_times).eq(now.lines().map(without_times)) {
            let diff = similar::TextDiff::from_lines(&page, &now).unified_diff().to_string();
            assert!(std::env::var_os("UPDATE_EXAMPLES").is_some(), "{}:\n{diff}", path.display());
            std::fs::write(&path, now).unwrap();
        }
    }
}

#[test]
fn every_command_has_an_example() {
    let manual: String = pages().iter().map(|it| std::fs::read_to_string(it).unwrap()).collect();
    let help = Sandbox::new(&[]).run("--help").out;
    let list = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let rows = list.lines().filter(|row| !row.starts_with("   "));
    let commands: Vec<&str> = rows.filter_map(|row| row.split_whitespace().next()).collect();
    assert!(commands.contains(&"lint"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(manual.contains(&format!("\n{PROMPT}sokoforge {command} ")), "{command}");
    }
}
