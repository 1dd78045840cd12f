//! What a person should check in a reading, in words.

use std::fmt;

use sokoforge_engine::{Square, Tile, counted};

use crate::reading::Unsure;

/// A reason why a reading may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Another grid fits nearly as well, or none fits well.
    Grid,
    /// There are so many, and not one.
    Players(usize),
    /// They differ.
    Counts {
        /// On goals or not.
        boxes: usize,
        /// Covered or not.
        goals: usize,
    },
    /// No box is off a goal.
    NothingToPush,
    /// The solver has proved it.
    Unsolvable,
    /// Some squares, all read as the same thing and unsure for the same reason.
    Squares {
        /// In reading order.
        squares: Vec<Square>,
        /// What they were read as.
        tile: Tile,
        /// Why that may be wrong.
        unsure: Unsure,
    },
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid => f.write_str("the grid may be misplaced, so check every square"),
            Self::Players(0) => f.write_str("no player was found"),
            Self::Players(count) => write!(f, "there are {count} players"),
            Self::Counts { boxes, goals } => {
                write!(
                    f,
                    "the level has {} but {}",
                    counted(*boxes, "box"),
                    counted(*goals, "goal")
                )
            }
            Self::NothingToPush => f.write_str("no box was found that is off a goal"),
            Self::Unsolvable => f.write_str("the level cannot be solved as it was read"),
            Self::Squares { squares, tile, unsure } => {
                let names: Vec<String> = squares.iter().map(Square::to_string).collect();
                write!(f, "{}: read as {}, but {unsure}", names.join(" "), tile.name())
            }
        }
    }
}

impl fmt::Display for Unsure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Or(other) => write!(f, "may be {}", other.name()),
            Self::NoWall => f.write_str("may be floor or a piece"),
            Self::Unusual => f.write_str("unlike the others of that kind"),
        }
    }
}
