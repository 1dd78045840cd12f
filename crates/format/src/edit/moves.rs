//! Changing a level's move lists.

use sokoforge_engine::{Move, Score};

use super::Refusal;
use super::fields::one_line;
use crate::lines::content_end;
use crate::puzzle::Stored;
use crate::sok::write;
use crate::{Entry, Pack, Span, Syntax, TextEdit};

impl Pack {
    /// Stores moves under the label `Solution M/P`. The edit is empty if they are stored already.
    pub fn add_solution(&self, entry: &Entry, moves: &[Move]) -> Result<TextEdit, Refusal> {
        self.check_fresh(entry)?;
        let steps = || moves.iter().map(|played| played.direction);
        if entry.move_lists().iter().any(|list| {
            !list.is_reverse() && list.typo.is_none() && list.steps().into_iter().eq(steps())
        }) {
            return Ok(TextEdit::default());
        }
        self.add_moves(entry, &solution_label(moves), moves)
    }

    /// Stores moves under any label.
    pub(crate) fn add_moves(
        &self,
        entry: &Entry,
        name: &str,
        moves: &[Move],
    ) -> Result<TextEdit, Refusal> {
        if self.syntax != Syntax::Sok {
            return Err(self.needs_sok("solutions"));
        }
        let stored = Stored {
            name: one_line(name).unwrap_or_default(),
            moves: Move::spell(moves),
            remarks: Vec::new(),
        };
        let end = content_end(&self.text, entry.span);
        let touches_next = end == entry.span.end && entry.index + 1 < self.len();
        let lines =
            format!("\n{}{}", write::move_list(&stored), if touches_next { "\n" } else { "" });
        let mut expected = self.puzzle(entry);
        expected.move_lists.push(stored);
        self.change_notes(entry, &expected, vec![vec![self.put_lines(Span::at(end), &lines)]])
    }

    /// Puts a solution in place of the move list at an index. A score in its label is brought up to
    /// date.
    pub fn replace_moves(
        &self,
        entry: &Entry,
        list: usize,
        moves: &[Move],
    ) -> Result<TextEdit, Refusal> {
        self.check_fresh(entry)?;
        let old = entry.move_lists().get(list).ok_or(Refusal::Missing("move list"))?;
        let mut name = old.name().to_owned();
        if let Some(((_, score), label)) = old.stated_score().zip(old.label.as_ref()) {
            name.replace_range(
                score.moved(label.span.start, 0).range(),
                &Score::of(moves).to_string(),
            );
        }
        self.change_list(entry, list, Some(name), Some(Move::spell(moves)))
    }

    /// Gives the move list at an index another label.
    pub fn rename_moves(
        &self,
        entry: &Entry,
        list: usize,
        name: &str,
    ) -> Result<TextEdit, Refusal> {
        self.check_fresh(entry)?;
        self.change_list(entry, list, Some(one_line(name).ok_or(Refusal::WouldMisread)?), None)
    }

    /// Removes the move list at an index, with its label and its notes.
    pub fn remove_moves(&self, entry: &Entry, list: usize) -> Result<TextEdit, Refusal> {
        self.check_fresh(entry)?;
        let old = entry.move_lists().get(list).ok_or(Refusal::Missing("move list"))?;
        let before = content_end(&self.text, Span::new(entry.span.start, old.lines.start));
        let line_of = |remark: &Span| {
            let end = crate::lines::lines(&self.text, Span::new(remark.end, entry.span.end))
                .next()
                .map_or(remark.end, |rest| rest.span.end);
            Span::new(
                content_end(
                    &self.text,
                    Span::new(
                        old.lines.end,
                        self.text[..remark.start].rfind(['\n', '\r']).map_or(0, |at| at + 1),
                    ),
                ),
                end,
            )
        };
        let spans = std::iter::once(Span::new(before, old.lines.end))
            .chain(old.remarks.iter().map(line_of));
        let mut expected = self.puzzle(entry);
        expected.move_lists.remove(list);
        self.change_notes(entry, &expected, vec![spans.map(TextEdit::delete).collect()])
    }

    /// Sets the capitals of the move list at an index to those of `moves`, which are its replay. It
    /// keeps its line breaks, and its counts where they still fit.
    pub fn recase_moves(
        &self,
        entry: &Entry,
        list: usize,
        moves: &[Move],
    ) -> Result<TextEdit, Refusal> {
        self.check_fresh(entry)?;
        let old = entry.move_lists().get(list).ok_or(Refusal::Missing("move list"))?;
        if old.typo.is_some() {
            return Err(Refusal::WouldMisread);
        }
        let written = &self.text()[old.span];
        let mut letters = moves.iter().map(|played| played.letter());
        let recase = |symbol: char| {
            if symbol.is_ascii_alphabetic() { letters.next().unwrap_or(symbol) } else { symbol }
        };
        if written.contains(|symbol: char| symbol.is_ascii_digit()) {
            let plain: String = old.expanded().chars().map(recase).collect();
            return self.change_list(entry, list, None, Some(crate::run_length::encode(&plain)));
        }
        let recased: String = written.chars().map(recase).collect();
        let mut expected = self.puzzle(entry);
        let joined = crate::moves::joined(&recased).into_owned();
        let rewrapped = self.put(old.span, &write::moves(&joined));
        expected.move_lists[list].moves = joined;
        let ways = vec![vec![TextEdit::new(old.span, recased)], vec![rewrapped]];
        self.first_right(entry, &expected, ways, None)
    }

    pub(crate) fn change_list(
        &self,
        entry: &Entry,
        list: usize,
        name: Option<String>,
        moves: Option<String>,
    ) -> Result<TextEdit, Refusal> {
        let old = entry.move_lists().get(list).ok_or(Refusal::Missing("move list"))?;
        let mut expected = self.puzzle(entry);
        let (stored, mut in_place) = (&mut expected.move_lists[list], Vec::new());
        if let Some(name) = name.filter(|name| *name != stored.name) {
            in_place.push(match &old.label {
                Some(label) => TextEdit::new(label.span, &name),
                None => self.put(Span::at(old.lines.start), &format!("{name}\n")),
            });
            stored.name = name;
        }
        if let Some(moves) = moves {
            in_place.push(self.put(old.span, &write::moves(&moves)));
            stored.moves = moves;
        }
        let anew = self
            .put(old.lines, &write::move_list(&Stored { remarks: Vec::new(), ..stored.clone() }));
        self.first_right(entry, &expected, vec![in_place, vec![anew]], None)
    }
}

fn solution_label(moves: &[Move]) -> String {
    format!("Solution {}", Score::of(moves))
}
