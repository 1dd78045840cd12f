//! What a client says that it can do.

use serde_json::Value;

#[derive(Clone, Copy, Default)]
pub(crate) struct Capabilities {
    pub(crate) action_literals: bool,
    pub(crate) apply_edit: bool,
    pub(crate) versioned_edits: bool,
    pub(crate) hint_refresh: bool,
    pub(crate) markdown: bool,
    pub(crate) nested_symbols: bool,
    pub(crate) progress: bool,
    pub(crate) related_information: bool,
    pub(crate) watched_files: bool,
}

impl Capabilities {
    /// Each is looked up alone. Read as one `ClientCapabilities`, all would be lost over a slip in
    /// any of its hundreds of fields.
    pub(crate) fn read(announced: &Value) -> Self {
        let has = |pointer: &str| {
            announced.pointer(pointer).is_some_and(|value| *value == true || value.is_object())
        };
        let formats = announced["textDocument"]["hover"]["contentFormat"].as_array();
        Self {
            action_literals: has("/textDocument/codeAction/codeActionLiteralSupport"),
            apply_edit: has("/workspace/applyEdit"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            hint_refresh: has("/workspace/inlayHint/refreshSupport"),
            markdown: formats.is_some_and(|formats| formats.contains(&"markdown".into())),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            progress: has("/window/workDoneProgress"),
            related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            watched_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }
}
