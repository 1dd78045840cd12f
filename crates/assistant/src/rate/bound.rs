//! How far the boxes look from the goals: the pushes of the cheapest matching, each box taken alone.

use sokoforge_engine::Direction;

use super::graph::{Graph, Puzzle};
use crate::room::Bits;

/// The most boxes that are matched.
pub(super) const MOST_BOXES: usize = 16;
/// More than any matching takes in which every goal has a box that can reach it.
const NO_WAY: i32 = 1 << 16;

/// That of each position, worked out when it is first asked for.
pub(super) struct Bounds<'a, B> {
    bound: Bound,
    graph: &'a Graph<B>,
    known: Vec<Option<Option<u32>>>,
}

impl<'a, B: Bits> Bounds<'a, B> {
    pub(super) fn new(puzzle: &Puzzle<B>, graph: &'a Graph<B>) -> Self {
        Self { bound: Bound::new(puzzle), graph, known: vec![None; graph.len()] }
    }

    pub(super) fn of(&mut self, position: u32) -> Option<u32> {
        let boxes = self.graph.boxes[position as usize];
        *self.known[position as usize].get_or_insert_with(|| self.bound.of(boxes))
    }
}

pub(super) struct Bound {
    /// For each goal, the pushes from each square.
    distances: Vec<Vec<i32>>,
}

impl Bound {
    pub(super) fn new<B: Bits>(puzzle: &Puzzle<B>) -> Self {
        let room = &puzzle.room;
        let from_each_square = |goal: B| {
            let mut distances = vec![NO_WAY; B::SQUARES as usize];
            let (mut seen, mut edge, mut distance) = (goal, goal, 0);
            while !edge.is_empty() {
                for square in edge.each() {
                    distances[square.lowest() as usize] = distance;
                }
                let mut farther = B::NONE;
                for direction in Direction::ALL {
                    let has_stand = room.floor & room.step(room.floor, direction);
                    farther = farther | room.step(edge, direction.opposite()) & has_stand;
                }
                (seen, edge, distance) = (seen | farther, farther & !seen, distance + 1);
            }
            distances
        };
        Self { distances: puzzle.goals.each().map(from_each_square).collect() }
    }

    /// By the Hungarian method. `None` if the goals cannot all have a box of their own.
    pub(super) fn of<B: Bits>(&self, boxes: B) -> Option<u32> {
        // Boxes are counted from 1. Place 0 holds the goal that is being matched.
        const PLACES: usize = MOST_BOXES + 1;
        let (mut squares, count) = ([0; PLACES], boxes.count() as usize);
        for (square, one) in squares[1..].iter_mut().zip(boxes.each()) {
            *square = one.lowest() as usize;
        }
        let (mut goal_prices, mut box_prices) = ([0; PLACES], [0; PLACES]);
        let mut goal_of = [None; PLACES];
        for newcomer in 0..self.distances.len() {
            let (mut slack, mut before) = ([i32::MAX; PLACES], [0; PLACES]);
            let (mut is_reached, mut last) = ([false; PLACES], 0);
            goal_of[0] = Some(newcomer);
            while let Some(goal) = goal_of[last] {
                is_reached[last] = true;
                let (mut least, mut nearest) = (i32::MAX, 0);
                for place in (1..=count).filter(|&place| !is_reached[place]) {
                    let cost = self.distances[goal][squares[place]]
                        - goal_prices[goal]
                        - box_prices[place];
                    if cost < slack[place] {
                        (slack[place], before[place]) = (cost, last);
                    }
                    if slack[place] < least {
                        (least, nearest) = (slack[place], place);
                    }
                }
                for place in 0..=count {
                    match goal_of[place] {
                        Some(goal) if is_reached[place] => {
                            goal_prices[goal] += least;
                            box_prices[place] -= least;
                        }
                        _ => slack[place] -= least,
                    }
                }
                last = nearest;
            }
            while last != 0 {
                goal_of[last] = goal_of[before[last]];
                last = before[last];
            }
        }
        let total = -box_prices[0];
        (total < NO_WAY).then_some(total as u32)
    }
}
