use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::mpsc;

use sokoforge_engine::{Draft, Level, Rules};

use crate::*;
use sokoforge_solver::{Metric, Verdict};

/// A kind of task from outside the solver: it counts up to its node limit.
#[derive(Clone, Debug, PartialEq)]
struct Count {
    name: &'static str,
    limit: u64,
    panics_at: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Counted {
    reached: u64,
    stop: Option<Stop>,
}

impl Task for Count {
    type Key = &'static str;
    type Outcome = Counted;

    fn key(&self) -> &'static str {
        self.name
    }

    fn budget(&self) -> Limits {
        Limits::nodes(self.limit)
    }

    fn size(&self) -> usize {
        7 << 20
    }

    fn run(&self, known: Option<Counted>, _: &Monitor, report: &mut dyn FnMut(Counted)) {
        for reached in known.map_or(0, |known| known.reached) + 1..=self.limit {
            assert_ne!(Some(reached), self.panics_at);
            report(Counted { reached, stop: None });
        }
    }

    fn is_answered_by(&self, outcome: &Counted) -> bool {
        outcome.reached >= self.limit || outcome.stop.is_some()
    }

    fn stopped(&self, known: Option<Counted>, stop: Stop) -> Counted {
        Counted { reached: known.map_or(0, |known| known.reached), stop: Some(stop) }
    }
}

fn count(name: &'static str, limit: u64) -> Count {
    Count { name, limit, panics_at: None }
}

fn job(diagram: &str, node_limit: u64) -> Job {
    let level = Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap();
    Job::new(level.start(), node_limit)
}

/// Runs all that is left to do, and gives what `look` saw at each waking.
fn drive<T: Task, Seen>(scheduler: &Scheduler<T>, look: impl Fn(&T) -> Seen) -> Vec<Seen> {
    let seen = RefCell::new(Vec::new());
    while let Some(assignment) = scheduler.assign() {
        let task = assignment.task().clone();
        assignment.run(|| seen.borrow_mut().push(look(&task)));
    }
    seen.into_inner()
}

#[test]
fn outcomes_come_in_order_as_they_are_found_and_are_built_on() {
    let scheduler = Scheduler::default();
    let look = |task: &Count| (task.name, scheduler.outcome(task).unwrap().reached);
    scheduler.request(vec![count("a", 2), count("b", 1), count("a", 2)]);
    assert_eq!(drive(&scheduler, look), [("a", 1), ("a", 2), ("b", 1)]);
    scheduler.request(vec![count("b", 1), count("a", 3)]);
    assert_eq!(drive(&scheduler, look), [("a", 3)]);
    assert_eq!(scheduler.revision(), 4);
}

#[test]
fn only_the_most_wanted_keep_running() {
    let scheduler = Scheduler::new(NonZeroUsize::new(2).unwrap());
    scheduler.request(vec![count("a", 1), count("a", 1), count("b", 1), count("c", 1)]);
    let (a, b) = (scheduler.assign().unwrap(), scheduler.assign().unwrap());
    assert_eq!((a.task().name, b.task().name), ("a", "b"));
    assert!(scheduler.assign().is_none());
    assert_eq!(scheduler.progress(a.task()), Some(0.0));
    assert_eq!(scheduler.progress(&count("c", 1)), None);

    scheduler.request(vec![count("c", 1), count("a", 1), count("b", 1)]);
    assert!(!a.monitor().is_cancelled() && b.monitor().is_cancelled());
    b.run(|| ());
    assert_eq!(scheduler.outcome(&count("b", 1)), None);
    assert_eq!(drive(&scheduler, |task| task.name), ["c", "b"]);
}

#[test]
fn a_panic_ends_one_task_and_keeps_what_it_found() {
    let (broken, sound) = (Count { panics_at: Some(2), ..count("a", 3) }, count("b", 1));
    let failed = Counted { reached: 1, stop: Some(Stop::Failed) };
    assert_eq!(broken.complete(&Monitor::default()), failed);

    let (scheduler, (sender, woken)) = (Scheduler::default(), mpsc::channel());
    let threads = Threads::start(&scheduler, move || _ = sender.send(()));
    scheduler.request(vec![broken.clone(), sound.clone()]);
    while scheduler.outcome(&sound).is_none() {
        woken.recv().unwrap();
    }
    assert_eq!((scheduler.outcome(&broken), scheduler.progress(&broken)), (Some(failed), None));

    // The channel closes when the thread has ended.
    drop(threads);
    while woken.recv().is_ok() {}
}

#[test]
fn a_job_that_its_driver_loses_has_failed() {
    let (scheduler, job) = (Scheduler::default(), job("@$ .", 100));
    scheduler.request(vec![job.clone()]);
    drop(scheduler.assign());
    assert_eq!(scheduler.verdict(&job), Some(Verdict::Unknown(Stop::Failed)));
    assert!(scheduler.assign().is_none());
}

#[test]
fn a_job_that_is_given_up_waits_for_a_larger_budget() {
    let (scheduler, job) = (Scheduler::default(), job("@$ .", 100));
    scheduler.request(vec![job.clone()]);
    let assignment = scheduler.assign().unwrap();
    scheduler.give_up(&job);
    assignment.run(|| ());
    assert_eq!(scheduler.verdict(&job), Some(Verdict::Unknown(Stop::Cancelled)));
    assert!(scheduler.assign().is_none());

    scheduler.request(vec![job.with_node_limit(101)]);
    let verdicts = drive(&scheduler, |job| scheduler.verdict(job));
    assert!(matches!(verdicts[..], [Some(Verdict::Solved(_))]));
}

#[test]
fn a_solution_is_reported_before_it_is_polished_and_is_not_sought_twice() {
    let scheduler = Scheduler::default();
    let optimal = |job: &Job| match scheduler.verdict(job) {
        Some(Verdict::Solved(solution)) => solution.optimal,
        other => panic!("{other:?}"),
    };
    scheduler.request(vec![job("@$ .", 100).polished(), job("@$  .", 100)]);
    assert_eq!(drive(&scheduler, optimal), [None, Some(Metric::Pushes), None]);
    scheduler.request(vec![job("@$ .", 100).polished(), job("@$  .", 100).polished()]);
    assert_eq!(drive(&scheduler, optimal), [Some(Metric::Pushes)]);
    scheduler.request(vec![job("@$ .", 100).optimal(Metric::Moves)]);
    assert_eq!(drive(&scheduler, optimal), [Some(Metric::Moves)]);
}

#[test]
fn outcomes_that_nobody_asks_for_make_room() {
    let tasks = ["a", "b", "c", "d", "e"].map(|name| count(name, 1));
    let scheduler = Scheduler::default();
    scheduler.request(tasks.to_vec());
    assert_eq!(drive(&scheduler, |_| scheduler.outcome(&tasks[0]).is_some()), [true; 5]);
    let kept = tasks.map(|task| scheduler.outcome(&task).is_some());
    assert_eq!(kept, [true, false, false, false, true]);
}
