use serde_json::json;

use crate::sandbox::{GOOD, OPEN, Sandbox};

#[test]
fn human_shows_the_board_and_the_square() {
    let expected = "\
error[not-enclosed]: level 1 \"Open\": the player can walk out of the level at C1
 --> a.xsb:2:3
  |
2 | ## ###
  |   ^ C1
3 | #@$ .#
4 | ######
  |
  = help: close the gap with a wall (#)

Checked 1 level in 1 file: 1 error.
";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(
            Sandbox::new(&[("a.xsb", &OPEN.replace('\n', ending))]).run("lint").out,
            expected
        );
    }
    assert!(Sandbox::new(&[("a.xsb", OPEN)]).run("lint --color always").out.contains('\x1b'));
}

#[test]
fn json_has_the_documented_fields() {
    let diagnostic = json!({
        "rule": "not-enclosed", "severity": "error", "path": "-", "level": 1, "squares": ["C1"], "fixable": false,
        "related": [],
        "message": "level 1 \"Open\": the player can walk out of the level at C1", "help": "close the gap with a wall (#)",
        "start": { "line": 2, "column": 3 }, "end": { "line": 2, "column": 4 },
    });
    assert_eq!(
        Sandbox::new(&[]).pipe("lint - --format json", OPEN).json(),
        json!({ "files": 1, "levels": 1, "diagnostics": [diagnostic] })
    );
}

#[test]
fn the_shared_fixture_gives_the_same_findings_as_elsewhere() {
    let report = Sandbox::new(&[])
        .pipe("lint - --format json", include_str!("../fixtures/faults.sok"))
        .json();
    let line = |found: &serde_json::Value| {
        let place = |end: &str| format!("{}:{}", found[end]["line"], found[end]["column"]);
        format!(
            "{}-{} {} {}",
            place("start"),
            place("end"),
            found["rule"].as_str().unwrap(),
            found["message"].as_str().unwrap()
        )
    };
    assert!(
        report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .eq(include_str!("../fixtures/faults.expected").lines())
    );
}

#[test]
fn github_escapes_its_properties() {
    let output =
        Sandbox::new(&[]).pipe("lint --format github --stdin-filename a,b:100%.xsb -", OPEN);
    assert!(output.out.starts_with("::error file=a%2Cb%3A100%25.xsb,line=2,col=3,endLine=2,endColumn=4,title=not-enclosed::a,b:100%25.xsb:2:3: "));
}

#[test]
fn sarif_fits_its_schema() {
    let metadata = std::process::Command::new(env!("CARGO"))
        .args(["metadata", "--format-version", "1", "--filter-platform", "host-tuple"])
        .output()
        .unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let package = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .find(|package| package["name"] == "serde-sarif")
        .unwrap();
    let schema = std::path::Path::new(package["manifest_path"].as_str().unwrap())
        .with_file_name("src/schema.json");
    let validator = jsonschema::validator_for(
        &serde_json::from_slice(&std::fs::read(schema).unwrap()).unwrap(),
    )
    .unwrap();

    let sandbox = Sandbox::new(&[("é b.xsb", OPEN), ("empty.xsb", ""), ("good.xsb", GOOD)]);
    let mut log = sandbox.run("lint --format sarif").json();
    validator.validate(&log).unwrap();
    validator.validate(&sandbox.run("lint --format sarif good.xsb").json()).unwrap();
    validator.validate(&sandbox.run("lint --format sarif missing.xsb").json()).unwrap();
    assert_eq!(
        log["runs"][0]["results"][1]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "%C3%A9%20b.xsb"
    );
    assert!(
        log["runs"][0]["tool"]["driver"]["rules"]
            .as_array()
            .unwrap()
            .iter()
            .all(|rule| rule["fullDescription"]["text"].as_str().unwrap().len() <= 1024)
    );
    log["runs"][0]["results"][0]["level"] = "fatal".into();
    assert!(!validator.is_valid(&log));
}

#[test]
fn junit_has_a_case_for_each_level_and_one_failure_for_all_its_errors() {
    let report =
        Sandbox::new(&[("a.xsb", &format!("{GOOD}\n; a<&\"\n####\n#  #\n####\n\n{GOOD}"))])
            .run("lint --format junit")
            .out;
    let mut reader = quick_xml::Reader::from_str(&report);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert_eq!(
        ["<testcase", "<failure", "<system-out"].map(|tag| report.matches(tag).count()),
        [3, 1, 1]
    );
    assert!(report.contains(r#"<testsuite name="a.xsb" tests="3" failures="1" errors="0">"#));
    assert!(report.contains("error[no-player]") && report.contains("error[no-goals]"));
    assert!(report.contains(r#"classname="a_xsb" file="a.xsb""#));
    assert!(report.contains("name=\"level 2 &quot;a&lt;&amp;&quot;&quot;\""));
}

#[test]
fn junit_fails_warnings_when_the_run_does() {
    let sandbox = Sandbox::new(&[("a.xsb", "######\n#$@$.#\n######\n")]);
    for (flag, failures) in [("", 0), (" --deny-warnings", 1)] {
        let output = sandbox.run(&format!("lint --format junit{flag}"));
        assert_eq!(output.out.matches(&format!(r#"tests="1" failures="{failures}""#)).count(), 2);
        assert_eq!(
            (output.out.matches("<failure").count(), output.status),
            (failures, failures as i32)
        );
    }
}

#[test]
fn sarif_keeps_what_github_would_and_errors_first() {
    let pack = "#####\n#@$.#\n#####\n\n".repeat(5100) + "## ##\n#@$.#\n#####\nTitle: {0}\n";
    let output = Sandbox::new(&[("a.xsb", &pack)]).run("lint --format sarif");
    let run = &output.json()["runs"][0];
    let results = run["results"].as_array().unwrap();
    assert_eq!((results.len(), &results[0]["ruleId"]), (5000, &json!("not-enclosed")));
    assert!(results[0]["message"]["text"].as_str().unwrap().starts_with("level 5101 \"{{0}}\""));
    let invocation = &run["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], true);
    let remark = invocation["toolExecutionNotifications"][0]["message"]["text"].as_str().unwrap();
    assert!(remark.contains("5000 of 5100") && output.err.contains(remark), "{remark}");
}

#[test]
fn findings_on_one_line_each_get_their_column() {
    let level = "<Level Id='é'><L>## ##</L><L>#@$.#</L><L>#####</L></Level>";
    let pack = format!(
        "<SokobanLevels><LevelCollection>{}</LevelCollection></SokobanLevels>",
        level.repeat(3)
    );
    let allow = "--allow duplicate-level,duplicate-title";
    let report =
        Sandbox::new(&[("a.slc", &pack)]).run(&format!("lint --format json {allow}")).json();
    let columns: Vec<_> = report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| json!([found["start"]["column"], found["end"]["column"]]))
        .collect();
    assert_eq!(json!(columns), json!([[52, 53], [110, 111], [168, 169]]));
}

#[test]
fn titles_and_names_stay_text() {
    let title = "a\x1b[2J\u{9b}\u{202e}##[error]b";
    let pack = format!("{OPEN}Title: {title}\n\n{GOOD}Title: {title}\n");
    for format in ["human", "concise", "json", "github", "sarif", "junit"] {
        let output = Sandbox::new(&[]).call(
            &[
                "lint",
                "-",
                "--format",
                format,
                "--stdin-filename",
                "::stop-commands::x\n::error::y",
            ],
            &pack,
        );
        assert!(
            !output.out.contains(['\x1b', '\u{9b}', '\u{202e}'])
                && !output.out.contains("##[error"),
            "{}",
            output.out
        );
        assert_eq!(
            output.out.lines().filter(|line| line.trim_start().starts_with("::")).count(),
            if format == "github" { 2 } else { 0 }
        );
    }
    assert_eq!(Sandbox::new(&[]).pipe("list - --format json", &pack).rows()[0]["title"], title);
    assert!(!Sandbox::new(&[]).pipe("list -", &pack).out.contains('\x1b'));
}
