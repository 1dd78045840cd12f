//! Changing a level's move lists.

use sokoforge_engine::{Move, Score};

use super::Refusal;
use super::fields::one_line;
use crate::lines::content_end;
use crate::puzzle::Stored;
use crate::sok::write;
use crate::{Entry, MoveList, Pack, Span, Syntax, TextEdit};

/// One of the changes that [`Pack::change_lists`] makes together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListChange<'a> {
    /// Stores a solution after the other lists, under the label `Solution M/P`.
    Add(&'a [Move]),
    /// As [`Pack::replace_moves`].
    Replace(usize, &'a [Move]),
    /// As [`Pack::remove_moves`].
    Remove(usize),
}

pub(super) fn labelled(name: &str, moves: &[Move]) -> Stored {
    let name = one_line(name).unwrap_or_default();
    Stored { name, moves: Move::spell(moves), remarks: Vec::new() }
}

impl Pack {
    /// Stores moves under the label `Solution M/P`. The edit is empty if they are stored already.
    pub fn add_solution(&self, entry: &Entry, moves: &[Move]) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        let steps = || moves.iter().map(|played| played.direction);
        if entry.move_lists().iter().any(|list| {
            !list.is_reverse() && list.typo.is_none() && list.steps().into_iter().eq(steps())
        }) {
            return Ok(TextEdit::default());
        }
        self.add_moves(entry, &solution_label(moves), moves)
    }

    /// Stores moves under any label.
    pub fn add_moves(
        &self,
        entry: &Entry,
        name: &str,
        moves: &[Move],
    ) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        self.add_list(entry, labelled(name, moves))
    }

    /// Stores a copy of the move list at an index of another level, with its label and its notes.
    pub fn copy_moves(
        &self,
        entry: &Entry,
        source: &Self,
        original: &Entry,
        list: usize,
    ) -> Result<TextEdit, Refusal> {
        self.check_fresh(entry)?;
        source.check_fresh(original)?;
        let stored = source.puzzle(original).move_lists.into_iter().nth(list);
        self.add_list(entry, stored.ok_or(Refusal::Missing("move list"))?)
    }

    fn add_list(&self, entry: &Entry, stored: Stored) -> Result<TextEdit, Refusal> {
        if self.syntax != Syntax::Sok {
            return Err(self.needs_sok("solutions"));
        }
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
        self.check_editable(entry)?;
        let old = entry.move_lists().get(list).ok_or(Refusal::Missing("move list"))?;
        self.change_list(entry, list, Some(rescored_label(old, moves)), Some(Move::spell(moves)))
    }

    /// Makes several changes to a level's move lists as one edit, or refuses them all. They are made
    /// in turn, so an index counts the lists as the changes before it have left them.
    pub fn change_lists(
        &self,
        entry: &Entry,
        changes: &[ListChange<'_>],
    ) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        match changes {
            [] => return Ok(TextEdit::default()),
            [only] => return self.plan_list_change(entry, *only),
            _ => {}
        }
        if let Some(edit) = self.change_lists_at_once(entry, changes) {
            return Ok(edit);
        }
        // A change that writes the level afresh cannot be merged with others.
        let mut copy = self.clone();
        for &change in changes {
            let entry = copy.entry(entry.index).ok_or(Refusal::WouldMisread)?;
            let edit = copy.plan_list_change(&entry, change)?;
            copy.apply(&edit);
        }
        Ok(TextEdit::between(&self.text, &copy.text))
    }

    /// Merges the edits of the single changes, which spares a copy of the pack.
    fn change_lists_at_once(&self, entry: &Entry, changes: &[ListChange<'_>]) -> Option<TextEdit> {
        let mut expected = self.puzzle(entry);
        // For each list that is left, its index in `entry`.
        let mut origins: Vec<usize> = (0..entry.move_lists().len()).collect();
        let mut edits = Vec::new();
        for &change in changes {
            let on_entry = match change {
                ListChange::Add(moves) => {
                    expected.move_lists.push(Stored::solution(moves));
                    change
                }
                ListChange::Replace(list, moves) => {
                    let origin = *origins.get(list)?;
                    let stored = &mut expected.move_lists[list];
                    stored.name = rescored_label(&entry.move_lists()[origin], moves);
                    stored.moves = Move::spell(moves);
                    ListChange::Replace(origin, moves)
                }
                ListChange::Remove(list) => {
                    let origin = *origins.get(list)?;
                    origins.remove(list);
                    expected.move_lists.remove(list);
                    ListChange::Remove(origin)
                }
            };
            edits.push(self.plan_list_change(entry, on_entry).ok()?);
        }
        self.first_right(entry, &expected, vec![edits], None).ok()
    }

    fn plan_list_change(&self, entry: &Entry, change: ListChange<'_>) -> Result<TextEdit, Refusal> {
        match change {
            ListChange::Add(moves) => self.add_moves(entry, &solution_label(moves), moves),
            ListChange::Replace(list, moves) => self.replace_moves(entry, list, moves),
            ListChange::Remove(list) => self.remove_moves(entry, list),
        }
    }

    /// Gives the move list at an index another label.
    pub fn rename_moves(
        &self,
        entry: &Entry,
        list: usize,
        name: &str,
    ) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
        self.change_list(entry, list, Some(one_line(name).ok_or(Refusal::WouldMisread)?), None)
    }

    /// Removes the move list at an index, with its label and its notes.
    pub fn remove_moves(&self, entry: &Entry, list: usize) -> Result<TextEdit, Refusal> {
        self.check_editable(entry)?;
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
        self.check_editable(entry)?;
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

impl Stored {
    pub(super) fn solution(moves: &[Move]) -> Self {
        Self { name: solution_label(moves), moves: Move::spell(moves), remarks: Vec::new() }
    }
}

fn solution_label(moves: &[Move]) -> String {
    format!("Solution {}", Score::of(moves))
}

/// A list's label, with any score in it changed to that of `moves`.
fn rescored_label(list: &MoveList, moves: &[Move]) -> String {
    let mut name = list.name().to_owned();
    if let Some(((_, score), label)) = list.stated_score().zip(list.label.as_ref()) {
        name.replace_range(score.moved(label.span.start, 0).range(), &Score::of(moves).to_string());
    }
    name
}
