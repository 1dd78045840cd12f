//! Moves that a job starts from, and the record of which have been tried.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use sokoforge_engine::{Move, Position, Score};
use web_time::Instant;

use super::Budget;
use crate::{Monitor, Report, Solution, Verdict, mend, solve};

/// Of more stale leads, each would get too small a share of the budget.
const MAX_STALE: usize = 8;

/// Move lists that solve a position or once did, the likeliest first.
#[derive(Debug, Default)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leads {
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
pub(super) struct Attempts(HashMap<Option<Mark>, Vec<Budget>>);

impl Mark {
    pub(super) fn of(moves: &[Move]) -> Self {
        let mut hasher = DefaultHasher::new();
        for made in moves {
            made.direction.hash(&mut hasher);
        }
        Self(hasher.finish())
    }
}

impl Leads {
    pub(super) fn new(lists: Vec<Vec<Move>>) -> Self {
        Self { marks: lists.iter().map(|moves| Mark::of(moves)).collect(), lists }
    }

    /// The best lead that works, or else one that is mended, or else the solver's verdict.
    pub(super) fn follow(&self, position: &Position, budget: Budget, monitor: &Monitor) -> Report {
        if let Some(moves) = self.best_working(position) {
            return Report { verdict: Verdict::Solved(Solution::new(moves)), nodes: 0 };
        }
        let stale = &self.lists[..self.lists.len().min(MAX_STALE)];
        let Some(likeliest) = stale.first() else {
            return solve(position, &budget.options(monitor));
        };
        let (started, mut spent) = (Instant::now(), 0);
        // A mend that succeeds is mostly quick, so each lead has a brief turn before one has the rest.
        if stale.len() > 1 {
            let brief = budget.part(2 * stale.len() as u32).at_most(Budget::LEAD_NODES);
            for lead in stale {
                let Report { verdict, nodes } = mend(position, lead, &brief.options(monitor));
                spent += nodes;
                if !matches!(verdict, Verdict::Unknown(_)) {
                    return Report { verdict, nodes: spent };
                }
            }
        }
        let rest = budget.less(spent, started.elapsed());
        let Report { verdict, nodes } = mend(position, likeliest, &rest.options(monitor));
        Report { verdict, nodes: spent + nodes }
    }

    fn best_working(&self, position: &Position) -> Option<Vec<Move>> {
        let working = self.lists.iter().filter_map(|lead| position.clone().solved_by(lead));
        working.min_by_key(|moves| Score::of(moves))
    }

    fn starts(&self) -> impl Iterator<Item = Option<Mark>> {
        self.marks.iter().copied().map(Some).chain([None])
    }
}

impl Attempts {
    /// Whether as much has been spent from each of these leads.
    pub(super) fn cover(&self, leads: &Leads, budget: Budget) -> bool {
        leads.starts().all(|start| self.has(start, budget))
    }

    pub(super) fn add(&mut self, leads: &Leads, budget: Budget) {
        for start in leads.starts() {
            self.add_start(start, budget);
        }
    }

    pub(super) fn add_start(&mut self, start: Option<Mark>, budget: Budget) {
        if !self.has(start, budget) {
            self.0.entry(start).or_default().push(budget);
        }
    }

    fn has(&self, start: Option<Mark>, budget: Budget) -> bool {
        self.0.get(&start).is_some_and(|spent| spent.iter().any(|spent| spent.covers(budget)))
    }
}
