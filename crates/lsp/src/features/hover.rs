use gen_lsp_types::{Hover, MarkupContent, MarkupKind};
use sokoforge_engine::{Outcome, Square, Tile};
use sokoforge_format::{Entry, Span};
use sokoforge_lint::Diagnostic;
use sokoforge_solver::Analysis;

use super::{Query, outline};

pub(crate) fn hover(query: &Query<'_>) -> Option<Hover> {
    let entry = query.entries().next();
    if let Some((span, board)) = entry.as_ref().and_then(|entry| on_move(query, entry)) {
        let kind = if query.can.markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        return Some(shown(query, span, kind, board));
    }
    let (span, words) =
        entry.and_then(|entry| on_square(query, &entry)).or_else(|| on_finding(query))?;
    // Help can quote the user's text, which must not be read as Markdown.
    Some(shown(query, span, MarkupKind::PlainText, words))
}

fn shown(query: &Query<'_>, span: Span, kind: MarkupKind, value: String) -> Hover {
    Hover::new(MarkupContent { kind, value }.into(), Some(query.document.text.range(span)))
}

/// Some clients accept a finding's related information and never show it, so its help is here too.
fn explanation(found: &Diagnostic) -> String {
    format!("{}: {}\nhelp: {}", found.rule, found.rule.summary(), found.help)
}

fn on_finding(query: &Query<'_>) -> Option<(Span, String)> {
    let mut findings = query.document.diagnostics.iter();
    let found = findings.find(|found| found.span.contains(query.span.start))?;
    Some((found.span, explanation(found)))
}

fn on_square(query: &Query<'_>, entry: &Entry) -> Option<(Span, String)> {
    let (draft, spans) = (entry.draft(), entry.board().square_spans(query.document.pack.text()));
    let square = spans.square_at(query.span.start)?;
    let size = format!(
        "{}x{}, boxes: {}, goals: {}",
        draft.width(),
        draft.height(),
        draft.box_count(),
        draft.count(Tile::is_goal)
    );
    let verdict = outline::verdict(query.document, entry.index())
        .map_or(String::new(), |verdict| format!("\n\nVerdict: {}", verdict.full));
    let difficulty = difficulty(query, entry).unwrap_or_default();
    let findings = query.document.diagnostics.iter().filter(|found| {
        found.span.contains(query.span.start)
            || (found.level == Some(entry.index()) && found.squares.contains(&square))
    });
    let rules: String = findings.map(|found| format!("\n\n{}", explanation(found))).collect();
    Some((
        spans.get(square),
        format!(
            "{square}: {}{}\n\nLevel {}: {size}{verdict}{difficulty}{rules}",
            draft.get(square).name(),
            state(entry, square),
            entry.index() + 1
        ),
    ))
}

fn difficulty(query: &Query<'_>, entry: &Entry) -> Option<String> {
    let rating = query.agenda.outcome(&query.document.rating(entry.index())?)?.rated.rating?;
    let caveat = if rating.is_exact { "" } else { ", an estimate" };
    Some(format!("\nDifficulty: {} of 100 ({}){caveat}", rating.difficulty, rating.band))
}

fn state(entry: &Entry, square: Square) -> &'static str {
    let Ok(level) = entry.certain_level() else { return "" };
    if level.draft().get(square) == Tile::Wall {
        return "";
    }
    let analysis = Analysis::new(&level);
    if !analysis.is_inside(square) {
        ", unreachable for the player"
    } else if analysis.unreachable_goals().contains(&square) {
        ", unreachable for any box"
    } else if analysis.is_dead(square) && level.goal_count() > 0 {
        ", dead (a box here can reach no goal)"
    } else {
        ""
    }
}

fn on_move(query: &Query<'_>, entry: &Entry) -> Option<(Span, String)> {
    let text = query.document.pack.text();
    let list = entry
        .move_lists()
        .iter()
        .find(|list| list.span().contains(query.span.start) && !list.is_reverse())?;
    let step = list.step_at(text, query.span.start)?;
    let replay = entry.level().ok()?.start().replay(list.steps().into_iter().take(step + 1));
    let caption = match replay.outcome {
        Outcome::Blocked(blocked) => format!("Move {} is blocked", blocked + 1),
        _ => format!("After move {} ({})", step + 1, replay.end.score()),
    };
    let fence = if query.can.markdown { ["```text\n", "\n```"] } else { ["", ""] };
    Some((
        Span::new(query.span.start, query.span.start + 1),
        format!("{caption}\n\n{}{}{}", fence[0], replay.end.draft(), fence[1]),
    ))
}
