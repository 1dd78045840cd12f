use serde_json::{Value, json};
use sokoforge_lint::{Diagnostic, Severity};

use crate::client::Client;
use crate::document::Document;
use crate::positions::Positions;

pub(crate) fn diagnostics(document: &Document, client: &Client) -> Vec<Value> {
    let positions = Positions::new(document.pack.text());
    let fault = document.pack.fault().map(|fault| json!({ "range": positions.range(fault.span), "severity": 1, "source": "sokoforge", "message": fault.message }));
    fault
        .into_iter()
        .chain(
            document.diagnostics.iter().map(|found| convert(found, document, client, &positions)),
        )
        .collect()
}

pub(super) fn convert(
    found: &Diagnostic,
    document: &Document,
    client: &Client,
    positions: &Positions<'_>,
) -> Value {
    let severity = if found.severity == Severity::Error { 1 } else { 2 };
    let mut diagnostic = json!({ "range": positions.range(found.span), "severity": severity, "code": found.rule.name(), "source": "sokoforge", "message": found.message });
    if let Some(related) = found
        .related
        .as_ref()
        .filter(|_| client.can("/textDocument/publishDiagnostics/relatedInformation"))
    {
        diagnostic["relatedInformation"] = json!([{ "location": { "uri": document.uri, "range": positions.range(related.span) }, "message": related.message }]);
    }
    diagnostic
}
