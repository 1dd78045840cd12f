//! A suite for each file and a case for each level. A case has at most one `<failure>`, since
//! Jenkins shows no more; findings that do not fail the run are its output.
//!
//! It is printed case by case, so that a huge report needs no more memory than a small one.

use super::{Finding, Report, Tally, concise};
use crate::console::Console;
use crate::escape::printable;
use crate::failure::Failure;

#[derive(Default)]
struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
}

pub(super) fn print(report: &Report<'_>, console: &mut Console) -> Tally {
    let mut tally = Tally::default();
    // The counts stand before the cases, so the findings are gone through twice.
    let counts: Vec<Counts> =
        (0..report.files.len()).map(|file| count(report, file, &mut tally)).collect();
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
    for (index, (file, counts)) in report.files.iter().zip(&counts).enumerate() {
        console.line(format!("  <testsuite {}>", attributes(&file.name, counts)));
        print_cases(report, index, console);
        console.line("  </testsuite>");
    }
    console.line("</testsuites>");
    tally
}

fn count(report: &Report<'_>, file: usize, tally: &mut Tally) -> Counts {
    let levels = report.files[file].pack.len();
    // The last place is for the case of the file itself.
    let (mut has_failed, mut has_file_case) = (vec![false; levels + 1], false);
    for found in report.review.findings(file) {
        tally.add(&found);
        has_failed[found.level.unwrap_or(levels)] |= report.fails(&found);
        has_file_case |= found.level.is_none();
    }
    Counts {
        tests: levels + usize::from(has_file_case),
        failures: has_failed.iter().filter(|&&has_failed| has_failed).count(),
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

fn print_cases(report: &Report<'_>, index: usize, console: &mut Console) {
    let file = &report.files[index];
    let (mut findings, mut in_file) = (report.findings_in(index).peekable(), Vec::new());
    for entry in file.pack.entries() {
        let mut in_level = Vec::new();
        while let Some(next) = findings.next_if(|next| next.diagnostic.level <= Some(entry.index()))
        {
            match next.diagnostic.level {
                Some(_) => in_level.push(next),
                None => in_file.push(next),
            }
        }
        console.line(case(&file.name, &entry.name(), &outcome(report, in_level)));
    }
    in_file.extend(findings);
    if !in_file.is_empty() {
        console.line(case(&file.name, "file", &outcome(report, in_file)));
    }
}

fn outcome(report: &Report<'_>, findings: Vec<Finding<'_>>) -> String {
    let (failing, others): (Vec<_>, Vec<_>) =
        findings.into_iter().partition(|finding| report.fails(&finding.diagnostic));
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
