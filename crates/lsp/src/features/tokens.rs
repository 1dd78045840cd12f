//! Colour for boards, in token types that every theme has.

use gen_lsp_types::{SemanticToken, SemanticTokens};
use sokoforge_engine::Tile;
use sokoforge_format::{Entry, Location, Span};

use super::Query;

/// Some twenty thousand ordinary levels. A client that asks by range gets colour anywhere.
const MAX_TOKENS: usize = 2_000_000;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// What a token stands for. Its number is its place in [`TYPES`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Wall,
    Box,
    Goal,
    BoxOnGoal,
    Player,
    Title,
    Remark,
}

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

fn of_tile(tile: Tile) -> Option<Kind> {
    if tile == Tile::Wall {
        Some(Kind::Wall)
    } else if tile.has_player() {
        Some(Kind::Player)
    } else if tile.has_box() {
        Some(if tile.is_goal() { Kind::BoxOnGoal } else { Kind::Box })
    } else if tile.is_goal() {
        Some(Kind::Goal)
    } else {
        None
    }
}

fn of_level(query: &Query<'_>, entry: &Entry) -> Vec<(Span, Kind)> {
    let spans = entry.board().square_spans(query.document.pack.text());
    let mut tokens = Vec::new();
    for (square, tile) in entry.draft().squares() {
        if let Some(kind) = of_tile(tile) {
            tokens.push((spans.get(square), kind));
        }
    }
    if let Some(title) = entry.title_field() {
        tokens.push((title.span(), Kind::Title));
    }
    for &remark in entry.remarks() {
        tokens.push((remark, Kind::Remark));
    }
    tokens.retain(|(span, _)| !span.is_empty());
    tokens.sort_unstable();
    // Squares with a count share their character, and like neighbours become one token.
    let mut joined: Vec<(Span, Kind)> = Vec::new();
    for (span, kind) in tokens {
        if let Some((last, last_kind)) = joined.last_mut()
            && (span.start < last.end || (span.start == last.end && kind == *last_kind))
        {
            last.end = last.end.max(span.end);
        } else {
            joined.push((span, kind));
        }
    }
    joined
}
