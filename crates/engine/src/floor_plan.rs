//! Drawing the floor, with walls that follow it.
//!
//! ```text
//!   ####                 ######                        ####
//!   #  #   two squares   #    #   the left two are     #  #
//!   ####   of floor:     ######   taken away again:    ####
//! ```
//!
//! A board does not tell floor from the space around it: floor is whatever the walls close in. So
//! space that the floor comes to surround is filled with wall.

use crate::walls::around;
use crate::{Direction, Draft, Point, Square, Tile, TooLarge};

/// A board with room to grow, and which of its squares are floor.
struct Plan {
    /// The point of the draft that is the first square here.
    corner: Point,
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
    is_floor: Vec<bool>,
}

/// Room for a wall, and for the space beyond it.
const MARGIN: i32 = 2;

impl Draft {
    /// The squares that the walls shut out. `None` if that is so of a piece or a goal.
    pub fn beyond_walls(&self) -> Option<Vec<Square>> {
        let (right, bottom) = (self.width().saturating_sub(1), self.height().saturating_sub(1));
        let ends = (0..=right).flat_map(|x| [Square::new(x, 0), Square::new(x, bottom)]);
        let sides = (0..=bottom).flat_map(|y| [Square::new(0, y), Square::new(right, y)]);
        let beyond = self.flood(ends.chain(sides), |tile| tile != Tile::Wall);
        beyond.iter().all(|&square| self.get(square) == Tile::Floor).then_some(beyond)
    }

    /// What to paint so that the walls follow the floor. Each of `strokes` but a wall lays floor
    /// under it, and then the floor at the `erased` points is taken away. New floor is walled in, and
    /// so is all the floor of an open board. Walls go where the floor has left them.
    ///
    /// ```
    /// use sokoforge_engine::{Draft, Point, Tile};
    ///
    /// let blank = Draft::default();
    /// let strokes = blank.with_walls_following(&[(Point::new(0, 0), Tile::Floor)], &[])?;
    /// assert_eq!(blank.painted(&strokes)?.0.to_string(), "###\n# #\n###");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_walls_following(
        &self,
        strokes: &[(Point, Tile)],
        erased: &[Point],
    ) -> Result<Vec<(Point, Tile)>, TooLarge> {
        let mut plan = Plan::new(self, strokes)?;
        let beyond = self.beyond_walls();
        let mut changed = Vec::new();
        if beyond.is_none() {
            changed.extend(self.squares().map(|(square, _)| Point::from(square)));
        }
        for square in beyond.unwrap_or_else(|| self.outside()) {
            plan.put(square.into(), Tile::Floor, false);
        }
        let mut given_up = Vec::new();
        for &(point, tile) in strokes {
            if tile == Tile::Wall && plan.is_floor(point) {
                given_up.push(point);
            }
            plan.put(point, tile, tile != Tile::Wall);
            changed.push(point);
        }
        for &point in erased {
            if plan.is_floor(point) || plan.is_wall(point) {
                plan.put(point, Tile::Wall, false);
                given_up.push(point);
            }
        }
        plan.wall_in(&changed);
        plan.trim(&given_up);
        plan.fill_hollows();

        let mut result: Vec<_> = plan.points().zip(plan.tiles.iter().copied()).collect();
        result.retain(|&(point, tile)| tile != self.get(point));
        // A square that reads as floor may be a typo, which is to be painted over all the same.
        for point in strokes.iter().map(|&(point, _)| point).chain(erased.iter().copied()) {
            result.extend(plan.index(point).map(|index| (point, plan.tiles[index])));
        }
        Ok(result)
    }
}

impl Plan {
    /// At first, all of the draft but its walls counts as floor.
    fn new(draft: &Draft, strokes: &[(Point, Tile)]) -> Result<Self, TooLarge> {
        let size = Point::new(draft.width().into(), draft.height().into());
        let own = (size.x > 0).then(|| [Point::default(), size - Point::new(1, 1)]);
        let mut points = own.into_iter().flatten().chain(strokes.iter().map(|&(point, _)| point));
        let mut low = points.next().unwrap_or_default();
        let mut high = low;
        for point in points {
            low = Point::new(low.x.min(point.x), low.y.min(point.y));
            high = Point::new(high.x.max(point.x), high.y.max(point.y));
        }
        let inner =
            Draft::blank(high.x.abs_diff(low.x) as usize + 1, high.y.abs_diff(low.y) as usize + 1)?;
        let [width, height] =
            [inner.width(), inner.height()].map(|side| i32::from(side) + 2 * MARGIN);
        let count = (width * height) as usize;
        let mut plan = Self {
            corner: low - Point::new(MARGIN, MARGIN),
            width,
            height,
            tiles: vec![Tile::Floor; count],
            is_floor: vec![false; count],
        };
        for (square, tile) in draft.squares() {
            plan.put(square.into(), tile, tile != Tile::Wall);
        }
        Ok(plan)
    }

    /// In the order of the tiles.
    fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let Self { corner, width, height, .. } = *self;
        (0..height).flat_map(move |y| (0..width).map(move |x| corner + Point::new(x, y)))
    }

    fn index(&self, point: Point) -> Option<usize> {
        let Point { x, y } = point - self.corner;
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    fn put(&mut self, point: Point, tile: Tile, is_floor: bool) {
        if let Some(index) = self.index(point) {
            (self.tiles[index], self.is_floor[index]) = (tile, is_floor);
        }
    }

    fn is_floor(&self, point: Point) -> bool {
        self.index(point).is_some_and(|index| self.is_floor[index])
    }

    fn is_wall(&self, point: Point) -> bool {
        self.index(point).is_some_and(|index| self.tiles[index] == Tile::Wall)
    }

    /// Puts walls around those of the points that are floor.
    fn wall_in(&mut self, points: &[Point]) {
        for &point in points {
            if !self.is_floor(point) {
                continue;
            }
            for neighbour in around(point) {
                if !self.is_floor(neighbour) {
                    self.put(neighbour, Tile::Wall, false);
                }
            }
        }
    }

    /// Removes the walls around the points that touch no floor, and any like them that they join.
    fn trim(&mut self, points: &[Point]) {
        let mut open: Vec<Point> = points.iter().copied().flat_map(around).collect();
        while let Some(point) = open.pop() {
            if self.is_wall(point) && !around(point).any(|near| self.is_floor(near)) {
                self.put(point, Tile::Floor, false);
                open.extend(Direction::ALL.map(|way| point.step(way)));
            }
        }
    }

    /// Makes wall of the space that is closed in, which would otherwise pass for floor.
    fn fill_hollows(&mut self) {
        let is_space = |(&tile, &is_floor): (&Tile, &bool)| tile == Tile::Floor && !is_floor;
        let mut is_hollow: Vec<bool> =
            self.tiles.iter().zip(&self.is_floor).map(is_space).collect();
        let mut open = vec![self.corner];
        while let Some(point) = open.pop() {
            if self.index(point).is_some_and(|index| std::mem::take(&mut is_hollow[index])) {
                open.extend(Direction::ALL.map(|way| point.step(way)));
            }
        }
        for (tile, is_hollow) in self.tiles.iter_mut().zip(is_hollow) {
            if is_hollow {
                *tile = Tile::Wall;
            }
        }
    }
}
