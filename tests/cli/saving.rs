//! Saves that meet another save, and saves that the user has no right to make.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::sandbox::{GOOD, Sandbox};

const UNTIDY: &str =
    "; 1\n #####\n #@$.#\n #####\n\nSolution 9/9\nr\n\n; 2\n######\n#@$ .#\n######\n";
const WRITERS: [&str; 5] = [
    "fmt packs/a.xsb",
    "lint --enable solution-score --fix packs/a.xsb",
    "solve --save packs/a.xsb",
    "convert --force good.xsb packs/a.xsb",
    "render good.xsb link.svg",
];
/// Root may write anything, so it runs the program as this user and group.
const USER: u32 = 60001;
const STRANGER: u32 = 60002;

struct Desk {
    sandbox: Sandbox,
    is_root: bool,
}

impl Desk {
    fn new() -> Self {
        let sandbox = Sandbox::new(&[("packs/a.xsb", UNTIDY), ("good.xsb", GOOD)]);
        std::os::unix::fs::symlink("packs/a.xsb", sandbox.path("link.svg")).unwrap();
        let is_root = fs::metadata(sandbox.path("packs")).unwrap().uid() == 0;
        if is_root {
            for name in ["", "packs", "packs/a.xsb", "good.xsb"] {
                chown(sandbox.path(name), Some(USER), Some(USER)).unwrap();
            }
            // The build's folder may be closed to that user.
            let mut install = Command::new("install");
            install.arg(env!("CARGO_BIN_EXE_sokoforge")).arg(sandbox.path("sokoforge"));
            assert!(install.status().unwrap().success());
        }
        Self { sandbox, is_root }
    }

    fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.sandbox.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    fn run(&self, words: &str) -> std::process::Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sokoforge"));
        if self.is_root {
            command = Command::new(self.sandbox.path("sokoforge"));
            command.uid(USER).gid(USER);
        }
        command.current_dir(self.sandbox.path("")).args(words.split(' ')).output().unwrap()
    }

    fn assert_refused(&self, cause: &str) {
        for words in WRITERS {
            let output = self.run(words);
            let error = String::from_utf8(output.stderr).unwrap();
            assert!(output.status.code() == Some(2) && error.contains(cause), "{words}: {error}");
            assert_eq!(self.sandbox.read("packs/a.xsb"), UNTIDY);
            assert_eq!(fs::read_dir(self.sandbox.path("packs")).unwrap().count(), 1);
        }
    }
}

#[test]
fn a_save_that_may_not_be_made_names_the_cause() {
    let desk = Desk::new();
    let pack = desk.sandbox.path("packs/a.xsb");

    desk.set_mode("packs", 0o555);
    desk.assert_refused("its folder cannot be written: Permission denied");
    desk.set_mode("packs", 0o755);

    desk.set_mode("packs/a.xsb", 0o464);
    desk.assert_refused("the file cannot be written: Permission denied");
    desk.set_mode("packs/a.xsb", 0o664);

    // Only root can give a file away.
    if desk.is_root {
        for (owner, group, cause) in [
            (STRANGER, STRANGER, "the file cannot be written"),
            (STRANGER, USER, "belongs to another user"),
            (USER, STRANGER, "cannot keep the file's group"),
        ] {
            chown(&pack, Some(owner), Some(group)).unwrap();
            desk.assert_refused(cause);
        }
        chown(&pack, Some(USER), Some(USER)).unwrap();
    }
    assert!(desk.run(WRITERS[0]).status.success());
    assert_ne!(desk.sandbox.read("packs/a.xsb"), UNTIDY);
}

/// Starts `solve --save`, and returns once it has read the pack and solved a level.
fn start_saving(sandbox: &Sandbox, more: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoforge"));
    command.args(["solve", "--save"]).args(more).arg(sandbox.path("a.xsb"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn corridor(length: usize) -> String {
    let (walls, floor) = ("#".repeat(length + 5), " ".repeat(length));
    format!("; {length}\n{walls}\n#@${floor}.#\n{walls}\n\n")
}

#[test]
fn saves_at_once_all_reach_the_file() {
    let pack: String = (0..4).map(corridor).collect();
    let sandbox = Sandbox::new(&[("a.xsb", &pack), ("alone.xsb", &pack)]);
    let lock = std::fs::File::open(sandbox.path("a.xsb")).unwrap();
    lock.lock().unwrap();
    let solvers = ["1", "2", "3", "4"].map(|level| start_saving(&sandbox, &["--level", level]));
    lock.unlock().unwrap();
    for solver in solvers {
        assert!(solver.wait_with_output().unwrap().status.success());
    }
    sandbox.run("solve --save alone.xsb");
    assert_eq!(sandbox.read("a.xsb").matches("Solution").count(), 4);
    assert_eq!(sandbox.read("a.xsb"), sandbox.read("alone.xsb"));
}

#[test]
fn a_solution_follows_its_level_or_is_reported() {
    let sandbox = Sandbox::new(&[("a.xsb", &[0, 1].map(corridor).concat())]);
    let lock = std::fs::File::open(sandbox.path("a.xsb")).unwrap();
    lock.lock().unwrap();
    let solver = start_saving(&sandbox, &[]);
    let theirs = [2, 3, 0].map(corridor).concat();
    sandbox.write("a.xsb", &theirs);
    lock.unlock().unwrap();

    let output = solver.wait_with_output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains("level 2") && error.contains("was not saved"), "{error}");
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(sandbox.read("a.xsb").trim_end(), format!("{theirs}Solution 1/1\nR"));
}
