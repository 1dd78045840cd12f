//! A lower bound on the pushes that are left under classic rules.

use crate::board::distances::{Distances, NEVER};
use crate::board::{Board, Cell, Heading, Puzzle, Way};
use crate::deadlocks::matching::Matching;
use crate::limits::Meter;
use crate::tuning::cost;
use crate::verdict::Stop;

#[derive(Clone, Copy)]
pub(crate) struct PushesLeft {
    /// No solution has fewer.
    pub(crate) least: u32,
    /// Orders positions better, and proves nothing.
    pub(crate) likely: u32,
}

/// One push lowers the bound by one at the most, so the first visit to a position is by a shortest way.
pub(crate) struct LowerBound {
    pub(crate) distances: Distances,
    matching: Matching,
    /// On a level too large for matching: each box's distance to its nearest target, and their sum.
    nearest: Vec<u32>,
    total: u32,
    has_spares: bool,
    /// How many targets get no box.
    vacant: usize,
}

impl LowerBound {
    pub(crate) fn new(
        puzzle: &Puzzle<'_>,
        heading: Heading,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let distances = Distances::new(puzzle, heading, meter)?;
        Ok(Self {
            distances,
            matching: Matching::default(),
            nearest: Vec::new(),
            total: 0,
            has_spares: heading == Heading::Push && puzzle.board.spare > 0,
            vacant: if heading == Heading::Push { puzzle.board.vacant } else { 0 },
        })
    }

    /// The bound for a position, or `None` if it is dead.
    pub(crate) fn of(&mut self, board: &Board, boxes: &[Cell], player: Cell) -> Option<u32> {
        let rows = boxes.iter().map(|&cell| self.distances.row_seen_from(board, cell, player));
        if self.distances.is_per_target {
            return self.matching.solve(boxes.len() + self.vacant, rows);
        }
        self.nearest.clear();
        for row in rows {
            self.nearest.push(nearest(row, self.has_spares)?);
        }
        self.total = self.nearest.iter().fold(0, |total, &distance| total.saturating_add(distance));
        Some(self.total)
    }

    /// For each column of the distances, what its target is worth in the cheapest matching of some
    /// boxes. A box's least distance less that worth, summed, bounds the pushes in any position.
    pub(crate) fn target_potentials(&mut self, board: &Board, boxes: &[Cell]) -> Vec<i32> {
        if !self.distances.is_per_target {
            return vec![0];
        }
        let rows = boxes.iter().map(|&cell| self.distances.row_seen_from(board, cell, cell));
        match self.matching.solve(boxes.len(), rows) {
            Some(_) => self.matching.column_potentials().to_vec(),
            None => vec![0; boxes.len()],
        }
    }

    /// The boxes of the last position that its matching has given no goal, by their indexes.
    pub(crate) fn left_over(&self, boxes: usize) -> impl Iterator<Item = usize> {
        let matched = if self.distances.is_per_target { boxes } else { 0 };
        (0..matched).filter(|&index| self.matching.column_of(index) >= self.distances.targets.len())
    }

    /// The bound once the box at an index of the last position has made one step to `to`, with the
    /// player on its `side`.
    #[inline]
    pub(crate) fn after_step(&mut self, index: usize, to: Cell, side: Way) -> Option<u32> {
        let row = self.distances.row(to, side);
        if self.distances.is_per_target {
            return self.matching.with_row(index, row);
        }
        Some((self.total - self.nearest[index]).saturating_add(nearest(row, self.has_spares)?))
    }

    /// What a position costs, in nodes.
    pub(crate) fn cost(&self, boxes: usize) -> u64 {
        if self.distances.is_per_target {
            cost::matching(boxes + self.vacant)
        } else {
            cost::nearest_goals(boxes)
        }
    }
}

/// Any box might be a spare one, which has nowhere to go.
fn nearest(row: &[u16], has_spares: bool) -> Option<u32> {
    if has_spares { Some(0) } else { (row[0] != NEVER).then_some(row[0].into()) }
}
