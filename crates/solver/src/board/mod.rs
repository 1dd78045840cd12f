//! The level as searches see it. Cells, sets of them, regions and distances.
//!
//! ```text
//! ######       Only squares the player could walk to get a number.
//! #123##       Walls, ornaments and boxes that are frozen for good
//! #45*#*#      are all cell 0, whose neighbours are cell 0.
//! ```

pub(crate) mod analysis;
mod arcs;
mod cells;
mod cuts;
pub(crate) mod distances;
pub(crate) mod obstacles;
pub(crate) mod part_distances;
mod planes;
mod puzzle;
pub(crate) mod regions;
pub(crate) mod roots;
pub(crate) mod transpositions;
pub(crate) mod walk;

use sokoforge_engine::{Draft, Rules, Square, Tile};

use self::analysis::Analysis;
pub(crate) use self::cells::{Cell, CellSet, Cells, WALL, ones};
pub(crate) use self::puzzle::{Heading, Puzzle};

/// An index into `Direction::ALL`.
pub(crate) type Way = usize;
pub(crate) const LEFT: Way = 0;
pub(crate) const RIGHT: Way = 2;
pub(crate) const ALL_WAYS: u8 = 0b1111;

#[inline]
pub(crate) fn opposite(way: Way) -> Way {
    way ^ 2
}

/// What no move changes. It is prepared once, and serves every position that can follow the one that
/// it was prepared for, on any thread.
pub(crate) struct Board {
    pub(crate) neighbours: Vec<[Cell; 4]>,
    /// In reading order, after the wall.
    pub(crate) squares: Vec<Square>,
    pub(crate) goals: CellSet,
    /// How many box squares no goal needs.
    pub(crate) spare: usize,
    /// How many goals stay bare, where only a group of the level's boxes is looked at.
    pub(crate) vacant: usize,
    pub(crate) has_chains: bool,
    /// Where a narrow box can still get to a goal.
    pub(crate) live: CellSet,
    /// The same for the left half of a wide one.
    pub(crate) live_wide: CellSet,
}

impl Board {
    /// `None` if boxes that are frozen for good seal off a goal, or more boxes than can be spared.
    pub(crate) fn new(
        draft: &Draft,
        player: Square,
        rules: Rules,
        analysis: &Analysis,
    ) -> Option<Self> {
        Self::holding(Tile::Goal, draft, player, rules, analysis).filter(|board| board.vacant == 0)
    }

    /// For some of the boxes of a classic level, each of which needs a goal. `None` if those that are
    /// frozen for good seal off one of them, or too many goals.
    pub(crate) fn for_group(draft: &Draft, player: Square, analysis: &Analysis) -> Option<Self> {
        Self::holding(Tile::Box, draft, player, Rules::Classic, analysis)
            .filter(|board| board.spare == 0)
    }

    /// `None` if a square with the `needed` tile is out of the player's reach.
    fn holding(
        needed: Tile,
        draft: &Draft,
        player: Square,
        rules: Rules,
        analysis: &Analysis,
    ) -> Option<Self> {
        let mut open = draft.clone();
        for square in draft.find(Tile::has_box) {
            if analysis.is_frozen(square) {
                open.set(square, Tile::Wall);
            }
        }
        let stride = usize::from(draft.width()) + 2;
        let place =
            |square: Square| (usize::from(square.y) + 1) * stride + usize::from(square.x) + 1;
        let mut numbers = vec![WALL; stride * (usize::from(draft.height()) + 2)];
        for square in open.flood([player], |tile| tile != Tile::Wall) {
            numbers[place(square)] = Cell::MAX;
        }
        let mut squares = vec![Square::default()];
        for (square, tile) in draft.squares() {
            if numbers[place(square)] != WALL {
                numbers[place(square)] = squares.len() as Cell;
                squares.push(square);
            } else if tile == needed {
                return None;
            }
        }
        let mut neighbours = vec![[WALL; 4]];
        for here in squares[1..].iter().map(|&square| place(square)) {
            neighbours
                .push([here - 1, here - stride, here + 1, here + stride].map(|at| numbers[at]));
        }
        let goals = cells_where(&squares, |square| draft.get(square).is_goal());
        let boxes = cells_where(&squares, |square| draft.get(square).has_box());
        Some(Self {
            neighbours,
            spare: boxes.count().saturating_sub(goals.count()) as usize,
            vacant: goals.count().saturating_sub(boxes.count()) as usize,
            goals,
            has_chains: rules != Rules::Classic,
            live: cells_where(&squares, |square| analysis.is_live(square, 0)),
            live_wide: cells_where(&squares, |square| analysis.is_live(square, 1)),
            squares,
        })
    }

    /// The number of cells, with the wall.
    pub(crate) fn len(&self) -> usize {
        self.squares.len()
    }

    /// The length of a set of cells.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.goals.words().len()
    }

    pub(crate) fn no_cells(&self) -> CellSet {
        CellSet::empty(self.len())
    }

    pub(crate) fn all_cells(&self) -> CellSet {
        CellSet::full(self.len())
    }

    pub(crate) fn only(&self, cell: Cell) -> CellSet {
        let mut set = self.no_cells();
        set.add(cell);
        set
    }

    #[inline]
    pub(crate) fn next(&self, cell: Cell, way: Way) -> Cell {
        self.neighbours[cell as usize][way]
    }

    /// `None` for a square that is no floor to it.
    pub(crate) fn cell(&self, square: Square) -> Option<Cell> {
        Some(1 + self.squares[1..].binary_search(&square).ok()? as Cell)
    }

    /// The steps between two cells if there were no walls.
    pub(crate) fn manhattan(&self, from: Cell, to: Cell) -> u16 {
        let (from, to) = (self.squares[from as usize], self.squares[to as usize]);
        from.x.abs_diff(to.x) + from.y.abs_diff(to.y)
    }

    /// The cells that a position's boxes stand on. See [`Puzzle::boxes`].
    #[inline]
    pub(crate) fn occupied<'a>(&self, boxes: &'a Cells) -> &'a Cells {
        if self.has_chains { boxes.unpaired().0 } else { boxes }
    }

    /// Whether the goals are covered, or as many as a group can cover.
    pub(crate) fn is_covered(&self, boxes: &Cells) -> bool {
        if self.vacant == 0 { self.goals.is_within(boxes) } else { boxes.is_within(&self.goals) }
    }

    /// In how many ways this many boxes can stand on the live cells.
    pub(crate) fn placements(&self, boxes: u32) -> f64 {
        let live = self.live.count();
        (0..boxes)
            .map(|placed| f64::from(live.saturating_sub(placed)) / f64::from(placed + 1))
            .product()
    }
}

fn cells_where(squares: &[Square], test: impl Fn(Square) -> bool) -> CellSet {
    let mut set = CellSet::empty(squares.len());
    set.extend((1..squares.len() as Cell).filter(|&cell| test(squares[cell as usize])));
    set
}

#[cfg(test)]
impl Board {
    pub(crate) fn of_level(level: &sokoforge_engine::Level) -> Option<Self> {
        Self::new(level.draft(), level.player(), level.rules(), &Analysis::new(level))
    }

    /// A classic level, and its board.
    pub(crate) fn of_diagram(diagram: &str) -> (sokoforge_engine::Level, Self) {
        let draft = Draft::from_diagram(diagram).unwrap();
        let level = sokoforge_engine::Level::new(draft, Rules::Classic).unwrap();
        let board = Self::of_level(&level).unwrap();
        (level, board)
    }

    /// A set in the shape of the board, with `x` for its cells.
    pub(crate) fn draw(&self, set: &Cells) -> String {
        let width = self.squares.iter().map(|square| square.x + 1).max().unwrap();
        let mut rows =
            vec![vec!["#"; width.into()]; usize::from(self.squares[self.len() - 1].y) + 1];
        for (cell, square) in (0..).zip(&self.squares).skip(1) {
            rows[usize::from(square.y)][usize::from(square.x)] =
                if set.has(cell) { "x" } else { "-" };
        }
        rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join("\n")
    }
}
