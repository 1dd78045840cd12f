//! The search that opens every solve, and that finds least solutions: best-first from both ends.
//!
//! ```text
//! push search  ----->   <-----  pull search      Each looks its new positions up in the other's table.
//! ```
//!
//! It takes any level, and skips only positions that are proved lost.

use super::best_first::BestFirst;
use super::{Exhaustion, Progress, Search, TurnResult, step_for};
use crate::board::{Cells, Heading, Puzzle};
use crate::deadlocks::at_start;
use crate::limits::Meter;
use crate::rules::BoxMove;
use crate::verdict::{Metric, Proof, Stop};

pub(crate) struct Bidirectional<'a> {
    puzzle: &'a Puzzle<'a>,
    push: BestFirst<'a>,
    /// It is made for the first turn, which a level that is plainly lost never gets to.
    pull: Option<BestFirst<'a>>,
    optimal: Option<Metric>,
}

impl<'a> Bidirectional<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        optimal: Option<Metric>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let push = BestFirst::new(puzzle, Heading::Push, optimal, meter)?;
        Ok(Self { puzzle, push, pull: None, optimal })
    }

    /// The proof that boxes share too few goals, from the distances that it has worked out.
    pub(crate) fn unmatched(&self) -> Option<Proof> {
        at_start::from_matching(self.puzzle, self.push.distances()?)
    }

    /// Works until it has the pushes of a solution, or a proof.
    pub(crate) fn finish(
        mut self,
        meter: &mut Meter<'_>,
    ) -> Result<Result<Vec<BoxMove>, Proof>, Stop> {
        loop {
            match self.step(meter)? {
                Progress::Paused => {}
                Progress::Exhausted(proof) => return Ok(Err(proof)),
                Progress::Found(pushes) => return Ok(Ok(pushes)),
            }
        }
    }

    /// The side with less to do goes next: a doomed level is often tiny from one end.
    fn step(&mut self, meter: &mut Meter<'_>) -> Result<Progress<Proof>, Stop> {
        let can_pull = !self.puzzle.board.has_chains && self.optimal != Some(Metric::Moves);
        if can_pull && self.pull.is_none() {
            self.pull = Some(BestFirst::new(self.puzzle, Heading::Pull, self.optimal, meter)?);
        }
        meter.hold(self.bytes())?;
        let (search, other) = match &mut self.pull {
            Some(pull) if pull.load() < self.push.load() => (pull, Some(&self.push)),
            pull => (&mut self.push, pull.as_ref()),
        };
        // The first meeting need not be on a shortest way, so optimal searches only race.
        let other = other.filter(|_| self.optimal.is_none());
        search.step(&|boxes: &Cells, player| other?.path_to(boxes, player), meter)
    }
}

impl Search for Bidirectional<'_> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        Ok(step_for(nodes, meter, |meter| self.step(meter))?.map(Exhaustion::Proved))
    }

    fn bytes(&self) -> usize {
        self.push.bytes() + self.pull.as_ref().map_or(0, BestFirst::bytes)
    }
}
