//! Dead squares and a lower bound on the pushes under warehouse rules.
//!
//! ```text
//! @$$ ..      One push moves both boxes, so the bound is the farthest that any
//!             goal is from a box, not the sum.
//! ```

use super::lower_bound::PushesLeft;
use crate::board::walk::Walk;
use crate::board::{Board, Cell, Cells, LEFT};
use crate::limits::Meter;
use crate::tuning::{cost, size};
use crate::verdict::Stop;

pub(crate) struct ChainBound {
    /// For as many goals as fit, the walking distance from each cell.
    distances: Vec<Vec<u32>>,
    cells: Vec<Cell>,
}

impl ChainBound {
    pub(crate) fn new(board: &Board, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let (mut walk, no_boxes, mut distances) = (Walk::new(board), board.no_cells(), Vec::new());
        let goals = (size::CHAIN_DISTANCES / board.len()).min(size::CHAIN_GOALS);
        for goal in board.goals.cells().take(goals) {
            meter.spend(cost::walking_distances(board.len()))?;
            walk.explore(board, &no_boxes, goal);
            walk.count_steps(board);
            distances.push((0..board.len() as Cell).map(|cell| walk.steps_to(cell)).collect());
        }
        Ok(Self { distances, cells: Vec::new() })
    }

    /// `None` if the position is dead.
    pub(crate) fn of(&mut self, board: &Board, boxes: &Cells) -> Option<PushesLeft> {
        let (occupied, lefts) = boxes.unpaired();
        self.cells.clear();
        self.cells.extend(occupied.cells());
        let is_lost = |&&cell: &&Cell| match board.next(cell, LEFT) {
            _ if lefts.has(cell) => !board.live_wide.has(cell),
            left if lefts.has(left) => !board.live_wide.has(left),
            _ => !board.live.has(cell),
        };
        if self.cells.iter().filter(is_lost).count() > board.spare {
            return None;
        }
        let mut left = PushesLeft { least: 0, likely: board.goals.count_outside(occupied) };
        for goal in &self.distances {
            let nearest_box = self.cells.iter().map(|&cell| goal[cell as usize]).min().unwrap_or(0);
            left.least = left.least.max(nearest_box);
            left.likely += nearest_box;
        }
        for &cell in &self.cells {
            if board.spare == 0 && !board.goals.has(cell) {
                let nearest_goal = self.distances.iter().map(|goal| goal[cell as usize]).min();
                left.likely = left.likely.saturating_add(nearest_goal.unwrap_or(0));
            }
        }
        Some(left)
    }

    /// What one push costs, in nodes.
    pub(crate) fn cost(&self, board: &Board) -> u64 {
        cost::chain_push(self.distances.len(), self.cells.len(), board.words())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.distances.iter().map(|goal| size_of_val(&goal[..])).sum()
    }
}
