use sokoforge_format::Location;
use sokoforge_lint::Diagnostic;

use crate::cursor::{Cursor, Line};
use crate::inputs::Loaded;

/// A diagnostic with its place in lines and columns.
pub(super) struct Finding<'a> {
    pub(super) file: &'a Loaded,
    pub(super) diagnostic: Diagnostic,
    /// The line that it starts in.
    pub(super) line: Line<'a>,
    pub(super) start: Location,
    pub(super) end: Location,
}

impl<'a> Finding<'a> {
    pub(super) fn all_in(
        file: &'a Loaded,
        diagnostics: impl Iterator<Item = Diagnostic>,
    ) -> impl Iterator<Item = Self> {
        let mut start = Cursor::new(file.pack.text());
        diagnostics.map(move |diagnostic| {
            start = start.moved_to(diagnostic.span.start);
            let end = start.moved_to(diagnostic.span.end).location();
            Self { file, diagnostic, line: start.line, start: start.location(), end }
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
