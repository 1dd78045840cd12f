//! Moves that a job starts from, and the record of which have been tried.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use sokoforge_engine::Move;

use sokoforge_solver::Limits;

/// Move lists that solve a position or once did, the likeliest first.
#[derive(Debug, Default)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct MarkedLeads {
    pub(super) lists: Vec<Vec<Move>>,
    marks: Vec<Mark>,
}

/// A hash of a lead's steps. A clash can cost an attempt, but cannot make a verdict wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mark(u64);

/// What has been spent on a question, from each lead and (`None`) from any start.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Attempts(HashMap<Option<Mark>, Vec<Limits>>);

impl Mark {
    pub(super) fn of(moves: &[Move]) -> Self {
        let mut hasher = DefaultHasher::new();
        for made in moves {
            made.direction.hash(&mut hasher);
        }
        Self(hasher.finish())
    }
}

impl MarkedLeads {
    pub(super) fn new(lists: Vec<Vec<Move>>) -> Self {
        Self { marks: lists.iter().map(|moves| Mark::of(moves)).collect(), lists }
    }

    fn starts(&self) -> impl Iterator<Item = Option<Mark>> {
        self.marks.iter().copied().map(Some).chain([None])
    }
}

impl Attempts {
    /// Whether as much has been spent from each of these leads.
    pub(super) fn cover(&self, leads: &MarkedLeads, budget: Limits) -> bool {
        leads.starts().all(|start| self.has(start, budget))
    }

    pub(super) fn add(&mut self, leads: &MarkedLeads, budget: Limits) {
        for start in leads.starts() {
            self.add_start(start, budget);
        }
    }

    pub(super) fn add_start(&mut self, start: Option<Mark>, budget: Limits) {
        if !self.has(start, budget) {
            self.0.entry(start).or_default().push(budget);
        }
    }

    fn has(&self, start: Option<Mark>, budget: Limits) -> bool {
        self.0.get(&start).is_some_and(|spent| spent.iter().any(|spent| spent.covers(budget)))
    }
}
