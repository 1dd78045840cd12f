//! Changing one of a level's move lists.

use sokoforge_engine::Move;

use super::fields::one_line;
use super::{ListChange, Refusal};
use crate::sok::write;
use crate::{Entry, ListRecord, Pack, TextEdit};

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
        self.add_list(entry, &ListRecord::solution(moves))
    }

    /// As [`ListChange::Add`].
    pub fn add_list(&self, entry: &Entry, list: &ListRecord) -> Result<TextEdit, Refusal> {
        self.change_lists(entry, &[ListChange::Add(list)])
    }

    /// As [`ListChange::Replace`].
    pub fn replace_moves(
        &self,
        entry: &Entry,
        list: usize,
        moves: &[Move],
    ) -> Result<TextEdit, Refusal> {
        self.change_lists(entry, &[ListChange::Replace(list, moves)])
    }

    /// As [`ListChange::Remove`].
    pub fn remove_moves(&self, entry: &Entry, list: usize) -> Result<TextEdit, Refusal> {
        self.change_lists(entry, &[ListChange::Remove(list)])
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
        let mut expected = self.record_of(entry);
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
        let mut expected = self.record_of(entry);
        let new = &mut expected.move_lists[list];
        new.name = name.unwrap_or_else(|| old.name().into());
        new.moves = moves.unwrap_or_else(|| old.written.clone());
        let (in_place, anew) = self.rewrite_list(old, new);
        self.first_right(entry, &expected, vec![in_place, vec![anew]], None)
    }
}
