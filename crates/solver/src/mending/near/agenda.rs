//! What a near search has yet to try, and which of it comes next.
//!
//! Each stage of the old solution has a queue. Most turns go to the stages just before one where the
//! search got stuck, and ever fewer to those further back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::transpositions::NodeId;
use crate::mending::tuning;
use crate::rules::macro_moves::MacroMove;

/// Something to do from a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Expansion {
    /// The least goes first.
    pub(super) rank: u32,
    pub(super) node: NodeId,
    pub(super) action: Action,
    /// The stage that it leads to.
    pub(super) stage: u32,
    /// How far the way there has left the old solution.
    pub(super) detour: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Move(MacroMove),
    /// Going on to the next stage without making the leg.
    Skip,
    List(Scope),
}

/// Which moves to list. Most visits never need more than the first kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// The leg, and those that put a stray box where one is wanted.
    Onward,
    /// The other moves of those boxes.
    Strays,
    Others,
}

pub(super) struct Agenda {
    queues: Vec<BinaryHeap<Reverse<Expansion>>>,
    /// For each difference from the old solution, the last stage that was reached with no more.
    /// Both rise along the list.
    fronts: Vec<(u32, usize)>,
    queued: usize,
    dice: u64,
}

impl Agenda {
    pub(super) fn new(stages: usize) -> Self {
        Self { queues: vec![BinaryHeap::new(); stages], fronts: Vec::new(), queued: 0, dice: 0 }
    }

    pub(super) fn extend(&mut self, expansions: impl Iterator<Item = Expansion>) {
        for expansion in expansions {
            self.queues[expansion.stage as usize].push(Reverse(expansion));
            self.queued += 1;
        }
    }

    /// Notes that a stage was reached with some difference.
    pub(super) fn reach(&mut self, stage: usize, difference: u32) {
        if self.fronts.iter().any(|&(least, last)| least <= difference && last >= stage) {
            return;
        }
        self.fronts.retain(|&(least, last)| least < difference || last > stage);
        let place = self.fronts.partition_point(|&(least, _)| least < difference);
        self.fronts.insert(place, (difference, stage));
    }

    pub(super) fn take(&mut self) -> Option<Expansion> {
        if self.queued == 0 {
            return None;
        }
        let stage = self.choose_stage();
        let (earlier, later) = self.queues.split_at_mut(stage + 1);
        let Reverse(expansion) = earlier.iter_mut().rev().chain(later).find_map(BinaryHeap::pop)?;
        self.queued -= 1;
        Some(expansion)
    }

    fn choose_stage(&mut self) -> usize {
        if self.roll(tuning::TURNS_PER_BLIND_TURN) == 0 {
            return self.roll(self.queues.len());
        }
        let front = self.roll(self.fronts.len().min(tuning::FRONTS));
        let last = self.fronts.get(front).map_or(0, |&(_, last)| last);
        let scale = self.roll((last + 1).next_power_of_two().ilog2() as usize + 1);
        last - self.roll((1 << scale).min(last + 1))
    }

    /// A number below `sides`, from a sequence that is the same in every search.
    fn roll(&mut self, sides: usize) -> usize {
        self.dice = self.dice.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (((self.dice >> 32) * sides as u64) >> 32) as usize
    }

    /// A queue is between half full and full.
    pub(super) fn bytes(&self) -> usize {
        2 * self.queued * size_of::<Expansion>() + self.queues.len() * 24
    }
}
