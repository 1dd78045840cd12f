//! Colour for boards, in token types that every theme has.

use gen_lsp_types::{SemanticToken, SemanticTokens};
use sokoforge_engine::Tile;
use sokoforge_format::{Entry, Location, Span};

use super::Query;

/// Some twenty thousand ordinary levels. A client that asks by range gets colour anywhere.
const MAX_TOKENS: usize = 2_000_000;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// For walls, boxes, goals, boxes on goals, the player, titles and other keys, in that order.
pub(super) const TYPES: [&str; 7] =
    ["keyword", "number", "string", "type", "function", "namespace", "comment"];

pub(crate) fn tokens(query: &Query<'_>) -> Option<SemanticTokens> {
    let text = query.document.pack.text();
    let units = |part: Option<&str>| part.unwrap_or_default().encode_utf16().count() as u32;
    let (mut data, mut last) = (Vec::new(), 0);
    for (span, kind) in query.entries().flat_map(|entry| of_level(query, &entry)).take(MAX_TOKENS) {
        let since_last = &text[last..span.start];
        data.push(SemanticToken {
            delta_line: Location::of(since_last, since_last.len()).line as u32 - 1,
            delta_start: units(since_last.rsplit(LINE_ENDS).next()),
            // Few clients take a token that spans lines.
            length: units(text[span].split(LINE_ENDS).next()),
            token_type: kind as u32,
            token_modifiers_bitset: 0,
        });
        last = span.start;
    }
    Some(SemanticTokens { result_id: None, data })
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
