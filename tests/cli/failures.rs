//! What could not be done is in every report.

use serde_json::json;

use crate::sandbox::{GOOD, Sandbox};

fn report(format: &str) -> String {
    let sandbox = Sandbox::new(&[
        ("good.xsb", GOOD),
        ("binary.xsb", "\0\x01"),
        ("bad/sokoforge.toml", "\nsolv = true"),
        ("bad/a.xsb", GOOD),
    ]);
    let output = sandbox.run(&format!("lint --format {format} good.xsb binary.xsb bad/a.xsb gone"));
    assert_eq!(output.status, 2);
    assert!(!output.out.contains("no findings") && !output.err.contains("no findings"));
    output.out.replace("bad\\\\", "bad/").replace("bad\\", "bad/")
}

#[test]
fn text_reports_have_a_line_for_each() {
    for (format, starts) in [
        (
            "human",
            [
                "error[unreadable]: binary.xsb: not a text file",
                "error[unreadable]: bad/sokoforge.toml:2:1: unknown key",
                "error[unreadable]: gone: ",
            ],
        ),
        (
            "concise",
            [
                "binary.xsb:1:1: error[unreadable]: not a text file",
                "bad/sokoforge.toml:2:1: error[unreadable]: unknown key",
                "gone:1:1: error[unreadable]: ",
            ],
        ),
        (
            "github",
            [
                "::error file=binary.xsb,title=unreadable::binary.xsb: not a text file",
                "::error file=bad/sokoforge.toml,line=2,col=1,title=unreadable::",
                "::error file=gone,title=unreadable::gone: ",
            ],
        ),
    ] {
        let report = report(format);
        for start in starts {
            assert!(report.lines().any(|line| line.starts_with(start)), "{start} in {report}");
        }
    }
    assert!(report("human").ends_with("in 1 file: 3 other files could not be read.\n"));
}

#[test]
fn json_lists_them() {
    let report: serde_json::Value = serde_json::from_str(&report("json")).unwrap();
    assert_eq!(report["failures"].as_array().unwrap().len(), 3);
    let settings = json!({
        "kind": "unreadable", "path": "bad/sokoforge.toml", "start": { "line": 2, "column": 1 },
        "message": "unknown key \"solv\"; did you mean \"solve\"?",
    });
    assert_eq!(report["failures"][1], settings);
}

#[test]
fn sarif_has_an_unsuccessful_invocation() {
    let log: serde_json::Value = serde_json::from_str(&report("sarif")).unwrap();
    let invocation = &log["runs"][0]["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], false);
    let notifications = invocation["toolExecutionNotifications"].as_array().unwrap();
    let files: Vec<_> = notifications
        .iter()
        .map(|said| &said["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])
        .collect();
    assert_eq!(files, ["binary.xsb", "bad/sokoforge.toml", "gone"]);
}

#[test]
fn junit_counts_them_as_errors() {
    let report = report("junit");
    assert!(report.contains(r#"<testsuites name="sokoforge" tests="4" failures="0" errors="3">"#));
    assert_eq!(["<testcase", "<error "].map(|tag| report.matches(tag).count()), [4, 3]);
}

#[test]
fn nothing_to_check_is_no_green_report() {
    let sandbox = Sandbox::new(&[]);
    for format in ["human", "concise", "json", "github", "sarif", "junit"] {
        assert!(sandbox.run(&format!("lint --format {format}")).out.contains("nothing to check"));
    }
}

#[test]
fn a_fix_that_cannot_be_saved_is_a_failure() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.sok", [b"\xef\xbb\xbf; \xff\n", GOOD.as_bytes(), b"Solution\nr\n"].concat());
    let report = sandbox.run("lint --fix --enable solution-case --format json").json();
    assert_eq!(report["failures"][0]["kind"], "unsaved");
}
