//! One budget for a job that is made of many small searches.

use web_time::{Duration, Instant};

use sokoforge_solver::{Monitor, Options, Report, Stop};

/// What is left of the limits of a job that is made of many searches.
pub struct Allowance<'a> {
    options: &'a Options,
    started: Instant,
    held_back: Duration,
    nodes: u64,
}

impl<'a> Allowance<'a> {
    /// The time counts from now.
    pub fn new(options: &'a Options) -> Self {
        Self { options, started: Instant::now(), held_back: Duration::ZERO, nodes: 0 }
    }

    /// For a job that has already spent this much.
    pub(crate) fn after(options: &'a Options, nodes: u64, time: Duration) -> Self {
        Self { nodes, held_back: time, ..Self::new(options) }
    }

    /// Those that are spent.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Those that are not.
    pub fn nodes_left(&self) -> u64 {
        self.options.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes))
    }

    /// In bytes.
    pub fn memory_limit(&self) -> usize {
        self.options.memory_limit
    }

    /// Whether the time is up.
    pub fn is_late(&self) -> bool {
        self.time_left().is_some_and(|left| left.is_zero())
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.options.time_limit?.saturating_sub(self.started.elapsed() + self.held_back))
    }

    /// Leaves some of the time for what follows the job.
    pub fn hold_back(&mut self, time: Duration) {
        self.held_back = time;
    }

    /// For long work that counts its nodes afterwards: whether it is cancelled or out of time.
    pub fn is_up(&self) -> bool {
        self.options.monitor.is_cancelled() || self.is_late()
    }

    /// Counts work that was done, and tells whether more may be. It reads the clock.
    pub fn spend(&mut self, nodes: u64) -> Result<(), Stop> {
        self.nodes += nodes;
        self.options.monitor.set_nodes(self.nodes);
        if self.options.monitor.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.options.node_limit.is_some_and(|limit| self.nodes >= limit) {
            Err(Stop::Nodes)
        } else if self.is_late() {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Options for a part of the job, with at most so many of the nodes that are left.
    pub fn part(&self, nodes: u64) -> Options {
        let Options { node_limit, monitor, .. } = self.options;
        let left = node_limit.map_or(nodes, |limit| limit.saturating_sub(self.nodes).min(nodes));
        (self.options.clone().with_optimal(None).with_node_limit(left))
            .with_time_limit(self.time_left())
            .with_monitor(Monitor::part_of(monitor))
    }

    /// Runs one of the solver's calls with at most so many of the nodes that are left. The next
    /// [`Allowance::spend`] tells whether that was the last.
    pub fn search(&mut self, nodes: u64, call: impl FnOnce(&Options) -> Report) -> Report {
        let report = call(&self.part(nodes));
        // A search that stops short of its last nodes must not be tried with them for ever.
        self.nodes += report.nodes.max(1);
        report
    }
}
