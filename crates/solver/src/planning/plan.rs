//! An order in which to fill the goals, and how far a position has come along it.
//!
//! ```text
//! ######
//! #1123       The goals of one stage may be filled in any order. A box on 3
//! #1123       counts for nothing until 1 and 2 are full.
//! ######
//! ```

use crate::bits::Bits;
use crate::maze::{Cell, Maze, WALL};

#[derive(Clone)]
pub(crate) struct Plan {
    stages: Vec<Stage>,
    /// Where a box is out of plan: on a goal whose turn has not come, or where it will be shut in.
    stranded: Vec<u64>,
}

#[derive(Clone)]
pub(super) struct Stage {
    /// The boxes that are in place when it begins. Some may only be parked.
    pub(super) placed: Vec<u64>,
    pub(super) wanted: Vec<u64>,
    /// The number of steps before it.
    pub(super) done: u32,
}

impl Plan {
    pub(super) fn unordered(maze: &Maze, targets: &[u64]) -> Self {
        Self {
            stages: vec![Stage { placed: vec![0; maze.words], wanted: targets.into(), done: 0 }],
            stranded: vec![0; maze.words],
        }
    }

    pub(super) fn new(maze: &Maze, stages: Vec<Stage>) -> Self {
        let mut stranded = vec![0; maze.words];
        if let Some(last) = stages.last() {
            let feeding = feeding(maze, &last.placed, &last.wanted);
            (1..maze.len() as Cell)
                .filter(|&cell| !feeding.has(cell) || maze.goals.has(cell))
                .for_each(|cell| stranded.add(cell));
        }
        Self { stages, stranded }
    }

    #[inline]
    fn stage(&self, boxes: &[u64]) -> Option<&Stage> {
        self.stages.iter().rfind(|stage| {
            stage.placed.iter().zip(boxes).all(|(placed, boxes)| placed & !boxes == 0)
        })
    }

    /// How many steps are done, and how many boxes are out of plan.
    #[inline]
    pub(super) fn progress(&self, boxes: &[u64]) -> (u32, u32) {
        let Some(stage) = self.stage(boxes) else { return (0, 0) };
        (0..boxes.len()).fold((stage.done, 0), |(done, stranded), word| {
            let loose = boxes[word] & !stage.placed[word];
            (
                done + (loose & stage.wanted[word]).count_ones(),
                stranded + (loose & !stage.wanted[word] & self.stranded[word]).count_ones(),
            )
        })
    }
}

/// The cells from which a lone box could be pushed to one of `targets`, past `blocked`.
pub(super) fn feeding(maze: &Maze, blocked: &[u64], targets: &[u64]) -> Vec<u64> {
    let (mut found, mut pending) = (targets.to_vec(), targets.cells().collect::<Vec<Cell>>());
    while let Some(cell) = pending.pop() {
        for way in 0..4 {
            let (from, stand) = (maze.next(cell, way), maze.next(maze.next(cell, way), way));
            if stand != WALL && !found.has(from) && !blocked.has(from) && !blocked.has(stand) {
                found.add(from);
                pending.push(from);
            }
        }
    }
    found
}
