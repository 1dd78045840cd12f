//! The best levels so far, unlike each other.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use sokoforge_engine::{Claim, Level};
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
    /// The idea that was asked for, as a claim that is proved to hold.
    pub requirement: Option<Claim>,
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
    bands: Vec<RangeInclusive<u8>>,
    /// Levels are alike unless they differ in more squares than this.
    alike_squares: usize,
    /// The best first. No two are alike.
    kept: Vec<Generated>,
    /// The best of each band, then the second best of each, and so on.
    shown: Vec<Generated>,
}

impl Gallery {
    /// An empty one.
    pub fn new(brief: &Brief) -> Self {
        // Where only the boxes can differ, half of them have to.
        let per_box = if brief.keeps_goals { 1 } else { tuning::ALIKE_SQUARES_PER_BOX };
        let alike_squares = (per_box * brief.boxes) << usize::from(brief.is_wide);
        Self {
            quality: brief.quality,
            count: brief.count,
            bands: brief.bands(),
            alike_squares,
            kept: Vec::new(),
            shown: Vec::new(),
        }
    }

    /// The best first. With a range of difficulty, they are spread over it.
    pub fn levels(&self) -> &[Generated] {
        &self.shown
    }

    /// Keeps a level in place of its likes, unless one of those is as good. Returns whether it is
    /// among [`Gallery::levels`].
    pub fn offer(&mut self, new: Generated) -> bool {
        let merit = Reverse(new.merit(self.quality));
        let place = self.kept.partition_point(|kept| Reverse(kept.merit(self.quality)) <= merit);
        let (room, most) = (self.count.saturating_mul(tuning::RESERVES), self.alike_squares);
        let better =
            self.kept[..place].iter().filter(|it| self.band(it) == self.band(&new)).count();
        if better >= room || self.kept[..place].iter().any(|kept| kept.is_like(&new, most)) {
            return false;
        }
        let mut worse = self.kept.split_off(place);
        worse.retain(|kept| !kept.is_like(&new, most));
        self.kept.push(new);
        self.kept.append(&mut worse);

        let mut counts = vec![0; self.bands.len()];
        let mut rank = |level: &Generated| {
            counts[self.band(level)] += 1;
            counts[self.band(level)]
        };
        let mut ranks: Vec<(usize, usize)> = self.kept.iter().map(&mut rank).zip(0..).collect();
        let surplus = ranks.iter().rposition(|&(rank, _)| rank > room);
        ranks.sort_unstable();
        let mut chosen: Vec<usize> =
            ranks.into_iter().take(self.count).map(|(_, index)| index).collect();
        chosen.sort_unstable();
        self.shown = chosen.iter().map(|&index| self.kept[index].clone()).collect();
        if let Some(index) = surplus {
            self.kept.remove(index);
        }
        chosen.contains(&place)
    }

    fn band(&self, level: &Generated) -> usize {
        self.bands.iter().position(|band| band.contains(&level.rating.difficulty)).unwrap_or(0)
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

    fn is_like(&self, other: &Self, most: usize) -> bool {
        self.lineage == other.lineage || self.shape.is_within(most, &other.shape)
    }
}
