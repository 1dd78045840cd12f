//! The levels that the pack's commands act on: the one in view, and any selected with it.

use std::collections::HashSet;

use sokoforge_format::LevelId;

use super::Document;

#[derive(Default)]
pub(crate) struct Selection {
    /// Either none, or at least two, of which one is in view.
    several: HashSet<LevelId>,
    /// Where a range starts, if not at the level in view.
    anchor: Option<LevelId>,
}

/// What a click on a level does to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selecting {
    Toggle,
    /// Selects just the rows from the anchor to this one.
    Range,
    /// Selects those rows too.
    AddRange,
}

impl Selection {
    pub(crate) fn is_several(&self) -> bool {
        !self.several.is_empty()
    }

    pub(crate) fn count(&self) -> usize {
        self.several.len().max(1)
    }

    pub(crate) fn contains(&self, index: usize, document: &Document) -> bool {
        index == document.place().index
            || document.pack().id(index).is_some_and(|id| self.several.contains(&id))
    }

    /// In the pack's order. Empty only in a pack without levels.
    pub(crate) fn indexes(&self, document: &Document) -> Vec<usize> {
        if self.is_several() {
            return (0..document.pack().len()).filter(|&it| self.contains(it, document)).collect();
        }
        document.level_id().map(|_| document.place().index).into_iter().collect()
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// The level in view has to be among them.
    pub(super) fn set(&mut self, indexes: impl IntoIterator<Item = usize>, document: &Document) {
        self.several = indexes.into_iter().filter_map(|index| document.pack().id(index)).collect();
        self.anchor = None;
        self.follow(false, document);
    }

    /// `rows` are the levels on show, in the list's order.
    pub(super) fn click(
        &mut self,
        index: usize,
        selecting: Selecting,
        rows: &[usize],
        document: &mut Document,
    ) {
        if index >= document.pack().len() {
            return;
        }
        if selecting == Selecting::Toggle {
            return self.toggle(index, document);
        }
        let anchor = self.anchor.and_then(|id| document.pack().index_of(id));
        let anchor = anchor.unwrap_or(document.place().index);
        let mut indexes = rows_between(rows, anchor, index).to_vec();
        indexes.push(index);
        if selecting == Selecting::AddRange {
            indexes.extend(self.indexes(document));
        }
        document.go_to(index);
        self.set(indexes, document);
        self.anchor = document.pack().id(anchor).filter(|_| self.is_several());
    }

    fn toggle(&mut self, index: usize, document: &mut Document) {
        let mut indexes = self.indexes(document);
        if self.contains(index, document) {
            indexes.retain(|&other| other != index);
            let in_view = document.place().index;
            let nearest = indexes.iter().min_by_key(|other| other.abs_diff(in_view));
            document.go_to(*nearest.unwrap_or(&in_view));
        } else {
            indexes.push(index);
            document.go_to(index);
        }
        self.set(indexes, document);
    }

    pub(super) fn select_all(&mut self, rows: &[usize], document: &mut Document) {
        let Some(&first) = rows.first() else { return };
        if !rows.contains(&document.place().index) {
            document.go_to(first);
        }
        self.set(rows.iter().copied(), document);
    }

    /// Forgets levels that are gone, and all of them once another is in view.
    pub(super) fn follow(&mut self, is_edited: bool, document: &Document) {
        if is_edited && self.is_several() {
            let ids = (0..document.pack().len()).filter_map(|index| document.pack().id(index));
            self.several = ids.filter(|id| self.several.contains(id)).collect();
        }
        let is_in_view = document.level_id().is_some_and(|id| self.several.contains(&id));
        if !is_in_view || self.several.len() < 2 {
            self.clear();
        }
    }
}

/// The rows from one level to another, both included. None unless both are on show.
pub(super) fn rows_between(rows: &[usize], one: usize, other: usize) -> &[usize] {
    let row_of = |index: usize| rows.iter().position(|&shown| shown == index);
    match (row_of(one), row_of(other)) {
        (Some(one), Some(other)) => &rows[one.min(other)..=one.max(other)],
        _ => &[],
    }
}
