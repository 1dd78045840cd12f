//! The interface between a search and the scheduler that gives it turns.

use super::Progress;
use crate::board::Puzzle;
use crate::limits::Meter;
use crate::verdict::{Proof, Stop};

/// A search for any solution. It shares no mutable table with another, so it can run on any thread.
pub(crate) trait Search: Send {
    /// Takes one step, and more until it has spent this many nodes. After an error it gets no further
    /// turn, since it may have lost a position.
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult;

    /// What its tables hold.
    fn bytes(&self) -> usize;
}

/// The settings of a [`Search`], as a row of a line-up gives them.
pub(crate) trait Config: Sync {
    /// Whether the search can work on this puzzle.
    fn suits(&self, puzzle: &Puzzle<'_>) -> bool;

    /// Builds the search's tables.
    fn start<'a>(
        &self,
        puzzle: &'a Puzzle<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Search + 'a>, Stop>;
}

pub(crate) type TurnResult = Result<Progress<Exhaustion>, Stop>;

/// What a search has shown by running out of positions.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Exhaustion {
    /// All its cuts were proofs.
    Proved(Proof),
    /// Nothing, since it left out too much.
    GaveUp,
}

/// A search that is built in its first turn, so that a spare thread can do that work too.
pub(crate) enum Deferred<'a> {
    Waiting(&'static dyn Config, &'a Puzzle<'a>),
    Started(Box<dyn Search + 'a>),
}

impl Search for Deferred<'_> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        match self {
            Self::Started(search) => search.take_turn(nodes, meter),
            Self::Waiting(config, puzzle) => {
                *self = Self::Started(config.start(puzzle, meter)?);
                Ok(Progress::Paused)
            }
        }
    }

    fn bytes(&self) -> usize {
        if let Self::Started(search) = self { search.bytes() } else { 0 }
    }
}
