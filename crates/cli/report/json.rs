use serde::Serialize;
use sokoforge_format::Location;

use super::{Finding, Report};
use crate::console::Console;
use crate::escape::json;

#[derive(Serialize)]
struct Diagnostic<'a> {
    rule: &'static str,
    severity: &'static str,
    message: &'a str,
    help: &'a str,
    path: &'a str,
    level: Option<usize>,
    start: Place,
    end: Place,
    squares: Vec<String>,
    fixable: bool,
}

#[derive(Serialize)]
struct Place {
    line: usize,
    column: usize,
}

/// Findings are written one by one, so that many need no more memory than few.
pub(super) fn print(report: &Report<'_>, findings: &[Finding<'_>], console: &mut Console) {
    console.write(format!(
        r#"{{"files":{},"levels":{},"diagnostics":["#,
        report.files.len(),
        report.levels()
    ));
    for (index, Finding { file, diagnostic, start, end, .. }) in findings.iter().enumerate() {
        let place = |&Location { line, column }| Place { line, column };
        console.write(if index == 0 { "" } else { "," });
        console.write(json(&Diagnostic {
            rule: diagnostic.rule.name(),
            severity: diagnostic.severity.name(),
            message: &diagnostic.message,
            help: &diagnostic.help,
            path: &file.name,
            level: diagnostic.level.map(|index| index + 1),
            start: place(start),
            end: place(end),
            squares: diagnostic.squares.iter().map(ToString::to_string).collect(),
            fixable: diagnostic.fix.is_some(),
        }));
    }
    console.line("]}");
}
