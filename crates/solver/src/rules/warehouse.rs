//! Pushes under warehouse rules, which move every box that the first one touches.

use super::BoxMove;
use crate::board::{Board, Cell, Cells, LEFT, RIGHT, WALL};

#[derive(Default)]
pub(crate) struct Chain {
    touched: Vec<Cell>,
}

impl Chain {
    /// Makes one of the moves that [`generate`](super::generate) lists, under either rules.
    #[inline]
    pub(crate) fn make(&mut self, board: &Board, boxes: &mut Cells, box_move: BoxMove) -> bool {
        if board.has_chains {
            return self.push(board, boxes, box_move);
        }
        box_move.toggle(board, boxes);
        true
    }

    /// Makes a push, unless a wall stops it.
    pub(crate) fn push(&mut self, board: &Board, boxes: &mut Cells, push: BoxMove) -> bool {
        if !self.gather(board, boxes, push) {
            return false;
        }
        let (occupied, lefts) = boxes.unpaired_mut();
        for &cell in self.touched.iter().rev() {
            for set in [&mut *occupied, &mut *lefts] {
                if set.has(cell) {
                    BoxMove::new(cell, push.way()).toggle(board, set);
                }
            }
        }
        true
    }

    /// The cells that the last push has left, or would leave.
    pub(crate) fn touched(&self) -> &[Cell] {
        &self.touched
    }

    /// Whether a push can be made.
    pub(crate) fn gather(&mut self, board: &Board, boxes: &Cells, push: BoxMove) -> bool {
        let (occupied, lefts) = boxes.unpaired();
        let (way, touched) = (push.way(), &mut self.touched);
        let is_vertical = way != LEFT && way != RIGHT;
        touched.clear();
        let mut ahead = push.from();
        for checked in 0.. {
            if ahead == WALL {
                return false;
            }
            // Rows are listed from left to right, so a box that is met twice was the last one listed.
            if occupied.has(ahead) && touched.last() != Some(&ahead) {
                if is_vertical && lefts.has(board.next(ahead, LEFT)) {
                    touched.push(board.next(ahead, LEFT));
                }
                touched.push(ahead);
                if is_vertical && lefts.has(ahead) {
                    touched.push(board.next(ahead, RIGHT));
                }
            }
            let Some(&cell) = touched.get(checked) else { break };
            ahead = board.next(cell, way);
        }
        true
    }
}
