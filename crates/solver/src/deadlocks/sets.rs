//! Deadlock sets, by retrograde analysis: every way that a few boxes can stand, alone in the level,
//! and still get to goals. Any other is dead.
//!
//! ```text
//! # $#      Neither box is frozen, but wherever one goes it shuts the player out from the other.
//! #$ #      Pulling from every choice of goals never gives this pair, so it is dead, and so is
//! #@ #      any position that contains it: without spare boxes, fewer boxes are never harder.
//! ```

use crate::board::regions::Regions;
use crate::board::transpositions::TranspositionTable;
use crate::board::walk::Walk;
use crate::board::{Board, Cell, Cells, Heading, Puzzle};
use crate::limits::Meter;
use crate::rules::{self, Candidate};
use crate::tuning::{cost, size};
use crate::verdict::Stop;

pub(crate) struct DeadlockSets {
    alive: TranspositionTable,
    size: usize,
}

impl DeadlockSets {
    /// `None` if even pairs would be too many, or would show nothing.
    pub(crate) fn new(puzzle: &Puzzle<'_>, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let board = puzzle.board;
        let targets: Vec<Cell> = board.goals.cells().collect();
        let fits = |&size: &usize| {
            size < targets.len()
                && board.spare == 0
                && !board.has_chains
                && board.placements(size as u32) <= size::DEADLOCK_SET_PLACEMENTS
        };
        let Some(size) = (2..=size::DEADLOCK_SET).rfind(fits) else { return Ok(None) };
        let (mut alive, mut walk) = (TranspositionTable::new(board), Walk::new(board));
        let (mut pending, mut moves) = (Vec::new(), Vec::new());
        any_subset(&targets, size, &mut board.no_cells(), &mut |boxes| {
            for player in Regions::one_cell_of_each(board, boxes) {
                pending.push((boxes.to_owned(), player));
            }
            false
        });
        while let Some((mut boxes, player)) = pending.pop() {
            if alive.find(&boxes, player).is_some() {
                continue;
            }
            meter.spend(cost::sparse_position(board.len()))?;
            walk.explore(board, &boxes, player);
            alive.insert(&boxes, &walk.region);
            rules::generate(board, &boxes, &walk.region, Heading::Pull, &mut moves);
            for &Candidate { box_move, player, .. } in
                moves.iter().filter(|it| board.live.has(it.to))
            {
                box_move.toggle(board, &mut boxes);
                if alive.find(&boxes, player).is_none() {
                    pending.push((boxes.clone(), player));
                }
                box_move.toggle(board, &mut boxes);
            }
        }
        Ok(Some(Self { alive, size }))
    }

    /// Whether the box that has come to `moved` is part of a dead set.
    pub(crate) fn is_deadlock(
        &self,
        board: &Board,
        boxes: &Cells,
        moved: Cell,
        player: Cell,
    ) -> bool {
        let mut others: Vec<Cell> = boxes.cells().filter(|&cell| cell != moved).collect();
        others.sort_by_key(|&cell| board.manhattan(moved, cell));
        others.truncate(size::DEADLOCK_SET_NEIGHBOURS);
        any_subset(&others, self.size - 1, &mut board.only(moved), &mut |set| {
            self.alive.find(set, player).is_none()
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.alive.bytes()
    }
}

/// Whether a test holds for `set` with some `size` of the `cells` added.
fn any_subset(
    cells: &[Cell],
    size: usize,
    set: &mut Cells,
    test: &mut impl FnMut(&Cells) -> bool,
) -> bool {
    if size == 0 {
        return test(set);
    }
    for (first, &cell) in cells.iter().enumerate() {
        set.flip(cell);
        let holds = any_subset(&cells[first + 1..], size - 1, set, test);
        set.flip(cell);
        if holds {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Level, Piece, Rules, Tile};

    use super::*;
    use crate::{Options, Verdict, solve};

    #[test]
    fn a_position_with_a_dead_set_is_never_solvable() {
        let (level, board) = Board::of_diagram("..    \n      \n $$$  \n.  @  ");
        let (puzzle, options) = (Puzzle::of_level(&board, &level), Options::default());
        let sets = DeadlockSets::new(&puzzle, &mut Meter::new(&options)).unwrap().unwrap();
        let (cells, mut dead): (Vec<Cell>, _) = (board.live.cells().collect(), 0);
        any_subset(&cells, 3, &mut board.no_cells(), &mut |boxes| {
            let is_dead = |&player: &Cell| {
                boxes.cells().any(|moved| sets.is_deadlock(&board, boxes, moved, player))
            };
            for player in Regions::one_cell_of_each(&board, boxes).into_iter().filter(is_dead) {
                let mut draft = level.draft().clone();
                for (cell, &square) in (0..).zip(&board.squares).skip(1) {
                    let piece = (cell == player)
                        .then_some(Piece::Player)
                        .or(boxes.has(cell).then_some(Piece::Box));
                    draft.set(square, Tile::with(piece, board.goals.has(cell)));
                }
                let report = solve(&Level::new(draft, Rules::Classic).unwrap().start(), &options);
                assert!(matches!(report.verdict, Verdict::Unsolvable(_)), "{}", board.draw(boxes));
                dead += 1;
            }
            false
        });
        assert!(dead > 10);
    }
}
