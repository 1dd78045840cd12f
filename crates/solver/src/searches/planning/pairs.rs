//! Which pairs of cells have held boxes together.

use hashbrown::HashMap;

use crate::board::{Board, Cell, CellSet, Cells};

/// Positions are compared only with those of the same class, such as the same distance from the end.
#[derive(Default)]
pub(super) struct Pairs(HashMap<(u64, Cell), CellSet>);

impl Pairs {
    /// Notes a position, and tells whether the box that has come to `moved` is in a new pair.
    pub(super) fn add(&mut self, board: &Board, class: u64, occupied: &Cells, moved: Cell) -> bool {
        let seen = self.0.entry((class, moved)).or_insert_with(|| board.no_cells());
        let is_new = !occupied.is_within(seen);
        *seen |= occupied;
        is_new
    }

    pub(super) fn bytes(&self, board: &Board) -> usize {
        const ENTRY_BYTES: usize = 100;
        self.0.len() * (ENTRY_BYTES + board.words() * size_of::<u64>())
    }
}
