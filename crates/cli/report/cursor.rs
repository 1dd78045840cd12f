//! Lines and columns, counted on from the last finding. An index of the lines could be eight times
//! the size of the pack, and a long line would be counted again for each finding on it.

use sokoforge_format::{Location, Span};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    text: &'a str,
    pub(super) number: usize,
    /// Without its line end.
    pub(super) span: Span,
}

/// A byte whose place is known.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) line: Line<'a>,
    offset: usize,
    column: usize,
}

impl<'a> Line<'a> {
    fn starting_at(start: usize, number: usize, text: &'a str) -> Self {
        let length = text[start..].bytes().take_while(|byte| !is_line_end(byte)).count();
        Self { text, number, span: Span::new(start, start + length) }
    }

    pub(super) fn below(&self) -> Option<Self> {
        let rest = &self.text[self.span.end..];
        let start = self.span.end + if rest.starts_with("\r\n") { 2 } else { 1 };
        (!rest.is_empty()).then(|| Self::starting_at(start, self.number + 1, self.text))
    }

    pub(super) fn above(&self) -> Option<Self> {
        let before = &self.text[..self.span.start];
        let end = before.len().checked_sub(if before.ends_with("\r\n") { 2 } else { 1 })?;
        let length = before[..end].bytes().rev().take_while(|byte| !is_line_end(byte)).count();
        Some(Self { text: self.text, number: self.number - 1, span: Span::new(end - length, end) })
    }
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self::at_start_of(Line::starting_at(0, 1, text))
    }

    fn at_start_of(line: Line<'a>) -> Self {
        Self { line, offset: line.span.start, column: 1 }
    }

    pub(super) fn location(self) -> Location {
        Location { line: self.line.number, column: self.column }
    }

    pub(super) fn moved_to(mut self, offset: usize) -> Self {
        let text = self.line.text;
        let offset = text.floor_char_boundary(offset);
        if offset < self.offset {
            self = Self::new(text);
        }
        while offset > self.line.span.end
            && let Some(below) = self.line.below()
            && below.span.start <= offset
        {
            self = Self::at_start_of(below);
        }
        Self { offset, column: self.column + text[self.offset..offset].chars().count(), ..self }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use sokoforge_format::LineIndex;

    use super::*;

    #[test]
    fn it_agrees_with_an_index_from_anywhere() {
        let text = "\na\r\n\r\nb\r\rc\né😀x\n";
        let index = LineIndex::new(text);
        for from in 0..=text.len() {
            for to in 0..=text.len() {
                let cursor = Cursor::new(text).moved_to(from).moved_to(to);
                assert_eq!(cursor.location(), index.locate(to));
                let line = cursor.line;
                assert_eq!(
                    [line.above(), Some(line), line.below()].map(|line| Some(line?.span)),
                    [line.number - 1, line.number, line.number + 1].map(|at| index.line(at))
                );
            }
        }
    }
}
