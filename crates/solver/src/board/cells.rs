//! Cells, and sets of them.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{BitAndAssign, BitOrAssign, Deref, DerefMut, Sub, SubAssign};

use ref_cast::RefCast;

/// The number of a square of floor.
pub(crate) type Cell = u32;
/// Every square that is not floor.
pub(crate) const WALL: Cell = 0;

const WORD: usize = u64::BITS as usize;

/// A borrowed set of cells: to [`CellSet`] what `str` is to `String`. Tables keep thousands of sets
/// in one vector, and lend them out as this.
#[derive(RefCast, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct Cells([u64]);

/// A set of the cells of one board, a bit for each.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellSet(Vec<u64>);

impl Cells {
    #[inline]
    pub(crate) fn from_words(words: &[u64]) -> &Self {
        Self::ref_cast(words)
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.0[cell as usize / WORD] >> (cell as usize % WORD) & 1 != 0
    }

    #[inline]
    pub(crate) fn add(&mut self, cell: Cell) {
        self.0[cell as usize / WORD] |= 1 << (cell as usize % WORD);
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0[cell as usize / WORD] &= !(1 << (cell as usize % WORD));
    }

    #[inline]
    pub(crate) fn flip(&mut self, cell: Cell) {
        self.0[cell as usize / WORD] ^= 1 << (cell as usize % WORD);
    }

    pub(crate) fn extend(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.add(cell);
        }
    }

    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// The same as `==`. Sets are a few words, for which a call to compare memory costs more than the
    /// comparison.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.beside(other).all(|(ours, theirs)| ours == theirs)
    }

    pub(crate) fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// How many of its cells are in the other set too.
    #[inline]
    pub(crate) fn count_in(&self, other: &Self) -> u32 {
        self.beside(other).map(|(ours, theirs)| (ours & theirs).count_ones()).sum()
    }

    /// How many of its cells are not in the other set.
    #[inline]
    pub(crate) fn count_outside(&self, other: &Self) -> u32 {
        self.beside(other).map(|(ours, theirs)| (ours & !theirs).count_ones()).sum()
    }

    #[inline]
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.beside(other).all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// Whether each of its cells is in one of two sets.
    #[inline]
    pub(crate) fn is_within_either(&self, first: &Self, second: &Self) -> bool {
        self.beside(first).zip(&second.0).all(|((ours, one), other)| ours & !one & !other == 0)
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.beside(other).any(|(ours, theirs)| ours & theirs != 0)
    }

    /// The one cell of it that is not in the other set, if there is exactly one.
    #[inline]
    pub(crate) fn only_one_outside(&self, other: &Self) -> Option<Cell> {
        let mut found = None;
        for (index, (ours, theirs)) in self.beside(other).enumerate() {
            let outside = ours & !theirs;
            if outside == 0 {
                continue;
            }
            if found.is_some() || !outside.is_power_of_two() {
                return None;
            }
            found = Some((index * WORD) as Cell + outside.trailing_zeros());
        }
        found
    }

    /// The lowest cell that is not in the set, which may be past the board's last.
    pub(crate) fn first_missing(&self) -> Cell {
        let full = self.0.iter().take_while(|&&word| word == u64::MAX).count();
        (full * WORD) as Cell + self.0.get(full).map_or(0, |word| word.trailing_ones())
    }

    /// Its cells, the lowest first.
    #[inline]
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        members(self.0.iter().copied())
    }

    /// The cells that are in one of the two sets only.
    #[inline]
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> {
        members(self.beside(other).map(|(ours, theirs)| ours ^ theirs))
    }

    /// One value that holds two sets, as a key or as the boxes under warehouse rules.
    pub(crate) fn paired_with(&self, other: &Self) -> CellSet {
        CellSet([&self.0, &other.0].concat())
    }

    /// The two sets of a pair.
    #[inline]
    pub(crate) fn unpaired(&self) -> (&Self, &Self) {
        let (first, second) = self.0.split_at(self.0.len() / 2);
        (Self::ref_cast(first), Self::ref_cast(second))
    }

    #[inline]
    pub(crate) fn unpaired_mut(&mut self) -> (&mut Self, &mut Self) {
        let half = self.0.len() / 2;
        let (first, second) = self.0.split_at_mut(half);
        (Self::ref_cast_mut(first), Self::ref_cast_mut(second))
    }

    #[inline]
    fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().copied().zip(other.0.iter().copied())
    }

    #[inline]
    fn combine(&mut self, other: &Self, combined: impl Fn(u64, u64) -> u64) {
        for (ours, &theirs) in self.0.iter_mut().zip(&other.0) {
            *ours = combined(*ours, theirs);
        }
    }
}

impl CellSet {
    /// With room for this many cells.
    pub(super) fn empty(cells: usize) -> Self {
        Self(vec![0; cells.div_ceil(WORD)])
    }

    pub(super) fn full(cells: usize) -> Self {
        Self(vec![u64::MAX; cells.div_ceil(WORD)])
    }
}

impl Clone for CellSet {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Deref for CellSet {
    type Target = Cells;

    #[inline]
    fn deref(&self) -> &Cells {
        Cells::ref_cast(&self.0)
    }
}

impl DerefMut for CellSet {
    #[inline]
    fn deref_mut(&mut self) -> &mut Cells {
        Cells::ref_cast_mut(&mut self.0)
    }
}

impl Borrow<Cells> for CellSet {
    fn borrow(&self) -> &Cells {
        self
    }
}

impl ToOwned for Cells {
    type Owned = CellSet;

    #[inline]
    fn to_owned(&self) -> CellSet {
        CellSet(self.0.to_vec())
    }
}

impl BitOrAssign<&Cells> for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: &Cells) {
        self.combine(other, |ours, theirs| ours | theirs);
    }
}

impl BitAndAssign<&Cells> for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: &Cells) {
        self.combine(other, |ours, theirs| ours & theirs);
    }
}

impl SubAssign<&Cells> for CellSet {
    #[inline]
    fn sub_assign(&mut self, other: &Cells) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }
}

impl Sub<&Cells> for CellSet {
    type Output = Self;

    #[inline]
    fn sub(mut self, other: &Cells) -> Self {
        self -= other;
        self
    }
}

/// A set does not know its board, so this lists numbers. `Board::draw` shows where they are.
impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}

#[inline]
fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = Cell> {
    let words = words.zip((0..).step_by(WORD));
    words.flat_map(|(word, base): (u64, Cell)| ones(word).map(move |bit| base + bit as Cell))
}

/// The places of the bits that are set in a word, or in a mask of ways.
#[inline]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word.into()), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
