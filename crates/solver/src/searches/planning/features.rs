//! The measures of progress, and the advisors that each favour one of them.
//!
//! ```text
//!            packed   pieces   in the way
//! now           3        4         2
//! move a        4        4         2       the packer's choice
//! move b        3        2         3       the opener's choice
//! ```

use super::plan::Packing;
use crate::tuning::weight;

/// But for `packed`, less is better. They matter in this order.
#[derive(Clone, Copy)]
pub(super) struct Features {
    /// The steps of the plan that are done.
    pub(super) packed: u16,
    /// Boxes that are out of plan.
    stranded: u8,
    /// Of floor.
    pub(super) pieces: u8,
    /// Ways round a block of wall that are closed. Only differences count.
    pub(super) loops: u8,
    /// Pairs of boxes of which one is in the other's way.
    blockings: u16,
    /// Settles ties: the pushes of the last macro move, or those that are left.
    distance: u16,
    /// Of the last macro move, in a search for a short solution.
    pub(super) waste: i8,
}

/// The wider ones get twelve bits each in [`Features::order`].
const MOST: u16 = 0xfff;

impl Features {
    #[inline]
    pub(super) fn new(
        progress: Packing,
        pieces: i32,
        loops: i32,
        blockings: i32,
        distance: i32,
    ) -> Self {
        Self {
            packed: progress.done.min(MOST.into()) as u16,
            stranded: progress.stranded as u8,
            pieces: pieces.clamp(1, 255) as u8,
            loops: loops.clamp(0, 255) as u8,
            blockings: blockings.clamp(0, MOST.into()) as u16,
            distance: distance.clamp(0, MOST.into()) as u16,
            waste: 0,
        }
    }

    /// Waste also settles ties, before the distance does.
    pub(super) fn with_waste(self, waste: i32) -> Self {
        let distance = i32::from(self.distance) + waste * weight::WASTED_PUSH;
        Self {
            distance: distance.clamp(0, MOST.into()) as u16,
            waste: waste.clamp(i8::MIN.into(), i8::MAX.into()) as i8,
            ..self
        }
    }

    /// All of them in one number, of which less is better.
    #[inline]
    pub(super) fn order(self) -> u64 {
        let floor = u64::from(self.pieces) << 32 | u64::from(self.loops) << 24;
        self.plan_part() | floor | u64::from(self.blockings) << 12 | u64::from(self.distance)
    }

    /// What decides the queue that a position waits in. Less is better.
    pub(super) fn key(self) -> u64 {
        self.plan_part() | (u64::from(self.pieces) + u64::from(self.loops))
    }

    /// A sum of them, weighted by how much each matters.
    pub(super) fn flaws(self, per_loop: i32) -> i32 {
        let Self { packed, stranded, pieces, loops, .. } = self;
        weight::STRANDED_OR_PIECE * (i32::from(stranded) + i32::from(pieces))
            + per_loop * i32::from(loops)
            - weight::PACKED * i32::from(packed)
    }

    #[inline]
    fn plan_part(self) -> u64 {
        u64::from(MOST - self.packed) << 48 | u64::from(self.stranded) << 40
    }
}

pub(super) const ADVISORS: usize = 5;

/// For each advisor, whether it likes a macro move from the first features to the second.
#[inline]
pub(super) fn advice(now: Features, then: Features) -> [bool; ADVISORS] {
    let does_no_harm = (then.packed == now.packed) & (then.pieces <= now.pieces);
    [
        then.packed > now.packed,
        does_no_harm & (then.pieces < now.pieces),
        does_no_harm & (then.loops < now.loops),
        does_no_harm & (then.stranded < now.stranded),
        does_no_harm & (then.blockings < now.blockings),
    ]
}
