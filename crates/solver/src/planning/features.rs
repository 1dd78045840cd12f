//! The measures of progress, and the advisors that each favour one of them.
//!
//! ```text
//!            packed   pieces   in the way
//! now           3        4         2
//! hop a         4        4         2       the packer's choice
//! hop b         3        2         3       the opener's choice
//! ```

/// Less is better, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Features {
    /// The steps of the plan that are done, negated.
    pub(super) unpacked: i16,
    /// Boxes that are out of plan.
    pub(super) stranded: u8,
    /// Of floor.
    pub(super) pieces: u8,
    /// Ways round a block of wall that are closed.
    pub(super) loops: u8,
    /// Pairs of boxes of which one is in the other's way.
    pub(super) blockings: i16,
    /// Pushes: those that are left or, if the style prefers short hops, those of the last hop.
    pub(super) distance: u16,
}

/// How one search weighs things.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// What ignoring the advisors costs.
    pub(super) advice: u32,
    /// Whether good features make up for ignored advice.
    pub(super) is_greedy: bool,
    /// Whether a tie goes to the shortest hop, not to the one that gets furthest.
    pub(super) prefers_short: bool,
    /// Whether putting a box where a queue has never put one counts as advised.
    pub(super) explores: bool,
}

impl Features {
    /// The part that decides which queue a position waits in.
    pub(super) fn key(self) -> Self {
        Self { blockings: 0, distance: 0, ..self }
    }
}

impl Style {
    /// The place in its queue of a hop that has ignored this much advice, counting its ancestors'.
    pub(super) fn rank(self, ignored: u32, features: Features) -> i64 {
        let Features { unpacked, stranded, pieces, loops, blockings, .. } = features;
        let flaws = 20 * i64::from(unpacked)
            + 4 * (i64::from(stranded) + i64::from(pieces))
            + 2 * i64::from(loops)
            + i64::from(blockings) / 2;
        i64::from(ignored * self.advice) + if self.is_greedy { flaws } else { 0 }
    }
}

/// Each says whether a hop, from the first features to the second, is of the kind it likes.
pub(super) const ADVISORS: [fn(Features, Features) -> bool; 5] = [
    |now, then| then.unpacked < now.unpacked,
    |now, then| then.unpacked == now.unpacked && then.pieces < now.pieces,
    |now, then| does_no_harm(now, then) && then.loops < now.loops,
    |now, then| does_no_harm(now, then) && then.stranded < now.stranded,
    |now, then| does_no_harm(now, then) && then.blockings < now.blockings,
];

fn does_no_harm(now: Features, then: Features) -> bool {
    then.unpacked == now.unpacked && then.pieces <= now.pieces
}
