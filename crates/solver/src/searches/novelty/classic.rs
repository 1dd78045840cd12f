//! Single pushes or pulls under classic rules. Pushes heed the guesses, so nothing is proved.

use std::sync::Arc;

use super::{Child, Moves, Parent, Step};
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle, opposite};
use crate::deadlocks::freeze::Freeze;
use crate::deadlocks::lower_bound::LowerBound;
use crate::deadlocks::sets::DeadlockSets;
use crate::guesses::Pruner;
use crate::options::{Meter, Stop};
use crate::rules::{self, Candidate};
use crate::searches::Exhaustion;
use crate::tuning::cost;

pub(crate) struct ClassicMoves<'a> {
    puzzle: &'a Puzzle<'a>,
    heading: Heading,
    bound: LowerBound,
    /// Those for this heading.
    deadlock_sets: Option<Arc<DeadlockSets>>,
    pruner: Pruner,
    freeze: Freeze,
    cells: Vec<Cell>,
    candidates: Vec<Candidate>,
}

impl<'a> ClassicMoves<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        heading: Heading,
        deadlock_sets: Option<Arc<DeadlockSets>>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let bound = LowerBound::new(puzzle, heading, meter)?;
        let pruner = Pruner::new(puzzle.board, &bound.distances.live);
        let (freeze, cells, candidates) = Default::default();
        Ok(Self { puzzle, heading, bound, deadlock_sets, pruner, freeze, cells, candidates })
    }
}

impl Moves for ClassicMoves<'_> {
    fn exhausted(&self) -> Option<Exhaustion> {
        Some(Exhaustion::LooksLost)
    }

    fn roots(&self) -> Vec<CellSet> {
        vec![self.puzzle.root_boxes(self.heading).to_owned()]
    }

    fn make(&mut self, boxes: &mut Cells, step: Step) {
        step.box_move.toggle(self.puzzle.board, boxes);
    }

    fn expand(
        &mut self,
        Parent { boxes, player, region, moved }: Parent<'_>,
        is_known: impl Fn(&Cells, Cell) -> bool,
        mut offer: impl FnMut(Child<'_>),
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (board, is_push) = (self.puzzle.board, self.heading == Heading::Push);
        if let (Some(sets), Some(moved)) = (&self.deadlock_sets, moved)
            && sets.is_deadlock(board, boxes, moved, player)
        {
            return Ok(());
        }
        let movable = if is_push {
            meter.spend(cost::GUESSES)?;
            self.pruner.movable(board, boxes, region, meter)?
        } else {
            Some(boxes.clone())
        };
        let Some(movable) = movable else { return Ok(()) };
        self.cells.clear();
        self.cells.extend(boxes.cells());
        meter.spend(self.bound.cost(self.cells.len()))?;
        if self.bound.of(board, &self.cells, player).is_none() {
            return Ok(());
        }
        rules::generate(board, boxes, region, self.heading, &mut self.candidates);
        for &Candidate { box_move, box_index, to, player, .. } in &self.candidates {
            let live = &self.bound.distances.live;
            if !movable.has(box_move.from()) || (board.spare == 0 && !live.has(to)) {
                continue;
            }
            box_move.toggle(board, boxes);
            let is_frozen = is_push && self.freeze.is_deadlock(board, live, boxes, to);
            let side = if is_push { opposite(box_move.way()) } else { box_move.way() };
            if !is_frozen
                && !is_known(boxes, player)
                && let Some(distance) = self.bound.after_step(box_index, to, side)
            {
                offer(Child { step: Step { box_move, train: 0 }, boxes, distance });
            }
            box_move.toggle(board, boxes);
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let sets = self.deadlock_sets.as_ref().map_or(0, |sets| sets.bytes());
        sets + self.bound.distances.bytes() + self.pruner.bytes(self.puzzle.board)
    }
}
