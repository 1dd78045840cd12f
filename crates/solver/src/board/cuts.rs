//! Whether the player can get round a box, answered in constant time.
//!
//! ```text
//! #########      A box on 1 leaves the floor in one piece.
//! #   #   #      A box on 2 cuts it in two, and it matters
//! # 1 2   #      which side the player is on.
//! #   #####
//! ```
//!
//! One depth-first walk finds the cut cells: a subtree is cut off if nothing in it reaches higher up.

use crate::board::{Board, Cell, Cells, WALL, Way};

#[derive(Default)]
pub(crate) struct Cuts {
    visits: Vec<Visit>,
    stack: Vec<(Cell, Way)>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// From 1. It is 0 for a cell that was not reached.
    order: u32,
    /// The last order in its subtree.
    last: u32,
    /// The first order that its subtree touches.
    low: u32,
    /// The ways whose subtrees hang on this cell alone.
    cut_off: u8,
}

/// The piece that holds whatever does not hang on the cell.
const REST: usize = 4;

impl Cuts {
    /// Looks at the floor that the player can reach around `blocked`.
    pub(crate) fn survey(&mut self, board: &Board, blocked: &Cells, player: Cell) {
        self.visits.clear();
        self.visits.resize(board.len(), Visit::default());
        let (visits, mut order) = (self.visits.as_mut_slice(), 1);
        visits[player as usize] = Visit { order, last: order, low: order, cut_off: 0 };
        let (mut cell, mut way) = (player, 0);
        loop {
            if way < 4 {
                let next = board.next(cell, way);
                let seen = visits[next as usize].order;
                if seen != 0 {
                    visits[cell as usize].low = visits[cell as usize].low.min(seen);
                } else if next != WALL && !blocked.has(next) {
                    order += 1;
                    visits[next as usize] = Visit { order, last: order, low: order, cut_off: 0 };
                    self.stack.push((cell, way));
                    (cell, way) = (next, 0);
                    continue;
                }
                way += 1;
                continue;
            }
            visits[cell as usize].last = order;
            let low = visits[cell as usize].low;
            let Some((parent, taken)) = self.stack.pop() else { return };
            let above = &mut visits[parent as usize];
            above.cut_off |= u8::from(low >= above.order) << taken;
            above.low = above.low.min(low);
            (cell, way) = (parent, taken + 1);
        }
    }

    #[inline]
    pub(crate) fn is_reached(&self, cell: Cell) -> bool {
        self.visits[cell as usize].order != 0
    }

    /// Which piece of floor `other` is in, once a box stands on `cell`.
    #[inline]
    fn piece(&self, board: &Board, cell: Cell, other: Cell) -> usize {
        let (cut_off, order) =
            (self.visits[cell as usize].cut_off, self.visits[other as usize].order);
        if cut_off == 0 {
            return REST;
        }
        let holds = |&way: &Way| {
            let subtree = self.visits[board.next(cell, way) as usize];
            cut_off >> way & 1 != 0 && (subtree.order..=subtree.last).contains(&order)
        };
        (0..4).find(holds).unwrap_or(REST)
    }

    /// The sides of a box on `cell` that the player can walk to, as a mask of ways.
    #[inline]
    pub(crate) fn sides(&self, board: &Board, cell: Cell, player: Cell) -> u8 {
        let piece = self.piece(board, cell, player);
        (0..4).fold(0, |sides, way| {
            let next = board.next(cell, way);
            sides | u8::from(self.is_reached(next) && self.piece(board, cell, next) == piece) << way
        })
    }
}
