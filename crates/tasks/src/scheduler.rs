//! Which task runs next, which are cancelled, and what is known. Nothing here starts a thread.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;
use web_time::Instant;

use sokoforge_solver::{Monitor, Stop};

use crate::{Task, run_guarded};

/// Past this many bytes, the outcomes that were least lately asked for are dropped.
const MAX_KNOWN_BYTES: usize = 32 << 20;

/// The tasks that are wanted, and the outcomes of those that ran. Outcomes are kept by content, so
/// none can be had for a board that has changed since.
///
/// Its clones are the same scheduler: one is for the side that asks, and one for the driver.
#[derive(Clone)]
pub struct Scheduler<T: Task>(pub(super) Arc<Shared<T>>);

/// Leave to run one task. If it is dropped while the task is neither answered nor cancelled, the task
/// has failed, and is not handed out again.
pub struct Assignment<T: Task> {
    scheduler: Scheduler<T>,
    task: T,
    monitor: Monitor,
}

pub(super) struct Shared<T: Task> {
    state: Mutex<State<T>>,
    /// For drivers that sleep until there may be something to assign.
    pub(super) changed: Condvar,
}

pub(super) struct State<T: Task> {
    /// How many tasks may run at once.
    pub(super) width: usize,
    /// The most wanted first.
    wanted: VecDeque<T>,
    running: HashMap<T::Key, Run>,
    known: HashMap<T::Key, Known<T::Outcome>>,
    known_bytes: usize,
    /// Goes up whenever an outcome is kept or asked for.
    uses: u64,
    revision: u64,
    /// Each run's monitor is a part of this one, so that they share its threads.
    monitor: Monitor,
}

struct Known<Outcome> {
    outcome: Outcome,
    bytes: usize,
    last_use: u64,
}

struct Run {
    monitor: Monitor,
    started: Instant,
}

impl<T: Task> Default for Scheduler<T> {
    /// One task at a time.
    fn default() -> Self {
        Self::new(NonZeroUsize::MIN)
    }
}

impl<T: Task> Scheduler<T> {
    /// A scheduler that lets `width` tasks run at once.
    pub fn new(width: NonZeroUsize) -> Self {
        let state = State {
            width: width.get(),
            wanted: VecDeque::new(),
            running: HashMap::new(),
            known: HashMap::new(),
            known_bytes: 0,
            uses: 0,
            revision: 0,
            monitor: Monitor::default(),
        };
        Self(Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() }))
    }

    /// Lets the running tasks use so many threads between them, as [`Monitor::set_threads`] does.
    pub fn set_threads(&self, count: usize) {
        self.lock().monitor.set_threads(count);
    }

    /// Replaces the list of tasks, most wanted first. A running task is cancelled unless it is among
    /// the first that are left to do.
    pub fn request(&self, tasks: Vec<T>) {
        let mut state = self.lock();
        state.wanted = tasks.into();
        state.cancel_unwanted();
        self.0.changed.notify_all();
    }

    /// The latest outcome for a task's question. [`Task::is_answered_by`] tells whether it is the last.
    pub fn outcome(&self, task: &T) -> Option<T::Outcome> {
        self.lock().recall(task).cloned()
    }

    /// Whether a task has nothing left to do.
    pub fn is_answered(&self, task: &T) -> bool {
        self.lock().is_answered(task)
    }

    /// A number that goes up whenever an outcome changes.
    pub fn revision(&self) -> u64 {
        self.lock().revision
    }

    /// How much of its budget a task has used, from 0 to 1, while it is running and unanswered.
    pub fn progress(&self, task: &T) -> Option<f32> {
        let state = self.lock();
        let run = state.running.get(&task.key())?;
        if state.is_answered(task) {
            return None;
        }
        let (limits, nodes, time) = (task.budget(), run.monitor.nodes(), run.started.elapsed());
        let of_nodes = limits.node_limit.map_or(0.0, |limit| nodes as f32 / limit.max(1) as f32);
        let of_time = limits.time_limit.map_or(0.0, |limit| time.div_duration_f32(limit));
        Some(of_nodes.max(of_time).min(1.0))
    }

    /// Ends a task with what it has found, and does not run it again with this budget.
    pub fn give_up(&self, task: &T) {
        let mut state = self.lock();
        state.stop(task, Stop::Cancelled);
        if let Some(run) = state.running.get(&task.key()) {
            run.monitor.cancel();
        }
    }

    /// For a driver: the most wanted task that is left to do, if there is room for it to run.
    pub fn assign(&self) -> Option<Assignment<T>> {
        self.assign_from(&mut self.lock())
    }

    pub(super) fn assign_from(&self, state: &mut State<T>) -> Option<Assignment<T>> {
        if state.running.len() >= state.width {
            return None;
        }
        let task = state.due().into_iter().find(|task| !state.running.contains_key(&task.key()))?;
        let monitor = Monitor::part_of(&state.monitor);
        state.running.insert(task.key(), Run { monitor: monitor.clone(), started: Instant::now() });
        Some(Assignment { scheduler: self.clone(), task, monitor })
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Task> Assignment<T> {
    /// Runs the task on this thread, and survives a panic in it. `wake` is called after each outcome,
    /// and after a run that was cancelled or has failed.
    pub fn run(self, wake: impl Fn()) {
        let mut is_answered = false;
        run_guarded(&self.task, self.known(), &self.monitor, &mut |outcome| {
            let is_last = self.task.is_answered_by(&outcome);
            if self.report(outcome) {
                is_answered = is_last;
                wake();
            }
        });
        drop(self);
        if !is_answered {
            wake();
        }
    }

    /// The task, for a driver that runs it elsewhere.
    pub fn task(&self) -> &T {
        &self.task
    }

    /// What it has to work on from.
    pub fn known(&self) -> Option<T::Outcome> {
        self.scheduler.outcome(&self.task)
    }

    /// Cancelled once the task is no longer wanted.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Hands in an outcome, and tells whether it was kept. Of a cancelled run, only what
    /// [`Task::salvaged`] gives is.
    pub fn report(&self, mut outcome: T::Outcome) -> bool {
        let mut state = self.scheduler.lock();
        if self.monitor.is_cancelled() {
            let known = state.recall(&self.task).cloned();
            let Some(salvaged) = self.task.salvaged(known, outcome) else { return false };
            outcome = salvaged;
        }
        state.keep(&self.task, outcome);
        // Less may be wanted by now than the run set out to do.
        state.cancel_unwanted();
        true
    }
}

impl<T: Task> Drop for Assignment<T> {
    fn drop(&mut self) {
        let mut state = self.scheduler.lock();
        state.running.remove(&self.task.key());
        if !self.monitor.is_cancelled() {
            state.stop(&self.task, Stop::Failed);
        }
        self.scheduler.0.changed.notify_all();
    }
}

impl<T: Task> State<T> {
    fn recall(&mut self, task: &T) -> Option<&T::Outcome> {
        let known = self.known.get_mut(&task.key())?;
        self.uses += 1;
        known.last_use = self.uses;
        Some(&known.outcome)
    }

    fn is_answered(&self, task: &T) -> bool {
        self.known.get(&task.key()).is_some_and(|known| task.is_answered_by(&known.outcome))
    }

    /// The tasks that ought to be running. Answered ones before them leave the list.
    fn due(&mut self) -> Vec<T> {
        let (mut due, mut place) = (Vec::<T>::new(), 0);
        while due.len() < self.width
            && let Some(task) = self.wanted.get(place)
        {
            if self.is_answered(task) {
                self.wanted.remove(place);
                continue;
            }
            if due.iter().all(|earlier| earlier.key() != task.key()) {
                due.push(task.clone());
            }
            place += 1;
        }
        due
    }

    fn cancel_unwanted(&mut self) {
        let due = self.due();
        for (key, run) in &self.running {
            if due.iter().all(|task| task.key() != *key) {
                run.monitor.cancel();
            }
        }
    }

    fn stop(&mut self, task: &T, stop: Stop) {
        if self.is_answered(task) {
            return;
        }
        let outcome = task.stopped(self.recall(task).cloned(), stop);
        debug_assert!(task.is_answered_by(&outcome), "a stopped task would run again");
        self.keep(task, outcome);
    }

    fn keep(&mut self, task: &T, outcome: T::Outcome) {
        self.uses += 1;
        let known = Known { outcome, bytes: task.size(), last_use: self.uses };
        self.known_bytes += known.bytes;
        self.known_bytes -= self.known.insert(task.key(), known).map_or(0, |old| old.bytes);
        self.revision += 1;
        if self.known_bytes > MAX_KNOWN_BYTES {
            self.make_room();
        }
    }

    /// Frees half, so that it is seldom needed. A running task would seem to have failed without its outcome.
    fn make_room(&mut self) {
        let mut uses: Vec<_> = self.known.values().map(|it| (it.last_use, it.bytes)).collect();
        uses.sort_unstable();
        let (mut first_kept, mut bytes) = (self.uses, 0);
        for (last_use, size) in uses.into_iter().rev() {
            bytes += size;
            if bytes <= MAX_KNOWN_BYTES / 2 {
                first_kept = last_use;
            }
        }
        self.known.retain(|key, it| it.last_use >= first_kept || self.running.contains_key(key));
        self.known_bytes = self.known.values().map(|known| known.bytes).sum();
    }
}
