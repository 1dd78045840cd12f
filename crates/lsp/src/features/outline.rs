//! What there is one of for each level: a symbol, a fold and an inlay hint.

use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolResponse, FoldingRange, FoldingRangeKind,
    InlayHint, Location, SymbolInformation, SymbolKind,
};
use sokoforge_format::{Entry, Span};
use sokoforge_solutions::Source;
use sokoforge_solver::{Metric, Verdict};

use super::Query;
use crate::document::Document;

/// A level's verdict in words.
pub(crate) struct Wording {
    brief: String,
    pub(crate) full: String,
}

pub(crate) fn symbols(query: &Query<'_>) -> Option<DocumentSymbolResponse> {
    let Document { uri, text, .. } = query.document;
    let name = |entry: &Entry| {
        entry.title().map_or_else(|| format!("Level {}", entry.index() + 1), Into::into)
    };
    let nested = |entry: Entry| {
        let (whole, draft) = (extent(query, &entry), entry.draft());
        let selection = entry.title_field().map_or(Span::at(whole.start), |title| title.span());
        let size = Some(format!("{}x{}", draft.width(), draft.height()));
        let (range, selection) = (text.range(whole), text.range(selection));
        DocumentSymbol::new(
            name(&entry),
            size,
            SymbolKind::Module,
            None,
            None,
            range,
            selection,
            None,
        )
    };
    let flat = |entry: Entry| {
        let location = Location::new(uri.clone(), text.range(extent(query, &entry)));
        let base = BaseSymbolInformation::new(name(&entry), SymbolKind::Module, None, None);
        SymbolInformation::new(None, location, base)
    };
    Some(if query.can.nested_symbols {
        DocumentSymbolResponse::DocumentSymbolList(query.entries().map(nested).collect())
    } else {
        DocumentSymbolResponse::SymbolInformationList(query.entries().map(flat).collect())
    })
}

pub(crate) fn folds(query: &Query<'_>) -> Option<Vec<FoldingRange>> {
    let fold = |entry: Entry| {
        let range = query.document.text.range(extent(query, &entry));
        FoldingRange {
            start_line: range.start.line,
            end_line: range.end.line,
            kind: Some(FoldingRangeKind::Region),
            ..Default::default()
        }
    };
    Some(query.entries().map(fold).filter(|fold| fold.start_line < fold.end_line).collect())
}

pub(crate) fn hints(query: &Query<'_>) -> Option<Vec<InlayHint>> {
    let Document { pack, text, .. } = query.document;
    let hint = |index: usize| {
        let Wording { brief, full } = verdict(query.document, index)?;
        let end = text.line_at(pack.entry(index)?.board().span().start).end;
        (query.span.start..=query.span.end).contains(&end).then(|| InlayHint {
            position: text.position(end),
            label: brief.into(),
            tooltip: Some(full.into()),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        })
    };
    Some(query.document.levels_in(query.span).filter_map(hint).collect())
}

pub(crate) fn verdict(document: &Document, index: usize) -> Option<Wording> {
    let standing = document.standing(index).filter(|standing| standing.job.is_some())?;
    if let Some(best) = standing.solutions.best() {
        let source = match &best.source {
            Source::Stored(_) => ", by a stored solution",
            Source::Search(found) if found.is_mended => ", by a mended solution",
            Source::Search(_) => "",
        };
        let proof = match standing.solutions.proved(Metric::Pushes).len() {
            0 => "not proved best",
            1 => "proved to have the fewest pushes",
            _ => "proved to have the fewest pushes, then the fewest moves",
        };
        let brief = format!("solved {}", best.score);
        let full = format!("solved in {}{source}; {proof}", best.score);
        return Some(Wording { brief, full });
    }
    let (brief, full) = match &standing.verdict {
        Some(verdict @ Verdict::Unsolvable(_)) => ("unsolvable".into(), verdict.to_string()),
        Some(verdict) => ("unknown".into(), verdict.to_string()),
        // The solver is spared a level only when a finding has shown it to be lost.
        None if !standing.matters => {
            ("unsolvable".into(), "unsolvable, as its finding says".into())
        }
        None => return None,
    };
    Some(Wording { brief, full })
}

/// A level without the white space around it.
fn extent(query: &Query<'_>, entry: &Entry) -> Span {
    let text = &query.document.pack.text()[entry.span()];
    Span::new(
        entry.span().end - text.trim_start().len(),
        entry.span().start + text.trim_end().len(),
    )
}
