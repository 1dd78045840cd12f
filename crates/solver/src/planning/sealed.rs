//! Goals that boxes frozen on other goals have sealed off.
//!
//! ```text
//! #####
//! #.**        The two boxes can never move again, so no box will get to the corner.
//! #**
//! ```

use hashbrown::HashMap;

use super::plan::feeding;
use crate::bits::Bits;
use crate::freeze::Freeze;
use crate::maze::Maze;

#[derive(Default)]
pub(super) struct Sealed {
    freeze: Freeze,
    /// For each set of frozen boxes, the cells that can feed each empty goal.
    feeders: HashMap<Vec<u64>, Vec<Vec<u64>>>,
    pub(super) bytes: usize,
}

impl Sealed {
    pub(super) fn is_deadlock(&mut self, maze: &Maze, live: &[u64], boxes: &[u64]) -> bool {
        let mut frozen = vec![0; maze.words];
        for cell in boxes.cells().filter(|&cell| maze.goals.has(cell)) {
            if !frozen.has(cell) {
                self.freeze
                    .group_of(maze, live, boxes, cell)
                    .iter()
                    .for_each(|&cell| frozen.add(cell));
            }
        }
        let feeders = self.feeders.entry_ref(&frozen[..]).or_insert_with(|| {
            let feed = |goal| {
                let mut target = vec![0; maze.words];
                target.add(goal);
                feeding(maze, &frozen, &target)
            };
            let mut sets: Vec<Vec<u64>> =
                maze.goals.cells().filter(|&goal| !frozen.has(goal)).map(feed).collect();
            sets.sort_unstable();
            self.bytes += (sets.len() + 3) * (maze.words * 8 + 40);
            sets
        });
        // Goals with the same feeders need as many boxes there, and each box has to feed some goal.
        let supply = |set: &[u64]| {
            set.iter()
                .zip(boxes)
                .map(|(set, boxes)| (set & boxes).count_ones() as usize)
                .sum::<usize>()
        };
        let is_useful = |cell| frozen.has(cell) || feeders.iter().any(|set| set.has(cell));
        feeders.chunk_by(|a, b| a == b).any(|alike| supply(&alike[0]) < alike.len())
            || boxes.cells().filter(|&cell| !is_useful(cell)).count() > maze.spare
    }
}
