//! Counting what is spent, by one search or by a job that is made of many.

use web_time::{Duration, Instant};

use super::{Limits, Monitor, Options};
use crate::verdict::{Report, Stop};

/// Counts what some work spends, and stops it at its limits.
pub struct Meter<'a> {
    limits: Limits,
    monitor: &'a Monitor,
    started: Instant,
    held_back: Duration,
    nodes: u64,
    next_look: u64,
    /// A turn on a spare thread may never be committed, so it keeps its nodes from the monitor.
    is_turn: bool,
}

impl<'a> Meter<'a> {
    /// The clock is read about once a millisecond.
    const NODES_PER_LOOK: u64 = 256;

    /// The time counts from now.
    pub fn new(options: &'a Options) -> Self {
        Self {
            limits: options.limits,
            monitor: &options.monitor,
            started: Instant::now(),
            held_back: Duration::ZERO,
            nodes: 0,
            next_look: 0,
            is_turn: false,
        }
    }

    /// One for a turn of a search that has spent these nodes. It has no node limit.
    pub(crate) fn for_turn(&self, nodes: u64, memory_limit: usize) -> Self {
        let limits = Limits { node_limit: None, memory_limit, ..self.limits };
        Self { limits, nodes, next_look: 0, is_turn: true, ..*self }
    }

    /// In bytes.
    pub fn memory_limit(&self) -> usize {
        self.limits.memory_limit
    }

    pub(crate) fn monitor(&self) -> &'a Monitor {
        self.monitor
    }

    /// Those that are spent.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Those that are not.
    pub fn nodes_left(&self) -> u64 {
        self.limits.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes))
    }

    /// What may still be spent.
    pub fn left(&self) -> Limits {
        self.limits.less(self.nodes, self.time())
    }

    /// Leaves some of the time for what follows the work.
    pub fn hold_back(&mut self, time: Duration) {
        self.held_back = time;
    }

    fn time(&self) -> Duration {
        self.started.elapsed() + self.held_back
    }

    /// Whether the time is up.
    pub fn is_late(&self) -> bool {
        self.limits.time_limit.is_some_and(|limit| self.time() >= limit)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// For long work that is charged afterwards: whether it is cancelled or out of time.
    pub fn is_up(&self) -> bool {
        self.is_cancelled() || self.is_late()
    }

    /// Asks for leave to do some work, in an inner loop. What is refused is not counted.
    #[inline]
    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), Stop> {
        if self.limits.node_limit.is_some_and(|limit| self.nodes + nodes > limit) {
            return Err(Stop::Nodes);
        }
        self.nodes += nodes;
        if self.nodes < self.next_look { Ok(()) } else { self.look() }
    }

    /// Counts work that was done, and tells whether more may be. It reads the clock.
    pub fn charge(&mut self, nodes: u64) -> Result<(), Stop> {
        self.nodes += nodes;
        match self.look() {
            Ok(()) | Err(Stop::Time) if self.nodes_left() == 0 => Err(Stop::Nodes),
            leave => leave,
        }
    }

    fn look(&mut self) -> Result<(), Stop> {
        self.next_look = self.nodes + Self::NODES_PER_LOOK;
        if !self.is_turn {
            self.monitor.set_nodes(self.nodes);
        }
        if self.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.is_late() {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Gives a part of the work so many nodes. `None` if they ran out, and the whole may go on.
    pub(crate) fn within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (whole, end) = (self.limits.node_limit, self.nodes.saturating_add(nodes));
        if whole.is_some_and(|limit| limit <= end) {
            return work(self).map(Some);
        }
        self.limits.node_limit = Some(end);
        let result = work(self);
        self.limits.node_limit = whole;
        match result {
            Err(Stop::Nodes) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Options for a call that has a meter of its own, with at most so many of the nodes that are left.
    /// Its nodes are to be charged afterwards.
    pub fn part(&self, nodes: u64) -> Options {
        self.left().at_most(nodes).options(&Monitor::part_of(self.monitor))
    }

    /// Runs such a call, and counts its nodes. The next [`Meter::charge`] tells whether it was the last.
    pub fn search(&mut self, nodes: u64, call: impl FnOnce(&Options) -> Report) -> Report {
        let report = call(&self.part(nodes));
        // A search that stops short of its last nodes must not be tried with them for ever.
        self.nodes += report.nodes.max(1);
        report
    }

    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.limits.memory_limit { Err(Stop::Memory) } else { Ok(()) }
    }
}
