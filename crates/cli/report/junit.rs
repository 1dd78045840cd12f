//! A suite for each file and a case for each level. A case has at most one `<failure>`, since
//! Jenkins shows no more; findings that do not fail the run are its output.

use std::collections::{BTreeMap, BTreeSet};

use sokoforge_lint::{Diagnostic, level_name};

use super::{Finding, Report, concise};
use crate::console::Console;
use crate::escape::printable;
use crate::failure::Failure;
use crate::inputs::Loaded;

#[derive(Default)]
struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
}

pub(super) fn print(report: &Report<'_>, console: &mut Console) {
    let files = || report.files.iter().zip(report.diagnostics);
    let counts: Vec<Counts> = files().map(|(file, found)| count(report, file, found)).collect();
    let total = Counts {
        tests: report.failures.len() + counts.iter().map(|counts| counts.tests).sum::<usize>(),
        failures: counts.iter().map(|counts| counts.failures).sum(),
        errors: report.failures.len(),
    };
    console.line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    console.line(format!("<testsuites {}>", attributes("sokoforge", &total)));
    for failure in report.failures {
        print_failure(failure, console);
    }
    for ((file, diagnostics), counts) in files().zip(&counts) {
        console.line(format!("  <testsuite {}>", attributes(&file.name, counts)));
        print_cases(report, file, diagnostics, console);
        console.line("  </testsuite>");
    }
    console.line("</testsuites>");
}

fn count(report: &Report<'_>, file: &Loaded, diagnostics: &[Diagnostic]) -> Counts {
    let mut failed = BTreeSet::new();
    for found in diagnostics.iter().filter(|found| report.fails(found)) {
        failed.insert(found.level);
    }
    let has_file_case = diagnostics.iter().any(|found| found.level.is_none());
    Counts {
        tests: file.pack.len() + usize::from(has_file_case),
        failures: failed.len(),
        errors: 0,
    }
}

fn print_failure(failure: &Failure, console: &mut Console) {
    let path = failure.path.as_deref().unwrap_or("sokoforge");
    let error = format!(
        r#"<error type="{}" message="{}">{}</error>"#,
        failure.kind.name(),
        escape(&failure.reason),
        escape(&failure.to_string())
    );
    let counts = Counts { tests: 1, failures: 0, errors: 1 };
    console.line(format!("  <testsuite {}>", attributes(path, &counts)));
    console.line(case(path, failure.kind.name(), &error));
    console.line("  </testsuite>");
}

fn print_cases(
    report: &Report<'_>,
    file: &Loaded,
    diagnostics: &[Diagnostic],
    console: &mut Console,
) {
    let mut by_level: BTreeMap<Option<usize>, Vec<Finding<'_>>> = BTreeMap::new();
    for finding in Finding::all_in(file, diagnostics) {
        by_level.entry(finding.diagnostic.level).or_default().push(finding);
    }
    if let Some(findings) = by_level.remove(&None) {
        console.line(case(&file.name, "file", &outcome(report, findings)));
    }
    for entry in file.pack.entries() {
        let findings = by_level.remove(&Some(entry.index())).unwrap_or_default();
        console.line(case(&file.name, &level_name(&entry), &outcome(report, findings)));
    }
}

fn outcome(report: &Report<'_>, findings: Vec<Finding<'_>>) -> String {
    let (failing, others): (Vec<_>, Vec<_>) =
        findings.into_iter().partition(|finding| report.fails(finding.diagnostic));
    let mut body = String::new();
    if let Some((first, rest)) = failing.split_first() {
        let more =
            if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
        body += &format!(
            r#"<failure type="{}" message="{}{more}">{}</failure>"#,
            first.diagnostic.rule,
            escape(&first.diagnostic.message),
            listing(&failing)
        );
    }
    if !others.is_empty() {
        body += &format!("<system-out>{}</system-out>", listing(&others));
    }
    body
}

fn listing(findings: &[Finding<'_>]) -> String {
    let lines: Vec<String> = findings.iter().map(|found| escape(&concise::render(found))).collect();
    lines.join("\n")
}

fn case(path: &str, name: &str, body: &str) -> String {
    let (name, path) = (escape(name), escape(path));
    // Jenkins would take `a.xsb` for a class `xsb` in a package `a`.
    let class = path.replace('.', "_");
    format!(r#"    <testcase name="{name}" classname="{class}" file="{path}">{body}</testcase>"#)
}

fn attributes(name: &str, Counts { tests, failures, errors }: &Counts) -> String {
    format!(r#"name="{}" tests="{tests}" failures="{failures}" errors="{errors}""#, escape(name))
}

fn escape(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}
