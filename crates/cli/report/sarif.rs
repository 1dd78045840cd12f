use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use sokoforge_lint::{Rule, Severity};

use super::{Finding, Report, Tally};
use crate::console::Console;
use crate::failure::Failure;

const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// GitHub keeps this many, and refuses a log with five times as many.
const MAX_RESULTS: usize = 5000;

pub(super) fn print(report: &Report<'_>, console: &mut Console) -> Tally {
    let rules: Vec<Value> = Rule::ALL.iter().copied().map(rule).collect();
    let here = std::env::current_dir().unwrap_or_default();
    let mut notifications: Vec<Value> =
        report.failures.iter().map(|failure| notification(failure, &here)).collect();
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    let tally = report.show_each(console, |finding, _| {
        let order = errors.len() + warnings.len();
        let is_error = finding.diagnostic.severity == Severity::Error;
        let kept = if is_error { &mut errors } else { &mut warnings };
        if kept.len() < MAX_RESULTS {
            kept.push((order, result(finding, &here)));
        }
    });
    let mut kept: Vec<(usize, Value)> =
        errors.into_iter().chain(warnings).take(MAX_RESULTS).collect();
    let total = tally.errors + tally.warnings;
    if total > MAX_RESULTS {
        let remark = format!(
            "the SARIF log holds {MAX_RESULTS} of {total} findings, errors first, since GitHub keeps no more"
        );
        console.warn(&remark);
        notifications.push(json!({ "level": "warning", "message": message(&remark) }));
    } else {
        kept.sort_by_key(|&(order, _)| order);
    }
    console.json(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "sokoforge", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{
                "executionSuccessful": report.failures.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "unicodeCodePoints",
            "results": kept.into_iter().map(|(_, result)| result).collect::<Vec<_>>(),
        }],
    }));
    tally
}

fn rule(rule: Rule) -> Value {
    let explanation = escape_braces(&rule.explanation());
    json!({
        "id": rule.name(),
        "shortDescription": { "text": escape_braces(rule.summary()) },
        "fullDescription": { "text": explanation.split("\n\n").take(2).collect::<Vec<_>>().join(" ") },
        "help": { "text": explanation, "markdown": explanation },
        "defaultConfiguration": { "enabled": rule.default_severity().is_some(), "level": rule.default_severity().unwrap_or(Severity::Warning).name() },
    })
}

fn result(finding: &Finding<'_>, here: &Path) -> Value {
    let Finding { file, diagnostic, start, end, .. } = finding;
    json!({
        "ruleId": diagnostic.rule.name(),
        "ruleIndex": Rule::ALL.iter().position(|&rule| rule == diagnostic.rule),
        "level": diagnostic.severity.name(),
        "message": message(&finding.text()),
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": uri(&file.name, here) },
            "region": { "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column },
        } }],
    })
}

fn notification(failure: &Failure, here: &Path) -> Value {
    let mut notification = json!({ "level": "error", "message": message(&failure.to_string()) });
    if let Some(path) = &failure.path {
        let mut place = json!({ "artifactLocation": { "uri": uri(path, here) } });
        if let Some(start) = failure.location {
            place["region"] = json!({ "startLine": start.line, "startColumn": start.column });
        }
        notification["locations"] = json!([{ "physicalLocation": place }]);
    }
    notification
}

fn uri(name: &str, here: &Path) -> String {
    let path = Path::new(name);
    let path = path.strip_prefix(here).or(path.strip_prefix(".")).unwrap_or(path);
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    utf8_percent_encode(&path, RESERVED).to_string()
}

/// SARIF reads `[text](target)` as a link.
fn message(text: &str) -> Value {
    json!({ "text": escape_braces(text).replace("](", "\\](") })
}

/// SARIF reads `{0}` as a placeholder.
fn escape_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
