//! How many pushes or pulls a lone box needs, from each cell and side, to each of its targets.
//!
//! ```text
//! #######
//! #.2@ 1#      A box on 2 is one push from the goal if the player is to its right,
//! #######      and can never get there if he is to its left.
//! ```

use crate::board::cuts::Cuts;
use crate::board::{ALL_WAYS, Board, Cell, CellSet, Heading, Puzzle, WALL, Way, ones, opposite};
use crate::limits::Meter;
use crate::tuning::{cost, size};
use crate::verdict::Stop;

pub(crate) const NEVER: u16 = u16::MAX;

pub(crate) struct Distances {
    /// For each cell and side, a row with a column for each box: its targets, then zeros for the
    /// spare boxes. Where that would be too large, one column for the nearest target.
    table: Vec<u16>,
    columns: usize,
    pub(crate) is_per_target: bool,
    pub(crate) targets: Vec<Cell>,
    /// The cells from which some target can be reached.
    pub(crate) live: CellSet,
    cuts: Cuts,
}

impl Distances {
    pub(crate) fn new(
        puzzle: &Puzzle<'_>,
        heading: Heading,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let board = puzzle.board;
        let targets: Vec<Cell> = puzzle.root_boxes(heading.opposite()).cells().collect();
        let boxes = targets.len() + if heading == Heading::Push { board.spare } else { 0 };
        let is_small_group = heading == Heading::Push
            && board.vacant > 0
            && boxes - board.vacant <= size::UNMATCHED_BOXES;
        let is_per_target = !is_small_group
            && boxes <= size::MATCHED_BOXES
            && board.len() * 4 * boxes <= size::PUSH_DISTANCES;
        Self::with_columns(
            is_per_target.then_some(boxes),
            board,
            heading,
            targets,
            puzzle.player,
            meter,
        )
    }

    /// Only the cells from which some target can be reached, which costs far less than a table.
    pub(crate) fn live(
        puzzle: &Puzzle<'_>,
        heading: Heading,
        meter: &mut Meter<'_>,
    ) -> Result<CellSet, Stop> {
        let targets = puzzle.root_boxes(heading.opposite()).cells().collect();
        Ok(Self::with_columns(None, puzzle.board, heading, targets, puzzle.player, meter)?.live)
    }

    /// To each of any targets, however many. `player` is where he starts.
    pub(crate) fn to_each(
        board: &Board,
        heading: Heading,
        targets: Vec<Cell>,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        Self::with_columns(Some(targets.len()), board, heading, targets, player, meter)
    }

    fn with_columns(
        boxes: Option<usize>,
        board: &Board,
        heading: Heading,
        targets: Vec<Cell>,
        player: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (is_per_target, columns) = (boxes.is_some(), boxes.unwrap_or(1).max(1));
        meter.hold(board.len() * (8 * columns + 64))?;
        let mut cuts = Cuts::default();
        cuts.survey(board, &board.no_cells(), player);
        let table = vec![NEVER; board.len() * 4 * columns];
        let mut distances = Self {
            table,
            columns,
            is_per_target,
            targets: targets.clone(),
            live: board.no_cells(),
            cuts,
        };
        for (column, sources) in
            targets.chunks(if is_per_target { 1 } else { targets.len().max(1) }).enumerate()
        {
            distances.fill((board, player), heading, column, sources, meter)?;
        }
        if is_per_target {
            for row in distances.table.chunks_mut(columns) {
                row[targets.len()..].fill(0);
            }
        }
        Ok(distances)
    }

    /// Frees the table, for an owner who has copied it and only asks for [`Distances::side_seen_from`].
    pub(crate) fn keep_only_sides(&mut self) {
        self.table = Vec::new();
    }

    /// Spreads out from the targets, making the moves of the opposite heading.
    fn fill(
        &mut self,
        (board, player): (&Board, Cell),
        heading: Heading,
        column: usize,
        sources: &[Cell],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let mut queue: Vec<(Cell, Way, u16)> = Vec::with_capacity(board.len().min(1024));
        for &source in sources {
            // A solution may end on any side of a goal, but starts on the player's side of a box.
            let sides = if heading == Heading::Push {
                ALL_WAYS
            } else {
                self.cuts.sides(board, source, player)
            };
            self.reach(source, sides, column, 0, &mut queue);
        }
        let mut done = 0;
        while let Some(&(cell, side, distance)) = queue.get(done) {
            done += 1;
            if done % cost::DISTANCES_PER_NODE == 0 {
                meter.spend(1)?;
            }
            let stand = board.next(cell, side);
            let (to, player) = if heading == Heading::Push {
                (stand, board.next(stand, side))
            } else {
                (board.next(cell, opposite(side)), cell)
            };
            if stand != WALL
                && to != WALL
                && player != WALL
                && self.table[self.index(to, side) + column] == NEVER
            {
                self.reach(
                    to,
                    self.cuts.sides(board, to, player),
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
    pub(crate) fn row_seen_from(&self, board: &Board, cell: Cell, player: Cell) -> &[u16] {
        self.row(cell, self.side_seen_from(board, cell, player))
    }

    /// A side of a lone box that the player can walk to.
    #[inline]
    pub(crate) fn side_seen_from(&self, board: &Board, cell: Cell, player: Cell) -> Way {
        self.cuts.sides(board, cell, player).trailing_zeros() as usize & 3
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
        self.table.len() * 2 + self.live.words().len() * 64 * 16
    }
}
