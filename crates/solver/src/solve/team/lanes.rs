//! Members that run side by side, with a result that does not depend on the threads.
//!
//! ```text
//! lane a   |--1--|--4--|--6--|          A turn counts when all before it have, in the order in which
//! lane b   |---2---|---5---|            one thread would take them: that of their starts, in nodes for
//! lane c   |--3--|   ...                each share. Threads only run turns ahead of that count.
//! ```

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::member::{Member, Report};
use crate::options::{Meter, Stop};
use crate::tuning::team::CLOCK_UNITS;

pub(super) struct Lane<'a> {
    /// `None` while a thread has it, and once it has ended.
    pub(super) member: Option<Member<'a>>,
    pub(super) post: Post,
    /// Its member's own nodes, with those of the turns that are not yet counted.
    pub(super) spent: u64,
    /// What its member held after the last turn that is counted.
    pub(super) bytes: usize,
    /// The start of the next turn to be counted, and of the next to be run.
    counted: u64,
    clock: u64,
    uncounted: VecDeque<Turn>,
    pub(super) is_dismissed: bool,
}

/// A member's place in the team.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub(super) share: u64,
    pub(super) memory: usize,
    /// Whether it works on the simpler level.
    pub(super) is_simpler: bool,
    pub(super) is_helper: bool,
}

struct Turn {
    nodes: u64,
    bytes: usize,
    result: Result<Report, Stop>,
}

/// A turn that has ended with more than [`Report::GoesOn`], and the index of its lane.
pub(super) type Event = (usize, Result<Report, Stop>);

struct Run<'r, 'a, 'm> {
    lanes: &'r mut [Lane<'a>],
    meter: &'r mut Meter<'m>,
    end: u64,
    /// Set once the count has come to its end, an event or a limit.
    outcome: Option<Result<Option<Event>, Stop>>,
}

impl<'a> Lane<'a> {
    /// It starts level with the others.
    pub(super) fn new(member: Member<'a>, post: Post, spent: u64, others: &[Self]) -> Self {
        let present = others.iter().filter(|lane| !lane.is_dismissed);
        let clock = present.map(|lane| lane.counted).min().unwrap_or(0);
        let (member, uncounted) = (Some(member), VecDeque::new());
        Self {
            member,
            post,
            spent,
            bytes: 0,
            counted: clock,
            clock,
            uncounted,
            is_dismissed: false,
        }
    }

    /// Its turns count only once another lane has had so many more nodes. Spare threads take them sooner.
    pub(super) fn after(mut self, lead: Post, nodes: u64) -> Self {
        self.counted += lead.ticks(nodes);
        self.clock = self.counted;
        self
    }

    pub(super) fn dismiss(&mut self) {
        (self.member, self.bytes, self.is_dismissed) = (None, 0, true);
    }
}

impl Post {
    fn ticks(self, nodes: u64) -> u64 {
        nodes.max(1) * CLOCK_UNITS / self.share
    }
}

/// Counts at least one turn, and more until an event or until `meter` has got to `end`.
pub(super) fn run(
    lanes: &mut [Lane<'_>],
    turn: u64,
    end: u64,
    spare_threads: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Event>, Stop> {
    let shared = Mutex::new(Run { lanes, meter, end, outcome: None });
    on_threads(spare_threads, &|| work(&shared, turn));
    let run = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    run.outcome.unwrap_or(Err(Stop::Failed))
}

#[cfg(not(target_family = "wasm"))]
fn on_threads(spare_threads: usize, work: &(impl Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 0..spare_threads {
            // If the system has no thread to give, the others do its work.
            _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

#[cfg(target_family = "wasm")]
fn on_threads(_: usize, work: &impl Fn()) {
    work();
}

/// Each thread counts what it can, and then runs the earliest turn that no other thread has.
fn work(shared: &Mutex<Run<'_, '_, '_>>, turn: u64) {
    let mut run = lock(shared);
    while run.count()
        && let Some(index) = run.earliest_free()
        && let Some(mut member) = run.lanes[index].member.take()
    {
        let (before, memory) = (run.lanes[index].spent, run.lanes[index].post.memory);
        let mut meter = run.meter.part(before, memory);
        drop(run);
        // The other threads would wait for ever for a turn that has ended in a panic.
        let result = catch_unwind(AssertUnwindSafe(|| member.take_turn(turn, &mut meter)));
        let result = result.unwrap_or(Err(Stop::Failed));
        run = lock(shared);
        let (lane, nodes) = (&mut run.lanes[index], meter.nodes() - before);
        (lane.spent, lane.clock) = (meter.nodes(), lane.clock + lane.post.ticks(nodes));
        let goes_on = matches!(result, Ok(Report::GoesOn))
            || (matches!(result, Ok(Report::LooksLost)) && !lane.post.is_helper);
        lane.uncounted.push_back(Turn { nodes, bytes: member.bytes(), result });
        lane.member = goes_on.then_some(member);
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Run<'_, '_, '_> {
    /// Returns whether more turns are wanted.
    fn count(&mut self) -> bool {
        while self.outcome.is_none()
            && let Some(index) = self.earliest(|lane| (!lane.is_dismissed).then_some(lane.counted))
            && let Some(Turn { nodes, bytes, result }) = self.lanes[index].uncounted.pop_front()
        {
            self.lanes[index].counted += self.lanes[index].post.ticks(nodes);
            self.lanes[index].bytes = bytes;
            self.outcome = match (self.meter.spend(nodes), result) {
                // A verdict that is there is not given up for the clock.
                (
                    Ok(()) | Err(Stop::Time | Stop::Cancelled),
                    Ok(end @ (Report::Found(_) | Report::Proved(_))),
                ) => Some(Ok(Some((index, Ok(end))))),
                (Err(stop), _) => Some(Err(stop)),
                (Ok(()), Ok(Report::GoesOn)) => {
                    (self.meter.nodes() >= self.end).then_some(Ok(None))
                }
                (Ok(()), result) => Some(Ok(Some((index, result)))),
            };
        }
        self.outcome.is_none()
    }

    fn earliest_free(&self) -> Option<usize> {
        self.earliest(|lane| lane.member.as_ref().map(|_| lane.clock))
    }

    fn earliest(&self, time: impl Fn(&Lane<'_>) -> Option<u64>) -> Option<usize> {
        let times =
            self.lanes.iter().zip(0..).filter_map(|(lane, index)| Some((time(lane)?, index)));
        times.min().map(|(_, index)| index)
    }
}
