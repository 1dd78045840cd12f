//! Layer 5: the searches. Each is advanced by a number of nodes, pauses between two positions, and
//! goes on from there, so that any slicing gives the result of one run.

pub(crate) mod best_first;
pub(crate) mod planning;
pub(crate) mod pruning;
pub(crate) mod shorten;

use crate::board::{Cell, Cells, Heading};
use crate::deadlocks::sets::DeadlockSets;
use crate::options::Stop;
use crate::rules::BoxMove;

/// How far a search has come. `E` is what running out of positions shows.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Progress<E> {
    Paused,
    Exhausted(E),
    /// The pushes of a solution.
    Found(Vec<BoxMove>),
}

/// Looks up boxes and a player in the searches from the far end, and gives the pushes between that
/// position and that end.
pub(crate) type FarEnd<'a> = &'a dyn Fn(&Cells, Cell) -> Option<Vec<BoxMove>>;

/// What a search borrows from the others for its turn.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a> {
    pub(crate) far_end: FarEnd<'a>,
    pub(crate) deadlock_sets: Option<&'a DeadlockSets>,
}

/// A limit can strike after a position has left the queue and before its children have joined it. To
/// go on without them could end in a false proof, so a search that was stopped stays stopped.
#[derive(Default)]
pub(crate) struct Interruption(Option<Stop>);

impl<E> Progress<E> {
    /// The solution through a meeting, from a search's own pushes and those of the other side.
    fn joined(heading: Heading, own: Vec<BoxMove>, rest: Vec<BoxMove>) -> Self {
        Self::Found(if heading == Heading::Push { [own, rest] } else { [rest, own] }.concat())
    }
}

impl Interruption {
    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.0.map_or(Ok(()), Err)
    }

    pub(crate) fn record<T>(&mut self, result: Result<T, Stop>) -> Result<T, Stop> {
        self.0 = result.as_ref().err().copied();
        result
    }
}

#[cfg(test)]
impl Shared<'_> {
    pub(crate) const NOTHING: Self = Self { far_end: &|_, _| None, deadlock_sets: None };
}
