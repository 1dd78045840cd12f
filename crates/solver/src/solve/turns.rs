//! The scheduler of weighted turns: the next turn goes to the search that has spent least for its share.
//!
//! ```text
//! search a   |--1--|--4--|--6--|      The numbers are the order in which one thread takes the turns.
//! search b   |---2---|---5---|        More threads run later turns early, but their results are
//! search c   |--3--|   ...            committed in that same order. So threads change only the time.
//! ```

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use crate::limits::Meter;
use crate::searches::{Exhaustion, Progress, Search, TurnResult};
use crate::verdict::Stop;

/// The work that one node counts as. Small shares divide it, so that their times are exact.
const TICKS_PER_NODE: u64 = 120;

/// Virtual time, as in stride scheduling: work done, divided by the share.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    work: u64,
    share: u64,
}

impl Clock {
    pub(crate) fn new(time: u64, share: u64) -> Self {
        Self { work: time * share, share }
    }

    pub(crate) fn after(self, work: u64) -> Self {
        Self { work: self.work + work, ..self }
    }

    /// A turn that cost nothing still takes time, or its search would have every turn.
    fn after_turn(self, nodes: u64) -> Self {
        self.after(nodes.max(1) * TICKS_PER_NODE)
    }

    fn time(self) -> u64 {
        self.work / self.share
    }

    /// Whose turn it is: the one with the earliest clock, and of those the first.
    pub(crate) fn next_due<T>(clocks: impl IntoIterator<Item = (T, Self)>) -> Option<T> {
        clocks.into_iter().min_by_key(|(_, clock)| clock.time()).map(|(due, _)| due)
    }
}

/// Searches that take turns, each under a `Tag` by which its owner knows it.
pub(super) struct Turns<'a, Tag> {
    lanes: Vec<Lane<'a, Tag>>,
}

/// One search and its accounts.
pub(super) struct Lane<'a, Tag> {
    tag: Tag,
    /// `None` while a thread has it.
    search: Option<Box<dyn Search + 'a>>,
    memory_limit: usize,
    /// Its nodes, with those of turns that are not yet committed.
    spent: u64,
    /// The start of the next turn to be committed, and of the next to be run.
    committed: Clock,
    ahead: Clock,
    pending: VecDeque<Turn>,
}

struct Turn {
    nodes: u64,
    result: TurnResult,
}

/// How a turn has ended, and whose it was.
pub(super) struct Event<Tag> {
    pub(super) tag: Tag,
    pub(super) result: TurnResult,
}

/// What the threads of one [`Turns::run`] share.
struct Run<'r, 'a, 'm, Tag> {
    lanes: &'r mut [Lane<'a, Tag>],
    meter: &'r mut Meter<'m>,
    end: u64,
    /// The lane and the result of the last turn to be committed, or the limit that was reached.
    last: Option<Result<(usize, TurnResult), Stop>>,
}

impl<Tag> Lane<'_, Tag> {
    /// Puts its first turn off for as long as a search with this share takes to spend these nodes.
    pub(super) fn delay(&mut self, nodes: u64, share: u64) {
        let start = Clock::new(self.committed.time(), share).after_turn(nodes);
        self.committed = Clock::new(start.time(), self.committed.share);
        self.ahead = self.committed;
    }

    /// After anything but a pause it waits, since its owner may then remove it.
    fn can_run(&self) -> bool {
        self.search.is_some()
            && self.pending.back().is_none_or(|turn| turn.result == Ok(Progress::Paused))
    }
}

impl<'a, Tag: Copy + Eq + Send> Turns<'a, Tag> {
    pub(super) fn new() -> Self {
        Self { lanes: Vec::new() }
    }

    /// The search starts level with the one that is due next.
    pub(super) fn add(
        &mut self,
        tag: Tag,
        search: Box<dyn Search + 'a>,
        share: u64,
        memory_limit: usize,
    ) -> &mut Lane<'a, Tag> {
        let now = self.lanes.iter().map(|lane| lane.committed.time()).min().unwrap_or(0);
        self.lanes.push_mut(Lane {
            tag,
            search: Some(search),
            memory_limit,
            spent: 0,
            committed: Clock::new(now, share),
            ahead: Clock::new(now, share),
            pending: VecDeque::new(),
        })
    }

    pub(super) fn remove(&mut self, tag: Tag) {
        self.lanes.retain(|lane| lane.tag != tag);
    }

    pub(super) fn tags(&self) -> impl ExactSizeIterator<Item = Tag> {
        self.lanes.iter().map(|lane| lane.tag)
    }

    /// This and the next two are only for when no thread has run ahead.
    pub(super) fn spent(&self, tag: Tag) -> u64 {
        self.lanes.iter().filter(|lane| lane.tag == tag).map(|lane| lane.spent).sum()
    }

    pub(super) fn set_share(&mut self, tag: Tag, share: u64) {
        for lane in self.lanes.iter_mut().filter(|lane| lane.tag == tag) {
            lane.committed = Clock::new(lane.committed.time(), share);
            lane.ahead = lane.committed;
        }
    }

    /// Divides memory like the nodes, with each share multiplied by the factor of its tag.
    pub(super) fn share_memory(&mut self, bytes: usize, factor: impl Fn(Tag) -> usize) {
        let share = |lane: &Lane<'_, Tag>| lane.committed.share as usize * factor(lane.tag);
        let shares: usize = self.lanes.iter().map(share).sum();
        for lane in &mut self.lanes {
            lane.memory_limit = bytes / shares * share(lane);
        }
    }

    /// Takes one turn, on this thread. A lone search is held to the node limit within it, since one turn
    /// on a huge board may go far past that.
    pub(super) fn step(&mut self, nodes: u64, meter: &mut Meter<'_>) -> Result<Event<Tag>, Stop> {
        let [Lane { tag, search: Some(search), spent, .. }] = &mut self.lanes[..] else {
            return self.run(nodes, 0, 0, meter);
        };
        let (before, progress) = (meter.nodes(), search.take_turn(nodes, meter)?);
        *spent += meter.nodes() - before;
        Ok(Event { tag: *tag, result: Ok(progress) })
    }

    /// Commits turns of so many nodes until one ends in more than a pause or `meter` has got to
    /// `end`. A search that has given up or filled its memory is removed.
    pub(super) fn run(
        &mut self,
        nodes: u64,
        end: u64,
        spare_threads: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Event<Tag>, Stop> {
        let shared = Mutex::new(Run { lanes: &mut self.lanes, meter, end, last: None });
        on_threads(spare_threads, &|| work(&shared, nodes));
        let run = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (index, result) = run.last.unwrap_or(Err(Stop::Failed))?;
        let tag = self.lanes[index].tag;
        if matches!(result, Ok(Progress::Exhausted(Exhaustion::GaveUp)) | Err(Stop::Memory)) {
            self.lanes.remove(index);
        }
        Ok(Event { tag, result })
    }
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

/// Each thread commits what it can, and then runs the earliest turn that no other thread has.
fn work<Tag>(shared: &Mutex<Run<'_, '_, '_, Tag>>, turn: u64) {
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut run = lock();
    while run.commit()
        && let Some(index) = run.next_due(|lane| lane.can_run().then_some(lane.ahead))
        && let Some(mut search) = run.lanes[index].search.take()
    {
        let Lane { spent: before, memory_limit, .. } = run.lanes[index];
        let mut meter = run.meter.for_turn(before, memory_limit);
        drop(run);
        // The other threads would wait for ever for a turn that has ended in a panic.
        let result = catch_unwind(AssertUnwindSafe(|| search.take_turn(turn, &mut meter)));
        let result = result.unwrap_or(Err(Stop::Failed));
        run = lock();
        let (lane, nodes) = (&mut run.lanes[index], meter.nodes() - before);
        (lane.spent, lane.ahead) = (meter.nodes(), lane.ahead.after_turn(nodes));
        lane.pending.push_back(Turn { nodes, result });
        lane.search = Some(search);
    }
}

impl<Tag> Run<'_, '_, '_, Tag> {
    /// Charges finished turns to the meter, in order. Returns whether more are wanted.
    fn commit(&mut self) -> bool {
        while self.last.is_none()
            && let Some(index) = self.next_due(|lane| Some(lane.committed))
            && let Some(Turn { nodes, result }) = self.lanes[index].pending.pop_front()
        {
            let lane = &mut self.lanes[index];
            lane.committed = lane.committed.after_turn(nodes);
            let is_verdict = matches!(
                result,
                Ok(Progress::Found(_) | Progress::Exhausted(Exhaustion::Proved(_)))
            );
            self.last = match self.meter.spend(nodes) {
                // A verdict that is there is not given up for the time limit.
                Err(Stop::Time | Stop::Cancelled) if is_verdict => Some(Ok((index, result))),
                Err(stop) => Some(Err(stop)),
                Ok(()) if result == Ok(Progress::Paused) && self.meter.nodes() < self.end => None,
                Ok(()) => Some(Ok((index, result))),
            };
        }
        self.last.is_none()
    }

    fn next_due(&self, clock: impl Fn(&Lane<'_, Tag>) -> Option<Clock>) -> Option<usize> {
        let lanes = self.lanes.iter().enumerate();
        Clock::next_due(lanes.filter_map(|(index, lane)| Some((index, clock(lane)?))))
    }
}
