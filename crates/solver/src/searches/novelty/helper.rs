//! Novelty search as a helper. One that goes wrong early can stay wrong for very long, so it restarts.

use std::sync::Arc;

use super::{ChainMoves, ClassicMoves, Ends, Moves, Novelty};
use crate::board::{Heading, Puzzle};
use crate::deadlocks::sets::DeadlockSets;
use crate::options::{Meter, Stop};
use crate::searches::{Config, Handover, Search, TurnResult};
use crate::tuning::schedule::until_novelty_restart;
use crate::tuning::weight::NoveltyWeights;

#[derive(Clone, Copy)]
pub(crate) struct NoveltyConfig {
    /// A run's seed also picks its weights from these.
    pub(crate) weights: &'static [NoveltyWeights],
    /// Each restart takes the next.
    pub(crate) first_seed: u64,
    pub(crate) restart: RestartPolicy,
}

#[derive(Clone, Copy)]
pub(crate) enum RestartPolicy {
    /// It ends only with a verdict or at a limit.
    Never,
    WhenFull,
    Often,
}

struct Restarting<'a, M> {
    /// `None` only while it is being replaced.
    search: Option<Novelty<'a, M>>,
    config: NoveltyConfig,
    restarts: u64,
    /// Since the last restart.
    spent: u64,
}

impl NoveltyConfig {
    pub(crate) const fn with(weights: &'static [NoveltyWeights]) -> Self {
        Self { weights, first_seed: 0, restart: RestartPolicy::WhenFull }
    }

    fn weights_and_seed(self, restarts: u64) -> (NoveltyWeights, u64) {
        let seed = self.first_seed + restarts;
        (self.weights[seed as usize % self.weights.len()], seed)
    }

    fn start_with<'a, M: Moves + 'a>(
        self,
        puzzle: &'a Puzzle<'a>,
        moves: Ends<M>,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Search + 'a>, Stop> {
        let (weights, seed) = self.weights_and_seed(0);
        let search = Some(Novelty::new(puzzle, moves, weights, seed, meter)?);
        Ok(Box::new(Restarting { search, config: self, restarts: 0, spent: 0 }))
    }
}

impl Config for NoveltyConfig {
    fn start<'a>(
        &self,
        puzzle: &'a Puzzle<'a>,
        handover: Handover,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Search + 'a>, Stop> {
        if puzzle.board.has_chains {
            return self.start_with(puzzle, ChainMoves::both(puzzle, meter)?, meter);
        }
        let (push, mut pull) =
            (ClassicMoves::new(puzzle, Heading::Push, handover.deadlock_sets, meter)?, None);
        if puzzle.can_pull() {
            let sets = DeadlockSets::new(puzzle, Heading::Pull, meter)?;
            pull = Some(ClassicMoves::new(puzzle, Heading::Pull, sets.map(Arc::new), meter)?);
        }
        self.start_with(puzzle, (push, pull), meter)
    }
}

impl<M: Moves> Search for Restarting<'_, M> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        let is_full = meter.hold(self.bytes()).is_err();
        let is_due = match self.config.restart {
            RestartPolicy::Never => false,
            RestartPolicy::WhenFull => is_full,
            RestartPolicy::Often => is_full || self.spent >= until_novelty_restart(self.restarts),
        };
        if is_due {
            (self.restarts, self.spent) = (self.restarts + 1, 0);
            let (weights, seed) = self.config.weights_and_seed(self.restarts);
            self.search =
                Some(self.search.take().ok_or(Stop::Failed)?.restarted(weights, seed, meter)?);
        }
        self.spent += nodes;
        self.search.as_mut().ok_or(Stop::Failed)?.advance(nodes, meter)
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, Novelty::bytes)
    }
}
