//! What a search is asked for, and the meter that holds it to that.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

use sokoforge_engine::Score;
use web_time::Instant;

/// What to search for, and when to give up.
///
/// ```
/// use sokoforge_solver::{Metric, Options};
///
/// let options = Options::default().with_optimal(Metric::Pushes).with_node_limit(None);
/// assert_eq!((options.optimal, options.node_limit), (Some(Metric::Pushes), None));
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    /// What the solution must have the fewest of.
    pub optimal: Option<Metric>,
    /// The most work, in nodes. A position of a small level is one node and costlier ones count as
    /// several, so a million take a second or two. The count is the same on every machine.
    pub node_limit: Option<u64>,
    /// The most time.
    pub time_limit: Option<Duration>,
    /// The most bytes for tables.
    pub memory_limit: usize,
    /// Keep a clone to watch or cancel the search from another thread.
    pub monitor: Monitor,
}

/// The limits of [`Options`] alone, as plain data that can be compared, divided and sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Limits {
    /// The most work, in nodes.
    pub node_limit: Option<u64>,
    /// The most time.
    pub time_limit: Option<Duration>,
    /// The most bytes for tables.
    pub memory_limit: usize,
}

/// A way to measure solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Metric {
    /// Steps that move boxes.
    Pushes,
    /// All steps.
    Moves,
}

/// What ended a search that had no answer yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Stop {
    /// The node limit.
    Nodes,
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// [`Monitor::cancel`].
    Cancelled,
    /// The engine refused the moves that the search found. This would be a bug in the solver.
    Rejected,
    /// The task panicked, or ended without an answer. This would be a bug too.
    Failed,
}

/// A handle on running searches. Its clones are the same handle.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    is_cancelled: AtomicBool,
    nodes: AtomicU64,
    whole: Option<Monitor>,
    on_progress: Option<fn(u64)>,
    /// How many threads the searches may use between them, and how many they do.
    threads: AtomicUsize,
    busy_threads: AtomicUsize,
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
        let Self { node_limit, time_limit, memory_limit } = self;
        Options { optimal: None, node_limit, time_limit, memory_limit, monitor: monitor.clone() }
    }

    /// Whether none of these limits is below that of the other.
    pub fn covers(self, other: Self) -> bool {
        self.node_limit.unwrap_or(u64::MAX) >= other.node_limit.unwrap_or(u64::MAX)
            && self.time_limit.unwrap_or(Duration::MAX) >= other.time_limit.unwrap_or(Duration::MAX)
            && self.memory_limit >= other.memory_limit
    }

    /// One of so many equal parts of the work and the time.
    pub(crate) fn part(self, parts: u32) -> Self {
        let node_limit = self.node_limit.map(|limit| limit / u64::from(parts));
        Self { node_limit, time_limit: self.time_limit.map(|limit| limit / parts), ..self }
    }

    pub(crate) fn at_most(self, nodes: u64) -> Self {
        Self { node_limit: Some(self.node_limit.map_or(nodes, |limit| limit.min(nodes))), ..self }
    }

    /// What is left once this much is spent.
    pub(crate) fn less(self, nodes: u64, time: Duration) -> Self {
        let node_limit = self.node_limit.map(|limit| limit.saturating_sub(nodes));
        let time_limit = self.time_limit.map(|limit| limit.saturating_sub(time));
        Self { node_limit, time_limit, ..self }
    }
}

impl Default for Options {
    /// Any solution, within the default [`Limits`].
    fn default() -> Self {
        Limits::default().options(&Monitor::default())
    }
}

impl Options {
    /// Sets what the solution must have the fewest of.
    pub fn with_optimal(self, optimal: impl Into<Option<Metric>>) -> Self {
        Self { optimal: optimal.into(), ..self }
    }

    /// Sets the most work, or lifts that limit.
    pub fn with_node_limit(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { node_limit: nodes.into(), ..self }
    }

    /// Sets the most time, or lifts that limit.
    pub fn with_time_limit(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: time.into(), ..self }
    }

    /// Sets the handle that watches or cancels the search.
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }
}

impl Metric {
    /// What scores are compared by: this measure, and then the other.
    #[inline]
    pub fn order(self, Score { pushes, moves }: Score) -> (usize, usize) {
        match self {
            Self::Pushes => (pushes, moves),
            Self::Moves => (moves, pushes),
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Pushes => Self::Moves,
            Self::Moves => Self::Pushes,
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
        })
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "the node limit was reached",
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::Rejected => "the moves found did not replay, which is a bug in the solver",
            Self::Failed => "the search broke down, which is a bug in the solver",
        })
    }
}

impl Monitor {
    /// One that also hands the count of nodes to a function, for a watcher who shares no memory with
    /// the search. That is called very often.
    pub fn reporting(on_progress: fn(u64)) -> Self {
        Self(Arc::new(Signals { on_progress: Some(on_progress), ..Signals::default() }))
    }

    /// A handle for one search of a larger job. It counts its own nodes, and is cancelled with `whole`.
    pub fn part_of(whole: &Self) -> Self {
        Self(Arc::new(Signals { whole: Some(whole.clone()), ..Signals::default() }))
    }

    /// Stops the searches, now and from now on.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`Monitor::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
            || self.0.whole.as_ref().is_some_and(Self::is_cancelled)
    }

    /// How many nodes the latest search has used so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Ordering::Relaxed)
    }

    /// Tells the watchers how far a job has come that counts its nodes itself.
    pub fn set_nodes(&self, nodes: u64) {
        self.0.nodes.store(nodes, Ordering::Relaxed);
        if let Some(on_progress) = self.0.on_progress {
            on_progress(nodes);
        }
    }

    /// Lets the searches under this monitor and its parts use so many threads between them, counting
    /// those that they were called on. A search that proves hard starts those that are to spare. Its
    /// result under a node limit stays the same, and the memory limit covers them all.
    ///
    /// ```
    /// let options = sokoforge_solver::Options::default();
    /// options.monitor.set_threads(4);
    /// ```
    pub fn set_threads(&self, count: usize) {
        self.root().threads.store(count, Ordering::Relaxed);
    }

    /// Up to `most` threads that no search is using.
    pub(crate) fn spare_threads(&self, most: usize) -> Lease<'_> {
        let Signals { threads, busy_threads, .. } = self.root();
        let limit = threads.load(Ordering::Relaxed);
        let spare = |busy: usize| limit.saturating_sub(busy).min(most);
        let take = |busy| Some(busy + spare(busy));
        let before = busy_threads.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take);
        Lease { busy_threads, count: before.map_or(0, spare) }
    }

    fn own_thread(&self) -> Lease<'_> {
        let busy_threads = &self.root().busy_threads;
        busy_threads.fetch_add(1, Ordering::Relaxed);
        Lease { busy_threads, count: 1 }
    }

    fn root(&self) -> &Signals {
        self.0.whole.as_ref().map_or(&self.0, Self::root)
    }
}

/// Threads that count as busy until this is dropped.
pub(crate) struct Lease<'a> {
    busy_threads: &'a AtomicUsize,
    pub(crate) count: usize,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.busy_threads.fetch_sub(self.count, Ordering::Relaxed);
    }
}

/// Counts what a search spends, and stops it at its limits.
pub(crate) struct Meter<'a> {
    limits: Limits,
    monitor: &'a Monitor,
    started: Instant,
    nodes: u64,
    next_look: u64,
    /// `None` for a part. The whole holds its thread, and tells its nodes once it has been charged.
    thread: Option<Lease<'a>>,
}

impl<'a> Meter<'a> {
    /// The clock is read about once a millisecond.
    const NODES_PER_LOOK: u64 = 256;

    pub(crate) fn new(options: &'a Options) -> Self {
        let Options { node_limit, time_limit, memory_limit, ref monitor, .. } = *options;
        let (limits, thread) =
            (Limits { node_limit, time_limit, memory_limit }, Some(monitor.own_thread()));
        Self { limits, monitor, started: Instant::now(), nodes: 0, next_look: 0, thread }
    }

    /// One for work that has spent these nodes, and may go on beside other work. It has no node limit.
    pub(crate) fn part(&self, nodes: u64, memory_limit: usize) -> Self {
        let limits = Limits { node_limit: None, memory_limit, ..self.limits };
        Self { limits, nodes, next_look: 0, thread: None, ..*self }
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.limits.memory_limit
    }

    pub(crate) fn monitor(&self) -> &'a Monitor {
        self.monitor
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// Asks for leave to do some work.
    #[inline]
    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), Stop> {
        if self.limits.node_limit.is_some_and(|limit| self.nodes + nodes > limit) {
            return Err(Stop::Nodes);
        }
        self.nodes += nodes;
        if self.nodes < self.next_look {
            return Ok(());
        }
        self.next_look = self.nodes + Self::NODES_PER_LOOK;
        if self.thread.is_some() {
            self.monitor.set_nodes(self.nodes);
        }
        if self.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if self.limits.time_limit.is_some_and(|limit| self.started.elapsed() >= limit) {
            return Err(Stop::Time);
        }
        Ok(())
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

    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.limits.memory_limit { Err(Stop::Memory) } else { Ok(()) }
    }
}
