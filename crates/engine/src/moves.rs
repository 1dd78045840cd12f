use std::fmt;

use crate::{Direction, Position};

/// A step that was made. It displays as a letter of `lurd`, a capital if it pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// Which way the player went.
    pub direction: Direction,
    /// Whether any box moved.
    pub pushes: bool,
}

impl Move {
    /// Reads one of `lurd`, or a capital for a push.
    pub fn from_letter(letter: char) -> Option<Self> {
        Some(Self { direction: Direction::from_letter(letter)?, pushes: letter.is_uppercase() })
    }

    /// The letter for this move.
    pub const fn letter(self) -> char {
        let letter = self.direction.letter();
        if self.pushes { letter.to_ascii_uppercase() } else { letter }
    }

    /// The letters for a list of moves.
    pub fn spell(moves: &[Self]) -> String {
        moves.iter().map(|played| played.letter()).collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// The length of a list of moves. It displays as moves/pushes, and sorts by pushes, then by moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Score {
    /// Steps that moved any number of boxes.
    pub pushes: usize,
    /// All steps, pushes included.
    pub moves: usize,
}

impl Score {
    /// Counts a list of moves.
    pub fn of(moves: &[Move]) -> Self {
        Self { moves: moves.len(), pushes: moves.iter().filter(|played| played.pushes).count() }
    }

    /// Whether it is lower in one measure, and no higher in the other. Of two scores, it may be
    /// that neither beats the other.
    pub fn beats(self, other: Self) -> bool {
        self != other && self.pushes <= other.pushes && self.moves <= other.moves
    }

    /// For people: `110 moves, 27 pushes`.
    ///
    /// ```
    /// let score = sokoforge_engine::Score { moves: 2, pushes: 1 };
    /// assert_eq!(score.in_words(), "2 moves, 1 push");
    /// ```
    pub fn in_words(self) -> String {
        format!("{}, {}", crate::counted(self.moves, "move"), crate::counted(self.pushes, "push"))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.moves, self.pushes)
    }
}

/// What came of playing a list of steps.
#[derive(Clone, Debug)]
pub struct Replay {
    /// How it ended.
    pub outcome: Outcome,
    /// The moves that could be made.
    pub moves: Vec<Move>,
    /// The position after them.
    pub end: Position,
}

/// How a replay ended. Only its end is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every step was legal, and the level is solved.
    Solved,
    /// Every step was legal, and the level is not solved.
    Unfinished,
    /// The step with this index, counted from 0, was blocked.
    Blocked(usize),
}

impl Position {
    /// Plays steps until one is blocked.
    pub fn replay(mut self, steps: impl IntoIterator<Item = Direction>) -> Replay {
        let mut moves = Vec::new();
        for step in steps {
            let Some(played) = self.step(step) else {
                return Replay { outcome: Outcome::Blocked(moves.len()), moves, end: self };
            };
            moves.push(played);
        }
        let outcome = if self.is_solved() { Outcome::Solved } else { Outcome::Unfinished };
        Replay { outcome, moves, end: self }
    }

    /// The moves as they are really made, if their steps solve the position. Which of them push
    /// comes from the board, not from what is given.
    pub fn solved_by(self, moves: &[Move]) -> Option<Vec<Move>> {
        let replay = self.replay(moves.iter().map(|made| made.direction));
        (replay.outcome == Outcome::Solved).then_some(replay.moves)
    }
}
