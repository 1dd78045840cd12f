//! Boxes that hold each other in place, under classic rules.
//!
//! ```text
//! #####
//!  $*        Neither can go up or down for the wall, nor sideways for the other.
//! ```

use crate::bits::Bits;
use crate::maze::{Cell, Maze, WALL};

/// Boxes beyond this many are taken to be free, which only misses a deadlock.
const MAX_GROUP: usize = 48;

#[derive(Default)]
pub(crate) struct Freeze {
    group: Vec<Cell>,
}

impl Freeze {
    /// Whether the box that has just come to `cell` leaves more boxes useless than can be spared.
    #[inline]
    pub(crate) fn is_deadlock(
        &mut self,
        maze: &Maze,
        live: &[u64],
        boxes: &[u64],
        cell: Cell,
    ) -> bool {
        let frozen = self
            .group_of(maze, live, boxes, cell)
            .iter()
            .filter(|&&cell| !maze.goals.has(cell) && live.has(cell))
            .count();
        let on_dead_squares = || {
            boxes
                .iter()
                .zip(live)
                .map(|(boxes, live)| (boxes & !live).count_ones() as usize)
                .sum::<usize>()
        };
        frozen > 0 && frozen + on_dead_squares() > maze.spare
    }

    /// The boxes that are frozen with any that stands on a goal.
    pub(crate) fn on_goals(&mut self, maze: &Maze, live: &[u64], boxes: &[u64]) -> Vec<u64> {
        let mut frozen = vec![0; maze.words];
        for cell in boxes.cells().filter(|&cell| maze.goals.has(cell)) {
            if !frozen.has(cell) {
                self.group_of(maze, live, boxes, cell).iter().for_each(|&cell| frozen.add(cell));
            }
        }
        frozen
    }

    /// The boxes that are frozen with the one on `cell`. It gathers those that might be held, then frees
    /// each that could move if only the rest stayed.
    fn group_of(&mut self, maze: &Maze, live: &[u64], boxes: &[u64], cell: Cell) -> &[Cell] {
        let can_move = |cell: Cell, holds: &dyn Fn(Cell) -> bool| {
            let around = maze.neighbours[cell as usize];
            (0..2).any(|axis| {
                let (a, b) = (around[axis], around[axis + 2]);
                // A spare box may be pushed onto a dead square to make way.
                a != WALL
                    && b != WALL
                    && !holds(a)
                    && !holds(b)
                    && (maze.spare > 0 || live.has(a) || live.has(b))
            })
        };
        let is_held = |cell: Cell| !can_move(cell, &|next| boxes.has(next));
        let group = &mut self.group;
        group.clear();
        group.extend(Some(cell).filter(|&cell| is_held(cell)));
        let mut done = 0;
        while done < group.len() && group.len() < MAX_GROUP {
            for next in maze.neighbours[group[done] as usize] {
                if boxes.has(next) && !group.contains(&next) && is_held(next) {
                    group.push(next);
                }
            }
            done += 1;
        }
        while let Some(free) =
            group.iter().position(|&cell| can_move(cell, &|next| group.contains(&next)))
        {
            if group.swap_remove(free) == cell {
                group.clear();
            }
        }
        group
    }
}
