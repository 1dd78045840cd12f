//! What a rating says.

use std::fmt;
use std::ops::RangeInclusive;

use sokoforge_engine::Score;
use sokoforge_solver::{Stop, Verdict};

/// What [`rate`](crate::rate) found, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Rated {
    /// Whether the level can be solved, with the best solution that was found.
    pub verdict: Verdict,
    /// There is one whenever there is a solution.
    pub rating: Option<Rating>,
    /// The work done, as the node limit counts it.
    pub nodes: u64,
    /// The limit that cut the work short. The rating is then an estimate, if there is one.
    pub stop: Option<Stop>,
}

/// How hard a level is for a person, and the measures behind that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Rating {
    /// From 0 to 100.
    pub difficulty: u8,
    /// The difficulty in plain words.
    pub band: Band,
    /// Whether it comes from all of the level's positions. If not, it is an estimate from one solution.
    pub is_exact: bool,
    /// That of the best solution.
    pub score: Score,
    /// That solution's straight runs of one box.
    pub box_lines: usize,
    /// How often the player turns to another box, the first included: the least that any solution
    /// takes, or for an estimate, what the best one takes.
    pub box_changes: usize,
    /// The pushes along the best solution that look sound and lose the level. An estimate has none.
    pub traps: Option<usize>,
    /// What all the level's positions show. An estimate has none.
    pub survey: Option<Survey>,
}

/// The measures that an exact difficulty is made from.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Survey {
    /// How many positions can be reached, leaving out pushes onto dead squares and into 2×2 blocks.
    pub positions: usize,
    /// How many of those can still be won.
    pub winnable: usize,
    /// The chance, from 0 to 1, that a simulated player solves the level in one try.
    pub chance: f64,
    /// What every solution does against the grain: pushes that get no nearer to the goals, and turns
    /// back to a box. A box that can go straight to its goal adds nothing.
    pub twists: usize,
    /// The best solution's moves for each push, from its first push on.
    pub walking: f64,
}

impl PartialEq for Survey {
    fn eq(&self, other: &Self) -> bool {
        let parts = |it: &Self| {
            (it.positions, it.winnable, it.twists, it.chance.to_bits(), it.walking.to_bits())
        };
        parts(self) == parts(other)
    }
}

impl Eq for Survey {}

/// A fifth of the scale. It displays in plain words, such as "very easy".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Band {
    /// 0 to 19.
    VeryEasy,
    /// 20 to 39.
    Easy,
    /// 40 to 59.
    Medium,
    /// 60 to 79.
    Hard,
    /// 80 to 100.
    VeryHard,
}

impl Band {
    /// From the easiest on.
    pub const ALL: [Self; 5] =
        [Self::VeryEasy, Self::Easy, Self::Medium, Self::Hard, Self::VeryHard];

    /// The band that a difficulty lies in.
    pub fn of(difficulty: u8) -> Self {
        Self::ALL
            .into_iter()
            .find(|band| band.range().contains(&difficulty))
            .unwrap_or(Self::VeryHard)
    }

    /// Its difficulties.
    pub fn range(self) -> RangeInclusive<u8> {
        match self {
            Self::VeryEasy => 0..=19,
            Self::Easy => 20..=39,
            Self::Medium => 40..=59,
            Self::Hard => 60..=79,
            Self::VeryHard => 80..=100,
        }
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::VeryEasy => "very easy",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::VeryHard => "very hard",
        })
    }
}
