//! Pushes and estimates under warehouse rules, where matching and freezing do not hold.
//!
//! ```text
//! @$$ ..      One push moves both boxes, so the bound is the farthest that any
//!             goal is from a box, not the sum.
//! ```

use crate::Stop;
use crate::bits::Bits;
use crate::maze::{Cell, LEFT, Maze, RIGHT, Shove, WALL};
use crate::options::Meter;
use crate::walk::Walk;

const MAX_ENTRIES: usize = 1 << 20;

pub(crate) struct Chains {
    /// For as many goals as fit, the walking distance from each cell.
    distances: Vec<Vec<u32>>,
    touched: Vec<Cell>,
    cells: Vec<Cell>,
}

impl Chains {
    pub(crate) fn new(maze: &Maze, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let (mut walk, nothing, mut distances) = (Walk::new(maze), vec![0; maze.words], Vec::new());
        for goal in maze.goals.cells().take((MAX_ENTRIES / maze.len()).min(64)) {
            meter.spend(1 + maze.len() as u64 / 64)?;
            walk.explore(maze, &nothing, goal);
            walk.count_steps(maze);
            distances.push((0..maze.len() as Cell).map(|cell| walk.steps_to(cell)).collect());
        }
        Ok(Self { distances, touched: Vec::new(), cells: Vec::new() })
    }

    /// Makes a push, unless a wall stops it. `boxes` holds the covered cells, then the left halves.
    pub(crate) fn push(&mut self, maze: &Maze, boxes: &mut [u64], shove: Shove) -> bool {
        let (covered, lefts) = boxes.split_at_mut(maze.words);
        let (way, touched) = (shove.way(), &mut self.touched);
        touched.clear();
        let mut ahead = shove.from();
        for checked in 0.. {
            if ahead == WALL {
                return false;
            }
            // Rows are listed from left to right, so a box that is met twice was the last one listed.
            if covered.has(ahead) && touched.last() != Some(&ahead) {
                let is_vertical = way & 1 == 1;
                touched.extend(
                    Some(maze.next(ahead, LEFT)).filter(|&left| is_vertical && lefts.has(left)),
                );
                touched.push(ahead);
                touched.extend(
                    Some(maze.next(ahead, RIGHT)).filter(|_| is_vertical && lefts.has(ahead)),
                );
            }
            let Some(&cell) = touched.get(checked) else { break };
            ahead = maze.next(cell, way);
        }
        for &cell in touched.iter().rev() {
            for set in [&mut *covered, &mut *lefts].into_iter().filter(|set| set.has(cell)) {
                set.flip(cell);
                set.flip(maze.next(cell, way));
            }
        }
        true
    }

    /// A lower bound on the pushes left, and a guess that orders positions better. `None` if dead.
    pub(crate) fn estimate(&mut self, maze: &Maze, boxes: &[u64]) -> Option<(u32, u32)> {
        let (covered, lefts) = boxes.split_at(maze.words);
        self.cells.clear();
        self.cells.extend(covered.cells());
        let is_lost = |&&cell: &&Cell| match maze.next(cell, LEFT) {
            _ if lefts.has(cell) => !maze.live[1].has(cell),
            left if lefts.has(left) => !maze.live[1].has(left),
            _ => !maze.live[0].has(cell),
        };
        if self.cells.iter().filter(is_lost).count() > maze.spare {
            return None;
        }
        let to_goals = self
            .distances
            .iter()
            .map(|goal| self.cells.iter().map(|&cell| goal[cell as usize]).min().unwrap_or(0));
        let (farthest, sum) = to_goals
            .fold((0, 0), |(farthest, sum), distance| (distance.max(farthest), sum + distance));
        let loose = self.cells.iter().filter(|&&cell| maze.spare == 0 && !maze.goals.has(cell));
        let from_boxes = loose
            .map(|&cell| self.distances.iter().map(|goal| goal[cell as usize]).min().unwrap_or(0));
        let uncovered = maze
            .goals
            .iter()
            .zip(covered)
            .map(|(goals, covered)| (goals & !covered).count_ones())
            .sum::<u32>();
        Some((farthest, from_boxes.fold(sum + uncovered, u32::saturating_add)))
    }

    /// What one push costs, in nodes.
    pub(crate) fn weight(&self, maze: &Maze) -> u64 {
        ((self.distances.len() + 4) * self.cells.len() / 400 + maze.words / 100) as u64
    }

    pub(crate) fn bytes(&self) -> usize {
        self.distances.iter().map(|goal| goal.len() * 4).sum()
    }
}
