//! A scheduler of jobs and its thread, in one.

use super::{Job, Scheduler, Threads};
use crate::Verdict;

/// A thread that solves the positions it is asked for, most wanted first. Verdicts are kept by
/// content, so none can be had for a board that has changed since.
pub struct Worker {
    scheduler: Scheduler<Job>,
    _thread: Threads<Job>,
}

impl Worker {
    /// Starts the thread. It calls `wake` after each verdict.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let scheduler = Scheduler::default();
        Self { _thread: Threads::start(&scheduler, wake), scheduler }
    }

    /// Its scheduler, which also tells of work that goes on after a first verdict.
    pub fn scheduler(&self) -> &Scheduler<Job> {
        &self.scheduler
    }

    /// Replaces the list of jobs. A search is cancelled unless it is for the first that is left to do.
    pub fn request(&self, jobs: Vec<Job>) {
        self.scheduler.request(jobs);
    }

    /// The verdict for a job, once there is one.
    pub fn verdict(&self, job: &Job) -> Option<Verdict> {
        self.scheduler.verdict(job)
    }

    /// How much of its node limit a job has used, from 0 to 1, while it has no verdict and is running.
    pub fn progress(&self, job: &Job) -> Option<f32> {
        let share = self.scheduler.progress(job)?;
        self.verdict(job).is_none().then_some(share)
    }

    /// Gives a job up. Unless it has a verdict already, that is "unknown" until one with a higher
    /// limit is asked for.
    pub fn give_up(&self, job: &Job) {
        self.scheduler.give_up(job);
    }
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Draft, Level, Rules};

    use super::*;
    use crate::Stop;

    fn job(diagram: &str, node_limit: u64) -> Job {
        Job::new(
            Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap().start(),
            node_limit,
        )
    }

    #[test]
    fn verdicts_come_by_content_and_limit() {
        let (sender, woken) = std::sync::mpsc::channel();
        let worker = Worker::new(move || _ = sender.send(()));
        worker.request(vec![job("@$ .", 0), job("@$  .", 100).polished()]);
        for _ in 0..3 {
            woken.recv().unwrap();
        }

        assert_eq!(worker.verdict(&job("@$ .", 0)), Some(Verdict::Unknown(Stop::Nodes)));
        assert_eq!(worker.verdict(&job("@$ .", 100)), None);
        assert!(
            matches!(worker.verdict(&job("@$  .", 5)), Some(Verdict::Solved(solution)) if solution.optimal.is_some())
        );
    }
}
