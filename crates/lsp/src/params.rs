//! The parts of the protocol's parameters that the server reads. The library's own types would also
//! refuse a message that only lacks something unused, such as a `languageId`.

use gen_lsp_types::{CodeActionKind, Position, Range, TextDocumentIdentifier, Uri};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Deserialize)]
pub(crate) struct Initialize {
    #[serde(default)]
    pub(crate) capabilities: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct InDocument {
    pub(crate) text_document: TextDocumentIdentifier,
}

#[derive(Deserialize)]
pub(crate) struct AtPosition {
    pub(crate) position: Position,
}

#[derive(Deserialize)]
pub(crate) struct InRange {
    pub(crate) range: Range,
}

#[derive(Deserialize)]
pub(crate) struct Actions {
    pub(crate) context: Option<ActionContext>,
}

#[derive(Deserialize)]
pub(crate) struct ActionContext {
    pub(crate) only: Option<Vec<CodeActionKind>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Open {
    pub(crate) text_document: Opened,
}

#[derive(Deserialize)]
pub(crate) struct Opened {
    pub(crate) uri: Uri,
    pub(crate) version: Option<i32>,
    pub(crate) text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Changes {
    pub(crate) text_document: Versioned,
    pub(crate) content_changes: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Versioned {
    pub(crate) uri: Uri,
    pub(crate) version: Option<i32>,
}

/// `TextDocumentContentChangeEvent` would take a change with a broken range for a whole new text.
#[derive(Deserialize)]
pub(crate) struct Change {
    pub(crate) range: Option<Range>,
    pub(crate) text: String,
}
