//! Novelty searches, one after another. One that goes wrong early can stay wrong for very long.

use crate::board::Puzzle;
use crate::options::{Meter, Stop};
use crate::searches::Progress;
use crate::searches::novelty::{Moves, Novelty};
use crate::tuning::team::{self as tuning, Temper};
use crate::tuning::weight::{self, NoveltyWeights};

pub(super) struct Restarting<'a, M> {
    /// `None` only while it is being replaced.
    search: Option<Novelty<'a, M>>,
    temper: Temper,
    restarts: u64,
    /// By the present search.
    spent: u64,
}

impl<'a, M: Moves> Restarting<'a, M> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        push: M,
        pull: Option<M>,
        temper: Temper,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (weights, seed) = style(temper, 0);
        let search = Some(Novelty::new(puzzle, push, pull, weights, seed, meter)?);
        Ok(Self { search, temper, restarts: 0, spent: 0 })
    }

    pub(super) fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, Novelty::bytes)
    }

    pub(super) fn advance(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<M::Exhausted>, Stop> {
        let is_due = matches!(self.temper, Temper::Restless(_))
            && self.spent >= tuning::until_restart(self.restarts);
        if is_due || meter.hold(self.bytes()).is_err() {
            (self.restarts, self.spent) = (self.restarts + 1, 0);
            let (weights, seed) = style(self.temper, self.restarts);
            self.search =
                Some(self.search.take().ok_or(Stop::Failed)?.restarted(weights, seed, meter)?);
        }
        self.spent += nodes;
        self.search.as_mut().ok_or(Stop::Failed)?.advance(nodes, meter)
    }
}

/// The weights and the seed of the search after so many restarts.
fn style(temper: Temper, restarts: u64) -> (NoveltyWeights, u64) {
    match temper {
        Temper::Steady(weights) => (weights, restarts),
        Temper::Hasty => (weight::STEADY, restarts),
        Temper::Restless(first) => {
            let number = first + restarts;
            (weight::RESTLESS[number as usize % weight::RESTLESS.len()], number)
        }
    }
}
