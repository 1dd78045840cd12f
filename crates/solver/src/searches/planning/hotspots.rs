//! Boxes that stand in other boxes' way.
//!
//! ```text
//! ####   #
//! #.. a b#      While `a` stands in the doorway, `b` cannot get to the goals.
//! ####   #
//! ```

use crate::board::{Board, Cell, Cells};
use crate::limits::Meter;
use crate::rules::macro_moves::Routes;
use crate::tuning::cost;
use crate::verdict::Stop;

pub(super) struct Hotspots {
    /// For each two cells, how many of them shut the other off from the goals.
    pairs: Vec<u8>,
    /// For each cell, the sum of that over the boxes of the last survey.
    sums: Vec<u8>,
}

impl Hotspots {
    pub(super) fn new(
        board: &Board,
        routes: &mut Routes,
        live: &Cells,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut pairs = vec![0; board.len() * board.len()];
        for cell in live.cells().filter(|&cell| !board.goals.has(cell)) {
            meter.spend(cost::hotspot(board.len()))?;
            routes.survey(&board.only(cell));
            let open = routes.feeders(board, &board.goals);
            for other in live.cells().filter(|&other| other != cell && !open.has(other)) {
                pairs[cell as usize * board.len() + other as usize] += 1;
                pairs[other as usize * board.len() + cell as usize] += 1;
            }
        }
        Ok(Self { pairs, sums: vec![0; board.len()] })
    }

    /// How many blockings there are among these boxes.
    pub(super) fn survey(&mut self, boxes: &Cells) -> i32 {
        self.sums.fill(0);
        for cell in boxes.cells() {
            let row = &self.pairs[cell as usize * self.sums.len()..];
            for (sum, &pair) in self.sums.iter_mut().zip(row) {
                *sum = sum.saturating_add(pair);
            }
        }
        boxes.cells().map(|cell| i32::from(self.sums[cell as usize])).sum::<i32>() / 2
    }

    /// How many more there are once one of them has moved.
    #[inline]
    pub(super) fn change(&self, from: Cell, to: Cell) -> i32 {
        let (from, to) = (from as usize, to as usize);
        i32::from(self.sums[to])
            - i32::from(self.pairs[from * self.sums.len() + to])
            - i32::from(self.sums[from])
    }

    pub(super) fn bytes(&self) -> usize {
        self.pairs.len()
    }
}
