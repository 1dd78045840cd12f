//! Boards as rows of bits, with each rule set's moves on them. Every cut here is a proof.
//!
//! A set has `N` words, and the code is compiled for a few sizes. [`with_words`] picks one.

mod assignment;
mod bits;
mod chains;
mod classic;
mod corrals;
mod course;
mod grid;
mod index;
mod patterns;
#[cfg(test)]
pub(crate) mod tests;
mod trains;

pub(crate) use self::bits::{Bits, Place, hash};
use self::chains::ChainMoves;
use self::classic::ClassicMoves;
pub(crate) use self::course::{Course, Layout, Leg};
pub(crate) use self::grid::{Grid, offsets, words_for};
use self::grid::{any_way, each_way};
pub(crate) use self::index::Index;
pub(crate) use self::patterns::{Fate, Group, Patterns};
use crate::board::{Board, Heading, Puzzle, Way};
use crate::limits::Meter;
use crate::tuning::size;
use crate::verdict::Stop;

/// Evaluates an expression with a constant for the words that a board's sets have. The board [`fits`].
macro_rules! with_words {
    ($board:expr, $words:ident => $body:expr) => {
        $crate::bitboard::with_words!(@ $crate::bitboard::words_for($board), $words => $body; 2 4 8 16 64)
    };
    (@ $needed:expr, $words:ident => $body:expr; $($size:literal)*) => {
        match $needed {
            $(needed if needed <= $size => {
                const $words: usize = $size;
                $body
            })*
            _ => Err($crate::verdict::Stop::Failed),
        }
    };
}
pub(crate) use with_words;

/// Whether a puzzle is within the sizes that the code is compiled for, and within those of its tables.
pub(crate) fn fits(puzzle: &Puzzle<'_>) -> bool {
    let (board, squares) = (puzzle.board, puzzle.board.occupied(&puzzle.boxes).count() as usize);
    board.vacant == 0
        && squares > 0
        && words_for(board) <= 64
        && board.len() * squares <= size::ASSIGNED_PAIRS
}

/// A push or a pull.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
    /// The place of the box that the player touches, and the way.
    code: u16,
    /// For a pull under warehouse rules, which of the boxes behind that one come along.
    train: u16,
}

/// A position, as the search that has come to it sees it.
pub(crate) struct Visit<const N: usize> {
    pub(crate) layout: Layout<N>,
    pub(crate) player: Place,
    /// Where he can walk.
    pub(crate) region: Bits<N>,
}

/// How a position that is no root was reached.
#[derive(Clone, Copy)]
pub(crate) struct Arrival<'a, const N: usize> {
    pub(crate) parent: &'a Layout<N>,
    pub(crate) estimate: EstimateId,
    pub(crate) step: Step,
}

/// The number under which a position's matching is kept for its children.
pub(crate) type EstimateId = u32;

pub(crate) struct Child<const N: usize> {
    pub(crate) step: Step,
    pub(crate) layout: Layout<N>,
    /// About how many pushes the boxes are from their targets, in all.
    pub(crate) distance: i32,
}

/// One rule set's moves in one heading, towards one leg's end.
pub(crate) trait Moves<const N: usize>: Send {
    fn course(&self) -> &Course<N>;

    fn make(&mut self, layout: &Layout<N>, step: Step) -> Layout<N>;

    /// Whether a position passes the tests for deadlocks. It becomes the one that [`Moves::list`] is for.
    fn examine(&mut self, visit: &Visit<N>, arrival: Option<Arrival<'_, N>>) -> bool;

    /// Lists the children that are worth a visit, and returns the position's own distance.
    fn list(&mut self, visit: &Visit<N>, children: &mut Vec<Child<N>>) -> (EstimateId, i32);

    /// Whether the box on a place is part of a dead pattern that is known.
    fn recalls(&self, boxes: &Bits<N>, at: Place, player: Place) -> bool;

    /// Looks for a dead pattern among the boxes in a window, and remembers it. Returns one of its places.
    fn learn(&mut self, visit: &Visit<N>, window: Bits<N>) -> Option<Place>;

    /// Whether it has listed every move so far, so that running out of positions is a proof.
    fn is_complete(&self) -> bool {
        true
    }

    /// Drops the matchings that were kept, and keeps what is known of deadlocks.
    fn forget(&mut self);

    /// The work since the last call, in ticks.
    fn take_work(&mut self) -> u64;

    fn bytes(&self) -> usize;
}

/// The moves from a leg's start and, if its ends are known, those from there.
pub(crate) fn moves<'a, const N: usize>(
    board: &'a Board,
    grid: &Grid<N>,
    leg: &Leg<N>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Box<dyn Moves<N> + 'a>>, Stop> {
    let headings = &[Heading::Push, Heading::Pull][..if leg.ends.is_empty() { 1 } else { 2 }];
    // Each heading keeps a table of distances, and needs as much again to make it.
    let table = grid.len() * 4 * leg.start.occupied.count() as usize * size_of::<u16>();
    meter.hold(2 * headings.len() * table)?;
    if board.has_chains {
        let boxed =
            |&heading| Ok(Box::new(ChainMoves::new(board, grid, leg, heading, meter)?) as _);
        return headings.iter().map(boxed).collect();
    }
    let all = ClassicMoves::for_each(board, grid, leg, headings, meter)?;
    Ok(all.into_iter().map(|moves| Box::new(moves) as _).collect())
}

impl Step {
    #[inline(always)]
    fn new(from: Place, way: Way) -> Self {
        Self { code: (from * 4 + way) as u16, train: 0 }
    }

    #[inline(always)]
    pub(crate) fn from(self) -> Place {
        usize::from(self.code) / 4
    }

    #[inline(always)]
    pub(crate) fn way(self) -> Way {
        usize::from(self.code) % 4
    }
}
