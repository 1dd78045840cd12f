//! Cuts that are usually right, but are no proof. They answer with a [`Guess`], and a search
//! that heeds one can end only in [`GaveUp`], from which no verdict of "unsolvable" can be made.
//!
//! ```text
//! position --> a corral shut? --> a goal sealed off? --> a PI-corral? --> all boxes
//!                looks lost          looks lost        its fence only
//! ```

mod corrals;
pub(crate) mod pattern_search;
mod sealed_goals;

use self::corrals::{Corrals, Finding};
use self::sealed_goals::SealedGoals;
use crate::board::{Board, CellSet, Cells};
use crate::limits::Meter;
use crate::verdict::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guess {
    LooksLost,
    LooksAlive,
}

/// A search that guesses has run out of positions. The level may still have a solution.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;

/// The guesses that are made of every position, behind one call.
pub(crate) struct Pruner {
    live: CellSet,
    corrals: Corrals,
    sealed_goals: SealedGoals,
}

impl Guess {
    fn lost_if(holds: bool) -> Self {
        if holds { Self::LooksLost } else { Self::LooksAlive }
    }
}

impl Pruner {
    pub(crate) fn new(board: &Board, live: &Cells) -> Self {
        let (corrals, sealed_goals) = (Corrals::new(board), SealedGoals::new(board));
        Self { live: live.to_owned(), corrals, sealed_goals }
    }

    pub(crate) fn bytes(&self, board: &Board) -> usize {
        self.corrals.bytes(board) + self.sealed_goals.bytes
    }

    /// The boxes worth pushing, given where the player can walk. `None` if the position looks lost.
    pub(crate) fn movable(
        &mut self,
        board: &Board,
        boxes: &Cells,
        home: &Cells,
        meter: &mut Meter<'_>,
    ) -> Result<Option<CellSet>, Stop> {
        let finding = if board.spare == 0 {
            self.corrals.examine(board, &self.live, boxes, home, meter)?
        } else {
            Finding::Free
        };
        let movable = match finding {
            Finding::Shut => return Ok(None),
            Finding::Free => boxes.to_owned(),
            Finding::PiCorral(fence) => fence,
        };
        let guess = self.sealed_goals.examine(board, &self.live, boxes, meter)?;
        Ok((guess == Guess::LooksAlive).then_some(movable))
    }
}
