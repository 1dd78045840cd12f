//! A potential heuristic: the pushes that are left, as a sum over the boxes that is quick to keep up.
//!
//! ```text
//! ########      A box's share falls by one with each push towards the goal that suits it.
//! #..$ $ #      The matching's potentials settle which goal that is, so the two boxes do not
//! #01234 #      both count on the nearer one.
//! ```

use crate::board::distances::{Distances, NEVER};
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle};
use crate::deadlocks::lower_bound::LowerBound;
use crate::limits::Meter;
use crate::verdict::Stop;

#[derive(Clone)]
pub(crate) struct Potentials {
    pub(crate) heading: Heading,
    shares: Vec<i32>,
    /// What the shares add up to at the far end.
    at_end: i32,
    /// Where a box is still of use.
    pub(crate) live: CellSet,
}

impl Potentials {
    pub(crate) fn new(
        puzzle: &Puzzle<'_>,
        heading: Heading,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let board = puzzle.board;
        let mut bound = LowerBound::new(puzzle, heading, meter)?;
        let boxes: Vec<Cell> = board.occupied(puzzle.root_boxes(heading)).cells().collect();
        meter.spend(bound.cost(boxes.len()))?;
        let targets = bound.target_potentials(board, &boxes);
        let shares =
            (0..board.len() as Cell).map(|cell| share(&bound.distances, &targets, cell)).collect();
        Ok(Self {
            heading,
            shares,
            at_end: -targets.iter().sum::<i32>(),
            live: bound.distances.live,
        })
    }

    #[inline]
    pub(crate) fn share(&self, cell: Cell) -> i32 {
        self.shares[cell as usize]
    }

    /// Under classic rules, no solution has fewer pushes from here.
    #[inline]
    pub(crate) fn pushes_left(&self, occupied: &Cells) -> i32 {
        occupied.cells().map(|cell| self.share(cell)).sum::<i32>() - self.at_end
    }
}

/// A cell from which no lone box gets anywhere has none.
fn share(distances: &Distances, potentials: &[i32], cell: Cell) -> i32 {
    let mut least = None;
    for side in 0..4 {
        for (&distance, potential) in distances.row(cell, side).iter().zip(potentials) {
            let share = i32::from(distance) - potential;
            if distance != NEVER && least.is_none_or(|least| share < least) {
                least = Some(share);
            }
        }
    }
    least.unwrap_or(0)
}
