//! A level restricted to classic rules and no spare boxes. Each of its solutions solves the real level.
//!
//! ```text
//! #@$ $ .#   warehouse rules, and a spare box      becomes      #@# $ .#   classic rules
//! ```
//!
//! All the searches for classic levels then serve. That it cannot be solved proves nothing.

use sokoforge_engine::{Level, Position, Rules, Tile};

use super::prepare;
use crate::board::{Board, Cell, Heading, Puzzle};
use crate::deadlocks::lower_bound::LowerBound;
use crate::options::{Meter, Stop};
use crate::tuning::size;

pub(super) struct Restriction {
    board: Board,
    position: Position,
}

impl Restriction {
    /// `None` if the position is that simple already, too large for plans, or plainly lost that way.
    pub(super) fn of(
        board: &Board,
        position: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        if (!board.has_chains && board.spare == 0) || board.len() > size::PLANNED_CELLS {
            return Ok(None);
        }
        let Some(classic) = Self::classic(position.draft()) else { return Ok(None) };
        if classic.board.spare == 0 {
            return Ok(Some(classic));
        }
        let without_spares = classic.with_spares_walled_in(meter)?;
        Ok(without_spares.or(board.has_chains.then_some(classic)))
    }

    fn classic(draft: sokoforge_engine::Draft) -> Option<Self> {
        let position = Level::new(draft, Rules::Classic).ok()?.start();
        Some(Self { board: prepare(&position).ok()?, position })
    }

    /// The spare boxes are taken to be those that the cheapest matching leaves over.
    fn with_spares_walled_in(&self, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let (puzzle, mut draft) = (self.puzzle(), self.position.draft());
        let boxes: Vec<Cell> = puzzle.boxes.cells().collect();
        let mut bound = LowerBound::new(&puzzle, Heading::Push, meter)?;
        if bound.of(&self.board, &boxes, puzzle.player).is_none() {
            return Ok(None);
        }
        for index in bound.left_over(boxes.len()) {
            let square = self.board.squares[boxes[index] as usize];
            // A wall would take the goal away.
            if draft.get(square) == Tile::Box {
                draft.set(square, Tile::Wall);
            }
        }
        Ok(Self::classic(draft).filter(|restricted| restricted.board.spare == 0))
    }

    pub(super) fn puzzle(&self) -> Puzzle<'_> {
        Puzzle::new(&self.board, &self.position.draft(), self.position.player())
    }
}
