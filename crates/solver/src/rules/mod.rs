//! How boxes move. Every search takes its pushes and pulls from here.

pub(crate) mod macro_moves;
pub(crate) mod warehouse;

use sokoforge_engine::Direction;

use crate::board::{Board, Cell, Cells, Heading, WALL, Way, opposite};

/// One push or pull: the box on a cell moves one square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoxMove(u32);

/// A move that the player can walk to and try.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) box_move: BoxMove,
    /// The box's place among the position's boxes, from the lowest cell.
    pub(crate) box_index: usize,
    /// Where the box ends up.
    pub(crate) to: Cell,
    /// Where the player stands before the move.
    pub(crate) stand: Cell,
    /// Where he stands after it.
    pub(crate) player: Cell,
}

/// Lists the pushes or pulls of a player who can walk in `region`. Under classic rules each can be
/// made. Under warehouse rules a chain may yet end at a wall, which [`warehouse::Chain::push`] finds.
#[inline]
pub(crate) fn generate(
    board: &Board,
    boxes: &Cells,
    region: &Cells,
    heading: Heading,
    candidates: &mut Vec<Candidate>,
) {
    candidates.clear();
    for (box_index, from) in board.occupied(boxes).cells().enumerate() {
        for way in 0..4 {
            let box_move = BoxMove::new(from, way);
            let stand = box_move.stand(board, heading);
            if !region.has(stand) {
                continue;
            }
            let (to, player) = (box_move.to(board), box_move.player_after(board, heading));
            let entered = if heading == Heading::Push { to } else { player };
            if board.has_chains || (entered != WALL && !boxes.has(entered)) {
                candidates.push(Candidate { box_move, box_index, to, stand, player });
            }
        }
    }
}

/// The pushes for a search's moves, which are given last first.
pub(crate) fn in_order_of_play(
    board: &Board,
    mut moves: Vec<BoxMove>,
    heading: Heading,
) -> Vec<BoxMove> {
    match heading {
        Heading::Push => moves.reverse(),
        Heading::Pull => {
            for pull in &mut moves {
                *pull = pull.reversed(board);
            }
        }
    }
    moves
}

impl BoxMove {
    pub(crate) fn new(from: Cell, way: Way) -> Self {
        Self(from << 2 | way as u32)
    }

    pub(crate) fn from(self) -> Cell {
        self.0 >> 2
    }

    pub(crate) fn way(self) -> Way {
        self.0 as usize & 3
    }

    pub(crate) fn direction(self) -> Direction {
        Direction::ALL[self.way()]
    }

    #[inline]
    pub(crate) fn to(self, board: &Board) -> Cell {
        board.next(self.from(), self.way())
    }

    /// The pull that undoes a push, or the push that undoes a pull.
    pub(crate) fn reversed(self, board: &Board) -> Self {
        Self::new(self.to(board), opposite(self.way()))
    }

    /// Where the player has to be to make it.
    #[inline]
    pub(crate) fn stand(self, board: &Board, heading: Heading) -> Cell {
        match heading {
            Heading::Push => board.next(self.from(), opposite(self.way())),
            Heading::Pull => self.to(board),
        }
    }

    #[inline]
    pub(crate) fn player_after(self, board: &Board, heading: Heading) -> Cell {
        match heading {
            Heading::Push => self.from(),
            Heading::Pull => board.next(self.to(board), self.way()),
        }
    }

    /// Makes it under classic rules, or takes it back.
    #[inline]
    pub(crate) fn toggle(self, board: &Board, boxes: &mut Cells) {
        boxes.flip(self.from());
        boxes.flip(self.to(board));
    }
}
