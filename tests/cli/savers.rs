//! Saving as every system has to manage it.

use std::process::Stdio;

use crate::sandbox::{GOOD, Sandbox, program};

fn names(sandbox: &Sandbox) -> Vec<String> {
    let files = std::fs::read_dir(sandbox.path("")).unwrap();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_pack_is_replaced_and_nothing_is_left_beside_it() {
    let name = "Склад 倉庫 (1).sok";
    let sandbox = Sandbox::new(&[(name, GOOD)]);
    let output = sandbox.call(&["solve", "--save", name], "");
    assert_eq!(output.status, 0, "{}", output.err);
    assert_eq!(sandbox.read(name), format!("{GOOD}\nSolution 1/1\nR\n"));
    assert_eq!(names(&sandbox), [name]);
}

#[test]
fn programs_that_save_one_pack_at_once_each_keep_their_level() {
    let corridor = |length| format!("{0}\n#@${1:length$}.#\n{0}\n\n", "#".repeat(length + 5), "");
    let sandbox = Sandbox::new(&[("a.sok", &(0..6).map(corridor).collect::<String>())]);
    let savers = ["1", "2", "3", "4", "5", "6"].map(|level| {
        let mut saver = program();
        saver.current_dir(sandbox.path("")).args(["solve", "--save", "a.sok", "--level", level]);
        saver.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    });
    for saver in savers {
        let output = saver.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    assert_eq!(sandbox.read("a.sok").matches("Solution").count(), 6);
    assert_eq!(names(&sandbox), ["a.sok"]);
}
