//! How many steps a square of a box needs to each target under warehouse rules.
//!
//! ```text
//! #[] ..#      Alone or in a chain, a box moves only if it has room ahead and floor behind.
//! ```
//!
//! One push can move many boxes, so a sum of these is a guide and no bound.

use crate::board::distances::NEVER;
use crate::board::{Board, Cell, Heading, LEFT, RIGHT, WALL, Way, opposite};
use crate::limits::Meter;
use crate::tuning::cost;
use crate::verdict::Stop;

pub(crate) struct PartDistances {
    /// For each cell and part, a row with a column for each target.
    table: Vec<u16>,
    columns: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Narrow,
    LeftHalf,
    RightHalf,
}

const PARTS: [Part; 3] = [Part::Narrow, Part::LeftHalf, Part::RightHalf];

impl Part {
    /// The cells of the box of which this part is on a cell.
    fn body(self, cell: Cell, board: &Board) -> [Cell; 2] {
        match self {
            Self::Narrow => [cell; 2],
            Self::LeftHalf => [cell, board.next(cell, RIGHT)],
            Self::RightHalf => [board.next(cell, LEFT), cell],
        }
    }

    fn can_move(self, cell: Cell, way: Way, board: &Board) -> bool {
        let body = self.body(cell, board);
        let is_behind = |it: Cell| it != WALL && !body.contains(&it);
        body.iter().all(|&cell| board.next(cell, way) != WALL)
            && body.iter().any(|&cell| is_behind(board.next(cell, opposite(way))))
    }
}

impl PartDistances {
    /// A target may be for one part only.
    pub(crate) fn new(
        board: &Board,
        heading: Heading,
        targets: Vec<(Cell, Option<Part>)>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let columns = targets.len();
        let mut table = vec![NEVER; board.len() * PARTS.len() * columns];
        let mut queue = Vec::new();
        for part in PARTS {
            // For each cell, the ways in which the spreading goes on from it.
            let is_joined = |cell, way| match heading {
                Heading::Push => part.can_move(board.next(cell, way), opposite(way), board),
                Heading::Pull => part.can_move(cell, way, board),
            };
            let joins: Vec<[bool; 4]> = (0..board.len() as Cell)
                .map(|cell| [0, 1, 2, 3].map(|way| is_joined(cell, way)))
                .collect();
            for (column, &(target, only)) in targets.iter().enumerate() {
                let index =
                    |cell: Cell| (cell as usize * PARTS.len() + part as usize) * columns + column;
                if only.is_some_and(|only| only != part) {
                    continue;
                }
                queue.clear();
                queue.push(target);
                table[index(target)] = 0;
                let mut done = 0;
                while let Some(&cell) = queue.get(done) {
                    done += 1;
                    for way in (0..4).filter(|&way| joins[cell as usize][way]) {
                        let next = board.next(cell, way);
                        if table[index(next)] == NEVER {
                            table[index(next)] = table[index(cell)] + 1;
                            queue.push(next);
                        }
                    }
                }
                meter.spend(cost::walking_distances(done))?;
            }
        }
        Ok(Self { table, columns })
    }

    /// For a part by its number. It is empty for a number that names none.
    pub(crate) fn row(&self, cell: Cell, part: usize) -> &[u16] {
        if part >= PARTS.len() {
            return &[];
        }
        &self.table[(cell as usize * PARTS.len() + part) * self.columns..][..self.columns]
    }
}
