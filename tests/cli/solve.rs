use crate::sandbox::{GOOD, Sandbox};

#[test]
fn each_verdict_comes_in_order() {
    let pack = format!(
        "{GOOD}\n#####\n#$@.#\n#####\n\n####\n#@$#\n####\n\n################\n#@$           .#\n################\n"
    );
    let output = Sandbox::new(&[("a.xsb", &pack)])
        .run("solve a.xsb --format json --optimal moves --node-limit 5");
    let rows = output.rows();
    assert_eq!(
        rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect::<Vec<_>>(),
        ["solved", "unsolvable", "invalid", "unknown"]
    );
    assert_eq!(
        (&rows[0]["solution"], &rows[0]["optimal"], &rows[3]["optimal"]),
        (&"R".into(), &"moves".into(), &serde_json::Value::Null)
    );
    assert_eq!(
        (output.status, &rows[1]["reason"]),
        (1, &"the box at B2 can never be pushed to a goal".into())
    );
}

#[test]
fn solve_and_lint_take_the_same_limits() {
    let sandbox = Sandbox::new(&[
        ("a.xsb", "################\n#@$           .#\n################\n"),
        ("sokoforge.toml", "node-limit = 1"),
    ]);
    for command in ["solve a.xsb", "lint --solve --deny-warnings a.xsb"] {
        for (limits, status, words) in [
            ("--node-limit 1 --time-limit 600", 1, "the node limit was reached"),
            ("--time-limit 0.000000001", 1, "the time limit was reached"),
            ("--time-limit 600 --memory-limit 64 --jobs 1", 0, ""),
            ("--time-limit 0", 2, ""),
        ] {
            let output = sandbox.run(&format!("{command} {limits}"));
            assert_eq!(output.status, status, "{command} {limits}");
            assert!(output.out.contains(words), "{command} {limits}: {}", output.out);
        }
    }
}

#[test]
fn save_adds_solutions_once_and_nothing_else() {
    let sandbox = Sandbox::new(&[(
        "a.xsb",
        "; 1\r\n#####\r\n#@$.# \r\n#####\r\n; 2\r\n#####\r\n#.$@#\r\n#####",
    )]);
    for _ in 0..2 {
        assert_eq!(sandbox.run("solve a.xsb --save").status, 0);
        let expected = "; 1\n#####\n#@$.# \n#####\n\nSolution 1/1\nR\n\n; 2\n#####\n#.$@#\n#####\n\nSolution 1/1\nL\n";
        assert_eq!(sandbox.read("a.xsb"), expected.replace('\n', "\r\n"));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    let crowd = format!(
        "@\n{}{}",
        " $ $ $ $ $ $ $ $  \n\n".repeat(4).replace("\n\n", "\n-\n"),
        " . . . . . . . . #\n".repeat(4)
    );
    let sandbox = Sandbox::new(&[("a.xsb", &format!("{GOOD}\n{crowd}"))]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoforge"));
    command
        .args(["solve", "--save", "--optimal", "moves", "--time-limit", "600"])
        .arg(sandbox.path("a.xsb"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = std::io::BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("solved"));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(lines.all(|line| line.unwrap().contains("cancelled")));
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(sandbox.read("a.xsb").contains("Solution 1/1"));
}
