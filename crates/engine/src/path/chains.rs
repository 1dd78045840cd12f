//! Routes on which a box shoves others along, or is pushed through them.
//!
//! ```text
//!   @$$$      The middle box goes right if the player pushes the first. Up or down, a wide box
//!             can also be pushed from further aside, through one that it half rests on.
//! ```
//!
//! The other boxes are part of the state now, so there are far too many states to visit. Those that
//! bring the box somewhere for the first time go first, and the rest use up what budget is left.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet};
use std::rc::Rc;

use super::{BoxRoutes, Stop, Walker};
use crate::position::Cell;
use crate::push::push;
use crate::{Direction, Position};

/// In squares walked over or written. It bounds the wait and the memory on any board.
const MAX_WORK: usize = 2_000_000;
/// What it costs to keep a state, in the same unit.
const STATE_WORK: usize = 40;

/// The cells that differ from the start, ascending.
type Changes = Rc<[(usize, Cell)]>;

struct State {
    /// Its index among the stops of the routes.
    stop: usize,
    pushes: usize,
    changes: Changes,
}

/// The boxes of one state at a time, so that a state costs no copy of the board.
struct Floor<'a> {
    start: &'a Position,
    cells: Vec<Cell>,
    /// The cells that the last push has left.
    touched: Vec<usize>,
    work: usize,
}

impl BoxRoutes {
    /// Adds the targets that the box reaches only if other boxes move too.
    pub(super) fn search_chains(&mut self) {
        let Self { start, width, grip, stops, first_stop, .. } = self;
        let home = stops[0].anchor;
        let mut floor = Floor { start, cells: start.cells().into(), touched: Vec::new(), work: 0 };
        let mut walker = Walker::new(start);
        let mut states = vec![State { stop: 0, pushes: 0, changes: Rc::new([]) }];
        let mut seen = HashSet::new();
        let mut arrivals: HashMap<(usize, usize), usize> = HashMap::new();
        // By how often the box and the player were there before, and then by pushes.
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0))]);
        while walker.visits + floor.work < MAX_WORK
            && let Some(Reverse((_, _, index))) = queue.pop()
        {
            let State { stop, pushes, ref changes } = states[index];
            let (Stop { anchor, player, .. }, changes) = (stops[stop], Rc::clone(changes));
            floor.load(&changes);
            let options = floor.pushes_of(anchor, *width);
            let stands: Vec<usize> = options.iter().map(|&(stand, _)| stand).collect();
            walker.explore(player, &stands, |cell| floor.cells[cell] == Cell::Free);
            for (stand, way) in options {
                if !walker.reached(stand) || floor.work >= MAX_WORK {
                    continue;
                }
                let player = start.next(stand, way);
                let Some(changes) = floor.after_push(player, way, &changes) else { continue };
                let has_moved = floor.touched.contains(&anchor);
                let anchor = if has_moved { start.next(anchor, way) } else { anchor };
                if !seen.insert((anchor, player, Rc::clone(&changes))) {
                    continue;
                }
                if anchor != home {
                    first_stop.entry(start.square(anchor + *grip)).or_insert(stops.len());
                }
                let earlier = arrivals.entry((anchor, player)).or_default();
                queue.push(Reverse((*earlier, pushes + 1, states.len())));
                *earlier += 1;
                states.push(State { stop: stops.len(), pushes: pushes + 1, changes });
                stops.push(Stop { anchor, player, from: Some((stop, way)) });
            }
            floor.unload(&changes);
        }
    }
}

impl Floor<'_> {
    fn load(&mut self, changes: &Changes) {
        for &(cell, content) in changes.iter() {
            self.cells[cell] = content;
        }
    }

    fn unload(&mut self, changes: &Changes) {
        for &(cell, _) in changes.iter() {
            self.cells[cell] = self.start.cells()[cell];
        }
    }

    /// Each free cell and direction from which a push gets through to a box, or brings another box in
    /// its row nearer to it.
    fn pushes_of(&mut self, anchor: usize, width: usize) -> Vec<(usize, Direction)> {
        let mut pushes = Vec::new();
        for way in Direction::ALL {
            let mut open: Vec<usize> = (anchor..anchor + width).collect();
            let mut chain: BTreeSet<usize> = open.iter().copied().collect();
            while let Some(cell) = open.pop() {
                let behind = self.start.next(cell, way.opposite());
                let body = match self.cells[behind] {
                    Cell::Wall => continue,
                    Cell::Free => {
                        pushes.push((behind, way));
                        pushes.extend(
                            self.stands_beyond(behind, way).into_iter().map(|it| (it, way)),
                        );
                        continue;
                    }
                    Cell::Box => behind..=behind,
                    Cell::LeftHalf => behind..=behind + 1,
                    Cell::RightHalf => behind - 1..=behind,
                };
                open.extend(body.filter(|&cell| chain.insert(cell)));
            }
            self.work += chain.len();
        }
        pushes
    }

    /// From a free cell back to the wall: where each further box of the row is pushed from.
    fn stands_beyond(&mut self, mut cell: usize, way: Direction) -> Vec<usize> {
        let mut stands = Vec::new();
        while self.cells[cell] != Cell::Wall {
            let behind = self.start.next(cell, way.opposite());
            if self.cells[cell] != Cell::Free && self.cells[behind] == Cell::Free {
                stands.push(behind);
            }
            (cell, self.work) = (behind, self.work + 1);
        }
        stands
    }

    /// The changes once the player has stepped into `first`, unless that is blocked. The cells are
    /// left as they were.
    fn after_push(&mut self, first: usize, way: Direction, before: &Changes) -> Option<Changes> {
        let Self { start, cells, touched, work } = self;
        let offset = start.next(first, way) as isize - first as isize;
        touched.clear();
        let has_moved = push::<true>(cells, first, offset, start.rules(), touched);
        *work += STATE_WORK + before.len() + touched.len();
        if !has_moved {
            return None;
        }
        let moved = touched.iter().flat_map(|&cell| [cell, start.next(cell, way)]);
        let mut changes: Vec<(usize, Cell)> = moved
            .chain(before.iter().map(|&(cell, _)| cell))
            .map(|cell| (cell, cells[cell]))
            .filter(|&(cell, content)| content != start.cells()[cell])
            .collect();
        changes.sort_unstable();
        changes.dedup();
        for &cell in touched.iter() {
            cells.swap(cell, start.next(cell, way));
        }
        Some(changes.into())
    }
}
