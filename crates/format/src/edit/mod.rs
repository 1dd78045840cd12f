//! Changes to a pack, planned as text edits.
//!
//! The plain-text grammar is loose, so one line can change how its neighbours are read. Each change
//! therefore proposes a few spellings, plainest first, and takes the first that reads back right.

mod arrival;
mod board;
mod fields;
mod gate;
mod gather;
mod grid;
mod header;
mod levels;
mod lists;
mod moves;

use sokoforge_engine::{TooLarge, WideBoxTurn};

pub use arrival::{Pick, UNKNOWN_AUTHOR};
pub(crate) use fields::one_line;
pub(crate) use gate::Reading;
pub(crate) use grid::{Grid, Spelling};
pub(crate) use levels::clean_board;
pub use lists::ListChange;

use crate::lines::line_ending;
use crate::record::LevelRecord;
use crate::sok::write;
use crate::{Entry, Limit, Pack, Span, Syntax, TextEdit};

/// Why a change was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The syntax has no place for this, but a `.sok` file has.
    #[error("{holder} cannot hold {what}; save the pack as .sok first")]
    NeedsSok {
        /// The kind of file.
        holder: &'static str,
        /// What it cannot hold.
        what: &'static str,
    },
    /// The board would be too large.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The board cannot be turned on its side.
    #[error(transparent)]
    WideBoxTurn(#[from] WideBoxTurn),
    /// No way to write the change was found that leaves all else as it reads now.
    #[error("this cannot be written so that the pack reads back right")]
    WouldMisread,
    /// There is no such level or move list.
    #[error("there is no such {0}")]
    Missing(&'static str),
    /// The entry was read before an edit that has changed or moved its level.
    #[error("the level has changed since it was read")]
    Stale,
    /// The result would be past a limit.
    #[error("the result could not be read: {0}")]
    PastLimit(Limit),
    /// The pack has keys both above and below its boards, and the change would tip which are whose.
    #[error(
        "this would give other levels' titles, authors or solutions to their neighbours; put \
        all keys on the same side of their boards first"
    )]
    MovesKeys,
}

impl Pack {
    pub(crate) fn check_fresh(&self, entry: &Entry) -> Result<(), Refusal> {
        let slot = self.outline.slots.get(entry.index);
        let Some(slot) = slot.filter(|slot| slot.span == entry.span) else {
            return Err(Refusal::Stale);
        };
        // Another pack with the same text has other revisions.
        let is_fresh = slot.revision == entry.revision
            || self.entry(entry.index).is_some_and(|own| own.reads_like(entry));
        if is_fresh { Ok(()) } else { Err(Refusal::Stale) }
    }

    pub(crate) fn check_editable(&self, entry: &Entry) -> Result<(), Refusal> {
        if self.syntax.is_read_only() {
            return Err(self.needs_sok("changes"));
        }
        self.check_fresh(entry)
    }

    pub(crate) fn needs_sok(&self, what: &'static str) -> Refusal {
        match self.syntax {
            Syntax::Run => Refusal::NeedsSok { holder: "a warehouse run", what },
            Syntax::Json => Refusal::NeedsSok { holder: "a JSON pack", what: "changes" },
            Syntax::Map => Refusal::NeedsSok { holder: "a Tiled map", what: "changes made here" },
            _ => Refusal::NeedsSok { holder: "SLC", what },
        }
    }

    /// The line end in use near a byte.
    pub(crate) fn line_ending_at(&self, offset: usize) -> &'static str {
        // XML may be one long line, which is not to be searched for every level.
        let reach = if self.syntax == Syntax::Slc { 4096 } else { self.text.len() };
        let from = |start: usize| {
            line_ending(&self.text[start..self.text.floor_char_boundary(start + reach)])
        };
        from(offset).or_else(|| from(0)).unwrap_or("\n")
    }

    /// Puts text, written with LF, in place of a span.
    pub(crate) fn put(&self, span: Span, text: &str) -> TextEdit {
        TextEdit::new(span, text.replace('\n', self.line_ending_at(span.start)))
    }

    /// Puts whole lines in place of a span, and ends the line before if the file did not.
    pub(crate) fn put_lines(&self, span: Span, lines: &str) -> TextEdit {
        let is_mid_line =
            span.start > 0 && !lines.is_empty() && !self.text[..span.start].ends_with(['\n', '\r']);
        self.put(span, &format!("{}{lines}", if is_mid_line { "\n" } else { "" }))
    }

    /// The first of some ways to change a level that makes it read as `expected`. The last resort is
    /// to write the level afresh around `board`.
    pub(crate) fn first_right(
        &self,
        entry: &Entry,
        expected: &LevelRecord,
        ways: Vec<Vec<TextEdit>>,
        board: Option<&str>,
    ) -> Result<TextEdit, Refusal> {
        let afresh = board
            .into_iter()
            .flat_map(|board| self.afresh(entry, expected, board))
            .map(|edit| vec![edit]);
        let has_seam = self.syntax == Syntax::Sok && entry.index + 1 < self.len();
        let edits = ways.into_iter().chain(afresh).flat_map(|way| {
            levels::seams().filter(|seam| seam.is_empty() || has_seam).map(move |seam| {
                let mut edits = way.clone();
                edits.push(self.put(Span::at(entry.span.end), &seam));
                TextEdit::merge(&self.text, edits)
            })
        });
        self.first_to_read_back(edits, entry.index..entry.index + 1, std::slice::from_ref(expected))
    }

    fn afresh(
        &self,
        entry: &Entry,
        record: &LevelRecord,
        board: &str,
    ) -> impl Iterator<Item = TextEdit> {
        let span = Span::new(entry.span.start, crate::lines::content_end(&self.text, entry.span));
        let level = write::level(record, &with_lf(board), &self.inherited());
        levels::seams().map(move |guard| self.put_lines(span, &(guard + &level)))
    }
}

pub(crate) fn with_lf(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
