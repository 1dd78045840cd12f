//! Watching and cancelling searches from another thread, and lending them threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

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

    /// Counts the thread that a search was called on.
    pub(crate) fn own_thread(&self) -> Lease<'_> {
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
