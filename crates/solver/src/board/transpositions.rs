//! The positions that a search has seen: boxes, and the cells where the player counts as the same.
//!
//! Keys are compared in full, since a proof cannot rest on a hash.

use hashbrown::HashTable;

use crate::board::{Board, Cell, Cells};

pub(crate) type NodeId = u32;

/// Shards grow one at a time, so that no single step keeps a search from stopping.
const SHARDS: usize = 64;

pub(crate) struct TranspositionTable {
    /// For each node its boxes, then its region.
    keys: Vec<u64>,
    box_words: usize,
    key_words: usize,
    shards: Vec<HashTable<(NodeId, u32)>>,
}

impl TranspositionTable {
    pub(crate) fn new(board: &Board) -> Self {
        let box_words = board.words() * if board.has_chains { 2 } else { 1 };
        let (key_words, shards) = (box_words + board.words(), vec![HashTable::new(); SHARDS]);
        Self { keys: Vec::new(), box_words, key_words, shards }
    }

    pub(crate) fn len(&self) -> usize {
        self.keys.len() / self.key_words
    }

    /// A hash table is between seven sixteenths and seven eighths full.
    pub(crate) fn bytes(&self) -> usize {
        self.keys.len() * 8 + self.len() * 21
    }

    #[inline]
    pub(crate) fn boxes(&self, node: NodeId) -> &Cells {
        Cells::from_words(&self.keys[node as usize * self.key_words..][..self.box_words])
    }

    #[inline]
    pub(crate) fn region(&self, node: NodeId) -> &Cells {
        Cells::from_words(
            &self.keys[node as usize * self.key_words..][self.box_words..self.key_words],
        )
    }

    #[inline]
    pub(crate) fn find(&self, boxes: &Cells, player: Cell) -> Option<NodeId> {
        let (shard, tag) = hash(boxes);
        let is_it = |&(node, other): &(NodeId, u32)| {
            other == tag && self.boxes(node).is_same(boxes) && self.region(node).has(player)
        };
        self.shards[shard].find(spread(tag), is_it).map(|&(node, _)| node)
    }

    pub(crate) fn insert(&mut self, boxes: &Cells, region: &Cells) -> NodeId {
        let (node, (shard, tag)) = (self.len() as NodeId, hash(boxes));
        self.keys.extend_from_slice(boxes.words());
        self.keys.extend_from_slice(region.words());
        debug_assert_eq!(self.keys.len(), (node as usize + 1) * self.key_words);
        self.shards[shard].insert_unique(spread(tag), (node, tag), |&(_, tag)| spread(tag));
        node
    }
}

#[inline]
pub(crate) fn hash_of(boxes: &Cells) -> u64 {
    boxes.words().iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| mixed(hash, word))
}

/// A hash with one more word in it. It is the same on every machine.
#[inline]
pub(crate) fn mixed(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A shard, and a tag within it.
#[inline]
fn hash(boxes: &Cells) -> (usize, u32) {
    let hash = hash_of(boxes);
    ((hash >> 32) as usize % SHARDS, hash as u32)
}

#[inline]
fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}
