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
fn junit_has_a_case_for_each_level_and_a_failure_for_each_error() {
    let report =
        Sandbox::new(&[("a.xsb", &format!("{GOOD}\n; a<&\"\n####\n#  #\n####\n\n{GOOD}"))])
            .run("lint --format junit")
            .out;
    let mut reader = quick_xml::Reader::from_str(&report);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert_eq!(
        ["<testcase", "<failure", "<system-out"].map(|tag| report.matches(tag).count()),
        [3, 2, 1]
    );
    assert!(report.contains("name=\"level 2 &quot;a&lt;&amp;&quot;&quot;\""));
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
