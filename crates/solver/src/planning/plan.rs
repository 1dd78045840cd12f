//! An order in which to fill the goals, and how far a position has come along it.
//!
//! ```text
//! ######
//! #1123       The goals of one stage may be filled in any order. A box on 3
//! #1123       counts for nothing until 1 and 2 are full.
//! ######
//! ```

use crate::bits::Bits;
use crate::maze::{Cell, Maze};
use crate::routes::Routes;

pub(super) struct Plan {
    stages: Vec<Stage>,
    /// Where a box is out of plan: on a goal whose turn has not come, or where it will be shut in.
    stranded: Vec<u64>,
}

pub(super) struct Stage {
    /// The boxes that are in place when it begins. Some may only be parked.
    pub(super) placed: Vec<u64>,
    pub(super) wanted: Vec<u64>,
    /// The number of steps before it.
    pub(super) done: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Progress {
    stage: usize,
    pub(super) done: u32,
    pub(super) stranded: u32,
}

impl Plan {
    pub(super) fn unordered(maze: &Maze, targets: &[u64]) -> Self {
        let none = vec![0; maze.words];
        Self {
            stages: vec![Stage { placed: none.clone(), wanted: targets.into(), done: 0 }],
            stranded: none,
        }
    }

    /// The first stage has nothing in place.
    pub(super) fn new(maze: &Maze, routes: &mut Routes, stages: Vec<Stage>) -> Self {
        let mut stranded = maze.goals.clone();
        if let Some(last) = stages.last() {
            routes.survey(&last.placed);
            let feeders = routes.feeders(maze, &last.wanted);
            (1..maze.len() as Cell)
                .filter(|&cell| !feeders.has(cell))
                .for_each(|cell| stranded.add(cell));
        }
        Self { stages, stranded }
    }

    #[inline]
    pub(super) fn progress(&self, boxes: &[u64]) -> Progress {
        let stage =
            self.stages.iter().rposition(|stage| stage.placed.is_within(boxes)).unwrap_or(0);
        let Stage { placed, wanted, done } = &self.stages[stage];
        let mut progress = Progress { stage, done: *done, stranded: 0 };
        for word in 0..boxes.len() {
            let loose = boxes[word] & !placed[word];
            progress.done += (loose & wanted[word]).count_ones();
            progress.stranded += (loose & !wanted[word] & self.stranded[word]).count_ones();
        }
        progress
    }

    /// The cells on which one more box would open a later stage.
    pub(super) fn find_openings(&self, others: &[u64], without: Progress, openings: &mut Vec<u64>) {
        openings.clone_from(&self.stages[without.stage].wanted);
        for stage in &self.stages[without.stage + 1..] {
            let mut missing = stage
                .placed
                .iter()
                .zip(others)
                .map(|(placed, others)| placed & !others)
                .enumerate()
                .filter(|&(_, bits)| bits != 0);
            if let Some((word, bits)) = missing
                .next()
                .filter(|&(_, bits)| bits & (bits - 1) == 0 && missing.next().is_none())
            {
                openings[word] |= bits;
            }
        }
    }

    /// The progress with one more box, given that without it and its openings.
    #[inline]
    pub(super) fn progress_with(
        &self,
        others: &mut [u64],
        (without, openings): (Progress, &[u64]),
        cell: Cell,
    ) -> Progress {
        if !openings.has(cell) {
            return Progress {
                stranded: without.stranded + u32::from(self.stranded.has(cell)),
                ..without
            };
        }
        others.flip(cell);
        let progress = self.progress(others);
        others.flip(cell);
        progress
    }
}
