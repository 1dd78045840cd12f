use std::cmp::Reverse;

use gen_lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Location,
    PublishDiagnosticsParams,
};
use sokoforge_format::Span;
use sokoforge_lint::{Diagnostic, Severity};

use crate::capabilities::Capabilities;
use crate::document::Document;

/// All are sent again after each keystroke, and the editor has to place them.
const MAX_SHOWN: usize = 5000;

pub(crate) fn diagnostics(document: &Document, can: Capabilities) -> PublishDiagnosticsParams {
    // No setting hides why a text cannot be read.
    let diagnostics = match (&document.loss, document.pack.fault()) {
        (Some(loss), _) => vec![plain(document, Span::at(0), DiagnosticSeverity::Error, loss)],
        (_, Some(fault)) => {
            vec![plain(document, fault.span, DiagnosticSeverity::Error, &fault.message)]
        }
        _ => {
            let shown = shown(document).into_iter().map(|found| convert(found, document, can));
            shown.chain(omission(document)).collect()
        }
    };
    PublishDiagnosticsParams { uri: document.uri.clone(), version: document.version, diagnostics }
}

/// If not, what is shown depends on the level in focus.
pub(crate) fn shows_all_findings(document: &Document) -> bool {
    document.diagnostics.len() <= MAX_SHOWN && document.reach().len() == document.pack.len()
}

/// Of too many, those of the level in focus, then errors, then the nearest.
fn shown(document: &Document) -> Vec<&Diagnostic> {
    let mut shown: Vec<&Diagnostic> = document.diagnostics.iter().collect();
    if shown.len() > MAX_SHOWN {
        let focus = Some(document.focused_level());
        shown.select_nth_unstable_by_key(MAX_SHOWN, |found| {
            let distance = found.span.start.abs_diff(document.focus);
            (found.level != focus, Reverse(found.severity), distance)
        });
        shown.truncate(MAX_SHOWN);
        shown.sort_by_key(|found| found.span.start);
    }
    shown
}

fn omission(document: &Document) -> Option<lsp::Diagnostic> {
    if shows_all_findings(document) {
        return None;
    }
    let (reach, levels) = (document.reach(), document.pack.len());
    let mut parts = Vec::new();
    if reach.len() < levels {
        parts.push(format!(
            "only levels {} to {} of {levels} are checked",
            reach.start + 1,
            reach.end
        ));
    }
    if document.diagnostics.len() > MAX_SHOWN {
        parts
            .push(format!("only {MAX_SHOWN} of {} findings are shown", document.diagnostics.len()));
    }
    let message = format!(
        "{}, around the level that you are at; `sokoforge lint` reports all",
        parts.join(" and ")
    );
    Some(plain(document, Span::at(0), DiagnosticSeverity::Information, &message))
}

fn plain(
    document: &Document,
    span: Span,
    severity: DiagnosticSeverity,
    message: &str,
) -> lsp::Diagnostic {
    lsp::Diagnostic {
        range: document.text.range(span),
        severity: Some(severity),
        source: Some("sokoforge".into()),
        message: message.to_owned().into(),
        ..Default::default()
    }
}

pub(super) fn convert(
    found: &Diagnostic,
    document: &Document,
    can: Capabilities,
) -> lsp::Diagnostic {
    let severity = match found.severity {
        Severity::Error => DiagnosticSeverity::Error,
        _ => DiagnosticSeverity::Warning,
    };
    let mut diagnostic = plain(document, found.span, severity, &found.message);
    diagnostic.code = Some(found.rule.name().to_owned().into());
    let help = format!("help: {}", found.help);
    // The message names a reference pack, whose text is not at hand.
    let related = found.related.iter().filter(|other| other.reference.is_none());
    let related = related.map(|other| (document.text.range(other.span), &other.message));
    if can.related_information {
        let remarks = related.chain([(diagnostic.range, &help)]).map(|(range, message)| {
            let location = Location::new(document.uri.clone(), range);
            DiagnosticRelatedInformation::new(location, message.clone())
        });
        diagnostic.related_information = Some(remarks.collect());
    } else {
        let notes: String = related
            .map(|(range, message)| format!("\nline {}: {message}", range.start.line + 1))
            .collect();
        diagnostic.message = format!("{}{notes}\n{help}", found.message).into();
    }
    diagnostic
}
