//! Sets of cells, as slices of words.

use crate::maze::Cell;

pub(crate) trait Bits {
    fn has(&self, cell: Cell) -> bool;
    fn add(&mut self, cell: Cell);
    fn remove(&mut self, cell: Cell);
    fn flip(&mut self, cell: Cell);
    fn count(&self) -> u32;
    fn is_within(&self, other: &Self) -> bool;
    /// The lowest cell that is not in the set, which may be past the maze's last.
    fn first_missing(&self) -> Cell;
    fn cells(&self) -> impl Iterator<Item = Cell>;
}

impl Bits for [u64] {
    fn count(&self) -> u32 {
        self.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn is_within(&self, other: &Self) -> bool {
        self.iter().zip(other).all(|(ours, theirs)| ours & !theirs == 0)
    }

    fn first_missing(&self) -> Cell {
        let full = self.iter().take_while(|&&word| word == u64::MAX).count();
        full as Cell * 64 + self.get(full).map_or(0, |word| word.trailing_ones())
    }

    fn remove(&mut self, cell: Cell) {
        self[cell as usize / 64] &= !(1 << (cell % 64));
    }

    #[inline]
    fn has(&self, cell: Cell) -> bool {
        self[cell as usize / 64] >> (cell % 64) & 1 != 0
    }

    #[inline]
    fn add(&mut self, cell: Cell) {
        self[cell as usize / 64] |= 1 << (cell % 64);
    }

    #[inline]
    fn flip(&mut self, cell: Cell) {
        self[cell as usize / 64] ^= 1 << (cell % 64);
    }

    #[inline]
    fn cells(&self) -> impl Iterator<Item = Cell> {
        let words = self.iter().zip((0..).step_by(64));
        words.flat_map(|(&word, base): (&u64, Cell)| ones(word).map(move |bit| base + bit as Cell))
    }
}

/// The places of the bits that are set in a word, or in a mask of ways.
#[inline]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word.into()), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
