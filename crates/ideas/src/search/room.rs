//! The squares that are in play, numbered, with their neighbours.

use sokoforge_engine::{Direction, Level, Piece, Point, Rules, Square, Tile};

/// The number of a square. All walls are [`WALL`].
pub(crate) type Cell = u16;
pub(crate) const WALL: Cell = 0;

pub(crate) struct Room {
    squares: Vec<Square>,
    /// For each square of the board, row by row.
    cells: Vec<Cell>,
    width: usize,
    neighbours: Vec<[Cell; 4]>,
    pub(crate) goals: Vec<Cell>,
    pub(crate) is_goal: Vec<bool>,
    /// The narrow ones, and then the left halves of the wide ones. Each part is ascending.
    pub(crate) boxes: Vec<Cell>,
    pub(crate) wide: usize,
    pub(crate) player: Cell,
    pub(crate) has_chains: bool,
}

impl Room {
    /// `None` if it has more squares than a [`Cell`] can number.
    pub(crate) fn new(level: &Level) -> Option<Self> {
        let draft = level.draft();
        let mut squares = draft.flood([level.player()], |tile| tile != Tile::Wall);
        // A box on a goal beyond the walls is an ornament, but a bare goal there is never covered.
        squares.extend(draft.find(|tile| tile.is_goal() && !tile.has_box()));
        squares.sort_unstable_by_key(|square| (square.y, square.x));
        squares.dedup();
        squares.insert(0, Square::new(0, 0));
        let count = Cell::try_from(squares.len()).ok()?;
        let (width, mut cells) = (usize::from(draft.width()), vec![WALL; draft.tiles().len()]);
        for (square, cell) in squares.iter().zip(0..).skip(1) {
            cells[usize::from(square.y) * width + usize::from(square.x)] = cell;
        }
        let tile = |cell: Cell| draft.get(squares[usize::from(cell)]);
        let with = |piece| (1..count).filter(move |&cell| tile(cell).piece() == Some(piece));
        let mut room = Self {
            goals: (1..count).filter(|&cell| tile(cell).is_goal()).collect(),
            is_goal: (0..count).map(|cell| cell != WALL && tile(cell).is_goal()).collect(),
            boxes: with(Piece::Box).chain(with(Piece::LeftHalf)).collect(),
            wide: with(Piece::LeftHalf).count(),
            has_chains: level.rules() != Rules::Classic,
            player: WALL,
            neighbours: vec![[WALL; 4]],
            squares,
            cells,
            width,
        };
        room.player = room.cell(level.player());
        for cell in 1..count {
            let step = |way| Point::from(room.square(cell)).step(way).square();
            room.neighbours
                .push(Direction::ALL.map(|way| step(way).map_or(WALL, |it| room.cell(it))));
        }
        Some(room)
    }

    /// With the wall.
    pub(crate) fn len(&self) -> usize {
        self.squares.len()
    }

    pub(crate) fn cell(&self, square: Square) -> Cell {
        let (x, y) = (usize::from(square.x), usize::from(square.y));
        self.cells.get(y * self.width + x).copied().filter(|_| x < self.width).unwrap_or(WALL)
    }

    pub(crate) fn square(&self, cell: Cell) -> Square {
        self.squares[usize::from(cell)]
    }

    pub(crate) fn next(&self, cell: Cell, way: Direction) -> Cell {
        self.neighbours[usize::from(cell)][way as usize]
    }

    /// The cells that some boxes cover, each with the index of its box.
    pub(crate) fn covered<'a>(&'a self, boxes: &'a [Cell]) -> impl Iterator<Item = (usize, Cell)> {
        let right_halves = boxes.iter().enumerate().skip(boxes.len() - self.wide);
        let right_halves = right_halves.map(|(index, &left)| (index, left + 1));
        boxes.iter().copied().enumerate().chain(right_halves)
    }
}
