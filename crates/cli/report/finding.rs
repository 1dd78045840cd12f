use std::rc::Rc;

use sokoforge_format::{LineIndex, Location};
use sokoforge_lint::Diagnostic;

use crate::inputs::Loaded;

/// A diagnostic with its place in lines and columns.
pub(super) struct Finding<'a> {
    pub(super) file: &'a Loaded,
    pub(super) lines: Rc<LineIndex<'a>>,
    pub(super) diagnostic: &'a Diagnostic,
    pub(super) start: Location,
    pub(super) end: Location,
}

/// A byte whose place is known. Counting on from it, a long line is counted once, and not once for
/// each finding on it.
#[derive(Clone, Copy)]
struct Cursor {
    offset: usize,
    location: Location,
}

impl<'a> Finding<'a> {
    pub(super) fn all_in(
        file: &'a Loaded,
        diagnostics: &'a [Diagnostic],
    ) -> impl Iterator<Item = Self> {
        let text = if diagnostics.is_empty() { "" } else { file.pack.text() };
        let lines = Rc::new(LineIndex::new(text));
        let mut start = Cursor { offset: 0, location: Location { line: 1, column: 1 } };
        diagnostics.iter().map(move |diagnostic| {
            start = start.moved_to(diagnostic.span.start, text, &lines);
            let end = start.moved_to(diagnostic.span.end, text, &lines).location;
            Self { file, lines: Rc::clone(&lines), diagnostic, start: start.location, end }
        })
    }

    /// What is wrong and how to mend it, for formats that have one text.
    pub(super) fn text(&self) -> String {
        format!("{}; {}", self.diagnostic.message, self.diagnostic.help)
    }

    pub(super) fn place(&self) -> String {
        format!("{}:{}:{}", self.file.name, self.start.line, self.start.column)
    }
}

impl Cursor {
    fn moved_to(self, offset: usize, text: &str, lines: &LineIndex<'_>) -> Self {
        let offset = text.floor_char_boundary(offset);
        let Location { line, column } = self.location;
        let location = if offset >= self.offset && lines.line_of(offset) == line {
            Location { line, column: column + text[self.offset..offset].chars().count() }
        } else {
            lines.locate(offset)
        };
        Self { offset, location }
    }
}
