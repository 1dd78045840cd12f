use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use sokoforge_lint::{Rule, Severity};

use super::Finding;
use crate::console::Console;

const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn print(findings: &[Finding<'_>], console: &mut Console) {
    let rules: Vec<Value> = Rule::ALL.iter().copied().map(rule).collect();
    let here = std::env::current_dir().unwrap_or_default();
    console.json(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "sokoforge", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(|finding| result(finding, &here)).collect::<Vec<_>>(),
        }],
    }));
}

fn rule(rule: Rule) -> Value {
    let explanation = rule.explanation();
    json!({
        "id": rule.name(),
        "shortDescription": { "text": rule.summary() },
        "fullDescription": { "text": explanation.split("\n\n").take(2).collect::<Vec<_>>().join(" ") },
        "help": { "text": explanation, "markdown": explanation },
        "defaultConfiguration": { "enabled": rule.default_severity().is_some(), "level": rule.default_severity().unwrap_or(Severity::Warning).name() },
    })
}

fn result(finding: &Finding<'_>, here: &Path) -> Value {
    let Finding { file, diagnostic, start, end, .. } = finding;
    let path = Path::new(&file.name);
    let path = path
        .strip_prefix(here)
        .or(path.strip_prefix("."))
        .unwrap_or(path)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    json!({
        "ruleId": diagnostic.rule.name(),
        "ruleIndex": Rule::ALL.iter().position(|&rule| rule == diagnostic.rule),
        "level": diagnostic.severity.name(),
        // SARIF reads `[text](target)` as a link.
        "message": { "text": finding.text().replace("](", "\\](") },
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": utf8_percent_encode(&path, RESERVED).to_string() },
            "region": { "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column },
        } }],
    })
}
