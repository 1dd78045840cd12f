//! What a search is asked for, and the meter that holds it to that.

mod meter;
mod monitor;

use std::time::Duration;

pub use self::meter::Meter;
pub use self::monitor::Monitor;
use crate::verdict::Metric;

/// What to search for, when to give up, and who watches.
///
/// ```
/// use sokoforge_solver::{Metric, Options};
///
/// let options = Options::default().with_optimal(Metric::Pushes).with_node_limit(None);
/// assert_eq!((options.optimal, options.limits.node_limit), (Some(Metric::Pushes), None));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What the solution must have the fewest of.
    pub optimal: Option<Metric>,
    /// When to give up.
    pub limits: Limits,
    /// Keep a clone to watch or cancel the search from another thread.
    pub monitor: Monitor,
}

/// What may be spent, as plain data that can be compared, divided and sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Limits {
    /// The most work, in nodes. A position of a small level is one node and costlier ones count as
    /// several, so a million take a second or two. The count is the same on every machine.
    pub node_limit: Option<u64>,
    /// The most time.
    pub time_limit: Option<Duration>,
    /// The most bytes for tables.
    pub memory_limit: usize,
}

impl Default for Limits {
    /// 10 million nodes and 1 GiB.
    fn default() -> Self {
        Self { node_limit: Some(10_000_000), time_limit: None, memory_limit: 1 << 30 }
    }
}

impl Limits {
    /// So many nodes, with the default memory and any time.
    pub fn nodes(node_limit: u64) -> Self {
        Self { node_limit: Some(node_limit), ..Self::default() }
    }

    /// Options for a search that may spend all of this.
    pub fn options(self, monitor: &Monitor) -> Options {
        Options { optimal: None, limits: self, monitor: monitor.clone() }
    }

    /// Whether none of these limits is below that of the other.
    pub fn covers(self, other: Self) -> bool {
        self.node_limit.unwrap_or(u64::MAX) >= other.node_limit.unwrap_or(u64::MAX)
            && self.time_limit.unwrap_or(Duration::MAX) >= other.time_limit.unwrap_or(Duration::MAX)
            && self.memory_limit >= other.memory_limit
    }

    /// One of so many equal parts of the work and the time.
    pub(crate) fn divided_by(self, parts: u32) -> Self {
        let node_limit = self.node_limit.map(|limit| limit / u64::from(parts));
        Self { node_limit, time_limit: self.time_limit.map(|limit| limit / parts), ..self }
    }

    /// The same, with no more nodes than these.
    pub fn at_most(self, nodes: u64) -> Self {
        Self { node_limit: Some(self.node_limit.map_or(nodes, |limit| limit.min(nodes))), ..self }
    }

    /// What is left once this much is spent.
    pub fn less(self, nodes: u64, time: Duration) -> Self {
        let node_limit = self.node_limit.map(|limit| limit.saturating_sub(nodes));
        let time_limit = self.time_limit.map(|limit| limit.saturating_sub(time));
        Self { node_limit, time_limit, ..self }
    }
}

impl Options {
    /// Sets what the solution must have the fewest of.
    pub fn with_optimal(self, optimal: impl Into<Option<Metric>>) -> Self {
        Self { optimal: optimal.into(), ..self }
    }

    /// Sets the most work, or lifts that limit.
    pub fn with_node_limit(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { limits: Limits { node_limit: nodes.into(), ..self.limits }, ..self }
    }

    /// Sets the most time, or lifts that limit.
    pub fn with_time_limit(self, time: impl Into<Option<Duration>>) -> Self {
        Self { limits: Limits { time_limit: time.into(), ..self.limits }, ..self }
    }

    /// Sets the most bytes for tables.
    pub fn with_memory_limit(self, memory_limit: usize) -> Self {
        Self { limits: Limits { memory_limit, ..self.limits }, ..self }
    }
}
