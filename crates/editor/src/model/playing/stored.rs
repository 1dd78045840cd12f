//! A level's attempts as the notebook holds them.

use serde::{Deserialize, Serialize};
use sokoforge_engine::{Direction, Draft, Move, Point};

use super::attempts::Line;

/// All are turned like `board`, which the level had when they were stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::model) struct StoredAttempts {
    pub(super) board: String,
    /// The newest last.
    pub(super) lines: Vec<StoredLine>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredLine {
    /// The one that it was made on.
    board: String,
    /// For pulls: the column and the row where the player was put.
    start: Option<(i16, i16)>,
    steps: String,
    made: usize,
}

impl StoredLine {
    pub(super) fn new(board: &Draft, line: &Line) -> Self {
        let narrow = |side: i32| side.try_into().unwrap_or(-1);
        Self {
            board: board.to_string(),
            start: line.start.map(|start| (narrow(start.x), narrow(start.y))),
            steps: Move::spell(&line.steps),
            made: line.made,
        }
    }

    /// `None` if it is damaged.
    pub(super) fn read(&self) -> Option<(Draft, Line)> {
        let step = |letter: char| {
            Some(Move { direction: Direction::from_letter(letter)?, pushes: letter.is_uppercase() })
        };
        let line = Line {
            start: self.start.map(|(x, y)| Point::new(x.into(), y.into())),
            steps: self.steps.chars().map(step).collect::<Option<_>>()?,
            made: self.made,
        };
        Some((Draft::from_diagram(&self.board)?, line))
    }
}
