//! The pieces that boxes cut the floor into.
//!
//! ```text
//! #######
//! #11$22#      Fewer pieces mean more freedom, so their number is a measure of progress.
//! #1$3$2#
//! ```

use crate::bits::Bits;
use crate::maze::{Cell, Heading, Maze, WALL};

#[derive(Default)]
pub(crate) struct Regions {
    /// For each cell its piece, from 1. Walls and boxes have 0.
    labels: Vec<u32>,
    pub(crate) count: u32,
    stack: Vec<Cell>,
}

impl Regions {
    /// Where a search from this end may start: a solution can leave the player in any piece.
    pub(crate) fn roots(maze: &Maze, heading: Heading) -> Vec<Cell> {
        if heading == Heading::Push {
            vec![maze.player]
        } else {
            Self::one_cell_of_each(maze, &maze.goals)
        }
    }

    pub(crate) fn one_cell_of_each(maze: &Maze, boxes: &[u64]) -> Vec<Cell> {
        let (mut regions, mut highest) = (Self::default(), 0);
        regions.label(maze, boxes);
        (1..maze.len() as Cell)
            .filter(|&cell| {
                let is_new = regions.of(cell) > highest;
                highest += u32::from(is_new);
                is_new
            })
            .collect()
    }

    pub(crate) fn label(&mut self, maze: &Maze, boxes: &[u64]) {
        self.labels.clear();
        self.labels.resize(maze.len(), 0);
        self.count = 0;
        for start in 1..maze.len() as Cell {
            if self.labels[start as usize] != 0 || boxes.has(start) {
                continue;
            }
            self.count += 1;
            self.labels[start as usize] = self.count;
            self.stack.push(start);
            while let Some(cell) = self.stack.pop() {
                for next in maze.neighbours[cell as usize] {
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
