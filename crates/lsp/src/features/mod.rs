//! The answers to requests, one feature a file.

mod actions;
mod completion;
mod diagnostics;
mod hover;
mod outline;
mod tokens;

use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sokoforge_format::{Span, TextEdit};

pub(crate) use self::diagnostics::diagnostics;
use crate::client::Client;
use crate::document::Document;
use crate::positions::Positions;

pub(crate) struct Failure(pub(crate) ErrorCode, pub(crate) String);

/// What a feature is asked about.
struct Query<'a> {
    document: &'a Document,
    client: &'a Client,
    positions: Positions<'a>,
    params: &'a Value,
    /// The request's position or range, or else the whole text.
    span: Span,
    is_solving: bool,
}

pub(crate) fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "codeActionProvider": true,
        "executeCommandProvider": { "commands": [actions::APPLY, crate::searches::STOP] },
        "hoverProvider": true,
        "inlayHintProvider": true,
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "documentFormattingProvider": true,
        "semanticTokensProvider": { "legend": { "tokenTypes": tokens::TYPES, "tokenModifiers": [] }, "full": true, "range": true },
        "completionProvider": { "triggerCharacters": ["(", ",", ":"] },
    })
}

pub(crate) fn answer(
    method: &str,
    params: &Value,
    document: Option<&mut Document>,
    client: &mut Client,
    is_solving: bool,
) -> Result<Value, Failure> {
    let (feature, place): (fn(&Query<'_>) -> Value, _) = match method {
        "textDocument/codeAction" => (actions::list, Some("range")),
        "textDocument/hover" => (hover::hover, Some("position")),
        "textDocument/completion" => (completion::complete, Some("position")),
        "textDocument/inlayHint" => (outline::hints, Some("range")),
        "textDocument/documentSymbol" => (outline::symbols, None),
        "textDocument/foldingRange" => (outline::folds, None),
        "textDocument/formatting" => (format, None),
        "textDocument/semanticTokens/full" => (tokens::tokens, None),
        "textDocument/semanticTokens/range" => (tokens::tokens, Some("range")),
        "workspace/executeCommand" if params["command"] == actions::APPLY => {
            client.request("workspace/applyEdit", json!({ "edit": params["arguments"][0] }));
            return Ok(Value::Null);
        }
        _ => return Err(Failure(ErrorCode::MethodNotFound, format!("{method} is not known"))),
    };
    field::<String>(&params["textDocument"], "uri")?;
    let Some(document) = document else { return Ok(Value::Null) };
    let positions = Positions::new(document.pack.text());
    let span = match place {
        Some("position") => Span::at(positions.offset(field(params, "position")?)),
        Some(name) => positions.span(field(params, name)?),
        None => Span::new(0, document.pack.text().len()),
    };
    let answer = feature(&Query { document, client, positions, params, span, is_solving });
    if matches!(method, "textDocument/codeAction" | "textDocument/hover") {
        document.focus = span.start;
    }
    Ok(answer)
}

fn field<T: DeserializeOwned>(params: &Value, name: &str) -> Result<T, Failure> {
    T::deserialize(&params[name])
        .map_err(|error| Failure(ErrorCode::InvalidParams, format!("{name}: {error}")))
}

fn format(query: &Query<'_>) -> Value {
    let pack = &query.document.pack;
    Some(TextEdit::between(pack.text(), &pack.tidied()))
        .iter()
        .filter(|edit| !edit.is_empty())
        .map(|edit| query.positions.edit(edit))
        .collect()
}

impl Query<'_> {
    /// The levels that the span touches.
    fn entries(&self) -> impl Iterator<Item = sokoforge_format::Entry> {
        let pack = &self.document.pack;
        (pack.index_at(self.span.start).unwrap_or(0)
            ..pack.index_at(self.span.end).map_or(0, |last| last + 1))
            .filter_map(|index| pack.entry(index))
    }
}
