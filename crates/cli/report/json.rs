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
    related: Vec<Related<'a>>,
}

#[derive(Serialize)]
struct Related<'a> {
    path: &'a str,
    level: usize,
}

/// An entry of a baseline that no longer applies.
#[derive(Serialize)]
struct Stale<'a> {
    baseline: &'a str,
    path: &'a str,
    rule: &'static str,
    title: Option<&'a str>,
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

pub(super) fn print_statistics(report: &Report<'_>, console: &mut Console) -> Tally {
    print_head(report, console);
    let tally = report.show_each(console, |_, _| {});
    console.line(format!(r#""statistics":{}}}"#, json(&tally.statistics())));
    tally
}

fn print_head(report: &Report<'_>, console: &mut Console) {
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
    if !report.settled.stale.is_empty() {
        let mut stale = Vec::new();
        for (baseline, entry) in &report.settled.stale {
            let (rule, title) = (entry.rule.name(), entry.title.as_deref());
            stale.push(Stale { baseline, path: &entry.path, rule, title });
        }
        console.write(format!(r#""stale":{},"#, json(&stale)));
    }
}

pub(super) fn print(report: &Report<'_>, console: &mut Console) -> Tally {
    print_head(report, console);
    console.write(r#""diagnostics":["#);
    let mut separator = "";
    let tally =
        report.show_each(console, |Finding { file, diagnostic, start, end, .. }, console| {
            console.write(std::mem::replace(&mut separator, ","));
            let related = diagnostic.related.iter().map(|other| Related {
                path: other.reference.as_ref().unwrap_or(&report.files[other.input].name),
                level: other.level + 1,
            });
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
                related: related.collect(),
            }));
        });
    console.line("]}");
    tally
}

fn place(Location { line, column }: Location) -> Place {
    Place { line, column }
}
