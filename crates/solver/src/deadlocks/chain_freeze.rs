//! Boxes that hold each other in place under warehouse rules.
//!
//! ```text
//! #####
//! #*$ .      Both are at a wall, so neither goes up or down. As a row they end at another, so they
//!            cannot be pushed that way, and nobody can stand there to push them the other.
//! ```
//!
//! The first push that moves any of a group of boxes comes into the group from outside, and would also
//! succeed with all other boxes gone. So a group that takes no such push never moves.

use crate::board::{Board, CellSet, Cells, WALL, opposite};
use crate::rules::BoxMove;
use crate::rules::warehouse::Chain;

#[derive(Default)]
pub(crate) struct ChainFreeze {
    chain: Chain,
}

impl ChainFreeze {
    /// Whether more squares of boxes are frozen off goal than can be spared.
    pub(crate) fn is_deadlock(&mut self, board: &Board, boxes: &Cells) -> bool {
        let mut frozen = boxes.to_owned();
        while board.occupied(&frozen).count_outside(&board.goals) as usize > board.spare {
            if !self.free_some(board, &mut frozen) {
                return true;
            }
        }
        false
    }

    /// Takes off the boxes that could move if only these were there. Returns whether there were any.
    fn free_some(&mut self, board: &Board, group: &mut CellSet) -> bool {
        let before = board.occupied(group).to_owned();
        for cell in before.cells() {
            for way in 0..4 {
                let (occupied, stand) = (board.occupied(group), board.next(cell, opposite(way)));
                let is_pushed = occupied.has(cell) && stand != WALL && !occupied.has(stand);
                if is_pushed && self.chain.gather(board, group, BoxMove::new(cell, way)) {
                    let (occupied, lefts) = group.unpaired_mut();
                    for &cell in self.chain.touched() {
                        occupied.remove(cell);
                        lefts.remove(cell);
                    }
                }
            }
        }
        *board.occupied(group) != *before
    }
}
