//! The children that wait for a visit. Most never get one, so each is only a parent and a step.

use super::tree::NodeId;
use crate::bitboard::Step;

#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub(super) parent: NodeId,
    pub(super) step: Step,
}

/// A bucket for each rank. The least goes first, and ties go by chance.
#[derive(Default)]
pub(super) struct Frontier {
    buckets: Vec<Vec<Waiting>>,
    /// No bucket before this one holds any.
    least: usize,
    len: usize,
}

/// The same on a machine of any width, since a full memory restarts a search.
const BUCKET_BYTES: usize = 24;

impl Frontier {
    #[inline(always)]
    pub(super) fn push(&mut self, rank: i32, waiting: Waiting) {
        let bucket = rank.max(0) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.buckets[bucket].push(waiting);
        self.least = if self.len == 0 { bucket } else { self.least.min(bucket) };
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, chance: &mut fastrand::Rng) -> Option<Waiting> {
        self.len = self.len.checked_sub(1)?;
        while self.buckets[self.least].is_empty() {
            self.least += 1;
        }
        let bucket = &mut self.buckets[self.least];
        // Drawn as a u32, which gives the same on a machine of any width.
        Some(bucket.swap_remove(chance.u32(..bucket.len() as u32) as usize))
    }

    /// Buckets hold on to room that they once needed.
    pub(super) fn bytes(&self) -> usize {
        2 * self.len * size_of::<Waiting>() + self.buckets.len() * BUCKET_BYTES
    }
}
