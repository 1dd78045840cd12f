//! The positions that wait for their turn, sorted by their features.
//!
//! ```text
//!          pieces 1   2   3
//! packed 0        .   Q   Q      Each combination of features has a queue. Every other turn goes
//! packed 1        Q   Q   .      to the best one, and the rest go round. So real progress,
//! packed 2        .   Q   .      which opens a new queue, gets attention at once.
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

#[derive(Default)]
pub(super) struct Queues<T> {
    /// The best first.
    queues: BTreeMap<u64, Queue<T>>,
    is_bests_turn: bool,
    last_in_round: u64,
    /// A best queue that has had more turns than this only gets its turn in the round.
    favoured_turns: Option<u32>,
}

#[derive(Default)]
struct Queue<T> {
    waiting: BinaryHeap<Reverse<T>>,
    turns: u32,
}

pub(super) struct Turn<T> {
    pub(super) item: T,
    /// If the queue was served for being the best, how many turns it has had.
    pub(super) turns_as_best: Option<u32>,
}

impl<T: Ord + Default> Queues<T> {
    pub(super) fn favouring_for(favoured_turns: Option<u32>) -> Self {
        Self { favoured_turns, ..Self::default() }
    }

    /// In a queue, the least item goes first.
    pub(super) fn push(&mut self, key: u64, item: T) {
        self.queues.entry(key).or_default().waiting.push(Reverse(item));
    }

    pub(super) fn pop(&mut self) -> Option<Turn<T>> {
        let is_open = |(_, queue): &(&u64, &Queue<T>)| !queue.waiting.is_empty();
        let (&best, queue) = self.queues.iter().find(is_open)?;
        self.is_bests_turn =
            !self.is_bests_turn && self.favoured_turns.is_none_or(|most| queue.turns <= most);
        let key = if self.is_bests_turn {
            best
        } else {
            let mut round =
                self.queues.range(..self.last_in_round).rev().chain(self.queues.iter().rev());
            self.last_in_round = *round.find(is_open)?.0;
            self.last_in_round
        };
        let queue = self.queues.get_mut(&key)?;
        queue.turns += 1;
        Some(Turn {
            item: queue.waiting.pop()?.0,
            turns_as_best: self.is_bests_turn.then_some(queue.turns),
        })
    }
}
