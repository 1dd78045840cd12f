//! The best levels so far, unlike each other.

use std::cmp::Reverse;

use sokoforge_engine::Level;
use sokoforge_solver::Solution;

use super::brief::{Brief, Quality};
use super::shape::Shape;
use super::tuning;
use crate::Rating;

/// A new level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Generated {
    /// It is enclosed, and has no box that its solution leaves alone.
    pub level: Level,
    /// The best one that is known.
    pub solution: Solution,
    /// How hard it is.
    pub rating: Rating,
    pub(super) shape: Shape,
    pub(super) worth: i32,
    pub(super) lineage: Lineage,
}

/// Tells the levels that were bred from one first layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lineage(pub(super) u64);

/// Keeps the best of the levels that it is offered, as many as a [`Brief`] wants.
#[derive(Clone, Debug)]
pub struct Gallery {
    quality: Quality,
    count: usize,
    /// The best first. No two are alike.
    levels: Vec<Generated>,
}

impl Gallery {
    /// An empty one.
    pub fn new(brief: &Brief) -> Self {
        Self { quality: brief.quality, count: brief.count, levels: Vec::new() }
    }

    /// The best first.
    pub fn levels(&self) -> &[Generated] {
        &self.levels[..self.levels.len().min(self.count)]
    }

    /// Keeps a level in place of its likes, unless one of those is as good. Returns whether it is
    /// among [`Gallery::levels`].
    pub fn offer(&mut self, new: Generated) -> bool {
        let merit = Reverse(new.merit(self.quality));
        let place = self.levels.partition_point(|kept| Reverse(kept.merit(self.quality)) <= merit);
        let room = self.count.saturating_mul(tuning::RESERVES);
        if place >= room || self.levels[..place].iter().any(|kept| kept.is_like(&new)) {
            return false;
        }
        let mut worse = self.levels.split_off(place);
        worse.retain(|kept| !kept.is_like(&new));
        self.levels.push(new);
        self.levels.append(&mut worse);
        self.levels.truncate(room);
        place < self.count
    }
}

impl Generated {
    /// A title that tells it from the others of its brief, among which it has this `index`.
    pub fn title(brief: &Brief, index: usize) -> String {
        format!("Generated {}.{}", brief.seed, index + 1)
    }

    fn merit(&self, quality: Quality) -> (i32, i32) {
        match quality {
            Quality::Difficulty => (
                i32::from(self.rating.difficulty) * tuning::DIFFICULTY_POINT + self.worth,
                self.worth,
            ),
            Quality::Pushes => (self.solution.score().pushes as i32, self.worth),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let most = tuning::ALIKE_SQUARES_PER_BOX * self.level.goal_count();
        self.lineage == other.lineage || self.shape.is_within(most, &other.shape)
    }
}
