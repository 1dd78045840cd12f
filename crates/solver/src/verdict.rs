use std::fmt;

use sokoforge_engine::{Move, Score, Square};

use crate::Metric;

/// What a call of the solver found, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The answer.
    pub verdict: Verdict,
    /// The work done, as the node limit counts it.
    pub nodes: u64,
}

/// Whether a position can be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It can: the engine has replayed these moves.
    Solved(Solution),
    /// It cannot.
    Unsolvable(Proof),
    /// The search had to stop first.
    Unknown(Stop),
}

/// Moves that solve a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves.
    pub moves: Vec<Move>,
    /// What it is proved to have the fewest of.
    pub optimal: Option<Metric>,
}

/// Why a position cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The reason, for a person.
    pub reason: String,
    /// The squares concerned, if the reason has any.
    pub squares: Vec<Square>,
}

/// What ended a search that had no answer yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The node limit.
    Nodes,
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// [`Monitor::cancel`](crate::Monitor::cancel).
    Cancelled,
    /// The engine refused the moves that the search found. This would be a bug in the solver.
    Rejected,
    /// The task panicked, or ended without an answer. This would be a bug too.
    Failed,
}

impl Solution {
    /// Its moves and pushes.
    pub fn score(&self) -> Score {
        Score::of(&self.moves)
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "the node limit was reached",
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::Rejected => "the moves found did not replay, which is a bug in the solver",
            Self::Failed => "the search broke down, which is a bug in the solver",
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => write!(f, "solved in {}", solution.score()),
            Self::Unsolvable(proof) => write!(f, "unsolvable: {}", proof.reason),
            Self::Unknown(stop) => write!(f, "unknown: {stop}"),
        }
    }
}
