//! The board that a study has found, with the walls and ornaments around its room.

use sokoforge_engine::{Direction, Point, Square, Tile};
use sokoforge_solver::Verdict;

use super::Study;
use crate::reading::{Cell, Reading};
use crate::walls;

impl Study {
    /// The board and no more.
    pub(crate) fn reading(&self) -> Reading {
        self.reading_of_whole_sheet().trimmed()
    }

    pub(crate) fn reading_of_whole_sheet(&self) -> Reading {
        let (sheet, best) = (&self.sheet, &self.namings[0]);
        let blank = |&look: &usize| Cell { look, tile: Tile::Floor, unsure: None };
        let mut cells: Vec<Cell> = sheet.look_of.iter().map(blank).collect();
        for cell in self.walls() {
            cells[cell].tile = Tile::Wall;
        }
        for (index, group) in self.groups.groups.iter().enumerate() {
            let look = sheet.looks.len() + self.first_alike(index);
            let (tile, unsure) = (best.naming.tiles[index], self.unsure_of(index));
            group.cells.iter().for_each(|&cell| cells[cell] = Cell { look, tile, unsure });
        }
        self.add_sealed_boxes(&mut cells);
        self.doubt_walls(&mut cells);
        Reading::new(sheet.grid, cells, matches!(best.verdict, Some(Verdict::Unsolvable(_))))
    }

    /// Noise splits a look into groups, which the user should meet as one.
    fn first_alike(&self, index: usize) -> usize {
        let tiles = &self.namings[0].naming.tiles;
        let is_alike = |&other: &usize| {
            tiles[other] == tiles[index] && self.groups.distinctness(other, index) < 2.5
        };
        (0..index).find(is_alike).map_or(index, |other| self.first_alike(other))
    }

    /// The ring, and the walls that hang on to it.
    fn walls(&self) -> Vec<usize> {
        /// Beyond so many times the ring, they are the game's backdrop.
        const THICKEST: usize = 6;
        let (sheet, room) = (&self.sheet, &self.guess.room);
        let ring = room.ring(sheet);
        let is_like_wall = walls::kin(sheet, room);
        let mut is_taken = vec![false; sheet.grid.len()];
        ring.iter().for_each(|&cell| is_taken[cell] = true);
        let mut walls = ring.clone();
        let corners = room.inside.iter().flat_map(|&cell| sheet.corners(cell));
        let mut take = |cell: usize, walls: &mut Vec<usize>| {
            if is_like_wall[sheet.look_of[cell]] && !std::mem::replace(&mut is_taken[cell], true) {
                walls.push(cell);
            }
        };
        corners.for_each(|cell| take(cell, &mut walls));
        let (thin, mut done) = (walls.len(), 0);
        while let Some(&cell) = walls.get(done) {
            done += 1;
            self.beside(sheet.grid.square(cell)).for_each(|next| take(next, &mut walls));
        }
        if walls.len() > THICKEST * ring.len() {
            walls.truncate(thin);
        }
        walls
    }

    fn beside(&self, square: Square) -> impl Iterator<Item = usize> {
        let grid = self.sheet.grid;
        let sides = Direction::ALL
            .into_iter()
            .filter_map(move |way| Point::from(square).step(way).square());
        sides
            .filter(move |it| it.x < grid.counts[0] && it.y < grid.counts[1])
            .map(move |it| grid.index(it))
    }

    /// Boxes on goals that the player cannot reach are a common ornament.
    fn add_sealed_boxes(&self, cells: &mut [Cell]) {
        let (sheet, room) = (&self.sheet, &self.guess.room);
        let placed = self.groups.groups.iter().zip(&self.namings[0].naming.tiles);
        for (group, _) in placed.filter(|(_, tile)| **tile == Tile::BoxOnGoal) {
            let model = cells[group.cells[0]];
            for &cell in &sheet.looks[sheet.look_of[group.cells[0]]].cells {
                let is_by_wall =
                    self.beside(sheet.grid.square(cell)).any(|it| cells[it].tile == Tile::Wall);
                if is_by_wall && !room.holds(cell) {
                    cells[cell] = model;
                }
            }
        }
    }
}
