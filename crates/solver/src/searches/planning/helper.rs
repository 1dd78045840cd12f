//! The planner as a helper, with no other search to meet.

use super::{Planner, suits};
use crate::board::distances::Distances;
use crate::board::{Heading, Puzzle};
use crate::options::{Meter, Stop};
use crate::searches::{Config, Exhaustion, Handover, Search, TurnResult};
use crate::tuning::weight::PlannerConfig;

struct LonePlanner<'a>(Planner<'a>, Handover);

impl Config for PlannerConfig {
    fn suits(&self, puzzle: &Puzzle<'_>) -> bool {
        suits(puzzle)
    }

    fn start<'a>(
        &self,
        puzzle: &'a Puzzle<'a>,
        handover: Handover,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Search + 'a>, Stop> {
        let distances = Distances::new(puzzle, Heading::Push, meter)?;
        Ok(Box::new(LonePlanner(Planner::new(puzzle, &distances, *self, meter)?, handover)))
    }
}

impl Search for LonePlanner<'_> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        meter.hold(self.bytes())?;
        let Self(planner, Handover { deadlock_sets }) = self;
        let progress = planner.advance(nodes, |_, _, _| None, deadlock_sets.as_deref(), meter)?;
        Ok(progress.map(|_| Exhaustion::GaveUp))
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
