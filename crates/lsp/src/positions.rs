//! Between bytes and the protocol's lines and UTF-16 columns.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sokoforge_format::{LineIndex, Span, TextEdit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) character: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Range {
    pub(crate) start: Position,
    pub(crate) end: Position,
}

pub(crate) struct Positions<'a> {
    text: &'a str,
    lines: LineIndex<'a>,
}

impl<'a> Positions<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, lines: LineIndex::new(text) }
    }

    /// A place past the end of its line, or of the text, is taken for that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line.saturating_add(1)) else {
            return self.text.len();
        };
        let mut units = 0;
        let mut symbols = self.text[line].char_indices();
        let beyond = symbols.find(|(_, symbol)| {
            units += symbol.len_utf16();
            units > position.character
        });
        beyond.map_or(line.end, |(at, _)| line.start + at)
    }

    pub(crate) fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    /// The line that holds a byte, without its line end.
    pub(crate) fn line_at(&self, offset: usize) -> Span {
        self.lines.line(self.lines.line_of(offset)).unwrap_or_default()
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let line = self.line_at(offset);
        let before = &self.text[line.start..self.text.floor_char_boundary(offset.min(line.end))];
        Position {
            line: self.lines.line_of(offset) - 1,
            character: if before.is_ascii() { before.len() } else { before.encode_utf16().count() },
        }
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    pub(crate) fn edit(&self, edit: &TextEdit) -> Value {
        json!({ "range": self.range(edit.span), "newText": edit.text })
    }
}
