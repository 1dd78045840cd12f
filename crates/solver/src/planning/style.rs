//! How one search weighs things. A level that defeats one style is often easy for another.
//!
//! ```text
//! rank of a hop  =  advice ignored since the last progress × its cost  +  flaws, if greedy
//! ```

use super::features::Features;
use super::packing::Order;
use crate::maze::Cell;

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) order: Order,
    /// Whether a tie goes to the shortest hop, not to the one that gets furthest.
    pub(super) prefers_short: bool,
    /// What ignoring the advisors costs, against flaws. `None` if nothing but advice counts.
    advice: Option<i32>,
    /// How much of a flaw a closed loop is.
    loops: i32,
    pub(super) noise: Noise,
}

/// Settles near ties by chance, though alike on every machine.
#[derive(Clone, Copy)]
pub(super) struct Noise(u32);

const fn style(order: Order, prefers_short: bool, advice: Option<i32>, loops: i32) -> Style {
    Style { order, prefers_short, advice, loops, noise: Noise(0) }
}

impl Style {
    /// The one that most often succeeds comes first.
    pub(super) const PUSHING: [Self; 8] = [
        style(Order::NearFirst, false, Some(8), 0),
        style(Order::StartsOnce, true, Some(2), 2),
        style(Order::WellFed, false, Some(2), 0),
        style(Order::NearFirst, true, None, 0),
        style(Order::FarFirst, false, Some(2), 2),
        style(Order::NearFirst, true, Some(2), 2),
        style(Order::NearFirst, false, Some(16), 0),
        style(Order::StartsOnce, false, None, 0),
    ];
    pub(super) const PULLING: Self = style(Order::NearFirst, false, Some(2), 2);

    /// The style of the search with this number, from 0. No two break ties alike.
    pub(super) fn numbered(number: u32) -> Self {
        Self { noise: Noise(number), ..Self::PUSHING[number as usize % Self::PUSHING.len()] }
    }

    /// The place in its queue of a hop that has ignored this much advice, counting its ancestors'.
    pub(super) fn rank(self, ignored: u32, features: Features) -> i32 {
        let ignored = ignored as i32;
        self.advice.map_or(ignored, |cost| ignored * cost + features.flaws(self.loops))
    }
}

impl Noise {
    /// A few pushes to add to a hop's length. The first search gets none.
    #[inline]
    pub(super) fn of(self, from: Cell, to: Cell) -> u32 {
        let mixed = (u64::from(from << 16 | to) | u64::from(self.0) << 32)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
        if self.0 == 0 { 0 } else { (mixed >> 61) as u32 }
    }
}
