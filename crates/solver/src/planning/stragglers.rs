//! Finding out why a search has stalled: a few boxes that were left behind can never get out.
//!
//! ```text
//! #          #     With all other boxes gone, and each of these vanishing as soon as it has
//! # $$$$ #   #     a clear way to a goal, they still cannot all be got rid of. The group is
//! #   $  #####     remembered, and every position that holds it is dropped.
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Stop;
use crate::bits::Bits;
use crate::freeze::Freeze;
use crate::maze::{Cell, Heading, Maze, Shove};
use crate::options::Meter;
use crate::routes::Routes;
use crate::search::slide;
use crate::table::{NodeId, Table};
use crate::walk::Walk;

pub(super) struct Stragglers<'a> {
    maze: &'a Maze,
    live: Vec<u64>,
    dead: Table,
    /// For each cell, the dead groups that have a box on it.
    by_cell: Vec<Vec<NodeId>>,
    /// The groups that were not found dead.
    spared: Table,
    routes: Routes,
    walk: Walk,
    freeze: Freeze,
}

/// Boxes that hold each other up stand close together, so a box is tried with its nearest ones.
const GROUP: usize = 6;
/// A group that takes more to decide is taken to be alive.
const MAX_POSITIONS: usize = 300;

impl<'a> Stragglers<'a> {
    pub(super) fn new(maze: &'a Maze, live: &[u64]) -> Self {
        let table = || Table::new(maze.words, maze.words);
        Self {
            maze,
            live: live.into(),
            dead: table(),
            by_cell: vec![Vec::new(); maze.len()],
            spared: table(),
            routes: Routes::new(maze),
            walk: Walk::new(maze),
            freeze: Freeze::default(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.dead.bytes() + self.spared.bytes()
    }

    /// How many dead groups are known.
    pub(super) fn count(&self) -> NodeId {
        self.dead.len() as NodeId
    }

    /// Whether a position holds any of the dead groups from the `first` on.
    pub(super) fn holds_any(&self, first: NodeId, boxes: &[u64], player: Cell) -> bool {
        (first..self.count()).any(|group| self.holds(group, boxes, player))
    }

    /// Whether the box that has come to `moved` is part of one.
    pub(super) fn is_deadlock(&self, boxes: &[u64], moved: Cell, player: Cell) -> bool {
        self.by_cell[moved as usize].iter().any(|&group| self.holds(group, boxes, player))
    }

    #[inline]
    fn holds(&self, group: NodeId, boxes: &[u64], player: Cell) -> bool {
        self.dead.boxes(group).is_within(boxes) && self.dead.region(group).has(player)
    }

    /// Looks for a dead group in a position, and remembers it.
    pub(super) fn examine(
        &mut self,
        boxes: &[u64],
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let maze = self.maze;
        // A spare box need not get anywhere.
        if maze.spare > 0 {
            return Ok(false);
        }
        let fixed = self.freeze.on_goals(maze, &self.live, boxes);
        let mut core = boxes.to_vec();
        self.peel(&mut core, &fixed, player, meter)?;
        let mut cells: Vec<Cell> = core.cells().filter(|&cell| !fixed.has(cell)).collect();
        for seed in cells.clone() {
            let here = maze.squares[seed as usize];
            cells.sort_by_key(|&cell| {
                let there = maze.squares[cell as usize];
                (here.x.abs_diff(there.x) + here.y.abs_diff(there.y), cell)
            });
            let mut group = fixed.clone();
            cells.iter().take(GROUP).for_each(|&cell| group.add(cell));
            if self.is_dead(&group, &fixed, player, meter)? {
                self.learn(group, fixed, player, meter)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The fewer boxes a group has, the more positions hold it.
    fn learn(
        &mut self,
        mut group: Vec<u64>,
        mut fixed: Vec<u64>,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (loose, walls): (Vec<Cell>, Vec<Cell>) =
            group.cells().partition(|&cell| !fixed.has(cell));
        let mut without_walls = group.clone();
        walls.iter().for_each(|&cell| without_walls.flip(cell));
        let none = vec![0; self.maze.words];
        if !walls.is_empty() && self.is_dead(&without_walls, &none, player, meter)? {
            (group, fixed) = (without_walls, none);
        }
        for cell in loose.into_iter().chain(walls) {
            if group.has(cell) {
                let mut fewer = (group.clone(), fixed.clone());
                fewer.0.flip(cell);
                fewer.1[..].remove(cell);
                if self.is_dead(&fewer.0, &fewer.1, player, meter)? {
                    (group, fixed) = fewer;
                }
            }
        }
        self.walk.explore(self.maze, &group, player);
        let id = self.dead.insert(&group, &self.walk.region);
        group.cells().for_each(|cell| self.by_cell[cell as usize].push(id));
        Ok(())
    }

    /// A brief search that takes the positions with the fewest boxes first.
    fn is_dead(
        &mut self,
        group: &[u64],
        fixed: &[u64],
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let maze = self.maze;
        if self.spared.find(group, player).is_some() {
            return Ok(false);
        }
        let mut seen = Table::new(maze.words, maze.words);
        let mut pending = BinaryHeap::from([(Reverse(0), Reverse(0), group.to_vec(), player)]);
        while let Some((_, _, mut boxes, at)) = pending.pop() {
            if seen.find(&boxes, at).is_some() {
                continue;
            }
            let before = boxes.count();
            self.peel(&mut boxes, fixed, at, meter)?;
            if boxes == fixed || seen.len() > MAX_POSITIONS {
                self.walk.explore(maze, group, player);
                self.spared.insert(group, &self.walk.region);
                return Ok(false);
            }
            if boxes.count() < before && seen.find(&boxes, at).is_some() {
                continue;
            }
            let id = seen.insert(&boxes, &self.walk.region);
            for from in boxes.clone().cells().filter(|&cell| !fixed.has(cell)) {
                for shove in [0, 1, 2, 3].map(|way| Shove::new(from, way)) {
                    let to = maze.next(from, shove.way());
                    if self.walk.region.has(maze.next(from, shove.way() ^ 2))
                        && self.live.has(to)
                        && !boxes.has(to)
                    {
                        slide(maze, &mut boxes, shove);
                        if !self.freeze.is_deadlock(maze, &self.live, &boxes, to)
                            && !self.is_deadlock(&boxes, to, from)
                        {
                            pending.push((
                                Reverse(boxes.count()),
                                Reverse(id),
                                boxes.clone(),
                                from,
                            ));
                        }
                        slide(maze, &mut boxes, shove);
                    }
                }
            }
        }
        Ok(true)
    }

    /// Takes off the boxes that are on goals or have a clear way to one, and leaves the walk at what
    /// the player can then reach.
    fn peel(
        &mut self,
        boxes: &mut [u64],
        fixed: &[u64],
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let maze = self.maze;
        (0..maze.words).for_each(|word| boxes[word] &= fixed[word] | !maze.goals[word]);
        loop {
            meter.spend(2 + maze.len() as u64 / 128)?;
            self.walk.explore(maze, boxes, player);
            self.routes.survey(boxes);
            let can_leave = |&cell: &Cell| {
                !fixed.has(cell)
                    && self.routes.explore(maze, Heading::Push, cell, &self.walk.region, &self.live)
                    && self.routes.stops.iter().any(|stop| maze.goals.has(stop.cell))
            };
            let leaving: Vec<Cell> = boxes.cells().filter(can_leave).collect();
            if leaving.is_empty() {
                return Ok(());
            }
            leaving.into_iter().for_each(|cell| boxes.flip(cell));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    /// The boxes of the group that is found dead at the start.
    fn dead_group(diagram: &str) -> Option<String> {
        let (maze, options) = (Maze::of_diagram(diagram), Options::default());
        let mut stragglers = Stragglers::new(&maze, &maze.live[0]);
        let is_dead =
            stragglers.examine(&maze.boxes, maze.player, &mut Meter::new(&options)).unwrap();
        assert_eq!(stragglers.holds_any(0, &maze.boxes, maze.player), is_dead);
        let squares = || {
            stragglers
                .dead
                .boxes(0)
                .cells()
                .map(|cell| maze.squares[cell as usize])
                .collect::<Vec<_>>()
        };
        is_dead.then(|| sokoforge_engine::Square::list(&squares()))
    }

    #[test]
    fn a_dead_group_is_cut_down_to_the_boxes_that_matter() {
        // The outer box can only be pushed up against the inner one.
        let diagram = "#   ###   #\n#   $ $ $ #\n#   ### @ #\n#######...#";
        assert_eq!(dead_group(diagram).as_deref(), Some("E2 and G2"));
    }

    #[test]
    fn boxes_that_can_leave_in_turn_are_alive() {
        assert_eq!(dead_group("       \n $$$   \n  $ .. \n@   .. "), None);
    }
}
