//! What the walls of a draft hold in, and which of them are needed.

use crate::{Direction, Draft, Point, Square, Tile};

impl Draft {
    /// The squares that can be walked to from `starts` over tiles that pass a test, nearest first.
    pub fn flood(
        &self,
        starts: impl IntoIterator<Item = Square>,
        passable: impl Fn(Tile) -> bool,
    ) -> Vec<Square> {
        // A closed ring round the board saves the tests for its edge.
        let stride = usize::from(self.width()) + 1;
        let mut is_open = vec![false; stride * (usize::from(self.height()) + 2)];
        for (flags, tiles) in is_open.chunks_mut(stride).skip(1).zip(self.rows()) {
            for (flag, &tile) in flags.iter_mut().zip(tiles) {
                *flag = passable(tile);
            }
        }
        let place = |square: Square| (usize::from(square.y) + 1) * stride + usize::from(square.x);
        let (mut found, mut count) = (vec![Square::default(); self.tiles().len() + 1], 0);
        // Whether a square is new cannot be predicted, so it is written down either way.
        let mut offer = |found: &mut [Square], count: usize, square: Square, place: usize| {
            found[count] = square;
            count + usize::from(std::mem::take(&mut is_open[place]))
        };
        for start in starts.into_iter().filter(|&start| self.contains(start)) {
            count = offer(&mut found, count, start, place(start));
        }
        let mut done = 0;
        while done < count {
            let (Square { x, y }, here) = (found[done], place(found[done]));
            count = offer(&mut found, count, Square::new(x.wrapping_sub(1), y), here - 1);
            count = offer(&mut found, count, Square::new(x, y.wrapping_sub(1)), here - stride);
            count = offer(&mut found, count, Square::new(x + 1, y), here + 1);
            count = offer(&mut found, count, Square::new(x, y + 1), here + stride);
            done += 1;
        }
        found.truncate(count);
        found
    }

    /// Whether a square lies on the edge of the board.
    #[inline]
    pub fn is_edge(&self, square: Square) -> bool {
        square.x == 0
            || square.y == 0
            || square.x + 1 == self.width()
            || square.y + 1 == self.height()
    }

    /// The squares that are in play: those that a piece or a goal is connected to, boxes ignored.
    pub fn inside(&self) -> Vec<Square> {
        self.flood(self.find(|tile| !matches!(tile, Tile::Floor | Tile::Wall)), |tile| {
            tile != Tile::Wall
        })
    }

    /// The walls that touch no square in play, not even at a corner.
    pub fn needless_walls(&self) -> Vec<Square> {
        let mut rest = self.clone();
        let inside = self.inside();
        if inside.is_empty() {
            return inside;
        }
        for point in inside.into_iter().flat_map(around) {
            rest.set(point, Tile::Floor);
        }
        rest.find(|tile| tile == Tile::Wall).collect()
    }

    /// The places that need a wall for the squares in play to be closed in, corners included.
    ///
    /// An open board's floor has no natural end, so it is taken to stop at [`Draft::outside`].
    pub fn missing_walls(&self) -> Vec<Point> {
        let inside = self.inside();
        let is_open = inside.iter().any(|&square| self.is_edge(square));
        let mut floor = self.clone();
        if is_open {
            for square in self.outside() {
                floor.set(square, Tile::Wall);
            }
        }
        let inside = floor.inside();
        let mut marked = self.clone();
        for &square in &inside {
            marked.set(square, Tile::Goal);
        }
        let mut walls: Vec<Point> = inside
            .into_iter()
            .flat_map(around)
            .filter(|&point| marked.get(point) == Tile::Floor)
            .collect();
        walls.sort_unstable();
        walls.dedup();
        walls
    }

    /// The bare squares that lie beyond the walls of an open board, or in a gap of its outer wall.
    pub fn outside(&self) -> Vec<Square> {
        // For each row and column: its first and last square that is not bare.
        let (width, height) = (self.width(), self.height());
        let rows: Vec<_> =
            (0..height).map(|y| self.drawn_ends((0..width).map(|x| Square::new(x, y)))).collect();
        let columns: Vec<_> =
            (0..width).map(|x| self.drawn_ends((0..height).map(|y| Square::new(x, y)))).collect();
        let beyond_wall = |square: Square, ends: Option<(Square, Square)>| {
            ends.is_some_and(|(first, last)| {
                (square < first && self.get(first) == Tile::Wall)
                    || (square > last && self.get(last) == Tile::Wall)
            })
        };
        let in_gap = |square: Square| {
            let wall = |direction| self.get(Point::from(square).step(direction)) == Tile::Wall;
            self.is_edge(square)
                && ((wall(Direction::Left) && wall(Direction::Right))
                    || (wall(Direction::Up) && wall(Direction::Down)))
        };
        let sees_edge = |square: Square, ends: Option<(Square, Square)>| {
            ends.is_none_or(|(first, last)| square < first || square > last)
        };
        let mut outside = Vec::new();
        for (row, y) in rows.into_iter().zip(0..) {
            for square in (0..width).map(|x| Square::new(x, y)) {
                // Nearly all squares fail this, which is the quickest to tell.
                let may_be_outside = self.is_edge(square) || sees_edge(square, row);
                if !may_be_outside || self.get(square) != Tile::Floor {
                    continue;
                }
                let column = columns[usize::from(square.x)];
                let in_corner = sees_edge(square, row) && sees_edge(square, column);
                if in_gap(square)
                    || (in_corner && (beyond_wall(square, row) || beyond_wall(square, column)))
                {
                    outside.push(square);
                }
            }
        }
        outside
    }

    fn drawn_ends(
        &self,
        line: impl DoubleEndedIterator<Item = Square>,
    ) -> Option<(Square, Square)> {
        let mut drawn = line.filter(|&square| self.get(square) != Tile::Floor);
        let first = drawn.next()?;
        Some((first, drawn.next_back().unwrap_or(first)))
    }
}

/// A place and its eight neighbours.
pub(crate) fn around(place: impl Into<Point>) -> impl Iterator<Item = Point> {
    let centre = place.into();
    (0..9).map(move |index| centre + Point::new(index % 3 - 1, index / 3 - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walled(diagram: &str) -> String {
        let draft = Draft::from_diagram(diagram).unwrap();
        let strokes: Vec<_> =
            draft.missing_walls().into_iter().map(|point| (point, Tile::Wall)).collect();
        draft.painted(&strokes).unwrap().0.to_string()
    }

    #[test]
    fn loose_pieces_are_walled_in() {
        assert_eq!(walled("@$\n  ."), "#####\n#@$ #\n#  .#\n#####");
    }

    #[test]
    fn gaps_are_closed_where_they_are() {
        assert_eq!(walled("## ##\n#@$.#\n#####"), "#####\n#@$.#\n#####");
        assert_eq!(walled("###\n#@###\n#$ .\n#####"), "###\n#@###\n#$ .#\n#####");
    }

    #[test]
    fn only_walls_that_touch_nothing_are_needless() {
        let draft = Draft::from_diagram("######\n#@$.##\n#####").unwrap();
        assert_eq!(draft.needless_walls(), [Square::new(5, 0), Square::new(5, 1)]);
    }
}
