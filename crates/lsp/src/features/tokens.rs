//! Colour for boards, in token types that every theme has.

use serde_json::{Value, json};
use sokoforge_engine::Tile;
use sokoforge_format::{Entry, Span};

use super::Query;
use crate::positions::Position;

/// For walls, boxes, goals, boxes on goals, the player, titles and other keys, in that order.
pub(super) const TYPES: [&str; 7] =
    ["keyword", "number", "string", "type", "function", "namespace", "comment"];

pub(super) fn tokens(query: &Query<'_>) -> Value {
    let (mut data, mut last) = (Vec::new(), Position::default());
    for (span, kind) in query.entries().flat_map(|entry| of_level(query, &entry)) {
        // Few clients take a token that spans lines.
        let range = query
            .positions
            .range(Span::new(span.start, span.end.min(query.positions.line_at(span.start).end)));
        let (start, from) =
            (range.start, if range.start.line == last.line { last.character } else { 0 });
        data.extend([
            start.line - last.line,
            start.character - from,
            range.end.character - start.character,
            kind,
            0,
        ]);
        last = start;
    }
    json!({ "data": data })
}

fn of_level(query: &Query<'_>, entry: &Entry) -> Vec<(Span, usize)> {
    let spans = entry.board().square_spans(query.document.pack.text());
    let kind = |tile: Tile| match tile {
        Tile::Wall => 0,
        _ if tile.has_player() => 4,
        _ if tile.has_box() => [1, 3][usize::from(tile.is_goal())],
        _ => 2,
    };
    let squares = entry
        .draft()
        .squares()
        .filter(|(_, tile)| *tile != Tile::Floor)
        .map(|(square, tile)| (spans.get(square), kind(tile)));
    let words = entry
        .title_field()
        .map(|title| (title.span(), 5))
        .into_iter()
        .chain(entry.remarks().iter().map(|&remark| (remark, 6)));
    let mut tokens: Vec<(Span, usize)> =
        squares.chain(words).filter(|(span, _)| !span.is_empty()).collect();
    tokens.sort_unstable();
    // Squares with a count share their character, and like neighbours become one token.
    tokens.dedup_by(|(later, kind), (earlier, earlier_kind)| {
        let joins =
            later.start < earlier.end || (later.start == earlier.end && kind == earlier_kind);
        earlier.end = if joins { earlier.end.max(later.end) } else { earlier.end };
        joins
    });
    tokens
}
