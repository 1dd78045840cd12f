//! A best-first search over positions, and over how much of a claim has happened in each.

mod distances;
mod puzzle;
mod room;
mod walks;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use sokoforge_engine::{Direction, Move};
use sokoforge_solver::{Meter, Stop};

pub(crate) use self::puzzle::{Push, Puzzle, State};
pub(crate) use self::room::{Cell, Room, WALL};

/// How much more the pushes that are left count than those that are made.
const GREED: u32 = 3;
/// The clock is read after so many nodes.
const BATCH: u64 = 256;
/// About what a position takes beside its boxes.
const BYTES_PER_POSITION: usize = 48;

pub(crate) enum Ending {
    Found(Vec<Push>),
    /// With the most pushes that any position was met after.
    Exhausted {
        depth: u32,
    },
    Stopped(Stop),
}

/// Positions as rows of cells: the boxes, the stage and the player.
struct Positions {
    cells: Vec<Cell>,
    width: usize,
    /// For each, its parent, the push from there, and the pushes from the start.
    links: Vec<(u32, Push, u32)>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Positions {
    fn row(&self, index: u32) -> &[Cell] {
        &self.cells[index as usize * self.width..][..self.width]
    }

    /// Returns its index, unless it is known.
    fn add(&mut self, state: &State, player: Cell, link: (u32, Push, u32)) -> Option<u32> {
        let index = self.links.len() as u32;
        self.cells.extend(state.boxes.iter().chain(&[state.stage.into(), player]));
        let Self { cells, width, table, hasher, .. } = self;
        let row = |index: u32| &cells[index as usize * *width..][..*width];
        let hash = hasher.hash_one(row(index));
        if table.find(hash, |&other| row(other) == row(index)).is_some() {
            cells.truncate(index as usize * *width);
            return None;
        }
        table.insert_unique(hash, index, |&other| hasher.hash_one(row(other)));
        self.links.push(link);
        Some(index)
    }

    fn read(&self, index: u32, state: &mut State) {
        let (boxes, rest) = self.row(index).split_at(self.width - 2);
        boxes.clone_into(&mut state.boxes);
        (state.stage, state.player) = (rest[0] as u8, rest[1]);
    }

    fn pushes_to(&self, index: u32) -> Vec<Push> {
        let parent = |&index: &u32| Some(self.links[index as usize].0).filter(|&it| it != 0);
        let path = std::iter::successors(Some(index).filter(|&it| it != 0), parent);
        let mut pushes: Vec<Push> = path.map(|index| self.links[index as usize].1).collect();
        pushes.reverse();
        pushes
    }
}

/// Searches from the puzzle's start, with at most so many nodes.
pub(crate) fn search(puzzle: &mut Puzzle<'_>, nodes: u64, meter: &mut Meter<'_>) -> Ending {
    let (mut state, mut child, mut pushes) = (puzzle.start.clone(), State::default(), Vec::new());
    let count = state.boxes.len();
    let new = || Positions {
        cells: Vec::new(),
        width: count + 2,
        links: Vec::new(),
        table: HashTable::new(),
        hasher: DefaultHashBuilder::default(),
    };
    // Those that were met, and those that were expanded, with the anchor of the player's walks.
    let (mut met, mut expanded) = (new(), new());
    let no_link = (0, Push { from: WALL, way: Direction::Left }, 0);
    let mut open = BinaryHeap::new();
    open.extend(
        puzzle
            .estimate(&state)
            .and(met.add(&state, state.player, no_link))
            .map(|it| (Reverse(0), it)),
    );
    let cost = (1 + puzzle.room.len() / 128 + count * count * count / 1024) as u64;
    let (mut spent, mut unbooked, mut deepest) = (0, 0, 0);
    let ending = 'search: loop {
        let Some((_, index)) = open.pop() else { break Ending::Exhausted { depth: deepest } };
        (spent, unbooked) = (spent + cost, unbooked + cost);
        if unbooked >= BATCH || spent > nodes.min(meter.nodes_left()) {
            let bytes = (met.links.len() + expanded.links.len()) * (BYTES_PER_POSITION + 4 * count);
            match meter.charge(std::mem::take(&mut unbooked)) {
                Err(stop) => break Ending::Stopped(stop),
                _ if spent > nodes => break Ending::Stopped(Stop::Nodes),
                _ if bytes > meter.memory_limit() => break Ending::Stopped(Stop::Memory),
                Ok(()) => {}
            }
        }
        met.read(index, &mut state);
        puzzle.visit(&state);
        let is_at_finish = |finish| puzzle.walks.stage_at(finish).is_some();
        if puzzle.finish.is_some_and(is_at_finish) && puzzle.is_covered(&state) {
            break Ending::Found(met.pushes_to(index));
        }
        if expanded.add(&state, puzzle.walks.anchor, no_link).is_none() {
            continue;
        }
        let depth = met.links[index as usize].2 + 1;
        deepest = deepest.max(depth - 1);
        puzzle.pushes(&mut pushes);
        for &push in &pushes {
            if !puzzle.after(&state, push, &mut child) {
                continue;
            }
            // The game ends with the push that covers the goals.
            if puzzle.finish.is_none() && puzzle.is_covered(&child) {
                if puzzle.has_met(&child) {
                    break 'search Ending::Found([met.pushes_to(index), vec![push]].concat());
                }
            } else if !puzzle.is_frozen_by(push)
                && let Some(left) = puzzle.estimate(&child)
                && let Some(new) = met.add(&child, child.player, (index, push, depth))
            {
                open.push((Reverse(depth + GREED * left), new));
            }
        }
    };
    _ = meter.charge(unbooked);
    ending
}

/// The pushes among moves that are played from a room's start.
pub(crate) fn pushes_in(room: &Room, moves: &[Move]) -> Vec<Push> {
    let mut player = room.player;
    let push = |made: &Move| {
        let next = room.next(player, made.direction);
        let from = std::mem::replace(&mut player, next);
        made.pushes.then_some(Push { from, way: made.direction })
    };
    moves.iter().filter_map(push).collect()
}
