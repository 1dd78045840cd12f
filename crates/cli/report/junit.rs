use std::collections::BTreeMap;

use sokoforge_lint::{Severity, level_name};

use super::{Finding, Report};
use crate::console::Console;
use crate::escape::printable;

/// A suite for each file and a case for each level. Errors are failures; warnings are output.
pub(super) fn print(report: &Report<'_>, findings: &[Finding<'_>], console: &mut Console) {
    let mut rest = findings;
    let mut suites = Vec::new();
    for (file, diagnostics) in report.files.iter().zip(report.diagnostics) {
        let mut cases: BTreeMap<Option<usize>, Vec<&Finding<'_>>> =
            (0..file.pack.len()).map(|index| (Some(index), Vec::new())).collect();
        let own = rest.split_off(..diagnostics.len()).unwrap_or_default();
        own.iter()
            .for_each(|finding| cases.entry(finding.diagnostic.level).or_default().push(finding));
        suites.push((file, cases, own.iter().filter(|finding| is_error(finding)).count()));
    }
    let tests: usize = suites.iter().map(|(_, cases, _)| cases.len()).sum();
    console.line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    console.line(format!(
        r#"<testsuites name="sokoforge" tests="{tests}" failures="{}" errors="0">"#,
        report.count(Severity::Error)
    ));
    for (file, cases, failures) in suites {
        let path = escape(&file.name);
        console.line(format!(
            r#"  <testsuite name="{path}" tests="{}" failures="{failures}" errors="0">"#,
            cases.len()
        ));
        for (level, findings) in cases {
            let name = level
                .and_then(|index| file.pack.entry(index))
                .map_or("file".into(), |entry| level_name(&entry));
            let (errors, warnings): (Vec<_>, Vec<_>) =
                findings.into_iter().partition(|finding| is_error(finding));
            let mut body: String = errors.into_iter().map(failure).collect();
            if !warnings.is_empty() {
                let lines: Vec<String> = warnings
                    .into_iter()
                    .map(|warning| escape(&super::concise::render(warning)))
                    .collect();
                body += &format!("<system-out>{}</system-out>", lines.join("\n"));
            }
            console.line(format!(
                r#"    <testcase name="{}" classname="{path}" file="{path}">{body}</testcase>"#,
                escape(&name)
            ));
        }
        console.line("  </testsuite>");
    }
    console.line("</testsuites>");
}

fn failure(finding: &Finding<'_>) -> String {
    let (rule, message) = (finding.diagnostic.rule, escape(&finding.diagnostic.message));
    format!(
        r#"<failure type="{rule}" message="{message}">{}</failure>"#,
        escape(&super::concise::render(finding))
    )
}

fn is_error(finding: &Finding<'_>) -> bool {
    finding.diagnostic.severity == Severity::Error
}

fn escape(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}
