//! Text that looks like a board, though none of its lines is one of our rows.

use super::{LooseRows, MIN_ROWS};
use crate::Span;
use crate::sok::guesses::prose;
use crate::sok::items::{Kind as ItemKind, items};
use crate::sok::rows;

/// A row amid other text may have this many typos between its outer walls.
const MAX_TYPOS: usize = 1;

/// Rows with something beside them, such as remarks or quotes, and run-length boards with a typo.
pub(super) fn boards_amid_text(text: &str, gap: Span) -> Vec<LooseRows> {
    let mut found = Vec::new();
    let (mut span, mut count, mut has_player) = (Span::default(), 0, false);
    for item in items(text, gap).map(Some).chain([None]) {
        let item = item.filter(|item| matches!(item.kind, ItemKind::Text));
        let rows: Vec<&str> = item.iter().flat_map(|item| walled_parts(item.text)).collect();
        if !rows.is_empty()
            && let Some(item) = item
        {
            span = Span::new(if count == 0 { item.span.start } else { span.start }, item.span.end);
            count += rows.len();
            has_player |= rows.iter().any(|row| row.contains(['@', '+']));
            continue;
        }
        if count >= MIN_ROWS && has_player {
            found.push(LooseRows { span, foreign_wall: None, join: None });
        }
        (count, has_player) = (0, false);
    }
    found
}

/// Each row on a line, from its first wall to its last.
fn walled_parts(line: &str) -> impl Iterator<Item = &str> {
    let is_encoded = line.contains('|') && line.contains('#');
    line.split('|').filter_map(move |part| {
        if is_encoded && prose::words(part).next().is_none() {
            return Some(part);
        }
        let row = &part[part.find('#')?..=part.rfind('#')?];
        let typos = row.chars().filter(|&symbol| rows::is_typo(symbol)).count();
        (row.len() >= MIN_ROWS && typos <= MAX_TYPOS).then_some(row)
    })
}

/// Frames of one character around others that make no words, such as `XXXXX`, `X@*.X`, `XXXXX`.
pub(super) fn foreign_boards(text: &str, gap: Span) -> Vec<LooseRows> {
    let mut found = Vec::new();
    let mut frame: Option<Frame> = None;
    for item in items(text, gap) {
        let row = if matches!(item.kind, ItemKind::Text) { item.text } else { "" };
        if let Some(open) = frame.as_mut().filter(|open| open.takes(row)) {
            open.add(row, item.span);
        } else {
            found.extend(frame.and_then(Frame::board));
            frame = Frame::starting(row, item.span);
        }
    }
    found.extend(frame.and_then(Frame::board));
    found
}

struct Frame {
    wall: char,
    span: Span,
    rows: usize,
    /// Up to two of the other characters in it.
    contents: Vec<char>,
}

impl Frame {
    fn starting(row: &str, span: Span) -> Option<Self> {
        let wall = rows::solid_wall(row).filter(|wall| !"#W".contains(*wall))?;
        Some(Self { wall, span, rows: 1, contents: Vec::new() })
    }

    fn takes(&self, row: &str) -> bool {
        let inside = row.trim_matches(self.wall);
        let has_word = prose::words(inside).any(|word| !word.contains(self.wall))
            && inside.starts_with(' ')
            && inside.ends_with(' ');
        row.starts_with(self.wall)
            && rows::foreign_tiles(row).last() == Some(self.wall)
            && !has_word
    }

    fn add(&mut self, row: &str, span: Span) {
        (self.span.end, self.rows) = (span.end, self.rows + 1);
        let is_ornament = |symbol: char| symbol.is_ascii_digit() && !self.wall.is_ascii_digit();
        for symbol in
            rows::foreign_tiles(row).filter(|&symbol| symbol != self.wall && !is_ornament(symbol))
        {
            if self.contents.len() < 2 && !self.contents.contains(&symbol) {
                self.contents.push(symbol);
            }
        }
    }

    fn board(self) -> Option<LooseRows> {
        let is_board = self.rows >= MIN_ROWS && self.contents.len() == 2;
        is_board.then_some(LooseRows { span: self.span, foreign_wall: Some(self.wall), join: None })
    }
}
