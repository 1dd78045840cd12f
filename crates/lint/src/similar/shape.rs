//! A level without what lies around it.

use std::sync::Arc;

use sokoforge_engine::{Level, Point, Square, Symmetry, Tile};
use xxhash_rust::xxh3::xxh3_64;

use super::frame::turned;
use super::landmarks::{self, Landmark};

/// The squares that a level's walls enclose. Those that the player cannot reach are kept apart:
/// they may be an ornament, or a part of the puzzle that one new wall has cut off.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(super) grid: Grid,
    pub(super) player: Point,
    pub(super) has_wide_boxes: bool,
    /// How much of it is in play: its squares, and more for each box.
    pub(super) size: usize,
    landmarks: Arc<[Landmark]>,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    width: i32,
    height: i32,
    cells: Arc<[Cell]>,
}

/// What is on a square, as bits. A wall has none, and neither has what lies outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(pub(super) u8);

/// A box with its goal tells as much about a level as this many squares of floor.
const SQUARES_PER_BOX: usize = 3;

impl Cell {
    pub(super) const FLOOR: u8 = 1;
    pub(super) const BOX: u8 = 1 << 1;
    pub(super) const GOAL: u8 = 1 << 2;
    /// The player could walk there if there were no boxes.
    pub(super) const INSIDE: u8 = 1 << 3;
    /// He can as it is.
    pub(super) const WALKABLE: u8 = 1 << 4;

    fn of(tile: Tile) -> Self {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        Self(
            bit(tile != Tile::Wall, Self::FLOOR)
                | bit(tile.has_box(), Self::BOX)
                | bit(tile.is_goal(), Self::GOAL),
        )
    }

    pub(super) fn has(self, bits: u8) -> bool {
        self.0 & bits == bits
    }
}

impl Grid {
    fn of(level: &Level) -> Self {
        let draft = level.draft();
        let place = |at: Square| usize::from(at.y) * usize::from(draft.width()) + usize::from(at.x);
        let mut cells: Vec<Cell> = draft.tiles().iter().map(|&tile| Cell::of(tile)).collect();
        for square in draft.flood([level.player()], |tile| tile != Tile::Wall) {
            cells[place(square)].0 |= Cell::INSIDE;
        }
        for square in draft.flood([level.player()], |tile| tile != Tile::Wall && !tile.has_box()) {
            cells[place(square)].0 |= Cell::WALKABLE;
        }
        let edge = draft.find(|tile| tile != Tile::Wall).filter(|&square| draft.is_edge(square));
        for square in draft.flood(edge, |tile| tile != Tile::Wall) {
            if !cells[place(square)].has(Cell::INSIDE) {
                cells[place(square)] = Cell::default();
            }
        }
        Self { width: draft.width().into(), height: draft.height().into(), cells: cells.into() }
    }

    pub(super) fn contains(&self, Point { x, y }: Point) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub(super) fn get(&self, point: Point) -> Cell {
        if self.contains(point) {
            self.cells[(point.y * self.width + point.x) as usize]
        } else {
            Cell::default()
        }
    }

    /// The squares that have some bits, in reading order.
    pub(super) fn with(&self, bits: u8) -> impl Iterator<Item = (Point, Cell)> + Clone {
        let rows = self.cells.chunks(self.width.max(1) as usize).zip(0..);
        rows.flat_map(move |(row, y)| {
            let cells = row.iter().zip(0..).filter(move |(cell, _)| cell.has(bits));
            cells.map(move |(&cell, x)| (Point::new(x, y), cell))
        })
    }
}

impl Shape {
    pub(crate) fn of(level: &Level) -> Self {
        let grid = Grid::of(level);
        let count = |bits: u8| grid.with(Cell::INSIDE | bits).count();
        let size = count(Cell::FLOOR) + SQUARES_PER_BOX * count(Cell::BOX);
        Self {
            landmarks: landmarks::of(&grid, size).into(),
            grid,
            player: level.player().into(),
            has_wide_boxes: level.draft().count(Tile::has_half) > 0,
            size,
        }
    }

    /// Those that differ only in their frames follow each other.
    pub(super) fn landmarks(&self) -> &[Landmark] {
        &self.landmarks
    }

    /// A number for the puzzle that is the same in any orientation and, unlike a `Fingerprint`, in
    /// every release.
    pub(crate) fn lasting_hash(&self) -> u64 {
        let image = |symmetry: Symmetry| {
            let inside = self.grid.with(Cell::INSIDE);
            let mut cells: Vec<_> = inside.map(|(at, cell)| (turned(symmetry, at), cell)).collect();
            cells.sort_unstable_by_key(|(at, _)| (at.y, at.x));
            let first = cells.first().map_or(Point::default(), |(at, _)| *at);
            let mut bytes = Vec::new();
            for (at, cell) in cells {
                let Point { x, y } = at - first;
                bytes.extend(x.to_le_bytes().into_iter().chain(y.to_le_bytes()).chain([cell.0]));
            }
            xxh3_64(&bytes)
        };
        Symmetry::ALL.map(image).into_iter().fold(u64::MAX, u64::min)
    }
}
