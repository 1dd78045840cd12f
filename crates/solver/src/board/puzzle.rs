//! A start on a board.

use sokoforge_engine::{Draft, Piece, Square};

use super::regions::Regions;
use super::{Board, Cell, CellSet, Cells, cells_where};
use crate::verdict::{Proof, ProofKind};

pub(crate) struct Puzzle<'a> {
    pub(crate) board: &'a Board,
    /// Under warehouse rules this is a pair: the occupied cells, then the left halves of wide boxes.
    pub(crate) boxes: CellSet,
    pub(crate) player: Cell,
    /// Whether the goals are covered at the start, so that a solution has to disturb them.
    pub(crate) starts_covered: bool,
}

/// Whether a search pushes from the start, or pulls from the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Push,
    Pull,
}

impl Heading {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }

    /// The proof from a search that has run out of positions, and has skipped only lost ones.
    pub(crate) fn exhausted(self) -> Proof {
        let reason = "every way to push the boxes was tried, and none ends with all goals covered";
        match self {
            Self::Push => Proof::new(ProofKind::Exhausted, reason, Vec::new()),
            Self::Pull => Proof::exhausted(),
        }
    }
}

impl<'a> Puzzle<'a> {
    /// `draft` shows the position that the board was prepared for, or one that can follow it.
    pub(crate) fn new(board: &'a Board, draft: &Draft, player: Square) -> Self {
        let mut boxes = cells_where(&board.squares, |square| draft.get(square).has_box());
        debug_assert_eq!(
            boxes.count() as usize + board.vacant,
            board.goals.count() as usize + board.spare
        );
        let starts_covered = board.is_covered(&boxes);
        if board.has_chains {
            let is_left_half = |square| draft.get(square).piece() == Some(Piece::LeftHalf);
            boxes = boxes.paired_with(&cells_where(&board.squares, is_left_half));
        }
        debug_assert!(board.cell(player).is_some());
        Self { board, boxes, player: board.cell(player).unwrap_or_default(), starts_covered }
    }

    /// Whether plain pulls from one end lead to the start, as plans and the optimiser need. With spare
    /// boxes there are many ends, chains have pulls of their own, and a covered start is its own end.
    pub(crate) fn can_pull(&self) -> bool {
        self.board.spare == 0 && !self.board.has_chains && !self.starts_covered
    }

    /// Where the boxes are when a search with this heading begins.
    pub(crate) fn root_boxes(&self, heading: Heading) -> &Cells {
        if heading == Heading::Push { &self.boxes } else { &self.board.goals }
    }

    /// Where the player may be then: a solution can leave him in any piece of floor.
    pub(crate) fn root_players(&self, heading: Heading) -> Vec<Cell> {
        match heading {
            Heading::Push => vec![self.player],
            Heading::Pull => Regions::one_cell_of_each(self.board, &self.board.goals),
        }
    }
}

#[cfg(test)]
impl<'a> Puzzle<'a> {
    pub(crate) fn of_level(board: &'a Board, level: &sokoforge_engine::Level) -> Self {
        Self::new(board, level.draft(), level.player())
    }
}
