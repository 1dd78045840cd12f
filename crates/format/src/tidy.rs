//! What `sokoforge fmt` does.

use crate::edit::{Grid, Spelling};
use crate::lines::content_end;
use crate::{Entry, Pack, Span, Syntax, TextEdit};

impl Pack {
    /// The text with its boards and spacing tidied: no common indent, no trailing floor, the pack's
    /// commonest floor character throughout, and one blank line between levels.
    ///
    /// Every level reads as it did. Boards with counts, typos or tabs keep their text.
    pub fn tidied(&self) -> String {
        if self.syntax == Syntax::Run || self.is_empty() {
            return self.text.clone();
        }
        let spelling = Spelling::all(self.commonest_floor());
        let mut pack = self.clone();
        pack.apply_to_levels(
            pack.entries().filter_map(|entry| pack.tidy_board(&entry, spelling)).collect(),
        );
        if pack.syntax == Syntax::Sok {
            pack.apply_to_levels(
                (0..=pack.len()).filter_map(|index| pack.tidy_gap(index)).collect(),
            );
        }
        pack.text
    }

    /// Applies edits that were each checked alone, unless they misread together.
    fn apply_to_levels(&mut self, edits: Vec<TextEdit>) {
        let edit = TextEdit::merge(&self.text, edits);
        if edit.is_empty() {
            return;
        }
        let mut text = self.text.clone();
        text.replace_range(edit.span.range(), &edit.text);
        let edited = Self::parse(text);
        let reads_alike =
            |(old, new): (Entry, Entry)| self.puzzle(&old).is_met_by(&edited.puzzle(&new));
        if edited.len() == self.len() && self.entries().zip(edited.entries()).all(reads_alike) {
            *self = edited;
        }
    }

    fn commonest_floor(&self) -> char {
        let mut totals = [[0; 3]; 2];
        // A run-length board cannot use spaces, so it has no say.
        let is_plain = |board: &Span| {
            self.syntax == Syntax::Slc
                || !self.text()[*board].contains(|c: char| c == '|' || c.is_ascii_digit())
        };
        for board in self.outline.slots.iter().map(|slot| slot.board).filter(is_plain) {
            let counts = Spelling::census(&self.text, board, self.syntax);
            totals
                .iter_mut()
                .flatten()
                .zip(counts.iter().flatten())
                .for_each(|(total, count)| *total += count);
        }
        totals.into_iter().find_map(Spelling::commonest).unwrap_or(' ')
    }

    fn tidy_board(&self, entry: &Entry, spelling: Spelling) -> Option<TextEdit> {
        let (board, mut grid) = (&entry.board, Grid::read(self, &entry.board));
        if grid.is_encoded()
            || !board.strays().is_empty()
            || !board.tabs().is_empty()
            || board.span.is_empty()
            || self.text()[board.span].contains("<!--")
        {
            return None;
        }
        grid.spelling = spelling;
        if self.syntax == Syntax::Sok {
            grid.unindent(self.line_ending_at(board.span.start));
        }
        grid.redraw(&board.draft, 0);
        if grid.write() == self.text()[board.span] {
            return None;
        }
        self.set_grid(entry, grid, self.puzzle(entry), Vec::new()).ok()
    }

    /// The blank lines above the level at an index, or at the end of the file.
    fn tidy_gap(&self, index: usize) -> Option<TextEdit> {
        let above = index
            .checked_sub(1)
            .map_or(self.header_span(), |before| self.outline.slots[before].span);
        let gap = Span::new(content_end(&self.text, above), above.end);
        let edit = match () {
            // Mail quoting is text of the user's, even on a line with nothing else.
            _ if self.text()[gap].contains('>') => return None,
            _ if index == self.len() && self.text[..gap.start].ends_with(['\n', '\r']) => {
                TextEdit::delete(gap)
            }
            _ if index == self.len() => self.put(gap, "\n"),
            _ if index == 0 && (gap.start == 0 || gap.is_empty()) => TextEdit::delete(gap),
            _ => TextEdit::new(
                gap,
                self.line_ending_at(
                    gap.start.saturating_sub(usize::from(self.text[..gap.start].ends_with('\r'))),
                ),
            ),
        };
        (self.text()[edit.span] != edit.text && self.reads_back(&edit, index..index, &[]))
            .then_some(edit)
    }
}
