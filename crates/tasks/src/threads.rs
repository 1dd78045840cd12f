//! The driver for programs that have threads.

use std::sync::{Arc, Mutex, PoisonError};

use sokoforge_solver::Monitor;

use crate::{Assignment, Scheduler, Task};

/// Threads that run a scheduler's tasks. Dropping this cancels the tasks and lets the threads end.
pub struct Threads<T: Task> {
    scheduler: Scheduler<T>,
    closing: Monitor,
}

impl<T: Task> Threads<T> {
    /// Starts a thread for each task that may run at once. They call `wake` as [`Assignment::run`]
    /// does.
    pub fn start(scheduler: &Scheduler<T>, wake: impl Fn() + Send + 'static) -> Self {
        let (wake, closing) = (Arc::new(Mutex::new(wake)), Monitor::default());
        let width = scheduler.lock().width;
        for _ in 0..width {
            let (scheduler, wake, closing) = (scheduler.clone(), wake.clone(), closing.clone());
            std::thread::spawn(move || {
                while let Some(assignment) = wait_for_work(&scheduler, &closing) {
                    assignment.run(|| wake.lock().unwrap_or_else(PoisonError::into_inner)());
                }
            });
        }
        Self { scheduler: scheduler.clone(), closing }
    }
}

impl<T: Task> Drop for Threads<T> {
    fn drop(&mut self) {
        self.closing.cancel();
        self.scheduler.request(Vec::new());
    }
}

fn wait_for_work<T: Task>(scheduler: &Scheduler<T>, closing: &Monitor) -> Option<Assignment<T>> {
    let mut state = scheduler.lock();
    while !closing.is_cancelled() {
        if let Some(assignment) = scheduler.assign_from(&mut state) {
            return Some(assignment);
        }
        state = scheduler.0.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
    }
    None
}
