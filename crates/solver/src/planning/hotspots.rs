//! Boxes that stand in other boxes' way.
//!
//! ```text
//! ####   #
//! #.. a b#      While `a` stands in the doorway, `b` cannot get to the goals.
//! ####   #
//! ```

use super::plan::feeding;
use crate::Stop;
use crate::bits::Bits;
use crate::maze::{Cell, Maze};
use crate::options::Meter;

pub(super) struct Hotspots {
    /// For each cell, the cells that a box on it shuts off from the goals; then those that shut it off.
    sets: Vec<u64>,
    words: usize,
}

impl Hotspots {
    pub(super) fn new(maze: &Maze, live: &[u64], meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let words = maze.words;
        let mut sets = vec![0; maze.len() * 2 * words];
        for cell in live.cells().filter(|&cell| !maze.goals.has(cell)) {
            meter.spend(1 + maze.len() as u64 / 128)?;
            let mut blocked = vec![0; words];
            blocked.add(cell);
            let open = feeding(maze, &blocked, &maze.goals);
            for other in live.cells().filter(|&other| other != cell && !open.has(other)) {
                sets[cell as usize * 2 * words..].add(other);
                sets[(other as usize * 2 + 1) * words..].add(cell);
            }
        }
        Ok(Self { sets, words })
    }

    /// In how many such pairs a box on a cell would be with the `others`.
    #[inline]
    pub(super) fn pairs(&self, cell: Cell, others: &[u64]) -> i32 {
        let sets = &self.sets[cell as usize * 2 * self.words..][..2 * self.words];
        sets.chunks(self.words)
            .flat_map(|set| set.iter().zip(others))
            .map(|(set, others)| (set & others).count_ones() as i32)
            .sum()
    }
}
