//! Boxes that hold each other in place, under classic rules.
//!
//! ```text
//! #####
//!  $*        Neither can go up or down for the wall, nor sideways for the other.
//! ```

use crate::board::{Board, Cell, CellSet, Cells, WALL};
use crate::tuning::size;

#[derive(Default)]
pub(crate) struct Freeze {
    group: Vec<Cell>,
}

impl Freeze {
    /// Whether the box that has just come to `cell` leaves more boxes useless than can be spared.
    #[inline]
    pub(crate) fn is_deadlock(
        &mut self,
        board: &Board,
        live: &Cells,
        boxes: &Cells,
        cell: Cell,
    ) -> bool {
        let frozen = self
            .group_of(board, live, boxes, cell)
            .iter()
            .filter(|&&cell| !board.goals.has(cell) && live.has(cell))
            .count();
        frozen > 0 && frozen + boxes.count_outside(live) as usize > board.spare
    }

    /// The boxes that are frozen with any that stands on a goal.
    pub(crate) fn on_goals(&mut self, board: &Board, live: &Cells, boxes: &Cells) -> CellSet {
        let mut frozen = board.no_cells();
        for cell in boxes.cells().filter(|&cell| board.goals.has(cell)) {
            if !frozen.has(cell) {
                frozen.extend(self.group_of(board, live, boxes, cell).iter().copied());
            }
        }
        frozen
    }

    /// The boxes that are frozen with the one on `cell`. It gathers those that might be held, then
    /// frees each that could move if only the rest stayed.
    fn group_of(&mut self, board: &Board, live: &Cells, boxes: &Cells, cell: Cell) -> &[Cell] {
        let can_move = |cell: Cell, holds: &dyn Fn(Cell) -> bool| {
            let around = board.neighbours[cell as usize];
            (0..2).any(|axis| {
                let (a, b) = (around[axis], around[axis + 2]);
                // A spare box may be pushed onto a dead square to make way.
                a != WALL
                    && b != WALL
                    && !holds(a)
                    && !holds(b)
                    && (board.spare > 0 || live.has(a) || live.has(b))
            })
        };
        let is_held = |cell: Cell| !can_move(cell, &|next| boxes.has(next));
        let group = &mut self.group;
        group.clear();
        if is_held(cell) {
            group.push(cell);
        }
        let mut done = 0;
        while done < group.len() && group.len() < size::FROZEN_GROUP {
            for next in board.neighbours[group[done] as usize] {
                if boxes.has(next) && !group.contains(&next) && is_held(next) {
                    group.push(next);
                }
            }
            done += 1;
        }
        while let Some(free) =
            group.iter().position(|&cell| can_move(cell, &|next| group.contains(&next)))
        {
            if group.swap_remove(free) == cell {
                group.clear();
            }
        }
        group
    }
}
