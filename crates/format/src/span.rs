use std::ops::{Index, Range};

/// A stretch of a pack's text, in bytes. Its end is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The empty span before a byte.
    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    /// The number of bytes.
    pub const fn len(self) -> usize {
        self.end - self.start
    }

    /// Whether it holds nothing.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Whether a byte lies in it.
    pub const fn contains(self, offset: usize) -> bool {
        self.start <= offset && offset < self.end
    }

    /// The same stretch, once the text that began at `from` begins at `to`.
    pub const fn moved(self, from: usize, to: usize) -> Self {
        Self::new(self.start + to - from, self.end + to - from)
    }

    /// The same bytes as a range.
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Where `part`, which must be a slice of `text`, lies in it.
    pub(crate) fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        Self::new(start, start + part.len())
    }
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.range()]
    }
}

/// New text for a span.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextEdit {
    /// What goes.
    pub span: Span,
    /// What takes its place.
    pub text: String,
}

impl TextEdit {
    /// Replaces a span.
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// Whether it neither removes nor adds anything.
    pub fn is_empty(&self) -> bool {
        self.span.is_empty() && self.text.is_empty()
    }

    /// The smallest single edit that turns `old` into `new`. It never splits a CRLF.
    pub fn between(old: &str, new: &str) -> Self {
        let whole = |text: &str, at: usize| {
            text.is_char_boundary(at)
                && !(text[..at].ends_with('\r') && text[at..].starts_with('\n'))
        };
        let mut head = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        while !(whole(old, head) && whole(new, head)) {
            head -= 1;
        }
        let mut tail = old[head..]
            .bytes()
            .rev()
            .zip(new[head..].bytes().rev())
            .take_while(|(a, b)| a == b)
            .count();
        while !(whole(old, old.len() - tail) && whole(new, new.len() - tail)) {
            tail -= 1;
        }
        Self::new(Span::new(head, old.len() - tail), &new[head..new.len() - tail])
    }

    /// The smallest single edit of `text` that does all of `edits`. One that overlaps an earlier one
    /// is left out.
    ///
    /// # Panics
    ///
    /// If a span does not lie in `text`, between whole characters.
    pub fn merge(text: &str, mut edits: Vec<Self>) -> Self {
        edits.retain(|edit| !edit.is_empty());
        edits.sort_by_key(|edit| edit.span);
        let start = edits.first().map_or(0, |edit| edit.span.start);
        let (mut end, mut new) = (start, String::new());
        for edit in edits {
            if edit.span.start >= end {
                new += &text[end..edit.span.start];
                new += &edit.text;
                end = edit.span.end;
            }
        }
        let edit = Self::between(&text[start..end], &new);
        Self { span: edit.span.moved(0, start), ..edit }
    }

    pub(crate) fn delete(span: Span) -> Self {
        Self::new(span, "")
    }
}
