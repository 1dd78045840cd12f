//! The searches for any solution. Each is advanced by a number of nodes, pauses between two positions, and
//! goes on from there, so that any slicing gives the result of one run.

pub(crate) mod best_first;
pub(crate) mod bidirectional;
pub(crate) mod groups;
mod novelty;
pub(crate) mod planning;
pub(crate) mod potentials;
mod search;
pub(crate) mod shorten;

pub(crate) use self::search::{Config, Deferred, Exhaustion, Search, TurnResult};
use crate::board::{Cell, Cells, Heading};
use crate::limits::Meter;
use crate::rules::BoxMove;
use crate::verdict::Stop;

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

impl<E> Progress<E> {
    pub(crate) fn map<T>(self, exhausted: impl FnOnce(E) -> T) -> Progress<T> {
        match self {
            Self::Paused => Progress::Paused,
            Self::Exhausted(shown) => Progress::Exhausted(exhausted(shown)),
            Self::Found(pushes) => Progress::Found(pushes),
        }
    }

    /// The solution through a meeting, from a search's own pushes and those of the other side.
    pub(crate) fn joined(heading: Heading, own: Vec<BoxMove>, rest: Vec<BoxMove>) -> Self {
        Self::Found(if heading == Heading::Push { [own, rest] } else { [rest, own] }.concat())
    }
}

/// Takes one step, and more until this many nodes are spent.
#[inline]
pub(crate) fn step_for<E>(
    nodes: u64,
    meter: &mut Meter<'_>,
    mut step: impl FnMut(&mut Meter<'_>) -> Result<Progress<E>, Stop>,
) -> Result<Progress<E>, Stop> {
    let end = meter.nodes().saturating_add(nodes);
    loop {
        match step(meter)? {
            Progress::Paused if meter.nodes() < end => {}
            progress => return Ok(progress),
        }
    }
}
