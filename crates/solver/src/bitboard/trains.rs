//! Taking a push back under warehouse rules, and the positions in which a level can end.
//!
//! ```text
//!  @$$$     may have come from    @$ $$    @$$ $    or    @$$$
//! ```
//!
//! Any of the boxes ahead may have been in the chain, so one pull has several outcomes.

use super::{Bits, Grid, Layout, Place};
use crate::board::{RIGHT, Way};
use crate::tuning::size;

/// A bit for each box behind a pulled one, the nearest first: whether it comes along.
pub(super) type Train = u16;

/// The boxes that could come along with one pull.
#[derive(Default)]
pub(super) struct Trains<const N: usize> {
    /// The squares of each, and those of the others that would have pushed it.
    boxes: Vec<(Bits<N>, Train)>,
}

impl<const N: usize> Trains<N> {
    /// Returns whether it has room for all the boxes.
    pub(super) fn survey(
        &mut self,
        grid: &Grid<N>,
        layout: &Layout<N>,
        from: Place,
        way: Way,
    ) -> bool {
        self.boxes.clear();
        self.boxes.push((layout.whole(grid, Bits::only(from)), 0));
        let mut index = 0;
        while let Some(&(squares, _)) = self.boxes.get(index) {
            for next in ((grid.before(squares, way) & layout.occupied) - squares).places() {
                if let Some((_, pushers)) = self.boxes.iter_mut().find(|(known, _)| known.has(next))
                {
                    *pushers |= 1 << index;
                } else if self.boxes.len() == Train::BITS as usize {
                    return false;
                } else {
                    self.boxes.push((layout.whole(grid, Bits::only(next)), 1 << index));
                }
            }
            index += 1;
        }
        true
    }

    /// Lists the trains in which each box is pushed by another. Returns whether those are all.
    pub(super) fn list(&self, trains: &mut Vec<Train>) -> bool {
        trains.clear();
        trains.push(1);
        for (index, &(_, pushers)) in self.boxes.iter().enumerate().skip(1) {
            for known in 0..trains.len() {
                if trains[known] & pushers != 0 {
                    trains.push(trains[known] | 1 << index);
                }
            }
            if trains.len() > size::TRAINS {
                return false;
            }
        }
        true
    }

    pub(super) fn squares(&self, train: Train) -> Bits<N> {
        let coming = self.boxes.iter().enumerate().filter(|(index, _)| train >> index & 1 != 0);
        coming.fold(Bits::NONE, |all, (_, &(squares, _))| all | squares)
    }
}

/// Each way to cover the `targets` with so many wide boxes, and narrow ones for the rest. `None` if
/// they are too many.
pub(super) fn tilings<const N: usize>(
    grid: &Grid<N>,
    targets: Bits<N>,
    wide: u32,
) -> Option<Vec<Layout<N>>> {
    let places: Vec<Place> = targets.places().collect();
    // The left halves that are placed, and the first target that is still bare.
    let (mut open, mut ends) = (vec![(Bits::NONE, 0)], Vec::new());
    for _ in 0..size::TILING_STEPS {
        let Some((lefts, first)) = open.pop() else { return Some(ends) };
        let missing = (wide - lefts.count()) as usize;
        if missing == 0 {
            ends.push(Layout { occupied: targets, lefts });
        } else if first + 2 * missing <= places.len() {
            if grid.next(places[first], RIGHT) == places[first + 1] {
                open.push((lefts.flipped(places[first]), first + 2));
            }
            open.push((lefts, first + 1));
        }
    }
    None
}
