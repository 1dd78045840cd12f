//! How one planned search weighs things.
//!
//! ```text
//! rank of a macro move  =  advice ignored since the last progress × its weight  +  flaws
//! ```

use super::features::Features;
use crate::board::Cell;
use crate::tuning::weight;
use crate::tuning::weight::{PlannerConfig, Weights};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) weights: Weights,
    pub(super) noise: Noise,
    pub(super) advises_new_pairs: bool,
    pub(super) has_fair_queues: bool,
}

/// Settles near ties by chance, though alike on every machine.
#[derive(Clone, Copy)]
pub(super) struct Noise(u32);

impl Style {
    pub(super) const PULLING: Self = Self {
        weights: weight::PULLING,
        noise: Noise(0),
        advises_new_pairs: false,
        has_fair_queues: false,
    };

    /// The style of the push search after this many restarts. No two break ties alike.
    pub(super) fn after(
        restarts: u32,
        PlannerConfig { weights, advises_new_pairs, has_fair_queues, .. }: PlannerConfig,
    ) -> Self {
        let weights = weights[restarts as usize % weights.len()];
        Self { weights, noise: Noise(restarts), advises_new_pairs, has_fair_queues }
    }

    /// Whether a move from the first features to the second is advised if it makes a new pair.
    pub(super) fn heeds_pairs(self, now: Features, then: Features) -> bool {
        self.advises_new_pairs && then.packed >= now.packed && then.pieces <= now.pieces
    }

    /// The place in its queue of a move that has ignored this much advice, counting its ancestors'.
    pub(super) fn rank(self, ignored: u32, features: Features) -> i32 {
        match self.weights.ignored_advice {
            Some(weight) => ignored as i32 * weight + features.flaws(self.weights.closed_loop),
            None => ignored as i32,
        }
    }
}

impl Noise {
    /// A few pushes to add to a macro move's length. The first search gets none.
    #[inline]
    pub(super) fn of(self, from: Cell, to: Cell) -> u32 {
        let mixed = (u64::from(from << 16 | to) | u64::from(self.0) << 32)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
        if self.0 == 0 { 0 } else { (mixed >> (u64::BITS - weight::NOISE_BITS)) as u32 }
    }
}
