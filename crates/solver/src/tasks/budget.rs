//! What a task may spend, and the amounts that every front end uses.

use std::time::Duration;

use crate::{Monitor, Options};

/// The limits of one task. They mean what those of [`Options`] do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Budget {
    /// The most work, in nodes.
    pub node_limit: Option<u64>,
    /// The most time.
    pub time_limit: Option<Duration>,
    /// The most bytes for tables.
    pub memory_limit: usize,
}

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
    /// For the first try at mending each of several leads.
    pub(super) const LEAD_NODES: u64 = 100_000;

    /// So many nodes, with the default memory and any time.
    pub fn nodes(node_limit: u64) -> Self {
        Self { node_limit: Some(node_limit), ..Self::default() }
    }

    /// Options for a search that may spend all of this.
    pub fn options(self, monitor: &Monitor) -> Options {
        Options::default()
            .with_node_limit(self.node_limit)
            .with_time_limit(self.time_limit)
            .with_memory_limit(self.memory_limit)
            .with_monitor(monitor.clone())
    }

    /// Whether no limit of this budget is below that of the other.
    pub fn covers(self, other: Self) -> bool {
        self.node_limit.unwrap_or(u64::MAX) >= other.node_limit.unwrap_or(u64::MAX)
            && self.time_limit.unwrap_or(Duration::MAX) >= other.time_limit.unwrap_or(Duration::MAX)
            && self.memory_limit >= other.memory_limit
    }

    /// One of so many equal parts of the work and the time.
    pub(super) fn part(self, parts: u32) -> Self {
        let node_limit = self.node_limit.map(|limit| limit / u64::from(parts));
        Self { node_limit, time_limit: self.time_limit.map(|limit| limit / parts), ..self }
    }

    pub(super) fn at_most(self, nodes: u64) -> Self {
        Self { node_limit: Some(self.node_limit.map_or(nodes, |limit| limit.min(nodes))), ..self }
    }

    /// What is left once this much is spent.
    pub(super) fn less(self, nodes: u64, time: Duration) -> Self {
        let node_limit = self.node_limit.map(|limit| limit.saturating_sub(nodes));
        let time_limit = self.time_limit.map(|limit| limit.saturating_sub(time));
        Self { node_limit, time_limit, ..self }
    }

    /// The share that is used of the limit that is nearest, from 0 to 1.
    pub(super) fn share_used(self, nodes: u64, time: Duration) -> f32 {
        let of_nodes = self.node_limit.map_or(0.0, |limit| nodes as f32 / limit.max(1) as f32);
        let of_time = self.time_limit.map_or(0.0, |limit| time.div_duration_f32(limit));
        of_nodes.max(of_time).min(1.0)
    }
}

impl Default for Budget {
    /// For Solve or Optimise, asked for by name: the limits of [`Options::default`].
    fn default() -> Self {
        let Options { node_limit, time_limit, memory_limit, .. } = Options::default();
        Self { node_limit, time_limit, memory_limit }
    }
}
