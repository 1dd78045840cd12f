//! What there is one of for each level: a symbol, a fold and an inlay hint.

use serde_json::{Value, json};
use sokoforge_format::{Entry, Span};
use sokoforge_solver::Verdict;

use super::Query;

const MODULE: u32 = 2;

pub(super) fn symbols(query: &Query<'_>) -> Value {
    let is_hierarchical =
        query.client.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
    let symbol = |entry: Entry| {
        let name = entry.title().map_or_else(|| format!("Level {}", entry.index() + 1), Into::into);
        let (whole, draft) = (extent(query, &entry), entry.draft());
        let range = query.positions.range(whole);
        if !is_hierarchical {
            return json!({ "name": name, "kind": MODULE, "location": { "uri": query.document.uri, "range": range } });
        }
        let selection = entry.title_field().map_or(Span::at(whole.start), |title| title.span());
        json!({ "name": name, "kind": MODULE, "detail": format!("{}x{}", draft.width(), draft.height()), "range": range, "selectionRange": query.positions.range(selection) })
    };
    query.entries().map(symbol).collect()
}

pub(super) fn folds(query: &Query<'_>) -> Value {
    let ranges = query
        .entries()
        .map(|entry| query.positions.range(extent(query, &entry)))
        .filter(|range| range.start.line < range.end.line);
    ranges.map(|range| json!({ "startLine": range.start.line, "endLine": range.end.line, "kind": "region" })).collect()
}

pub(super) fn hints(query: &Query<'_>) -> Value {
    let hint = |entry: Entry| {
        let (label, tooltip) = verdict(query, entry.index())?;
        let end = Some(query.positions.line_at(entry.board().span().start).end)
            .filter(|end| (query.span.start..=query.span.end).contains(end))?;
        Some(
            json!({ "position": query.positions.position(end), "label": label, "tooltip": tooltip, "paddingLeft": true }),
        )
    };
    query.entries().filter_map(hint).collect()
}

/// A level's verdict, in brief and in full.
pub(super) fn verdict(query: &Query<'_>, index: usize) -> Option<(String, String)> {
    let standing = query.document.standing(index).filter(|standing| standing.job.is_some())?;
    Some(match (standing.stored, &standing.verdict) {
        (Some(score), _) => {
            (format!("solved {score}"), format!("solved in {score}, by a stored solution"))
        }
        (_, Some(verdict @ Verdict::Solved(found))) => {
            (format!("solved {}", found.score()), verdict.to_string())
        }
        (_, Some(verdict @ Verdict::Unsolvable(_))) => ("unsolvable".into(), verdict.to_string()),
        (_, Some(verdict @ Verdict::Unknown(_))) => ("unknown".into(), verdict.to_string()),
        // The solver is spared a level only when a finding has shown it to be lost.
        (_, None) if !standing.matters => {
            ("unsolvable".into(), "unsolvable, as its finding says".into())
        }
        (_, None) => return None,
    })
}

/// A level without the white space around it.
fn extent(query: &Query<'_>, entry: &Entry) -> Span {
    let text = &query.document.pack.text()[entry.span()];
    Span::new(
        entry.span().end - text.trim_start().len(),
        entry.span().start + text.trim_end().len(),
    )
}
