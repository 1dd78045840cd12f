//! A lower bound on the pushes that are left under classic rules.

use crate::Stop;
use crate::distances::{Distances, NEVER};
use crate::matching::Matching;
use crate::maze::{Cell, Heading, Maze, Way};
use crate::options::Meter;

/// One push lowers the bound by one at the most, so the first visit to a position is by a shortest way.
pub(crate) struct Estimate {
    pub(crate) distances: Distances,
    matching: Matching,
    /// On a level too large for matching: each box's distance to its nearest target, and their sum.
    nearest: Vec<u32>,
    total: u32,
    has_spares: bool,
}

impl Estimate {
    pub(crate) fn new(maze: &Maze, heading: Heading, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let distances = Distances::new(maze, heading, meter)?;
        Ok(Self {
            distances,
            matching: Matching::default(),
            nearest: Vec::new(),
            total: 0,
            has_spares: maze.spare > 0,
        })
    }

    /// The bound for a position, or `None` if it is dead.
    pub(crate) fn of(&mut self, maze: &Maze, boxes: &[Cell], player: Cell) -> Option<u32> {
        let rows = boxes.iter().map(|&cell| self.distances.row_seen_from(maze, cell, player));
        if self.distances.is_per_target {
            return self.matching.solve(boxes.len(), rows);
        }
        self.nearest.clear();
        for row in rows {
            self.nearest.push(nearest(row, self.has_spares)?);
        }
        self.total = self.nearest.iter().fold(0, |total, &distance| total.saturating_add(distance));
        Some(self.total)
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
    pub(crate) fn weight(&self, boxes: usize) -> u64 {
        (if self.distances.is_per_target { boxes * boxes * (boxes + 40) / 2400 } else { boxes / 8 })
            as u64
    }
}

/// Any box might be a spare one, which has nowhere to go.
fn nearest(row: &[u16], has_spares: bool) -> Option<u32> {
    if has_spares { Some(0) } else { (row[0] != NEVER).then_some(row[0].into()) }
}
