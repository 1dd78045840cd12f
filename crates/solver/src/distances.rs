//! How many pushes or pulls a lone box needs, from each cell and side, to each of its targets.
//!
//! ```text
//! #######
//! #.2@ 1#      A box on 2 is one push from the goal if the player is to its right,
//! #######      and can never get there if he is to its left.
//! ```

use crate::Stop;
use crate::bits::{Bits, ones};
use crate::cuts::Cuts;
use crate::maze::{Cell, Heading, Maze, WALL, Way};
use crate::options::Meter;

pub(crate) const NEVER: u16 = u16::MAX;

pub(crate) struct Distances {
    /// For each cell and side, a row with a column for each box: its targets, then zeros for the
    /// spare boxes. Where that would be too large, one column for the nearest target.
    table: Vec<u16>,
    columns: usize,
    pub(crate) is_per_target: bool,
    pub(crate) targets: Vec<Cell>,
    /// The cells from which some target can be reached.
    pub(crate) live: Vec<u64>,
    cuts: Cuts,
}

/// Matching costs the cube of this.
const MAX_MATCHED_BOXES: usize = 160;
const MAX_ENTRIES: usize = 4 << 20;

impl Distances {
    pub(crate) fn new(maze: &Maze, heading: Heading, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let targets: Vec<Cell> = if heading == Heading::Push {
            maze.goals.cells().collect()
        } else {
            maze.boxes.cells().collect()
        };
        let boxes = targets.len() + maze.spare;
        let is_per_target = boxes <= MAX_MATCHED_BOXES && maze.len() * 4 * boxes <= MAX_ENTRIES;
        let columns = if is_per_target { boxes.max(1) } else { 1 };
        meter.hold(maze.len() * (8 * columns + 64))?;
        let mut cuts = Cuts::default();
        cuts.survey(maze, &vec![0; maze.words], maze.player);
        let table = vec![NEVER; maze.len() * 4 * columns];
        let mut distances = Self {
            table,
            columns,
            is_per_target,
            targets: targets.clone(),
            live: vec![0; maze.words],
            cuts,
        };
        for (column, sources) in
            targets.chunks(if is_per_target { 1 } else { targets.len().max(1) }).enumerate()
        {
            distances.fill(maze, heading, column, sources, meter)?;
        }
        if is_per_target {
            distances.table.chunks_mut(columns).for_each(|row| row[targets.len()..].fill(0));
        }
        Ok(distances)
    }

    /// Spreads out from the targets, making the moves of the opposite heading.
    fn fill(
        &mut self,
        maze: &Maze,
        heading: Heading,
        column: usize,
        sources: &[Cell],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let mut queue: Vec<(Cell, Way, u16)> = Vec::with_capacity(maze.len().min(1024));
        for &source in sources {
            // A solution may end on any side of a goal, but starts on the player's side of a box.
            let sides = if heading == Heading::Push {
                15
            } else {
                self.cuts.sides(maze, source, maze.player)
            };
            self.reach(source, sides, column, 0, &mut queue);
        }
        let mut done = 0;
        while let Some(&(cell, side, distance)) = queue.get(done) {
            done += 1;
            if done % 64 == 0 {
                meter.spend(1)?;
            }
            let stand = maze.next(cell, side);
            let (to, player) = if heading == Heading::Push {
                (stand, maze.next(stand, side))
            } else {
                (maze.next(cell, side ^ 2), cell)
            };
            if stand != WALL
                && to != WALL
                && player != WALL
                && self.table[self.index(to, side) + column] == NEVER
            {
                self.reach(
                    to,
                    self.cuts.sides(maze, to, player),
                    column,
                    (distance + 1).min(NEVER - 1),
                    &mut queue,
                );
            }
        }
        Ok(())
    }

    fn reach(
        &mut self,
        cell: Cell,
        sides: u8,
        column: usize,
        distance: u16,
        queue: &mut Vec<(Cell, Way, u16)>,
    ) {
        self.live.add(cell);
        for side in ones(sides) {
            let index = self.index(cell, side) + column;
            self.table[index] = distance;
            queue.push((cell, side, distance));
        }
    }

    #[inline]
    fn index(&self, cell: Cell, side: Way) -> usize {
        (cell as usize * 4 + side) * self.columns
    }

    /// The distances of a box with the player next to it on one side.
    #[inline]
    pub(crate) fn row(&self, cell: Cell, side: Way) -> &[u16] {
        &self.table[self.index(cell, side)..][..self.columns]
    }

    /// The distances of a box with the player anywhere.
    #[inline]
    pub(crate) fn row_seen_from(&self, maze: &Maze, cell: Cell, player: Cell) -> &[u16] {
        self.row(cell, self.cuts.sides(maze, cell, player).trailing_zeros() as usize & 3)
    }

    /// The distance of a box from the nearest target, with the player on its best side.
    pub(crate) fn nearest(&self, cell: Cell) -> u16 {
        (0..4)
            .flat_map(|side| self.row(cell, side).iter().take(self.targets.len()))
            .copied()
            .min()
            .unwrap_or(0)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.len() * 2 + self.live.len() * 64 * 16
    }
}
