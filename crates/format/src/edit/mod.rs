//! Changes to a pack, planned as text edits.
//!
//! The plain-text grammar is loose, so one line can change how its neighbours are read. Each change
//! therefore proposes a few spellings, plainest first, and takes the first that reads back right.

mod board;
mod fields;
mod grid;
mod levels;
mod moves;

use std::ops::Range;

use sokoforge_engine::{TooLarge, WideBoxTurn};

pub(crate) use grid::{Grid, Spelling};
pub(crate) use levels::clean_board;

use crate::lines::line_ending;
use crate::puzzle::Puzzle;
use crate::sok::write;
use crate::{Entry, Pack, Span, Syntax, TextEdit};

/// Why a change was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The syntax has no place for this, but a `.sok` file has.
    #[error("{holder} cannot hold {what}; save the pack as .sok first")]
    #[non_exhaustive]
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
}

impl Pack {
    /// Makes the XML declaration of an SLC pack say UTF-8, for a pack that is to be saved as that.
    /// The edit is empty where no other encoding is declared.
    pub fn declare_utf8(&self) -> TextEdit {
        let declared = || {
            let declaration = self.text.split_once("<?xml")?.1.split_once("?>")?.0;
            declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)
        };
        (self.syntax == Syntax::Slc)
            .then(declared)
            .flatten()
            .filter(|name| !name.eq_ignore_ascii_case("utf-8"))
            .map_or_else(TextEdit::default, |name| {
                TextEdit::new(Span::of(name, &self.text), "utf-8")
            })
    }

    pub(crate) fn check_fresh(&self, entry: &Entry) -> Result<(), Refusal> {
        let slot = self.outline.slots.get(entry.index);
        let is_fresh =
            slot.is_some_and(|slot| (slot.revision, slot.span) == (entry.revision, entry.span));
        if is_fresh { Ok(()) } else { Err(Refusal::Stale) }
    }

    pub(crate) fn needs_sok(&self, what: &'static str) -> Refusal {
        Refusal::NeedsSok {
            holder: if self.syntax == Syntax::Run { "a warehouse run" } else { "SLC" },
            what,
        }
    }

    pub(crate) fn puzzle(&self, entry: &Entry) -> Puzzle {
        Puzzle::of(&self.text, entry)
    }

    /// What the header says, in the shape of a level without a board.
    pub(crate) fn header_puzzle(&self) -> Puzzle {
        let (header, notes) = (&self.header, &self.header.notes);

        Puzzle {
            title: header.title().map(Into::into),
            author: header.author().map(Into::into),
            rules: header
                .rules()
                .map_or_else(|unknown| Some(unknown.value.clone()), crate::puzzle::rules_name),
            notes: notes.text.join("\n"),
            remarks: notes.remarks_in(&self.text, self.syntax),
            ..Puzzle::default()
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
        expected: &Puzzle,
        ways: Vec<Vec<TextEdit>>,
        board: Option<&str>,
    ) -> Result<TextEdit, Refusal> {
        let afresh = board
            .into_iter()
            .flat_map(|board| self.afresh(entry, expected, board))
            .map(|edit| vec![edit]);
        let is_last = entry.index + 1 == self.len();
        let mut edits = ways.into_iter().chain(afresh).flat_map(|way| {
            levels::seams().filter(|seam| seam.is_empty() || !is_last).map(move |seam| {
                let mut edits = way.clone();
                edits.push(self.put(Span::at(entry.span.end), &seam));
                TextEdit::merge(&self.text, edits)
            })
        });
        edits
            .find(|edit| {
                self.reads_back(edit, entry.index..entry.index + 1, std::slice::from_ref(expected))
            })
            .ok_or(Refusal::WouldMisread)
    }

    fn afresh(
        &self,
        entry: &Entry,
        puzzle: &Puzzle,
        board: &str,
    ) -> impl Iterator<Item = TextEdit> {
        let span = Span::new(entry.span.start, crate::lines::content_end(&self.text, entry.span));
        let level = write::level(puzzle, &with_lf(board), &self.header_puzzle());
        levels::seams().map(move |guard| self.put_lines(span, &(guard + &level)))
    }

    /// Whether an edit could pair a distant `Comment-End:` with a `Comment:`, by adding one or by
    /// removing what kept them apart.
    fn may_form_block(&self, edit: &TextEdit) -> bool {
        let lines = Span::new(
            self.text[..edit.span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1),
            edit.span.end,
        );
        let touched = [&self.text()[lines], &edit.text].concat().to_lowercase();
        ["comment", "title", "sokoforge"].iter().any(|word| touched.contains(word))
    }

    /// Whether an edit turns the levels at `replaced` into `expected`, and leaves all else as it reads.
    pub(crate) fn reads_back(
        &self,
        edit: &TextEdit,
        replaced: Range<usize>,
        expected: &[Puzzle],
    ) -> bool {
        let slots = &self.outline.slots;
        let level_start =
            |index: usize| slots.get(index).map_or(self.outline.end, |slot| slot.span.start);
        let (from, to) = (level_start(replaced.start), level_start(replaced.end));
        let reach = if edit.is_empty() {
            Span::new(from, to)
        } else {
            Span::new(from.min(edit.span.start), to.max(edit.span.end))
        };
        let window = if (self.outline.has_loose_closer && self.may_form_block(edit))
            || self.syntax != Syntax::Sok
        {
            0..self.len()
        } else {
            self.around(reach)
        };
        let start = if window.start == 0 { 0 } else { slots[window.start].board.start };
        let end = slots.get(window.end).map_or(self.text.len(), |slot| slot.span.start);

        let mut text = self.text[start..end].to_owned();
        let read = |text: String| match start {
            0 => Self::parse(text),
            _ => Self { header: self.header.clone(), ..Self::parse_as(text, Syntax::Sok) },
        };
        let before = read(text.clone());
        if !edit.is_empty() {
            text.replace_range(edit.span.moved(start, 0).range(), &edit.text);
        }
        let after = read(text);

        let (first, last) = (replaced.start - window.start, replaced.end - window.start);
        let kept = |index: usize, place: usize| {
            before
                .entry(index)
                .zip(after.entry(place))
                .is_some_and(|(old, new)| before.puzzle(&old).is_met_by(&after.puzzle(&new)))
        };
        after.syntax == self.syntax
            && after.fault.is_none()
            && after.len() + replaced.len() == before.len() + expected.len()
            && (start > 0 || before.header_puzzle().is_met_by(&after.header_puzzle()))
            && before.header.author() == after.header.author()
            && expected.iter().zip(first..).all(|(puzzle, place)| {
                after.entry(place).is_some_and(|new| puzzle.is_met_by(&after.puzzle(&new)))
            })
            && (0..first).all(|index| kept(index, index))
            && (last..before.len()).all(|index| kept(index, index - last + first + expected.len()))
    }
}

pub(crate) fn with_lf(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
