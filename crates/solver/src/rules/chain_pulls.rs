//! Taking a push back under warehouse rules, and the positions in which a level can end.
//!
//! ```text
//!  @$$$     may have come from    @$ $$    @$$ $    or    @$$$
//! ```
//!
//! Any of the boxes ahead may have been in the chain, so one pull has several outcomes. Each is tested
//! by making the push again.

use super::BoxMove;
use super::warehouse::Chain;
use crate::board::{Board, Cell, CellSet, Cells, LEFT, Puzzle, RIGHT, WALL, opposite};
use crate::tuning::size;

/// A bit for each box ahead of the player, the nearest first: whether it comes along.
pub(crate) type Train = u32;

#[derive(Default)]
pub(crate) struct ChainPull {
    /// The cells of each box ahead, and the boxes that lie right behind it.
    ahead: Vec<([Cell; 2], Train)>,
    chain: Chain,
}

impl ChainPull {
    /// The trains that a pull might take. `None` if they are too many to list.
    pub(crate) fn trains(
        &mut self,
        board: &Board,
        boxes: &Cells,
        pull: BoxMove,
    ) -> Option<Vec<Train>> {
        self.survey(board, boxes, pull)?;
        let mut trains: Vec<Train> = vec![1];
        for (index, &(_, pushers)) in self.ahead.iter().enumerate().skip(1) {
            for known in 0..trains.len() {
                if trains[known] & pushers != 0 {
                    trains.push(trains[known] | 1 << index);
                }
            }
            if trains.len() > size::TRAINS {
                return None;
            }
        }
        Some(trains)
    }

    fn survey(&mut self, board: &Board, boxes: &Cells, pull: BoxMove) -> Option<()> {
        let (occupied, lefts) = boxes.unpaired();
        let body = |cell: Cell| match board.next(cell, LEFT) {
            _ if lefts.has(cell) => [cell, board.next(cell, RIGHT)],
            left if lefts.has(left) => [left, cell],
            _ => [cell; 2],
        };
        self.ahead.clear();
        self.ahead.push((body(pull.from()), 0));
        let mut index = 0;
        while let Some(&(cells, _)) = self.ahead.get(index) {
            for next in cells.map(|cell| board.next(cell, opposite(pull.way()))) {
                if !occupied.has(next) || cells.contains(&next) {
                    continue;
                }
                match self.ahead.iter_mut().find(|(known, _)| known.contains(&next)) {
                    Some((_, pushers)) => *pushers |= 1 << index,
                    None => self.ahead.push((body(next), 1 << index)),
                }
            }
            index += 1;
            if self.ahead.len() > Train::BITS as usize {
                return None;
            }
        }
        Some(())
    }

    /// Makes a pull, if a push can have led from there to here. If not, `boxes` is spoilt.
    pub(crate) fn pull(
        &mut self,
        board: &Board,
        boxes: &mut Cells,
        pull: BoxMove,
        train: Train,
    ) -> bool {
        let (before, surveyed) = (boxes.to_owned(), self.survey(board, boxes, pull));
        let (occupied, lefts) = boxes.unpaired_mut();
        let coming = self.ahead.iter().enumerate().filter(|(index, _)| train >> index & 1 != 0);
        for (_, &(cells, _)) in coming.filter(|_| surveyed.is_some()) {
            let moved = cells.map(|cell| board.next(cell, pull.way()));
            lefts.remove(cells[0]);
            for cell in cells {
                occupied.remove(cell);
            }
            if moved.iter().any(|&cell| cell == WALL || occupied.has(cell)) {
                return false;
            }
            occupied.extend(moved);
            if moved[0] != moved[1] {
                lefts.add(moved[0]);
            }
        }
        let mut again = boxes.to_owned();
        self.chain.push(board, &mut again, pull.reversed(board)) && again == before
    }

    /// The cells that the boxes of the last pull have come to.
    pub(crate) fn arrivals(&self) -> &[Cell] {
        self.chain.touched()
    }
}

/// Each way in which the boxes can cover the goals. `None` if there are spare boxes, or too many ways.
pub(crate) fn ends(puzzle: &Puzzle<'_>) -> Option<Vec<CellSet>> {
    let board = puzzle.board;
    if board.spare > 0 {
        return None;
    }
    let (wide, mut ends) = (puzzle.boxes.unpaired().1.count(), Vec::new());
    let goals: Vec<Cell> = board.goals.cells().collect();
    // The left halves that are placed, and the first goal that is still bare.
    let mut open = vec![(board.no_cells(), 0)];
    for _ in 0..size::TILING_STEPS {
        let Some((lefts, first)) = open.pop() else { return Some(ends) };
        let missing = (wide - lefts.count()) as usize;
        if missing == 0 {
            ends.push(board.goals.paired_with(&lefts));
        } else if first + 2 * missing <= goals.len() {
            if board.next(goals[first], RIGHT) == goals[first + 1] {
                let mut more = lefts.clone();
                more.add(goals[first]);
                open.push((more, first + 2));
            }
            open.push((lefts, first + 1));
        }
    }
    None
}
