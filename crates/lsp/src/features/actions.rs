use serde_json::{Value, json};
use sokoforge_engine::Symmetry;
use sokoforge_format::{Entry, TextEdit};
use sokoforge_lint::{Diagnostic, Rule};
use sokoforge_solver::Verdict;

use super::{Query, diagnostics};

/// The command that stands in for an edit, for clients that take no code-action literals.
pub(super) const APPLY: &str = "sokoforge.applyEdit";

const TURNS: [(Symmetry, &str); 5] = [
    (Symmetry::Rotate90, "Rotate the level right"),
    (Symmetry::Rotate270, "Rotate the level left"),
    (Symmetry::Rotate180, "Rotate the level half a turn"),
    (Symmetry::FlipHorizontal, "Mirror the level left to right"),
    (Symmetry::FlipVertical, "Mirror the level top to bottom"),
];

struct Action<'a> {
    title: String,
    edit: TextEdit,
    /// The finding that it answers.
    finding: Option<&'a Diagnostic>,
}

pub(super) fn list(query: &Query<'_>) -> Value {
    let (pack, positions) = (&query.document.pack, &query.positions);
    let (start, end) =
        (positions.line_at(query.span.start).start, positions.line_at(query.span.end).end);
    let findings = query
        .document
        .diagnostics
        .iter()
        .filter(|found| found.span.start <= end && start <= found.span.end)
        .take(50);
    let mut actions = Vec::new();
    for found in findings {
        actions.extend(found.fix.as_ref().map(|fix| Action {
            title: fix.title.clone(),
            edit: fix.edit.clone(),
            finding: Some(found),
        }));
        let entry = found
            .level
            .filter(|_| found.rule != Rule::BadSuppression)
            .and_then(|index| pack.entry(index));
        let title = format!("Suppress {} in this level", found.rule);
        let edit = entry
            .filter(|_| actions.iter().all(|known| known.title != title))
            .and_then(|entry| pack.add_directive(&entry, &format!("allow({})", found.rule)).ok());
        actions.extend(edit.map(|edit| Action { title, edit, finding: Some(found) }));
    }
    if let Some(entry) = query.entries().next() {
        actions.extend(
            for_level(query, &entry)
                .filter(|(_, edit)| !edit.is_empty())
                .map(|(title, edit)| Action { title, edit, finding: None }),
        );
    }
    let stop = (query.is_solving && query.params["context"]["only"].is_null())
        .then(|| json!({ "title": "Stop the solver", "command": crate::searches::STOP }));
    actions.iter().filter_map(|action| convert(query, action)).chain(stop).collect()
}

fn for_level(query: &Query<'_>, entry: &Entry) -> impl Iterator<Item = (String, TextEdit)> {
    let pack = &query.document.pack;
    let solution =
        match query.document.standing(entry.index()).and_then(|standing| standing.verdict.as_ref())
        {
            Some(Verdict::Solved(found)) => pack
                .add_solution(entry, &found.moves)
                .ok()
                .map(|edit| (format!("Insert a solution ({})", found.score()), edit)),
            _ => None,
        };
    // A turn would write a typo as floor, and so hide it.
    let turns = TURNS.iter().filter(|_| entry.board().is_clean());
    solution.into_iter().chain(turns.filter_map(|&(symmetry, title)| {
        Some((title.into(), pack.transform(entry, symmetry).ok()?))
    }))
}

fn convert(query: &Query<'_>, Action { title, edit, finding }: &Action<'_>) -> Option<Value> {
    let kind = if finding.is_some() { "quickfix" } else { "refactor.rewrite" };
    let is_wanted = |only: &Vec<Value>| {
        only.iter().filter_map(Value::as_str).any(|wanted| kind.starts_with(wanted))
    };
    if !query.params["context"]["only"].as_array().is_none_or(is_wanted) {
        return None;
    }
    let edit = json!({ "changes": { &query.document.uri: [query.positions.edit(edit)] } });
    if !query.client.can("/textDocument/codeAction/codeActionLiteralSupport") {
        return Some(json!({ "title": title, "command": APPLY, "arguments": [edit] }));
    }
    let answered: Vec<Value> = finding
        .iter()
        .map(|found| diagnostics::convert(found, query.document, query.client, &query.positions))
        .collect();
    Some(json!({ "title": title, "kind": kind, "edit": edit, "diagnostics": answered }))
}
