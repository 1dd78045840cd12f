//! How far the boxes look from the goals: the pushes of the cheapest matching, each box taken alone.

use super::{Bits, Room};
use crate::board::distances::NEVER;
use crate::deadlocks::matching::Matching;

/// That of one room and its goals.
pub struct Bound {
    /// For each goal, the pushes from each square.
    distances: Vec<Vec<u16>>,
    /// For each goal, the pushes of each box.
    rows: Vec<u16>,
    matching: Matching,
}

impl Bound {
    /// Measures the way from each square to each goal.
    pub fn new<B: Bits>(room: &Room<B>, goals: B) -> Self {
        let from_each_square = |goal: B| {
            let mut distances = vec![NEVER; B::SQUARES as usize];
            let (mut seen, mut edge, mut distance) = (goal, goal, 0);
            while !edge.is_empty() {
                for square in edge.each() {
                    distances[square.lowest() as usize] = distance;
                }
                let farther = room.before(edge);
                (seen, edge, distance) = (seen | farther, farther & !seen, distance + 1);
            }
            distances
        };
        let distances = goals.each().map(from_each_square).collect();
        Self { distances, rows: Vec::new(), matching: Matching::default() }
    }

    /// `None` if the goals cannot all have a box of their own.
    pub fn of<B: Bits>(&mut self, boxes: B) -> Option<u32> {
        self.rows.clear();
        for distances in &self.distances {
            self.rows.extend(boxes.each().map(|square| distances[square.lowest() as usize]));
        }
        let count = boxes.count() as usize;
        self.matching.solve(count, self.rows.chunks(count.max(1)))
    }
}
