//! What was made of a picture, which a person can then put right.

use sokoforge_engine::{Direction, Draft, Point, Square, Tile};

use crate::doubt::Doubt;
use crate::grid::Grid;
use crate::sheet::Sheet;

/// A grid over a picture, and what each of its squares shows.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Reading {
    grid: Grid,
    /// One for each square of the grid, in reading order.
    cells: Vec<Cell>,
    /// Whether the solver has shown that these very tiles cannot be solved.
    is_lost: bool,
    is_grid_unsure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cell {
    /// Equal among squares that look alike.
    pub(crate) look: usize,
    pub(crate) tile: Tile,
    pub(crate) unsure: Option<Unsure>,
}

/// Why a square may have been read wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Unsure {
    /// This would fit nearly as well.
    Or(Tile),
    /// It was taken for a wall, but may be inside the level.
    NoWall,
    /// It does not look like the others of its kind.
    Unusual,
}

impl Reading {
    pub(crate) fn new(grid: Grid, cells: Vec<Cell>, is_lost: bool) -> Self {
        Self { grid, cells, is_lost, is_grid_unsure: false }
    }

    /// All floor, for a person to name.
    pub(crate) fn unnamed(sheet: &Sheet) -> Self {
        let cells =
            sheet.look_of.iter().map(|&look| Cell { look, tile: Tile::Floor, unsure: None });
        Self::new(sheet.grid, cells.collect(), false)
    }

    pub(crate) fn doubt_grid(&mut self) {
        self.is_grid_unsure = true;
    }

    /// Without its margins of floor.
    pub(crate) fn trimmed(self) -> Self {
        let drawn = || self.grid.squares().filter(|&square| self.tile(square) != Tile::Floor);
        let corner = |pick: fn(u16, u16) -> u16| {
            drawn().reduce(|a, b| Square::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let (Some(first), Some(last)) = (corner(u16::min), corner(u16::max)) else { return self };
        let grid = self.grid.part(first, last);
        let cell = |square| self.cells[self.grid.index(square) + self.grid.index(first)];
        Self { grid, cells: grid.squares().map(cell).collect(), ..self }
    }

    /// Where its squares are in the picture.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    fn cell(&self, square: Square) -> Option<&Cell> {
        self.cells.get(self.grid.index(square)).filter(|_| square.x < self.grid.counts[0])
    }

    /// What a square shows. All around the grid is floor.
    pub fn tile(&self, square: Square) -> Tile {
        self.cell(square).map_or(Tile::Floor, |cell| cell.tile)
    }

    /// Why that may be wrong.
    pub fn unsure(&self, square: Square) -> Option<Unsure> {
        self.cell(square)?.unsure
    }

    /// The board, with a square for each of the grid's.
    pub fn draft(&self) -> Draft {
        let [columns, rows] = self.grid.counts.map(usize::from);
        let mut draft = Draft::blank(columns, rows).unwrap_or_default();
        self.grid.squares().for_each(|square| draft.set(square, self.tile(square)));
        draft
    }

    /// The player's area alone, which is all that matters to the game.
    pub(crate) fn inside(&self) -> Draft {
        players_area(&self.draft())
    }

    /// The squares that look like this one, with itself.
    pub fn alike(&self, square: Square) -> Vec<Square> {
        let look = self.cell(square).map(|cell| cell.look);
        self.grid
            .squares()
            .filter(|&other| self.cell(other).map(|cell| cell.look) == look)
            .collect()
    }

    /// Says what some squares show, which settles the doubts about them.
    pub fn rename(&mut self, squares: &[Square], tile: Tile) {
        for &square in squares {
            if self.cell(square).is_some() {
                let cell = &mut self.cells[self.grid.index(square)];
                self.is_lost &= cell.tile == tile;
                (cell.tile, cell.unsure) = (tile, None);
            }
        }
    }

    /// Calls every square of one kind the other. Floor outside the walls stays as it is.
    pub fn swap(&mut self, first: Tile, second: Tile) {
        let is_outside =
            reached(&self.draft(), self.grid.squares().filter(|&it| self.is_on_border(it)));
        let of_kind = |tile: Tile| -> Vec<Square> {
            let counts =
                |square: &Square| tile != Tile::Floor || !is_outside[self.grid.index(*square)];
            self.grid.squares().filter(|&square| self.tile(square) == tile).filter(counts).collect()
        };
        let (firsts, seconds) = (of_kind(first), of_kind(second));
        self.rename(&firsts, second);
        self.rename(&seconds, first);
    }

    fn is_on_border(&self, square: Square) -> bool {
        let [columns, rows] = self.grid.counts;
        square.x == 0 || square.y == 0 || square.x + 1 == columns || square.y + 1 == rows
    }

    /// All that a person should check, the gravest first.
    pub fn doubts(&self) -> Vec<Doubt> {
        let count =
            |test: fn(Tile) -> bool| self.cells.iter().filter(|cell| test(cell.tile)).count();
        let (players, boxes, goals) =
            (count(Tile::has_player), count(Tile::has_box), count(Tile::is_goal));
        let general = [
            (self.is_grid_unsure, Doubt::Grid),
            (players != 1, Doubt::Players(players)),
            (boxes != goals, Doubt::Counts { boxes, goals }),
            (boxes == goals && count(|tile| tile == Tile::Box) == 0, Doubt::NothingToPush),
            (self.is_lost, Doubt::Unsolvable),
        ];
        let mut doubts: Vec<Doubt> = general.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        for (square, cell) in self.grid.squares().zip(&self.cells) {
            let Some(why) = cell.unsure else { continue };
            let same = doubts.iter_mut().find_map(|doubt| match doubt {
                Doubt::Squares { squares, tile, unsure }
                    if (*tile, *unsure) == (cell.tile, why) =>
                {
                    Some(squares)
                }
                _ => None,
            });
            match same {
                Some(squares) => squares.push(square),
                None => doubts.push(Doubt::Squares {
                    squares: vec![square],
                    tile: cell.tile,
                    unsure: why,
                }),
            }
        }
        doubts
    }
}

/// What the player could reach if no box were in the way, with one square of wall all round and in
/// place of the rest. Two boards that play alike give the same.
pub fn players_area(draft: &Draft) -> Draft {
    let is_reached = reached(draft, draft.find(Tile::has_player));
    let inside: Vec<(Square, Tile)> =
        draft.squares().zip(is_reached).filter(|it| it.1).map(|it| it.0).collect();
    let around = inside.iter().flat_map(|&(square, _)| {
        Direction::ALL.map(|way| (Point::from(square).step(way), Tile::Wall))
    });
    let strokes: Vec<_> =
        around.chain(inside.iter().map(|&(square, tile)| (square.into(), tile))).collect();
    Draft::default().painted(&strokes).map(|(area, _)| area).unwrap_or_default()
}

/// For each square in reading order, whether no wall parts it from the given ones.
fn reached(draft: &Draft, from: impl Iterator<Item = Square>) -> Vec<bool> {
    let mut is_reached = vec![false; draft.tiles().len()];
    let mut open = Vec::from_iter(from);
    while let Some(square) = open.pop() {
        let index = usize::from(square.y) * usize::from(draft.width()) + usize::from(square.x);
        if draft.get(square) != Tile::Wall && !std::mem::replace(&mut is_reached[index], true) {
            open.extend(Direction::ALL.into_iter().filter_map(|way| draft.neighbour(square, way)));
        }
    }
    is_reached
}
