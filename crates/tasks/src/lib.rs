//! Background work, which has one shape whatever it is for.
//!
//! A [`Task`] is plain data: a question and its [`Limits`]. [`Job`] is the task of solving a position,
//! and most others are an [`Inquiry`] into a [`Question`].
//! A [`Scheduler`] orders tasks, cancels those that are no longer wanted, and keeps their outcomes by
//! content. It runs nothing: a driver takes [`Assignment`]s from it. [`Threads`] is one driver, and a
//! loop is another:
//!
//! ```
//! use sokoforge_engine::{Draft, Level, Rules};
//! use sokoforge_solver::Verdict;
//! use sokoforge_tasks::{Job, Scheduler, nodes};
//!
//! let level = Level::new(Draft::from_diagram("@ $ .").ok_or("not a board")?, Rules::Classic)?;
//! let job = Job::new(level.start(), nodes::CHECK);
//! let scheduler = Scheduler::default();
//! scheduler.request(vec![job.clone()]);
//! while let Some(assignment) = scheduler.assign() {
//!     assignment.run(|| ());
//! }
//! assert!(matches!(scheduler.verdict(&job), Some(Verdict::Solved(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A program with several kinds of task gives its scheduler an enum of them. One that has its own
//! order, and asks each question once, calls [`Task::complete`].

mod answer;
mod attempts;
mod inquiry;
mod job;
#[cfg(test)]
mod job_tests;
pub mod nodes;
mod scheduler;
#[cfg(test)]
mod tests;
// In a browser, starting a thread panics.
#[cfg(not(target_family = "wasm"))]
mod threads;

use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};

use sokoforge_solver::{Limits, Monitor, Stop};

pub use self::answer::Answer;
pub use self::inquiry::{Inquiry, Question, Reply};
pub use self::job::Job;
pub use self::scheduler::{Assignment, Scheduler};
#[cfg(not(target_family = "wasm"))]
pub use self::threads::Threads;

/// A question that takes long to answer, and what may be spent on it.
pub trait Task: Clone + Send + 'static {
    /// The question without its budget. Tasks with equal keys share an outcome.
    type Key: Clone + Eq + Hash + Send;
    /// All that is known so far about the question.
    type Outcome: Clone + Send;

    /// The question. This is called often, so it should be cheap to make and to hash.
    fn key(&self) -> Self::Key;

    /// What may be spent.
    fn budget(&self) -> Limits;

    /// About how many bytes the key and an outcome take.
    fn size(&self) -> usize;

    /// Works on from what is `known`, until the task is answered or `monitor` is cancelled. Each
    /// outcome that it reports replaces the one before.
    fn run(
        &self,
        known: Option<Self::Outcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(Self::Outcome),
    );

    /// Whether an outcome leaves this task, with its budget, nothing to do.
    fn is_answered_by(&self, outcome: &Self::Outcome) -> bool;

    /// The outcome after the task was given up or has failed. It must answer the task, and should
    /// keep what is of use in `known`.
    fn stopped(&self, known: Option<Self::Outcome>, stop: Stop) -> Self::Outcome;

    /// What to keep of an outcome that a cancelled run reports: by default, nothing. The run did not
    /// have its whole budget, so this should answer no task that `known` does not, unless it is final.
    fn salvaged(
        &self,
        _known: Option<Self::Outcome>,
        _late: Self::Outcome,
    ) -> Option<Self::Outcome> {
        None
    }

    /// Runs the task on this thread, and returns its last outcome. A panic ends in [`Stop::Failed`].
    fn complete(&self, monitor: &Monitor) -> Self::Outcome {
        let mut latest = None;
        run_guarded(self, None, monitor, &mut |outcome| latest = Some(outcome));
        match latest {
            Some(outcome) if self.is_answered_by(&outcome) => outcome,
            known if monitor.is_cancelled() => self.stopped(known, Stop::Cancelled),
            known => self.stopped(known, Stop::Failed),
        }
    }
}

/// A panic only ends the run early. The caller sees that from the task's being left unanswered.
fn run_guarded<T: Task>(
    task: &T,
    known: Option<T::Outcome>,
    monitor: &Monitor,
    report: &mut dyn FnMut(T::Outcome),
) {
    // Nothing half-made outlives the run: a task is plain data, and outcomes are reported whole.
    _ = catch_unwind(AssertUnwindSafe(|| task.run(known, monitor, report)));
}
