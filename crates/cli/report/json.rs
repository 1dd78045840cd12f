use serde::Serialize;
use sokoforge_format::Location;

use super::{Finding, Report, Tally};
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

#[derive(Serialize)]
struct Failure<'a> {
    kind: &'static str,
    message: &'a str,
    path: Option<&'a str>,
    start: Option<Place>,
}

pub(super) fn print(report: &Report<'_>, console: &mut Console) -> Tally {
    console.write(format!(r#"{{"files":{},"levels":{},"#, report.files.len(), report.levels()));
    if !report.failures.is_empty() {
        let failures: Vec<Failure<'_>> = report
            .failures
            .iter()
            .map(|failure| Failure {
                kind: failure.kind.name(),
                message: &failure.reason,
                path: failure.path.as_deref(),
                start: failure.location.map(place),
            })
            .collect();
        console.write(format!(r#""failures":{},"#, json(&failures)));
    }
    console.write(r#""diagnostics":["#);
    let mut separator = "";
    let tally =
        report.show_each(console, |Finding { file, diagnostic, start, end, .. }, console| {
            console.write(std::mem::replace(&mut separator, ","));
            console.write(json(&Diagnostic {
                rule: diagnostic.rule.name(),
                severity: diagnostic.severity.name(),
                message: &diagnostic.message,
                help: &diagnostic.help,
                path: &file.name,
                level: diagnostic.level.map(|index| index + 1),
                start: place(*start),
                end: place(*end),
                squares: diagnostic.squares.iter().map(ToString::to_string).collect(),
                fixable: diagnostic.fix.is_some(),
            }));
        });
    console.line("]}");
    tally
}

fn place(Location { line, column }: Location) -> Place {
    Place { line, column }
}
