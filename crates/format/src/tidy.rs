//! What `sokoforge fmt` does.

use crate::edit::{Grid, Reading, Spelling};
use crate::lines::content_end;
use crate::sok::guesses::prose;
use crate::sok::rows;
use crate::{Entry, Pack, Span, Syntax, TextEdit};

const MAX_ROUNDS: usize = 8;

impl Pack {
    /// The text with its boards and spacing tidied: no common indent, no trailing floor, the pack's
    /// commonest floor character throughout, and one blank line between levels.
    ///
    /// Only white space and the spelling of floor change, and every level reads as it did. Boards
    /// with counts, typos or tabs keep their text, and so do the pieces of a torn one.
    pub fn tidied(&self) -> String {
        if matches!(self.syntax, Syntax::Run | Syntax::Json | Syntax::Map) || self.is_empty() {
            return self.text.clone();
        }
        let spelling = Spelling::all(self.commonest_floor());
        let mut pack = self.clone();
        // One change can make another safe.
        for _ in 0..MAX_ROUNDS {
            let changed_boards = pack.tidy_boards(spelling);
            if !pack.tidy_gaps() && !changed_boards {
                break;
            }
        }
        pack.text
    }

    fn tidy_boards(&mut self, spelling: Spelling) -> bool {
        let torn = self.torn_boards();
        let is_whole = |entry: &Entry| torn.binary_search(&entry.board.span.start).is_err();
        let whole = self.entries().filter(is_whole);
        self.apply_to_levels(whole.filter_map(|entry| self.tidy_board(&entry, spelling)).collect())
    }

    fn tidy_gaps(&mut self) -> bool {
        self.syntax == Syntax::Sok
            && self.apply_to_levels((0..=self.len()).filter_map(|gap| self.tidy_gap(gap)).collect())
    }

    /// Applies edits that were each checked alone, unless they misread together. Returns whether the
    /// text has changed.
    fn apply_to_levels(&mut self, edits: Vec<TextEdit>) -> bool {
        let edit = TextEdit::merge(&self.text, edits);
        if edit.is_empty() {
            return false;
        }
        let mut text = self.text.clone();
        text.replace_range(edit.span.range(), &edit.text);
        let edited = Self::parse(text);
        let is_right = edited.len() == self.len()
            && self.header_record().is_met_by(&edited.header_record())
            && edited.reads_as(0, self.records(0..self.len()));
        if is_right {
            *self = edited;
        }
        is_right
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
            for (total, count) in totals.iter_mut().flatten().zip(counts.iter().flatten()) {
                *total += count;
            }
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
        grid.tidy(board.origin, board.draft.height().into());
        let (old, new) = (&self.text()[board.span], grid.write());
        let substance = |text: &str| {
            let is_floor = |symbol: char| symbol.is_whitespace() || matches!(symbol, '-' | '_');
            text.replace(is_floor, "")
        };
        if new == old || substance(&new) != substance(old) {
            return None;
        }
        let edit = TextEdit::merge(&self.text, vec![TextEdit::new(board.span, new)]);
        let reading = self.read_back(&edit, entry.index..entry.index + 1, &[self.record_of(entry)]);
        (reading == Reading::Right).then_some(edit)
    }

    /// Whether a line at a gap without blank lines may be a row with typos, which would make one
    /// board of the two levels.
    fn may_cut_board(&self, gap: Span) -> bool {
        let above = self.text[..gap.start].trim_end().rsplit(['\n', '\r']).next();
        let below = self.text[gap.end..].split(['\n', '\r']).next();
        let is_doubtful = |line: &str| {
            rows::classify(line).0 == rows::Kind::Suspect && !prose::reads_as_heading(line)
        };
        gap.is_empty() && above.into_iter().chain(below).any(is_doubtful)
    }

    /// The blank lines above the level at an index, or at the end of the file.
    fn tidy_gap(&self, index: usize) -> Option<TextEdit> {
        let above = index
            .checked_sub(1)
            .map_or(self.header_span(), |before| self.outline.slots[before].span);
        let gap = Span::new(content_end(&self.text, above), above.end);
        // Mail quoting is text of the user's, even on a line with nothing else.
        if self.text()[gap].contains('>') {
            return None;
        }
        let (before, is_last) = (&self.text[..gap.start], index == self.len());
        let edit = if is_last && before.ends_with(['\n', '\r']) {
            TextEdit::delete(gap)
        } else if is_last {
            self.put(gap, "\n")
        } else if self.may_cut_board(gap) {
            return None;
        } else if index == 0 && (gap.start == 0 || gap.is_empty()) {
            TextEdit::delete(gap)
        } else {
            let line_end = gap.start - usize::from(before.ends_with('\r'));
            TextEdit::new(gap, self.line_ending_at(line_end))
        };
        let is_change = self.text()[edit.span] != edit.text;
        (is_change && self.read_back(&edit, index..index, &[]) == Reading::Right).then_some(edit)
    }
}
