//! Sets of the squares of a small room, in one number.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A bit for each square. The narrowest type that a room fits in is the fastest.
pub trait Bits:
    Copy
    + Debug
    + Ord
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// How many it holds.
    const SQUARES: u32;
    /// The empty set.
    const NONE: Self;

    /// The set of one square.
    fn only(square: u32) -> Self;

    /// The number of its lowest square.
    fn lowest(self) -> u32;

    /// How many squares it has.
    fn count(self) -> u32;

    /// For hashing.
    fn folded(self) -> u64;

    /// Whether it has none.
    #[inline]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether they share a square.
    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Each of its squares as a set of one, the lowest first.
    #[inline]
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let square = (!self.is_empty()).then(|| Self::only(self.lowest()))?;
            self = self ^ square;
            Some(square)
        })
    }
}

/// For rooms that 128 bits do not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits256 {
    high: u128,
    low: u128,
}

/// An odd number whose bits are well mixed.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

macro_rules! bits_of_number {
    ($number:ty, $folded:expr) => {
        impl Bits for $number {
            const SQUARES: u32 = Self::BITS;
            const NONE: Self = 0;

            #[inline]
            fn only(square: u32) -> Self {
                1 << square
            }

            #[inline]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn folded(self) -> u64 {
                $folded(self)
            }
        }
    };
}

bits_of_number!(u64, mixed);
bits_of_number!(u128, |set| mixed(mixed((set >> u64::BITS) as u64) ^ set as u64));

#[inline]
fn mixed(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(MIXER);
    product as u64 ^ (product >> u64::BITS) as u64
}

impl Bits for Bits256 {
    const SQUARES: u32 = 2 * u128::BITS;
    const NONE: Self = Self { high: 0, low: 0 };

    #[inline]
    fn only(square: u32) -> Self {
        match square.checked_sub(u128::BITS) {
            Some(square) => Self { high: 1 << square, low: 0 },
            None => Self { high: 0, low: 1 << square },
        }
    }

    #[inline]
    fn lowest(self) -> u32 {
        if self.low == 0 { u128::BITS + self.high.lowest() } else { self.low.lowest() }
    }

    #[inline]
    fn count(self) -> u32 {
        self.high.count() + self.low.count()
    }

    #[inline]
    fn folded(self) -> u64 {
        (u128::from(self.high.folded()) ^ self.low).folded()
    }
}

macro_rules! half_by_half {
    ($operation:ident, $method:ident) => {
        impl $operation for Bits256 {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { high: self.high.$method(other.high), low: self.low.$method(other.low) }
            }
        }
    };
}

half_by_half!(BitAnd, bitand);
half_by_half!(BitOr, bitor);
half_by_half!(BitXor, bitxor);

impl Not for Bits256 {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { high: !self.high, low: !self.low }
    }
}

/// By 1 to 127.
impl Shl<u32> for Bits256 {
    type Output = Self;

    #[inline]
    fn shl(self, by: u32) -> Self {
        Self { high: self.high << by | self.low >> (u128::BITS - by), low: self.low << by }
    }
}

/// By 1 to 127.
impl Shr<u32> for Bits256 {
    type Output = Self;

    #[inline]
    fn shr(self, by: u32) -> Self {
        Self { high: self.high >> by, low: self.low >> by | self.high << (u128::BITS - by) }
    }
}
