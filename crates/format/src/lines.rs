//! Lines, which end in LF, CRLF or a lone CR.

use crate::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// With the line end.
    pub(crate) span: Span,
    /// Without the line end.
    pub(crate) raw: &'a str,
    /// Without mail quoting either.
    pub(crate) body: &'a str,
}

#[derive(Clone)]
pub(crate) struct Lines<'a> {
    text: &'a str,
    position: usize,
}

pub(crate) fn lines(text: &str, span: Span) -> Lines<'_> {
    Lines { text: &text[..span.end], position: span.start }
}

impl Lines<'_> {
    /// Goes on at the start of a later line.
    pub(crate) fn skip_to(&mut self, position: usize) {
        self.position = position;
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let start = self.position;
        let rest = self.text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let ending =
            if rest[length..].starts_with("\r\n") { 2 } else { usize::from(length < rest.len()) };
        self.position += length + ending;
        let raw = &rest[..length];
        Some(Line { span: Span::new(start, self.position), raw, body: unquoted(raw) })
    }
}

/// Drops mail quoting, and the byte-order mark that joining two files leaves behind.
#[inline]
fn unquoted(line: &str) -> &str {
    let mut body = line.strip_prefix('\u{feff}').unwrap_or(line);
    while let Some(rest) = body.trim_ascii_start().strip_prefix('>') {
        body = rest;
    }
    body
}

/// The first line end in a text.
pub(crate) fn line_ending(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\n', '\r'])?..];
    ["\r\n", "\n", "\r"].into_iter().find(|ending| rest.starts_with(ending))
}

/// The end of the last line in `span` that is not blank.
pub(crate) fn content_end(text: &str, span: Span) -> usize {
    lines(text, span)
        .filter(|line| !line.body.trim().is_empty())
        .last()
        .map_or(span.start, |line| line.span.end)
}

/// A place in a text as people count it: from 1, with the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Location {
    /// The place of one byte. It reads all the text before that.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let ends = before.bytes().filter(|byte| matches!(byte, b'\n' | b'\r')).count()
            - before.matches("\r\n").count();
        Self {
            line: ends + 1,
            column: before.rsplit(['\n', '\r']).next().map_or(0, |line| line.chars().count()) + 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\r\nb\rc\né😀x";
        assert_eq!(Location::of(text, text.len() - 1), Location { line: 4, column: 3 });
    }
}
