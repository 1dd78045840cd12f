//! The pieces that boxes cut the floor into.
//!
//! ```text
//! #######
//! #11$22#      Fewer pieces mean more freedom, so their number is a measure of progress.
//! #1$3$2#
//! ```

use crate::board::{Board, Cell, Cells, WALL};

#[derive(Default)]
pub(crate) struct Regions {
    /// For each cell its piece, from 1. Walls and boxes have 0.
    labels: Vec<u32>,
    pub(crate) count: u32,
    stack: Vec<Cell>,
}

impl Regions {
    pub(crate) fn one_cell_of_each(board: &Board, boxes: &Cells) -> Vec<Cell> {
        let (mut regions, mut firsts) = (Self::default(), Vec::new());
        regions.label(board, boxes);
        for cell in 1..board.len() as Cell {
            if regions.of(cell) as usize > firsts.len() {
                firsts.push(cell);
            }
        }
        firsts
    }

    pub(crate) fn label(&mut self, board: &Board, boxes: &Cells) {
        self.labels.clear();
        self.labels.resize(board.len(), 0);
        self.count = 0;
        for start in 1..board.len() as Cell {
            if self.labels[start as usize] != 0 || boxes.has(start) {
                continue;
            }
            self.count += 1;
            self.labels[start as usize] = self.count;
            self.stack.push(start);
            while let Some(cell) = self.stack.pop() {
                for next in board.neighbours[cell as usize] {
                    if next != WALL && self.labels[next as usize] == 0 && !boxes.has(next) {
                        self.labels[next as usize] = self.count;
                        self.stack.push(next);
                    }
                }
            }
        }
    }

    pub(crate) fn of(&self, cell: Cell) -> u32 {
        self.labels[cell as usize]
    }
}
