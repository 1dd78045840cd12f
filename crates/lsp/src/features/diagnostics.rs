use serde_json::{Value, json};
use sokoforge_lint::{Diagnostic, Severity};

use crate::client::Client;
use crate::document::Document;
use crate::positions::Positions;

pub(crate) fn diagnostics(document: &Document, client: &Client) -> Vec<Value> {
    let positions = Positions::new(document.pack.text());
    match document.pack.fault() {
        // No setting hides why a text cannot be read.
        Some(fault) => vec![
            json!({ "range": positions.range(fault.span), "severity": 1, "source": "sokoforge", "message": fault.message }),
        ],
        None => document
            .diagnostics
            .iter()
            .map(|found| convert(found, document, client, &positions))
            .collect(),
    }
}

pub(super) fn convert(
    found: &Diagnostic,
    document: &Document,
    client: &Client,
    positions: &Positions<'_>,
) -> Value {
    let severity = if found.severity == Severity::Error { 1 } else { 2 };
    let mut diagnostic = json!({ "range": positions.range(found.span), "severity": severity, "code": found.rule.name(), "source": "sokoforge", "message": found.message });
    if client.can("/textDocument/publishDiagnostics/relatedInformation") {
        let remark = |span, message: &str| json!({ "location": { "uri": document.uri, "range": positions.range(span) }, "message": message });
        let related = found.related.iter().map(|related| remark(related.span, &related.message));
        diagnostic["relatedInformation"] =
            related.chain([remark(found.span, &format!("help: {}", found.help))]).collect();
    }
    diagnostic
}
