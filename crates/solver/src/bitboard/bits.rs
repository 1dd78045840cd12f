//! Sets of places, in a fixed number of words.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

/// The number of a square's bit.
pub(crate) type Place = usize;

pub(super) const WORD: usize = u64::BITS as usize;

/// Sets of up to this many words stay in registers, and are best handled whole.
pub(super) const FEW_WORDS: usize = 4;

/// Work on longer sets than this is called and not inlined, or the code would take minutes to compile.
pub(super) const INLINED_WORDS: usize = 8;

#[inline(always)]
fn inlined_if_short<const N: usize, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn called<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    if N <= INLINED_WORDS { work() } else { called(work) }
}

#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Bits<const N: usize>(pub(super) [u64; N]);

impl<const N: usize> Bits<N> {
    pub(crate) const NONE: Self = Self([0; N]);

    /// With these words from one on, as far as they fit.
    pub(crate) fn from_words(first: usize, words: &[u64]) -> Self {
        Self(from_fn(|at| at.checked_sub(first).and_then(|at| words.get(at)).copied().unwrap_or(0)))
    }

    #[inline(always)]
    pub(crate) fn only(place: Place) -> Self {
        Self::NONE.flipped(place)
    }

    #[inline(always)]
    pub(crate) fn flipped(mut self, place: Place) -> Self {
        let bit = 1 << (place % WORD);
        if N <= FEW_WORDS {
            return Self(from_fn(|at| self.0[at] ^ if at == place / WORD { bit } else { 0 }));
        }
        self.0[place / WORD] ^= bit;
        self
    }

    #[inline(always)]
    pub(crate) fn has(&self, place: Place) -> bool {
        self.0[place / WORD] >> (place % WORD) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        inlined_if_short::<N, _>(|| self.0.iter().fold(0, |all, word| all | word) == 0)
    }

    #[inline(always)]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> u32 {
        inlined_if_short::<N, _>(|| self.0.iter().map(|word| word.count_ones()).sum())
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64; N] {
        &self.0
    }

    /// It is the same on every machine.
    #[inline(always)]
    pub(crate) fn hash(&self) -> u64 {
        inlined_if_short::<N, _>(|| hash(0, &self.0))
    }

    /// Its places, the lowest first.
    #[inline(always)]
    pub(crate) fn places(self) -> Places<N> {
        Places { filled: self.filled(), set: self, word: 0, base: 0 }
    }

    /// A bit for each word that is not empty.
    #[inline(always)]
    pub(super) fn filled(&self) -> u64 {
        let add = |filled, at: usize| filled | u64::from(self.0[at] != 0) << at;
        inlined_if_short::<N, _>(|| (0..N).fold(0, add))
    }

    /// With each place higher by some number.
    #[inline(always)]
    pub(super) fn raised(self, by: u32) -> Self {
        let (words, bits) = split::<N>(by);
        let word = |at: usize| self.0.get(at.wrapping_sub(words)).copied().unwrap_or(0);
        let raised = |at: usize| word(at) << bits | word(at.wrapping_sub(1)) >> 1 >> (63 - bits);
        inlined_if_short::<N, _>(|| Self(from_fn(raised)))
    }

    #[inline(always)]
    pub(super) fn lowered(self, by: u32) -> Self {
        let (words, bits) = split::<N>(by);
        let word = |at: usize| self.0.get(at + words).copied().unwrap_or(0);
        let lowered = |at: usize| word(at) >> bits | word(at + 1) << 1 << (63 - bits);
        inlined_if_short::<N, _>(|| Self(from_fn(lowered)))
    }
}

/// A shift in whole words and further bits. Only long sets are shifted by a word or more.
#[inline(always)]
pub(super) fn split<const N: usize>(by: u32) -> (usize, u32) {
    (if N > INLINED_WORDS { (by / u64::BITS) as usize } else { 0 }, by % u64::BITS)
}

/// The words are multiplied side by side, since one after the other would wait for each product.
#[inline(always)]
pub(crate) fn hash<const N: usize>(seed: u64, words: &[u64; N]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let factors: [u64; N] = const {
        let (mut factors, mut at) = ([ODD; N], 1);
        while at < N {
            factors[at] = (factors[at - 1] ^ factors[at - 1] >> 29).wrapping_mul(ODD) | 1;
            at += 1;
        }
        factors
    };
    let folded = |at: usize| {
        let product = u128::from(words[at]) * u128::from(factors[at]);
        product as u64 ^ (product >> u64::BITS) as u64
    };
    let mut sum = seed;
    for at in 0..N {
        sum = sum.wrapping_add(folded(at));
    }
    sum.wrapping_mul(ODD)
}

pub(crate) struct Places<const N: usize> {
    set: Bits<N>,
    /// A bit for each word that is not empty and has not been begun.
    filled: u64,
    word: u64,
    base: Place,
}

impl<const N: usize> Iterator for Places<N> {
    type Item = Place;

    #[inline(always)]
    fn next(&mut self) -> Option<Place> {
        if self.word == 0 {
            let at = self.filled.trailing_zeros() as usize;
            (self.word, self.base) = (*self.set.0.get(at)?, at * WORD);
            self.filled &= self.filled - 1;
        }
        let place = self.base + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(place)
    }
}

impl<const N: usize> FromIterator<Place> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        let mut words = [0; N];
        for place in places {
            words[place / WORD] |= 1 << (place % WORD);
        }
        Self(words)
    }
}

/// The derived comparison calls `memcmp`, which costs more than these few words.
impl<const N: usize> PartialEq for Bits<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

macro_rules! operator {
    ($name:ident $method:ident $($assign:ident $assigner:ident)?, $combine:expr) => {
        impl<const N: usize> $name for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                inlined_if_short::<N, _>(|| Self(from_fn(|at| $combine(self.0[at], other.0[at]))))
            }
        }

        $(impl<const N: usize> $assign for Bits<N> {
            #[inline(always)]
            fn $assigner(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

operator!(BitAnd bitand BitAndAssign bitand_assign, u64::bitand);
operator!(BitOr bitor BitOrAssign bitor_assign, u64::bitor);
operator!(BitXor bitxor, u64::bitxor);
operator!(Sub sub SubAssign sub_assign, |ours: u64, theirs: u64| ours & !theirs);
