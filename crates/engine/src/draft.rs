use std::fmt;

use crate::{Direction, Piece, Point, Square, Tile};

/// The most squares on one side of a board.
pub const MAX_SIDE: u16 = 1024;

/// Any grid a person can draw, playable or not. It displays as plain XSB.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Draft {
    width: u16,
    height: u16,
    tiles: Vec<Tile>,
}

/// A board would pass [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("board would be {width} by {height} squares; the limit is 1,024 a side")]
pub struct TooLarge {
    width: usize,
    height: usize,
}

impl Draft {
    /// A rectangle of floor.
    pub fn blank(width: usize, height: usize) -> Result<Self, TooLarge> {
        if width.max(height) > MAX_SIDE.into() {
            return Err(TooLarge { width, height });
        }
        let (width, height) = if width == 0 || height == 0 { (0, 0) } else { (width, height) };
        Ok(Self {
            width: width as u16,
            height: height as u16,
            tiles: vec![Tile::Floor; width * height],
        })
    }

    /// Reads lines of [`Tile::symbol`]s and nothing else. Files are `sokoforge-format`'s job.
    pub fn from_diagram(diagram: &str) -> Option<Self> {
        let width = diagram.lines().map(str::len).max().unwrap_or(0);
        let mut draft = Self::blank(width, diagram.lines().count()).ok()?;
        for (y, line) in (0..).zip(diagram.lines()) {
            for (x, symbol) in (0..).zip(line.chars()) {
                draft.set(Square::new(x, y), Tile::from_symbol(symbol)?);
            }
        }
        Some(draft)
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(usize::from(self.width).max(1))
    }

    /// One row, to fill in. It is empty outside the board.
    #[inline]
    pub fn row_mut(&mut self, y: u16) -> &mut [Tile] {
        let width = usize::from(self.width);
        let start = usize::from(y) * width;
        self.tiles.get_mut(start..start + width).unwrap_or_default()
    }

    /// Every square with its tile, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = (Square, Tile)> {
        self.rows().zip(0..).flat_map(|(row, y)| {
            row.iter().zip(0..).map(move |(&tile, x)| (Square::new(x, y), tile))
        })
    }

    /// The squares whose tile passes a test, in reading order.
    pub fn find(&self, test: impl Fn(Tile) -> bool) -> impl Iterator<Item = Square> {
        let matching = self.tiles.iter().enumerate().filter(move |(_, tile)| test(**tile));
        let width = usize::from(self.width);
        matching.map(move |(index, _)| Square::new((index % width) as u16, (index / width) as u16))
    }

    /// How many tiles pass a test.
    pub fn count(&self, test: impl Fn(Tile) -> bool) -> usize {
        // Sums of bytes vectorise.
        self.tiles
            .chunks(128)
            .map(|tiles| usize::from(tiles.iter().map(|&tile| u8::from(test(tile))).sum::<u8>()))
            .sum()
    }

    /// Its rows in plain XSB.
    pub fn lines(&self) -> Vec<String> {
        let line = |row: &[Tile]| {
            let end = row.iter().rposition(|&tile| tile != Tile::Floor).map_or(0, |last| last + 1);
            let symbols = row[..end].iter().map(|tile| tile.symbol() as u8);
            String::from_utf8(symbols.collect()).unwrap_or_default()
        };
        self.rows().map(line).collect()
    }

    /// The number of boxes. A wide box counts once.
    pub fn box_count(&self) -> usize {
        self.count(|tile| matches!(tile.piece(), Some(Piece::Box | Piece::LeftHalf)))
    }

    /// Whether a place is on the board.
    pub fn contains(&self, place: impl Into<Point>) -> bool {
        self.index(place.into()).is_some()
    }

    /// The tile at a place. All around the board is floor.
    pub fn get(&self, place: impl Into<Point>) -> Tile {
        self.index(place.into()).map_or(Tile::Floor, |index| self.tiles[index])
    }

    /// Sets a square of the board. A place outside it is ignored; [`Draft::painted`] grows it.
    pub fn set(&mut self, place: impl Into<Point>, tile: Tile) {
        if let Some(index) = self.index(place.into()) {
            self.tiles[index] = tile;
        }
    }

    /// The neighbouring square, if it is on the board.
    pub fn neighbour(&self, square: Square, direction: Direction) -> Option<Square> {
        Point::from(square).step(direction).square().filter(|next| self.contains(*next))
    }

    /// The smallest board that shows this one with `strokes` painted on it in turn, and the point
    /// that has become its `A1`.
    pub fn painted(&self, strokes: &[(Point, Tile)]) -> Result<(Self, Point), TooLarge> {
        let mut inside = self.clone();
        let mut outside = std::collections::BTreeMap::new();
        for &(point, tile) in strokes {
            if self.contains(point) {
                inside.set(point, tile);
            } else {
                outside.insert(point, tile);
            }
        }
        outside.retain(|_, tile| *tile != Tile::Floor);
        let is_drawn = |tile: &Tile| *tile != Tile::Floor;
        let drawn_rows: Vec<(Point, &[Tile])> = inside
            .rows()
            .zip(0..)
            .filter_map(|(row, y)| {
                let (first, last) =
                    (row.iter().position(is_drawn)?, row.iter().rposition(is_drawn)?);
                Some((Point::new(first as i32, y), &row[first..=last]))
            })
            .collect();
        let ends = drawn_rows
            .iter()
            .flat_map(|&(first, row)| [first, first + Point::new(row.len() as i32 - 1, 0)]);
        let mut extremes = ends.chain(outside.keys().copied());
        let Some(first) = extremes.next() else { return Ok(Default::default()) };
        let (mut low, mut high) = (first, first);
        for point in extremes {
            low = Point::new(low.x.min(point.x), low.y.min(point.y));
            high = Point::new(high.x.max(point.x), high.y.max(point.y));
        }
        let mut draft =
            Self::blank(high.x.abs_diff(low.x) as usize + 1, high.y.abs_diff(low.y) as usize + 1)?;
        for (first, row) in drawn_rows {
            let Point { x, y } = first - low;
            draft.row_mut(y as u16)[x as usize..][..row.len()].copy_from_slice(row);
        }
        for (point, tile) in outside {
            draft.set(point - low, tile);
        }
        Ok((draft, low))
    }

    /// This board without its margins of plain floor.
    pub fn trimmed(&self) -> Self {
        self.painted(&[]).map(|(draft, _)| draft).unwrap_or_default()
    }

    /// Doubles every square sideways: `$` becomes `[]`, and the player keeps the left half. Each
    /// half of a box that is already wide becomes a wide box.
    pub fn widened(&self) -> Result<Self, TooLarge> {
        let mut wide = Self::blank(usize::from(self.width) * 2, self.height.into())?;
        let widen = |&tile: &Tile| {
            if tile.has_box() {
                [Piece::LeftHalf, Piece::RightHalf]
                    .map(|half| Tile::with(Some(half), tile.is_goal()))
            } else {
                [tile, tile.emptied()]
            }
        };
        let pairs: Vec<[Tile; 2]> = Tile::ALL.iter().map(widen).collect();
        for (pair, &tile) in wide.tiles.chunks_exact_mut(2).zip(&self.tiles) {
            pair.copy_from_slice(&pairs[tile as usize]);
        }
        Ok(wide)
    }

    #[inline]
    fn index(&self, point: Point) -> Option<usize> {
        ((0..self.width.into()).contains(&point.x) && (0..self.height.into()).contains(&point.y))
            .then(|| point.y as usize * usize::from(self.width) + point.x as usize)
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Draft {}x{}\n{self}\n", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draft(diagram: &str) -> Draft {
        Draft::from_diagram(diagram).unwrap()
    }

    #[test]
    fn painting_grows_and_shrinks_the_board() {
        let strokes = [(Point::new(-2, -1), Tile::Goal), (Point::new(1, 0), Tile::Floor)];
        assert_eq!(draft("@#").painted(&strokes), Ok((draft(".\n  @"), Point::new(-2, -1))));
        assert_eq!(draft("  \n  ").trimmed(), Draft::default());
    }

    #[test]
    fn painting_stops_at_the_limit() {
        assert!(draft("#").painted(&[(Point::new(1023, 0), Tile::Wall)]).is_ok());
        assert!(draft("#").painted(&[(Point::new(1024, 0), Tile::Wall)]).is_err());
        assert!(draft("#").painted(&[(Point::new(i32::MIN, i32::MAX), Tile::Wall)]).is_err());
    }

    #[test]
    fn widening_doubles_each_square() {
        assert_eq!(draft("#$.*+@ #").widened(), Ok(draft("##[]..{}+.@   ##")));
    }
}
