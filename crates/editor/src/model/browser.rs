//! The list of levels, searched and sorted. Neither changes the pack.

use std::collections::HashMap;

use sokoforge_collection::{Facts, Order};
use sokoforge_format::{LevelId, Pack, Revision};

use super::assistant::Ratings;
use super::{Checks, Selection};

#[derive(Default)]
pub(crate) struct Browser {
    pub(crate) query: String,
    pub(crate) sort: Sort,
    pub(crate) is_reversed: bool,
    /// The indexes of the levels on show.
    pub(crate) rows: Vec<usize>,
    pub(crate) selection: Selection,
    /// The indexes of all levels, sorted.
    pub(super) order: Vec<usize>,
    /// How many of them, at its end, lack what they are sorted by.
    pub(crate) unsorted: usize,
    facts: HashMap<LevelId, (Option<Revision>, Facts)>,
    /// The versions of the checks and the ratings that the rows were made from.
    made_from: Option<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    #[default]
    Pack,
    Title,
    Size,
    Boxes,
    Pushes,
    Difficulty,
}

impl Sort {
    /// Whether all levels have to be solved and rated for it.
    pub(crate) fn needs_ratings(self) -> bool {
        matches!(self, Self::Pushes | Self::Difficulty)
    }

    fn order(self) -> Option<Order> {
        match self {
            Self::Pack => None,
            Self::Title => Some(Order::Title),
            Self::Size => Some(Order::Size),
            Self::Boxes => Some(Order::Boxes),
            Self::Pushes => Some(Order::Pushes),
            Self::Difficulty => Some(Order::Difficulty),
        }
    }

    /// What a level has that it cannot place.
    pub(crate) fn lack(self) -> &'static str {
        match self {
            Self::Title => "no title",
            Self::Difficulty => "no difficulty yet",
            _ => "no known solution",
        }
    }
}

impl Browser {
    pub(super) fn search(&mut self, query: String) {
        (self.query, self.made_from) = (query, None);
    }

    pub(super) fn sort_by(&mut self, sort: Sort) {
        (self.sort, self.is_reversed, self.made_from) = (sort, false, None);
    }

    pub(super) fn reverse(&mut self) {
        (self.is_reversed, self.made_from) = (!self.is_reversed, None);
    }

    pub(crate) fn is_sorted(&self) -> bool {
        self.sort != Sort::Pack || self.is_reversed
    }

    pub(crate) fn is_rearranged(&self) -> bool {
        self.is_sorted() || !self.query.trim().is_empty()
    }

    /// The level after or before another in the list.
    pub(super) fn beside(&self, index: usize, is_after: bool) -> usize {
        let row = self
            .rows
            .iter()
            .position(|&shown| shown == index)
            .map_or(0, |row| if is_after { row + 1 } else { row.saturating_sub(1) });
        self.rows.get(row).copied().unwrap_or(index)
    }

    pub(super) fn update(&mut self, pack: &Pack, checks: &Checks, ratings: &Ratings) {
        let versions = (checks.findings.version, ratings.version);
        if self.made_from.replace(versions) == Some(versions) {
            return;
        }
        (self.order, self.unsorted) = ((0..pack.len()).collect(), 0);
        if !self.is_rearranged() {
            return self.rows.clone_from(&self.order);
        }
        self.learn(pack, checks, ratings);
        let facts: Vec<&Facts> = (0..pack.len())
            .filter_map(|index| Some(&self.facts.get(&pack.id(index)?)?.1))
            .collect();
        if let Some(order) = self.sort.order() {
            self.order.sort_by_cached_key(|&index| order.key(facts[index]));
            self.unsorted = facts.iter().filter(|facts| !order.is_known(facts)).count();
        }
        if self.is_reversed {
            self.order[..pack.len() - self.unsorted].reverse();
        }
        let is_found = |&index: &usize| is_found(&self.query, index, facts[index]);
        self.rows = self.order.iter().copied().filter(is_found).collect();
    }

    /// Gives every level its facts, and reads only those that have changed.
    fn learn(&mut self, pack: &Pack, checks: &Checks, ratings: &Ratings) {
        let mut known = std::mem::take(&mut self.facts);
        for index in 0..pack.len() {
            let (Some(id), revision) = (pack.id(index), pack.revision(index)) else { continue };
            let mut facts = match known.remove(&id) {
                Some((read, facts)) if read == revision => facts,
                _ => pack.entry(index).as_ref().map(Facts::of).unwrap_or_default(),
            };
            facts.pushes = ratings.score(checks, pack, index).map(|score| score.pushes);
            facts.difficulty = ratings.of(pack, index).map(|rating| rating.difficulty);
            self.facts.insert(id, (revision, facts));
        }
    }
}

/// A search finds a level by its number, title, author or notes.
pub(super) fn is_found(query: &str, index: usize, facts: &Facts) -> bool {
    query.trim().parse() == Ok(index + 1) || facts.mentions(query)
}
