//! The planner as one search of a line-up.

use super::{Planner, suits};
use crate::board::distances::Distances;
use crate::board::{Heading, Puzzle};
use crate::deadlocks::sets::DeadlockSets;
use crate::limits::Meter;
use crate::searches::{Config, Exhaustion, Search, TurnResult};
use crate::tuning::schedule;
use crate::tuning::weight::PlannerConfig;
use crate::verdict::Stop;

struct LonePlanner<'a> {
    planner: Planner<'a>,
    /// They are worked out once the level has proved hard, and may then turn out too many.
    deadlock_sets: Option<Option<DeadlockSets>>,
    spent: u64,
}

impl Config for PlannerConfig {
    fn suits(&self, puzzle: &Puzzle<'_>) -> bool {
        suits(puzzle)
    }

    fn start<'a>(
        &self,
        puzzle: &'a Puzzle<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Search + 'a>, Stop> {
        let distances = Distances::new(puzzle, Heading::Push, meter)?;
        let planner = Planner::new(puzzle, &distances, *self, meter)?;
        Ok(Box::new(LonePlanner { planner, deadlock_sets: None, spent: 0 }))
    }
}

impl Search for LonePlanner<'_> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        meter.hold(self.bytes())?;
        if self.spent > schedule::HARD_NODES && self.deadlock_sets.is_none() {
            self.deadlock_sets = Some(DeadlockSets::new(self.planner.puzzle, meter)?);
        }
        self.spent += nodes;
        let sets = self.deadlock_sets.as_ref().and_then(Option::as_ref);
        Ok(self.planner.advance(nodes, sets, meter)?.map(|_| Exhaustion::GaveUp))
    }

    fn bytes(&self) -> usize {
        self.planner.bytes()
            + self.deadlock_sets.iter().flatten().map(DeadlockSets::bytes).sum::<usize>()
    }
}
