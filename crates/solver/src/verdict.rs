//! What the solver answers.

use std::fmt;

use sokoforge_engine::{Direction, Move, Outcome, Position, Score, Square};

/// What a call of the solver found, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The answer.
    pub verdict: Verdict,
    /// The work done, as the node limit counts it.
    pub nodes: u64,
}

/// Whether a position can be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution {
    /// The moves.
    pub moves: Vec<Move>,
    /// What it is proved to have the fewest of.
    pub optimal: Option<Metric>,
    /// Whether it was made from moves that no longer solved the level, and perhaps improved since.
    pub is_mended: bool,
    /// Whether, of all such solutions, it is proved to have the fewest of the other measure.
    pub(crate) is_tie_broken: bool,
}

/// Why a position cannot be solved. Other crates can read one, but cannot build one field by field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Proof {
    /// What sort of reason it is.
    pub kind: ProofKind,
    /// The reason, for a person.
    pub reason: String,
    /// The squares concerned, if the reason has any.
    pub squares: Vec<Square>,
    /// Whether [`explain`](fn@super::explain) has shown that none of the squares can be left out.
    pub is_minimal: bool,
}

/// The sorts of [`Proof`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum ProofKind {
    /// The level has no goal.
    NoGoal,
    /// More boxes are stuck than can be spared. The squares are theirs.
    StuckBoxes,
    /// No box can reach the goals on the squares.
    UnreachableGoals,
    /// Boxes that can never move seal off a goal, or a box that is needed.
    SealedOff,
    /// The boxes on the squares share too few goals.
    TooFewGoals,
    /// The goals on the squares share too few boxes.
    TooFewBoxes,
    /// A search tried every position. Once that is explained, the squares are those of the boxes or
    /// goals that are to blame.
    Exhausted,
}

/// A way to measure solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Metric {
    /// Steps that move boxes.
    Pushes,
    /// All steps.
    Moves,
}

/// What ended a search that had no answer yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Stop {
    /// The node limit.
    Nodes,
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// It was cancelled.
    Cancelled,
    /// The engine refused the moves that the search found. This would be a bug in the solver.
    Rejected,
    /// The task panicked, or ended without an answer. This would be a bug too.
    Failed,
}

impl Solution {
    pub(crate) fn new(moves: Vec<Move>) -> Self {
        Self { moves, optimal: None, is_mended: false, is_tie_broken: false }
    }

    pub(crate) fn mended(moves: Vec<Move>) -> Self {
        Self { is_mended: true, ..Self::new(moves) }
    }

    /// Steps that were found elsewhere, if they solve the position. Nothing is proved about them.
    pub fn replayed(start: Position, steps: impl IntoIterator<Item = Direction>) -> Option<Self> {
        let replay = start.replay(steps);
        (replay.outcome == Outcome::Solved).then(|| Self::new(replay.moves))
    }

    /// The measures that are proved least, in order. With pushes and then moves, no solution has fewer
    /// pushes, and none with as few has fewer moves.
    pub fn proved(&self) -> Vec<Metric> {
        match self.optimal {
            None => Vec::new(),
            Some(first) if self.is_tie_broken => vec![first, first.other()],
            Some(first) => vec![first],
        }
    }

    /// Its moves and pushes.
    pub fn score(&self) -> Score {
        Score::of(&self.moves)
    }
}

impl Proof {
    /// For a caller that has listed every solvable position, and has not met this one.
    pub(crate) fn exhausted() -> Self {
        let reason =
            "every way to work back from the covered goals was tried, and none leads to the start";
        Self::new(ProofKind::Exhausted, reason, Vec::new())
    }

    pub(crate) fn new(kind: ProofKind, reason: impl Into<String>, squares: Vec<Square>) -> Self {
        Self { kind, reason: reason.into(), squares, is_minimal: false }
    }

    /// Whether it has squares where another proof for the same position has none, or fewer than that.
    pub fn tells_more_than(&self, other: &Self) -> bool {
        let vagueness =
            |proof: &Self| (proof.squares.is_empty(), proof.squares.len(), !proof.is_minimal);
        vagueness(self) < vagueness(other)
    }

    /// Whether an explanation might give it squares, or fewer.
    pub fn invites_explanation(&self) -> bool {
        self.squares.is_empty() || (self.kind == ProofKind::Exhausted && !self.is_minimal)
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => write!(f, "solved in {}", solution.score()),
            Self::Unsolvable(proof) => write!(f, "unsolvable: {proof}"),
            Self::Unknown(stop) => write!(f, "unknown: {stop}"),
        }
    }
}

impl Metric {
    /// What scores are compared by: this measure, and then the other.
    #[inline]
    pub fn order(self, Score { pushes, moves }: Score) -> (usize, usize) {
        match self {
            Self::Pushes => (pushes, moves),
            Self::Moves => (moves, pushes),
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Pushes => Self::Moves,
            Self::Moves => Self::Pushes,
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
        })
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

/// Says that a group of boxes is lost.
pub(crate) fn cannot_reach_goals(boxes: &[Square]) -> String {
    let fate = match boxes.len() {
        1 => "reach a goal",
        2 => "both reach goals",
        _ => "all reach goals",
    };
    format!("{} cannot {fate}", Square::things_at("box", boxes))
}
