//! Whether each goal can get a square of a box of its own under warehouse rules.
//!
//! ```text
//! #[] ..#      Alone or in a chain, a box moves only if it has room ahead and floor behind. The two
//!              halves of a wide one are matched apart, though each keeps to that box's routes.
//! ```
//!
//! One push can move many boxes, so the total distance is a guide and no bound.

use super::matching::Matching;
use crate::board::distances::NEVER;
use crate::board::{Board, Cell, Cells, Heading, LEFT, Puzzle, RIGHT, WALL, Way, opposite};
use crate::options::{Meter, Stop};
use crate::tuning::{cost, size};

pub(crate) struct ChainMatching {
    /// For each cell and [`Part`], a row with a column for each target, then zeros for spare squares.
    table: Vec<u16>,
    columns: usize,
    matching: Matching,
    /// The occupied cells of the last position.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Narrow,
    LeftHalf,
    RightHalf,
}

const PARTS: [Part; 3] = [Part::Narrow, Part::LeftHalf, Part::RightHalf];

impl Part {
    fn on(cell: Cell, board: &Board, boxes: &Cells) -> Self {
        let lefts = boxes.unpaired().1;
        match (lefts.has(cell), lefts.has(board.next(cell, LEFT))) {
            (true, _) => Self::LeftHalf,
            (_, true) => Self::RightHalf,
            _ => Self::Narrow,
        }
    }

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

impl ChainMatching {
    pub(crate) fn fits(puzzle: &Puzzle<'_>) -> bool {
        let squares = puzzle.board.occupied(&puzzle.boxes).count() as usize;
        squares <= size::MATCHED_BOXES
            && puzzle.board.len() * PARTS.len() * squares <= size::PUSH_DISTANCES
    }

    /// The targets are the goals, or for pulling the squares on which the boxes start.
    pub(crate) fn new(
        puzzle: &Puzzle<'_>,
        heading: Heading,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (board, starts) = (puzzle.board, puzzle.board.occupied(&puzzle.boxes));
        let columns = starts.count() as usize;
        let table = vec![0; board.len() * PARTS.len() * columns];
        let mut own = Self { table, columns, matching: Matching::default(), cells: Vec::new() };
        let targets = if heading == Heading::Push { &*board.goals } else { starts };
        for (column, target) in targets.cells().enumerate() {
            meter.spend(cost::walking_distances(board.len()))?;
            for part in PARTS {
                let suits =
                    heading == Heading::Push || part == Part::on(target, board, &puzzle.boxes);
                for (cell, distance) in
                    distances(board, part, suits.then_some(target), heading).into_iter().enumerate()
                {
                    own.table[(cell * PARTS.len() + part as usize) * columns + column] = distance;
                }
            }
        }
        Ok(own)
    }

    /// The least total distance, or `None` if the position is dead.
    pub(crate) fn of(&mut self, board: &Board, boxes: &Cells) -> Option<u32> {
        let Self { table, columns, matching, cells } = self;
        cells.clear();
        cells.extend(board.occupied(boxes).cells());
        let row = |&cell: &Cell| row(table, *columns, cell, Part::on(cell, board, boxes));
        matching.solve(*columns, cells.iter().map(row))
    }

    /// By how much a step of the square on `from` changes the distance to the target that it got in the
    /// last position, which was `boxes`. `None` if it can then get to no target.
    pub(crate) fn change(&self, board: &Board, boxes: &Cells, from: Cell, to: Cell) -> Option<i32> {
        let column = self.matching.column_of(self.cells.partition_point(|&cell| cell < from));
        let [old, new] = [from, to]
            .map(|cell| row(&self.table, self.columns, cell, Part::on(from, board, boxes)));
        new.iter().any(|&distance| distance != NEVER).then(|| new[column].cmp(&old[column]) as i32)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.table[..])
    }
}

fn row(table: &[u16], columns: usize, cell: Cell, part: Part) -> &[u16] {
    &table[(cell as usize * PARTS.len() + part as usize) * columns..][..columns]
}

/// For each cell, the steps of a part from there to a target, or for pulling from the target to there.
fn distances(board: &Board, part: Part, target: Option<Cell>, heading: Heading) -> Vec<u16> {
    let mut distances = vec![NEVER; board.len()];
    let mut queue = Vec::from_iter(target);
    for &target in &queue {
        distances[target as usize] = 0;
    }
    let mut done = 0;
    while let Some(&cell) = queue.get(done) {
        done += 1;
        for way in 0..4 {
            let next = board.next(cell, way);
            let is_joined = match heading {
                Heading::Push => part.can_move(next, opposite(way), board),
                Heading::Pull => part.can_move(cell, way, board),
            };
            if is_joined && distances[next as usize] == NEVER {
                distances[next as usize] = distances[cell as usize].min(NEVER - 2) + 1;
                queue.push(next);
            }
        }
    }
    distances
}
