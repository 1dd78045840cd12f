//! Pattern search, which finds out why a search has stalled: a few boxes that were left behind can
//! never get out.
//!
//! ```text
//! #          #     With all other boxes gone, and each of these vanishing as soon as it has
//! # $$$$ #   #     a clear way to a goal, they still cannot all be got rid of. The group is
//! #   $  #####     remembered, and every position that holds it is dropped.
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::transpositions::{NodeId, TranspositionTable};
use crate::board::walk::Walk;
use crate::board::{Board, Cell, CellSet, Cells, Heading};
use crate::deadlocks::freeze::Freeze;
use crate::guesses::Guess;
use crate::limits::Meter;
use crate::rules::macro_moves::Routes;
use crate::rules::{self, Candidate};
use crate::tuning::{cost, size};
use crate::verdict::Stop;

pub(crate) struct PatternSearch<'a> {
    board: &'a Board,
    live: CellSet,
    dead: TranspositionTable,
    /// For each cell, the dead patterns that have a box on it.
    by_cell: Vec<Vec<NodeId>>,
    /// The groups that were not found dead.
    spared: TranspositionTable,
    routes: Routes,
    walk: Walk,
    freeze: Freeze,
}

impl<'a> PatternSearch<'a> {
    pub(crate) fn new(board: &'a Board, live: &Cells) -> Self {
        let table = || TranspositionTable::new(board);
        Self {
            board,
            live: live.to_owned(),
            dead: table(),
            by_cell: vec![Vec::new(); board.len()],
            spared: table(),
            routes: Routes::new(board),
            walk: Walk::new(board),
            freeze: Freeze::default(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        2 * self.dead.bytes() + self.spared.bytes()
    }

    /// How many dead patterns are known.
    pub(crate) fn count(&self) -> NodeId {
        self.dead.len() as NodeId
    }

    /// Whether a position holds any of the dead patterns from the `first` on.
    pub(crate) fn recall_from(&self, first: NodeId, boxes: &Cells, player: Cell) -> Guess {
        Guess::lost_if((first..self.count()).any(|group| self.holds(group, boxes, player)))
    }

    /// Whether the box that has come to `moved` is part of one.
    pub(crate) fn recall_at(&self, boxes: &Cells, moved: Cell, player: Cell) -> Guess {
        let groups = &self.by_cell[moved as usize];
        Guess::lost_if(groups.iter().any(|&group| self.holds(group, boxes, player)))
    }

    #[inline]
    fn holds(&self, group: NodeId, boxes: &Cells, player: Cell) -> bool {
        self.dead.boxes(group).is_within(boxes) && self.dead.region(group).has(player)
    }

    /// Looks for a dead pattern in a position, and remembers it.
    pub(crate) fn examine(
        &mut self,
        boxes: &Cells,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<Guess, Stop> {
        let board = self.board;
        // A spare box need not get anywhere.
        if board.spare > 0 {
            return Ok(Guess::LooksAlive);
        }
        let fixed = self.freeze.on_goals(board, &self.live, boxes);
        let mut core = boxes.to_owned();
        self.peel(&mut core, &fixed, player, meter)?;
        let mut cells: Vec<Cell> = core.cells().filter(|&cell| !fixed.has(cell)).collect();
        for seed in cells.clone() {
            cells.sort_by_key(|&cell| (board.manhattan(seed, cell), cell));
            let mut group = fixed.clone();
            group.extend(cells.iter().copied().take(size::PATTERN_BOXES));
            if self.is_dead(&group, &fixed, player, meter)? {
                self.learn(group, fixed, player, meter)?;
                return Ok(Guess::LooksLost);
            }
        }
        Ok(Guess::LooksAlive)
    }

    /// The fewer boxes a group has, the more positions hold it.
    fn learn(
        &mut self,
        mut group: CellSet,
        mut fixed: CellSet,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (loose, walls): (Vec<Cell>, Vec<Cell>) =
            group.cells().partition(|&cell| !fixed.has(cell));
        let without_walls = group.clone() - &fixed;
        let none = self.board.no_cells();
        if !walls.is_empty() && self.is_dead(&without_walls, &none, player, meter)? {
            (group, fixed) = (without_walls, none);
        }
        for cell in loose.into_iter().chain(walls) {
            if group.has(cell) {
                let (mut fewer, mut fewer_fixed) = (group.clone(), fixed.clone());
                fewer.remove(cell);
                fewer_fixed.remove(cell);
                if self.is_dead(&fewer, &fewer_fixed, player, meter)? {
                    (group, fixed) = (fewer, fewer_fixed);
                }
            }
        }
        self.walk.explore(self.board, &group, player);
        let id = self.dead.insert(&group, &self.walk.region);
        for cell in group.cells() {
            self.by_cell[cell as usize].push(id);
        }
        Ok(())
    }

    /// A brief search that takes the positions with the fewest boxes first.
    fn is_dead(
        &mut self,
        group: &Cells,
        fixed: &Cells,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let board = self.board;
        if self.spared.find(group, player).is_some() {
            return Ok(false);
        }
        let (mut seen, mut pushes) = (TranspositionTable::new(board), Vec::new());
        let mut pending = BinaryHeap::from([(Reverse(0), Reverse(0), group.to_owned(), player)]);
        while let Some((_, _, mut boxes, at)) = pending.pop() {
            if seen.find(&boxes, at).is_some() {
                continue;
            }
            let before = boxes.count();
            self.peel(&mut boxes, fixed, at, meter)?;
            if *boxes == *fixed || seen.len() > size::PATTERN_POSITIONS {
                self.walk.explore(board, group, player);
                self.spared.insert(group, &self.walk.region);
                return Ok(false);
            }
            if boxes.count() < before && seen.find(&boxes, at).is_some() {
                continue;
            }
            let id = seen.insert(&boxes, &self.walk.region);
            rules::generate(board, &boxes, &self.walk.region, Heading::Push, &mut pushes);
            for &Candidate { box_move, to, player, .. } in &pushes {
                if fixed.has(box_move.from()) || !self.live.has(to) {
                    continue;
                }
                box_move.toggle(board, &mut boxes);
                if !self.freeze.is_deadlock(board, &self.live, &boxes, to)
                    && self.recall_at(&boxes, to, player) == Guess::LooksAlive
                {
                    pending.push((Reverse(boxes.count()), Reverse(id), boxes.clone(), player));
                }
                box_move.toggle(board, &mut boxes);
            }
        }
        Ok(true)
    }

    /// Takes off the boxes that are on goals or have a clear way to one, and leaves the walk at what
    /// the player can then reach.
    fn peel(
        &mut self,
        boxes: &mut CellSet,
        fixed: &Cells,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let board = self.board;
        *boxes -= &(board.goals.clone() - fixed);
        let mut leaving = board.no_cells();
        loop {
            meter.spend(cost::peeling(board.len()))?;
            self.walk.explore(board, boxes, player);
            self.routes.survey(boxes);
            for cell in boxes.cells().filter(|&cell| !fixed.has(cell)) {
                if self.routes.explore(board, Heading::Push, cell, &self.walk.region, &self.live)
                    && self.routes.waypoints.iter().any(|waypoint| board.goals.has(waypoint.cell))
                {
                    leaving.add(cell);
                }
            }
            if !boxes.meets(&leaving) {
                return Ok(());
            }
            *boxes -= &leaving;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::board::Puzzle;

    /// The boxes of the group that is found dead at the start.
    fn dead_group(diagram: &str) -> Option<String> {
        let ((level, board), options) = (Board::of_diagram(diagram), Options::default());
        let Puzzle { boxes, player, .. } = Puzzle::of_level(&board, &level);
        let mut patterns = PatternSearch::new(&board, &board.live);
        let guess = patterns.examine(&boxes, player, &mut Meter::new(&options)).unwrap();
        assert_eq!(patterns.recall_from(0, &boxes, player), guess);
        let squares = || {
            patterns
                .dead
                .boxes(0)
                .cells()
                .map(|cell| board.squares[cell as usize])
                .collect::<Vec<_>>()
        };
        (guess == Guess::LooksLost).then(|| sokoforge_engine::Square::list(&squares()))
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
