//! The client's text, and the way between its bytes and the protocol's lines and UTF-16 columns.
//! It is a rope, so that neither a change nor a position costs more in a long text or a long line.

use gen_lsp_types::{Position, Range};
use ropey::Rope;
use sokoforge_format::{Pack, Span, TextEdit};

#[derive(Default)]
pub(crate) struct Text {
    rope: Rope,
    /// `None` while the pack has the same text.
    untouched: Option<Untouched>,
}

/// How many bytes at each end of the text no change has reached.
#[derive(Clone, Copy)]
struct Untouched {
    head: usize,
    tail: usize,
}

impl Text {
    pub(crate) fn new(text: &str) -> Self {
        Self { rope: Rope::from_str(text), untouched: None }
    }

    pub(crate) fn len(&self) -> usize {
        self.rope.len_bytes()
    }

    pub(crate) fn replace(&mut self, span: Span, text: &str) {
        let (head, tail) = (span.start, self.len() - span.end);
        let so_far = self.untouched.unwrap_or(Untouched { head, tail });
        self.untouched =
            Some(Untouched { head: so_far.head.min(head), tail: so_far.tail.min(tail) });
        let start = self.rope.byte_to_char(span.start);
        self.rope.remove(start..self.rope.byte_to_char(span.end));
        self.rope.insert(start, text);
    }

    /// Makes all changes since the last call in the pack too, as one edit.
    pub(crate) fn update(&mut self, pack: &mut Pack) {
        let Some(Untouched { head, tail }) = self.untouched.take() else { return };
        let new = String::from(self.rope.byte_slice(head..self.len() - tail));
        pack.apply(&TextEdit::new(Span::new(head, pack.text().len() - tail), new));
    }

    /// A place past the end of its line, or of the text, is taken for that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        if position.line as usize >= self.rope.len_lines() {
            return self.len();
        }
        let span = self.line(position.line as usize);
        let line = self.rope.byte_slice(span.range());
        let units = line.len_utf16_cu().min(position.character as usize);
        span.start + line.char_to_byte(line.utf16_cu_to_char(units))
    }

    pub(crate) fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    /// The line that holds a byte, without its line end.
    pub(crate) fn line_at(&self, offset: usize) -> Span {
        self.line(self.rope.byte_to_line(offset.min(self.len())))
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let line = self.rope.byte_to_line(offset.min(self.len()));
        let slice = self.rope.byte_slice(self.line(line).range());
        let column = (offset - self.rope.line_to_byte(line)).min(slice.len_bytes());
        Position::new(line as u32, slice.char_to_utf16_cu(slice.byte_to_char(column)) as u32)
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(crate) fn edit(&self, edit: &TextEdit) -> gen_lsp_types::TextEdit {
        gen_lsp_types::TextEdit::new(self.range(edit.span), edit.text.clone())
    }

    fn line(&self, index: usize) -> Span {
        let (start, mut end) = (self.rope.line_to_byte(index), self.rope.line_to_byte(index + 1));
        while end > start && matches!(self.rope.byte(end - 1), b'\r' | b'\n') {
            end -= 1;
        }
        Span::new(start, end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_run_of_changes_leaves_the_text_that_a_plain_string_has() {
        let pieces = ["#@$.#", "#####\n", "\r", "\n", "\r\n", "😀", "é", "\u{2028}", "\x0c", ""];
        let mut random = fastrand::Rng::with_seed(1);
        let mut plain = "#####\r\n#@$.#\r\n#####\r\n\r\n".repeat(100);
        let (mut text, mut pack) = (Text::new(&plain), Pack::parse(plain.clone()));
        for _ in 0..2000 {
            let ends = plain.match_indices(['\r', '\n']).map(|(at, _)| at);
            let ends = ends.filter(|&at| !plain[at..].starts_with("\r\n"));
            let starts: Vec<usize> = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
            let offset = |position: Position| {
                let Some(&start) = starts.get(position.line as usize) else { return plain.len() };
                let line = plain[start..].split(['\r', '\n']).next().unwrap();
                let mut units = 0;
                for (at, symbol) in line.char_indices() {
                    units += symbol.len_utf16() as u32;
                    if units > position.character {
                        return start + at;
                    }
                }
                start + line.len()
            };
            let start = Position::new(random.u32(..410), random.u32(..8));
            let end =
                Position::new(start.line + random.u32(..5) / 4, random.u32(start.character..9));
            let span = text.span(Range::new(start, end));
            assert_eq!(span, Span::new(offset(start), offset(end)));
            assert_eq!(offset(text.position(span.end)), span.end);

            let piece = pieces[random.usize(..pieces.len())];
            plain.replace_range(span.range(), piece);
            text.replace(span, piece);
            if random.u32(..5) == 0 {
                text.update(&mut pack);
                assert_eq!(pack.text(), plain);
            }
        }
    }
}
