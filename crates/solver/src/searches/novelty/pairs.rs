//! Which pairs of places have held boxes together. On a large board, only pairs some rows apart count.

use std::array::from_fn;

use super::motifs::{SPAN, first_word_around, span};
use crate::bitboard::{Bits, Place};
use crate::tuning::size;

/// Positions are compared only with those of the same class, such as the same distance from the end.
/// Classes that are far apart may share their entries.
pub(super) struct Pairs {
    places: usize,
    partners: Vec<[u64; SPAN]>,
}

impl Pairs {
    pub(super) fn new(places: usize) -> Self {
        Self { places, partners: Vec::new() }
    }

    /// Notes a position, and tells whether the box that has come to `moved` is in a new pair.
    #[inline(always)]
    pub(super) fn add<const N: usize>(
        &mut self,
        class: u32,
        boxes: &Bits<N>,
        moved: Place,
    ) -> bool {
        let index = (class as usize % size::PAIR_CLASSES) * self.places + moved;
        if index >= self.partners.len() {
            self.partners.resize(index + self.places, [0; SPAN]);
        }
        let (seen, words) = (&mut self.partners[index], span(boxes, first_word_around(moved)));
        let new = (0..SPAN).fold(0, |new, at| new | words[at] & !seen[at]);
        *seen = from_fn(|at| seen[at] | words[at]);
        new != 0
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.partners[..])
    }
}
