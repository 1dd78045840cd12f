//! The arrangements of boxes that one number of pushes leads to, and the ways into each.

use hashbrown::HashTable;

use crate::board::transpositions::hash_of;
use crate::board::{Cell, Cells};
use crate::rules::BoxMove;

const NONE: u32 = u32::MAX;

/// One way into an arrangement.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// The link that it follows, unless it is where the search begins.
    pub(super) parent: Option<LinkId>,
    pub(super) box_move: BoxMove,
    pub(super) player: Cell,
    pub(super) moves: u32,
}

pub(super) type LinkId = std::num::NonZeroU32;

/// What a scope makes of an arrangement.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rating {
    /// The lowest goes first.
    pub(super) rank: i32,
    /// After how many pushes the known solution is most like it.
    pub(super) anchor: u32,
}

impl Rating {
    /// The rank of an arrangement that is expanded however narrow the sweep is.
    pub(super) const FOREMOST: i32 = i32::MIN;
}

#[derive(Default)]
pub(super) struct Layer {
    /// The boxes of every arrangement, end to end.
    words: Vec<u64>,
    stride: usize,
    index: HashTable<u32>,
    /// For each arrangement its best rating, and its latest arrival.
    heads: Vec<(Rating, u32)>,
    /// Each with the one before it in the same arrangement.
    arrivals: Vec<(Arrival, u32)>,
}

impl Layer {
    pub(super) fn len(&self) -> usize {
        self.heads.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
            + self.index.allocation_size()
            + self.heads.capacity() * size_of::<(Rating, u32)>()
            + self.arrivals.capacity() * size_of::<(Arrival, u32)>()
    }

    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.index.clear();
        self.heads.clear();
        self.arrivals.clear();
    }

    #[inline]
    pub(super) fn boxes(&self, arrangement: u32) -> &Cells {
        boxes_in(&self.words, self.stride, arrangement)
    }

    #[inline]
    pub(super) fn rating(&self, arrangement: u32) -> Rating {
        self.heads[arrangement as usize].0
    }

    pub(super) fn arrivals(&self, arrangement: u32) -> impl Iterator<Item = Arrival> {
        let latest = self.arrivals.get(self.heads[arrangement as usize].1 as usize);
        std::iter::successors(latest, |(_, before)| self.arrivals.get(*before as usize))
            .map(|&(arrival, _)| arrival)
    }

    #[inline]
    pub(super) fn find(&self, boxes: &Cells) -> Option<u32> {
        self.find_hashed(boxes, hash_of(boxes))
    }

    #[inline]
    fn find_hashed(&self, boxes: &Cells, hash: u64) -> Option<u32> {
        self.index.find(hash, |&known| self.boxes(known).is_same(boxes)).copied()
    }

    #[inline]
    pub(super) fn add(&mut self, boxes: &Cells, rating: Rating, arrival: Arrival) {
        let (hash, latest) = (hash_of(boxes), self.arrivals.len() as u32);
        if let Some(known) = self.find_hashed(boxes, hash) {
            let head = &mut self.heads[known as usize];
            self.arrivals.push((arrival, head.1));
            *head = (head.0.min(rating), latest);
            return;
        }
        self.stride = boxes.words().len();
        self.words.extend_from_slice(boxes.words());
        let rehash = |&known: &u32| hash_of(boxes_in(&self.words, self.stride, known));
        self.index.insert_unique(hash, self.heads.len() as u32, rehash);
        self.heads.push((rating, latest));
        self.arrivals.push((arrival, NONE));
    }
}

#[inline]
fn boxes_in(words: &[u64], stride: usize, arrangement: u32) -> &Cells {
    Cells::from_words(&words[arrangement as usize * stride..][..stride])
}
