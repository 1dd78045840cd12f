//! Sets of a board's squares, a bit for each in reading order, so that 128 take a step at once.
//!
//! ```text
//! 0 1 2      A step right is a shift by 1, less what
//! 3 4 5      wraps round into the first column.
//! 6 7 8      A step down is a shift by the width.
//! ```

use std::collections::VecDeque;
use std::ops::{BitAnd, BitOr, Sub};

use sokoforge_engine::{Direction, Draft, Tile};

use crate::board::ones;

pub(crate) const WORD: usize = u128::BITS as usize;

/// A small board needs one word and no allocation, and has the same code compiled for that.
pub(crate) trait Words: AsRef<[u128]> + AsMut<[u128]> + Clone {
    fn zeroed(squares: usize) -> Self;

    /// One word of the set, as it would be with every square `by` places later.
    fn shifted(&self, index: usize, by: isize) -> u128;
}

impl Words for [u128; 1] {
    fn zeroed(_: usize) -> Self {
        [0]
    }

    #[inline]
    fn shifted(&self, _: usize, by: isize) -> u128 {
        let bits = by.unsigned_abs() % WORD;
        if by < 0 { self[0] >> bits } else { self[0] << bits }
    }
}

impl Words for Vec<u128> {
    fn zeroed(squares: usize) -> Self {
        vec![0; squares.div_ceil(WORD)]
    }

    #[inline]
    fn shifted(&self, index: usize, by: isize) -> u128 {
        let source = index.wrapping_add_signed(-by.div_euclid(WORD as isize));
        let bits = by.rem_euclid(WORD as isize) as usize;
        let word = |index: usize| self.get(index).copied().unwrap_or(0);
        word(source) << bits | word(source.wrapping_sub(1)) >> 1 >> (WORD - 1 - bits)
    }
}

#[derive(Clone)]
pub(crate) struct Plane<W>(W);

impl<W: Words> Plane<W> {
    /// The squares of a board that pass each of four tests. `lanes` has a 16-bit lane for each
    /// test, which holds 1 for a tile that passes.
    pub(crate) fn read(draft: &Draft, lanes: &[u64; Tile::ALL.len()]) -> [Self; 4] {
        let mut planes = std::array::from_fn(|_| Self(W::zeroed(draft.tiles().len())));
        for (tiles, index) in draft.tiles().chunks(WORD).zip(0..) {
            let mut words = [0; 4];
            for tiles in tiles.chunks(16).rev() {
                let bits =
                    tiles.iter().rev().fold(0, |bits, &tile| bits * 2 + lanes[tile as usize]);
                for (lane, word) in words.iter_mut().enumerate() {
                    *word = *word << 16 | u128::from((bits >> (16 * lane)) as u16);
                }
            }
            for (Self(all), word) in planes.iter_mut().zip(words) {
                all.as_mut()[index] = word;
            }
        }
        planes
    }

    pub(crate) fn words(&self) -> &[u128] {
        self.0.as_ref()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    #[inline]
    fn mapped(&self, new: impl Fn(usize, u128) -> u128) -> Self {
        let mut words = self.0.clone();
        for (index, word) in words.as_mut().iter_mut().enumerate() {
            *word = new(index, *word);
        }
        Self(words)
    }
}

macro_rules! operator {
    ($name:ident $method:ident $combine:expr) => {
        impl<W: Words> $name for &Plane<W> {
            type Output = Plane<W>;

            #[inline]
            fn $method(self, other: Self) -> Plane<W> {
                self.mapped(|index, word| $combine(word, other.words()[index]))
            }
        }
    };
}

operator!(BitAnd bitand u128::bitand);
operator!(BitOr bitor u128::bitor);
operator!(Sub sub |ours: u128, theirs: u128| ours & !theirs);

/// The places of the bits that are set.
#[inline]
pub(crate) fn members(words: impl Iterator<Item = u128>) -> impl Iterator<Item = usize> {
    let halves = words.flat_map(|word| [word as u64, (word >> 64) as u64]);
    halves.enumerate().flat_map(|(index, half)| ones(half).map(move |bit| index * 64 + bit))
}

/// The rectangle that the planes of one board share.
pub(crate) struct Frame<W> {
    width: usize,
    /// The squares that a step in each direction can end on.
    arrivals: [Plane<W>; 4],
}

impl<W: Words> Frame<W> {
    pub(crate) fn new(draft: &Draft) -> Self {
        let (width, squares) = (usize::from(draft.width()), draft.tiles().len());
        let none = Plane(W::zeroed(squares));
        let all = none.mapped(|index, _| u128::MAX >> ((index + 1) * WORD).saturating_sub(squares));
        let mut first_column = none;
        for place in (0..usize::from(draft.height())).map(|row| row * width) {
            first_column.0.as_mut()[place / WORD] |= 1 << (place % WORD);
        }
        let shifted =
            |plane: &Plane<W>, by| all.mapped(|index, word| word & plane.0.shifted(index, by));
        let (right, down) = (&all - &first_column, width as isize);
        Self {
            width,
            arrivals: [shifted(&right, -1), shifted(&all, -down), right, shifted(&all, down)],
        }
    }

    pub(crate) fn none(&self) -> Plane<W> {
        self.arrivals[0].mapped(|_, _| 0)
    }

    pub(crate) fn only(&self, place: usize) -> Plane<W> {
        self.arrivals[0].mapped(|index, _| u128::from(index == place / WORD) << (place % WORD))
    }

    pub(crate) fn touches_edge(&self, plane: &Plane<W>) -> bool {
        let [left, up, right, down] = &self.arrivals;
        !(plane - &(&(left & right) & &(up & down))).is_empty()
    }

    /// Where the squares of a plane are after one step.
    #[inline]
    pub(crate) fn moved(&self, plane: &Plane<W>, way: Direction) -> Plane<W> {
        plane.mapped(|index, _| self.moved_word(plane, index, way))
    }

    /// All that can be reached from `starts`. `entries` holds the squares that a step in each
    /// direction may end on.
    #[inline]
    pub(crate) fn flood(&self, starts: Plane<W>, entries: [&Plane<W>; 4]) -> Plane<W> {
        self.grow(starts, |index, beside| {
            (0..4).fold(0, |all, way| all | beside[way] & entries[way].words()[index])
        })
    }

    /// Adds squares to a plane until there are no more. `more` names them for one word, given that
    /// word of the plane after a step in each direction.
    #[inline]
    pub(crate) fn grow(
        &self,
        mut plane: Plane<W>,
        more: impl Fn(usize, [u128; 4]) -> u128,
    ) -> Plane<W> {
        let count = plane.words().len();
        let mut settle = |index: usize| {
            // What steps in from the other words stays the same while this one fills up.
            let before = std::mem::take(&mut plane.0.as_mut()[index]);
            let [left, up, right, down] =
                Direction::ALL.map(|way| self.moved_word(&plane, index, way));
            let ends = self.arrivals.each_ref().map(|arrivals| arrivals.words()[index]);
            let (row, mut word) = (self.width as u32, before);
            loop {
                let beside = [
                    left | word >> 1 & ends[0],
                    up | word.unbounded_shr(row) & ends[1],
                    right | word << 1 & ends[2],
                    down | word.unbounded_shl(row) & ends[3],
                ];
                let added = more(index, beside) & !word;
                if added == 0 {
                    plane.0.as_mut()[index] = word;
                    return word != before;
                }
                word |= added;
            }
        };
        if count == 1 {
            settle(0);
            return plane;
        }
        // Only the words beside one that grew are looked at again, so a winding way stays cheap.
        let (mut pending, mut is_pending): (VecDeque<usize>, _) =
            ((0..count).collect(), vec![true; count]);
        while let Some(index) = pending.pop_front() {
            if settle(index) {
                for distance in [1, self.width / WORD, self.width.div_ceil(WORD)] {
                    for next in [index.wrapping_sub(distance), index + distance] {
                        if next < count && !std::mem::replace(&mut is_pending[next], true) {
                            pending.push_back(next);
                        }
                    }
                }
            }
            is_pending[index] = false;
        }
        plane
    }

    #[inline]
    fn moved_word(&self, plane: &Plane<W>, index: usize, way: Direction) -> u128 {
        let length = if way.is_vertical() { self.width } else { 1 } as isize;
        let by = if matches!(way, Direction::Left | Direction::Up) { -length } else { length };
        plane.0.shifted(index, by) & self.arrivals[way as usize].words()[index]
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::Square;

    use super::*;

    fn check_flood<W: Words>(draft: &Draft) {
        let lanes = std::array::from_fn(|tile| u64::from(tile != Tile::Wall as usize));
        let ([floor, ..], frame) = (Plane::<W>::read(draft, &lanes), Frame::<W>::new(draft));
        let reached = frame.flood(frame.only(0), [&floor; 4]);
        let width = usize::from(draft.width());
        let found = members(reached.words().iter().copied())
            .map(|place| Square::new((place % width) as u16, (place / width) as u16));
        let mut expected = draft.flood([Square::new(0, 0)], |tile| tile != Tile::Wall);
        expected.sort_unstable();
        assert_eq!(found.collect::<Vec<_>>(), expected, "{draft:?}");
    }

    #[test]
    fn floods_agree_with_a_walk_at_every_width() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height) in (1..=300).flat_map(|width| [1, 2, 11].map(|height| (width, height)))
        {
            let mut draft = Draft::blank(width, height).unwrap();
            for _ in 0..width * (height - 1) / 4 {
                draft.set(
                    Square::new(random.u16(1..=width as u16), random.u16(..height as u16)),
                    Tile::Wall,
                );
            }
            check_flood::<Vec<u128>>(&draft);
            if width * height < WORD {
                check_flood::<[u128; 1]>(&draft);
            }
        }
    }
}
