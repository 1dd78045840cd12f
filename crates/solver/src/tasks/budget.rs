//! The amounts of work that every front end uses.

use std::time::Duration;

use super::Budget;

impl Budget {
    /// For a level that nobody has asked about. Most small ones are solved within it.
    pub const GLANCE_NODES: u64 = 30_000;
    /// For telling, between two moves of a game, whether it can still be won.
    pub const OUTLOOK_NODES: u64 = 100_000;
    /// For optimising a solution briefly, unasked.
    pub const POLISH_NODES: u64 = 400_000;
    /// For the repairs of an unsolvable level, unasked.
    pub const REPAIR_NODES: u64 = 1_000_000;
    /// For rating a level, unasked.
    pub const RATE_NODES: u64 = 1_000_000;
    /// For checking a level, unless the settings give another limit.
    pub const CHECK_NODES: u64 = 2_000_000;
    /// For each level that is generated.
    pub const GENERATE_NODES: u64 = 2_000_000;
    /// For a hint, which a player is waiting for.
    pub const HINT_NODES: u64 = 3_000_000;
    /// For the suggestions that a designer is waiting for.
    pub const SUGGEST_NODES: u64 = 5_000_000;
    /// For telling what a brush would do, on all squares together.
    pub const WHAT_IF_NODES: u64 = 5_000_000;

    /// The share that is used of the limit that is nearest, from 0 to 1.
    pub(super) fn share_used(self, nodes: u64, time: Duration) -> f32 {
        let of_nodes = self.node_limit.map_or(0.0, |limit| nodes as f32 / limit.max(1) as f32);
        let of_time = self.time_limit.map_or(0.0, |limit| time.div_duration_f32(limit));
        of_nodes.max(of_time).min(1.0)
    }
}
