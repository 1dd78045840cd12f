//! The answers to requests, one feature a file.

mod actions;
mod completion;
mod diagnostics;
mod hover;
mod outline;
mod repairs;
mod tokens;

use gen_lsp_types::{
    CompletionOptions, ExecuteCommandOptions, PositionEncodingKind, SemanticTokensLegend,
    SemanticTokensOptions, ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use sokoforge_assistant::tasks::Agenda;
use sokoforge_format::{Entry, Span, TextEdit};

pub(crate) use self::actions::{APPLY, OPTIMISE, Offer, actions, wants_fixes, workspace_edit};
pub(crate) use self::completion::complete;
pub(crate) use self::diagnostics::{diagnostics, shows_all_findings};
pub(crate) use self::hover::hover;
pub(crate) use self::outline::{folds, hints, symbols, verdict};
pub(crate) use self::tokens::tokens;
use crate::capabilities::Capabilities;
use crate::document::Document;
use crate::searches::STOP;

/// No answer tells of more levels than this.
const MAX_LEVELS: usize = 100_000;

/// What a feature is asked about.
pub(crate) struct Query<'a> {
    pub(crate) document: &'a Document,
    pub(crate) agenda: &'a Agenda,
    pub(crate) can: Capabilities,
    /// The request's position or range, or else the whole text.
    pub(crate) span: Span,
}

pub(crate) fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let tokens = SemanticTokensOptions {
        legend: SemanticTokensLegend::new(tokens::TYPES.map(String::from).into(), Vec::new()),
        full: Some(true.into()),
        range: Some(true.into()),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(true.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: vec![APPLY.into(), OPTIMISE.into(), STOP.into()],
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        semantic_tokens_provider: Some(tokens.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(["(", ",", ":"].map(String::from).into()),
            ..Default::default()
        }),
        ..Default::default()
    }
}

pub(crate) fn format(query: &Query<'_>) -> Option<Vec<gen_lsp_types::TextEdit>> {
    let Document { pack, text, .. } = query.document;
    let edit = TextEdit::between(pack.text(), &pack.tidied());
    Some(if edit.is_empty() { Vec::new() } else { vec![text.edit(&edit)] })
}

impl Query<'_> {
    /// The levels that the span touches.
    fn entries(&self) -> impl Iterator<Item = Entry> {
        let levels = self.document.levels_in(self.span).take(MAX_LEVELS);
        levels.filter_map(|index| self.document.pack.entry(index))
    }
}
