//! Ways round a block of wall that boxes have closed.
//!
//! ```text
//! #######
//! #     #      The floor is still in one piece, but the box joins the island to the outer wall.
//! # ###$#      The player can no longer go round, and so cannot get behind other boxes.
//! #     #
//! ```

use crate::bits::Bits;
use crate::maze::{Cell, Maze};

pub(super) struct Loops {
    /// For each cell, the cells and islands that touch it, corners included. Islands are numbered
    /// after the cells.
    touching: Vec<Vec<u32>>,
    cells: u32,
    /// A forest of boxes and islands, in which an island is never below a box.
    parents: Vec<u32>,
}

impl Loops {
    pub(super) fn new(maze: &Maze) -> Self {
        let corner =
            maze.squares.iter().fold((0, 0), |(x, y), square| (square.x.max(x), square.y.max(y)));
        let stride = usize::from(corner.0) + 3;
        let place = |cell: usize| {
            (usize::from(maze.squares[cell].y) + 1) * stride + usize::from(maze.squares[cell].x) + 1
        };
        let mut ids = vec![0; stride * (usize::from(corner.1) + 3)];
        (1..maze.len()).for_each(|cell| ids[place(cell)] = cell as u32);
        let size = ids.len();
        let around = |at: usize| {
            (0..9)
                .filter_map(move |index| {
                    (at + index / 3 * stride + index % 3).checked_sub(stride + 1)
                })
                .filter(move |&next| next < size && next != at)
        };
        let mut count = maze.len() as u32;
        for start in 0..size {
            let mut pending = vec![start];
            let is_new = ids[start] == 0;
            while let Some(at) = pending.pop() {
                if ids[at] == 0 {
                    ids[at] = count;
                    pending.extend(around(at));
                }
            }
            count += u32::from(is_new);
        }
        let touching = (0..maze.len()).map(|cell| {
            let mut ids: Vec<u32> = around(place(cell)).map(|next| ids[next]).collect();
            ids.sort_unstable();
            ids.dedup();
            ids
        });
        Self {
            touching: touching.collect(),
            cells: maze.len() as u32,
            parents: (0..count).collect(),
        }
    }

    /// How many loops these boxes close.
    pub(super) fn survey(&mut self, boxes: &[u64]) -> u32 {
        boxes
            .cells()
            .chain(self.cells..self.parents.len() as u32)
            .for_each(|id| self.parents[id as usize] = id);
        let mut closed = 0;
        for cell in boxes.cells() {
            for index in 0..self.touching[cell as usize].len() {
                let other = self.touching[cell as usize][index];
                if other >= self.cells || (other < cell && boxes.has(other)) {
                    let (a, b) = (self.root(cell), self.root(other));
                    self.parents[a.min(b) as usize] = a.max(b);
                    closed += u32::from(a != b && a.min(b) >= self.cells);
                }
            }
        }
        closed
    }

    /// How many more a box on `cell` would close, beside those of the last survey.
    #[inline]
    pub(super) fn closed_by(&self, cell: Cell, boxes: &[u64]) -> u32 {
        let (mut islands, mut count) = ([0; 8], 0);
        for &other in self.touching[cell as usize]
            .iter()
            .filter(|&&other| other >= self.cells || boxes.has(other))
        {
            let root = self.root(other);
            if root >= self.cells && !islands[..count].contains(&root) {
                islands[count] = root;
                count += 1;
            }
        }
        (count as u32).saturating_sub(1)
    }

    fn root(&self, mut id: u32) -> u32 {
        while self.parents[id as usize] != id {
            id = self.parents[id as usize];
        }
        id
    }
}
