//! Lines and columns, counted on from the last place. An index of the lines could be eight times
//! the size of the pack, and a long line would be counted again for each finding on it.

use sokoforge_format::{Location, Span};

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    text: &'a str,
    pub(crate) number: usize,
    /// Without its line end.
    pub(crate) span: Span,
}

/// A byte whose place is known.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub(crate) line: Line<'a>,
    offset: usize,
    column: usize,
}

impl<'a> Line<'a> {
    fn starting_at(start: usize, number: usize, text: &'a str) -> Self {
        let length = text[start..].bytes().take_while(|byte| !is_line_end(byte)).count();
        Self { text, number, span: Span::new(start, start + length) }
    }

    pub(crate) fn below(&self) -> Option<Self> {
        let rest = &self.text[self.span.end..];
        let start = self.span.end + if rest.starts_with("\r\n") { 2 } else { 1 };
        (!rest.is_empty()).then(|| Self::starting_at(start, self.number + 1, self.text))
    }

    pub(crate) fn above(&self) -> Option<Self> {
        let before = &self.text[..self.span.start];
        let end = before.len().checked_sub(if before.ends_with("\r\n") { 2 } else { 1 })?;
        let length = before[..end].bytes().rev().take_while(|byte| !is_line_end(byte)).count();
        Some(Self { text: self.text, number: self.number - 1, span: Span::new(end - length, end) })
    }
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self::at_start_of(Line::starting_at(0, 1, text))
    }

    fn at_start_of(line: Line<'a>) -> Self {
        Self { line, offset: line.span.start, column: 1 }
    }

    pub(crate) fn location(self) -> Location {
        Location { line: self.line.number, column: self.column }
    }

    pub(crate) fn moved_to(mut self, offset: usize) -> Self {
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
    use super::*;

    #[test]
    fn it_finds_each_place_from_anywhere() {
        let text = "\na\r\n\r\nb\r\rc\né😀x\n";
        let lines = ["", "a", "", "b", "", "c", "é😀x", ""];
        for from in 0..=text.len() {
            for to in 0..=text.len() {
                let cursor = Cursor::new(text).moved_to(from).moved_to(to);
                let line = cursor.line;
                // Between CR and LF, the line has not ended yet.
                if !(text.as_bytes()[..to].ends_with(b"\r") && text[to..].starts_with('\n')) {
                    assert_eq!(cursor.location(), Location::of(text, to));
                }
                assert_eq!(
                    [line.above(), Some(line), line.below()].map(|line| Some(&text[line?.span])),
                    [2, 1, 0].map(|back| lines.get(line.number.checked_sub(back)?).copied())
                );
            }
        }
    }
}
