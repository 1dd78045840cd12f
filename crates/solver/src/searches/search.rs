//! The interface between a search and the scheduler that gives it turns.

use std::sync::Arc;

use super::Progress;
use crate::board::Puzzle;
use crate::deadlocks::sets::DeadlockSets;
use crate::options::{Meter, Stop};
use crate::verdict::Proof;

/// A search for any solution. It shares no mutable table with another, so it can run on any thread.
pub(crate) trait Search: Send {
    /// Takes one step, and more until it has spent this many nodes.
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult;

    /// What its tables hold.
    fn bytes(&self) -> usize;

    /// Asks the main search of a hard level what it has for helpers. `None` if they should wait.
    fn admit_helpers(&mut self) -> Option<Handover> {
        Some(Handover::default())
    }
}

/// The settings of a [`Search`], as a row of a line-up gives them.
pub(crate) trait Config: Sync {
    /// Whether the search can work on this puzzle.
    fn suits(&self, _puzzle: &Puzzle<'_>) -> bool {
        true
    }

    /// Builds the search's tables.
    fn start<'a>(
        &self,
        puzzle: &'a Puzzle<'a>,
        handover: Handover,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Search + 'a>, Stop>;
}

pub(crate) type TurnResult = Result<Progress<Exhaustion>, Stop>;

/// What a search has shown by running out of positions.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Exhaustion {
    /// All its cuts were proofs.
    Proved(Proof),
    /// It tried every push that its guesses allow, so the time should go to a proof.
    LooksLost,
    /// Nothing, since it left out too much.
    GaveUp,
}

/// What the main search has worked out, so that helpers need not.
#[derive(Clone, Default)]
pub(crate) struct Handover {
    pub(crate) deadlock_sets: Option<Arc<DeadlockSets>>,
}

/// A search that is built in its first turn, so that a spare thread can do that work too.
pub(crate) enum Deferred<'a> {
    Waiting(&'static dyn Config, &'a Puzzle<'a>, Handover),
    Started(Box<dyn Search + 'a>),
}

impl Search for Deferred<'_> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        match self {
            Self::Started(search) => search.take_turn(nodes, meter),
            Self::Waiting(config, puzzle, handover) => {
                *self = Self::Started(config.start(puzzle, handover.clone(), meter)?);
                Ok(Progress::Paused)
            }
        }
    }

    fn bytes(&self) -> usize {
        if let Self::Started(search) = self { search.bytes() } else { 0 }
    }
}
