//! How far a box is from the cells that want one, worked out for a cell when it is first asked about.

use crate::board::{Board, Cell, CellSet, Cells, Heading, WALL, opposite};
use crate::limits::Meter;
use crate::mending::tuning;
use crate::verdict::Stop;

pub(super) struct Gaps {
    heading: Heading,
    /// For each target, the moves that a lone box needs from each cell. Empty until it is needed.
    tables: Vec<Vec<u8>>,
    filled: usize,
}

const FAR: u8 = u8::MAX;

impl Gaps {
    pub(super) fn new(board: &Board, heading: Heading) -> Self {
        Self { heading, tables: vec![Vec::new(); board.len()], filled: 0 }
    }

    /// Gets ready for questions about these targets.
    pub(super) fn prepare(
        &mut self,
        board: &Board,
        targets: &[Cell],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        for &target in targets {
            if self.tables[target as usize].is_empty() {
                meter.spend(tuning::spreading(board.len()))?;
                self.tables[target as usize] = spread(board, self.heading, vec![target]);
                self.filled += 1;
            }
        }
        Ok(())
    }

    /// The moves from a cell to the nearest of some targets that were prepared.
    #[inline]
    pub(super) fn nearest(&self, from: Cell, targets: &[Cell]) -> u32 {
        let moves = targets.iter().map(|&target| self.tables[target as usize][from as usize]);
        moves.min().unwrap_or(0).into()
    }

    pub(super) fn bytes(&self) -> usize {
        self.tables.len() * (24 + self.filled)
    }
}

/// The cells from which a lone box might get to one of the targets.
pub(super) fn live_cells(board: &Board, heading: Heading, targets: &Cells) -> CellSet {
    let (table, mut live) = (spread(board, heading, targets.cells().collect()), board.no_cells());
    live.extend((1..board.len() as Cell).filter(|&cell| table[cell as usize] != FAR));
    live
}

/// The player is taken to get round the box wherever there is floor.
fn spread(board: &Board, heading: Heading, mut queue: Vec<Cell>) -> Vec<u8> {
    let mut table = vec![FAR; board.len()];
    for &target in &queue {
        table[target as usize] = 0;
    }
    let mut done = 0;
    while let Some(&to) = queue.get(done) {
        done += 1;
        for way in 0..4 {
            let from = board.next(to, way);
            let room = match heading {
                Heading::Push => board.next(from, way),
                Heading::Pull => board.next(to, opposite(way)),
            };
            if from != WALL && room != WALL && table[from as usize] == FAR {
                table[from as usize] = (table[to as usize] + 1).min(FAR - 1);
                queue.push(from);
            }
        }
    }
    table
}
