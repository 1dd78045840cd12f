//! The floor and the walls, seen from above and a little from the front.
//!
//! Walls are drawn as one mass, in coats that each stand further in from its edge. A coat is a bar
//! for each run of walls in a row, and a bridge wherever two rows touch:
//!
//! ```text
//! ####      (======)    bar
//! #  #      ||    ||    bridges
//! #  #      ()    ()    bars, whose free corners stay round
//! ```

use std::ops::Range;

use sokoforge_engine::{Draft, Point, Tile};

use crate::pen::Pen;
use crate::{Colour, Ground};

/// The part of a board that is drawn.
pub(crate) struct Room<'a> {
    pub(crate) draft: &'a Draft,
    pub(crate) ground: &'a Ground,
    pub(crate) columns: Range<i32>,
    pub(crate) rows: Range<i32>,
}

struct Coat {
    /// From the left, top and right edges of the walls.
    inset: f32,
    /// From their foot.
    rise: f32,
    radius: f32,
    colour: Colour,
}

/// The height of a wall's front.
const FRONT: f32 = 0.27;
const CORNER: f32 = 0.2;
const LINE: f32 = 0.03;
const SHADOW: f32 = 0.09;
/// With fewer pixels a square, bricks and the joints of the floor would be noise.
const MIN_TEXTURE: f32 = 16.0;

impl Room<'_> {
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Point::new(x, y)))
    }

    /// One colour for each square. Like neighbours become one shape.
    pub(crate) fn blocks(&self, pen: &mut Pen<'_>, colour_of: impl Fn(Tile) -> Colour) {
        for y in self.rows.clone() {
            let colour_at = |x: i32| {
                let is_drawn = self.is_wall(x, y) || self.is_floor(x, y);
                is_drawn.then(|| colour_of(self.draft.get(Point::new(x, y))))
            };
            let mut start = self.columns.start;
            for end in start + 1..=self.columns.end {
                if end < self.columns.end && colour_at(end) == colour_at(start) {
                    continue;
                }
                if let Some(colour) = colour_at(start) {
                    pen.rect([start as f32, y as f32], [end as f32, y as f32 + 1.0], colour);
                }
                start = end;
            }
        }
    }

    pub(crate) fn floor(&self, pen: &mut Pen<'_>) {
        let colours = pen.theme.floor;
        let joint = if pen.pixels >= MIN_TEXTURE { pen.crisp(LINE / 2.0) } else { 0.0 };
        let base = if joint > 0.0 { colours.joint } else { colours.tile };
        for y in self.rows.clone() {
            for run in self.runs(|x| self.is_floor(x, y)) {
                pen.rect([run.start, y as f32], [run.end, y as f32 + 1.0], base);
            }
        }
        for Point { x, y } in self.points() {
            let (tile, mut pen) =
                (self.draft.get(Point::new(x, y)), pen.in_square([x as f32, y as f32]));
            if tile == Tile::Wall {
                self.floor_under_corners(&mut pen, x, y);
            } else if tile.is_goal() {
                pen.rect([0.0; 2], [1.0 - joint; 2], colours.goal_tile);
            } else if joint > 0.0 && self.is_floor(x, y) {
                pen.rect([0.0; 2], [1.0 - joint; 2], colours.tile);
            }
        }
        let depth = pen.crisp(SHADOW);
        for y in self.rows.clone() {
            for run in self.runs(|x| self.is_floor(x, y) && self.is_wall(x, y - 1)) {
                pen.rect([run.start, y as f32], [run.end, y as f32 + depth], colours.shadow);
            }
        }
    }

    /// A round corner of a wall uncovers what lies around it.
    fn floor_under_corners(&self, pen: &mut Pen<'_>, x: i32, y: i32) {
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            if self.is_floor(x + dx, y) && self.is_floor(x, y + dy) {
                let min = [dx, dy].map(|side| if side < 0 { 0.0 } else { 0.5 });
                let floor = pen.theme.floor;
                let colour = if dy < 0 { floor.tile } else { floor.shadow };
                pen.rect(min, min.map(|low| low + 0.5), colour);
            }
        }
    }

    pub(crate) fn walls(&self, pen: &mut Pen<'_>) {
        let (colours, line, front) = (pen.theme.wall, pen.crisp(LINE), pen.crisp(FRONT));
        let coat = |inset: f32, rise, colour| Coat { inset, rise, radius: CORNER - inset, colour };
        self.coat(pen, coat(0.0, 0.0, colours.edge));
        self.coat(pen, coat(line, line, colours.front));
        if pen.pixels < MIN_TEXTURE {
            return self.coat(pen, coat(line, front, colours.top));
        }
        self.coat(pen, coat(line, front, colours.rim));
        let rim = pen.crisp(1.5 * LINE);
        self.coat(pen, coat(line + rim, front + rim, colours.top));
        self.bricks(pen, line + rim, front + rim);
    }

    /// Only the fronts, for walls that are blocks.
    pub(crate) fn flat_fronts(&self, pen: &mut Pen<'_>) {
        let (front, colour) = (pen.crisp(FRONT / 1.5), pen.theme.wall.front);
        for y in self.rows.clone() {
            let foot = y as f32 + 1.0;
            for run in self.runs(|x| self.is_wall(x, y) && !self.is_wall(x, y + 1)) {
                pen.rect([run.start, foot - front], [run.end, foot], colour);
            }
        }
    }

    fn coat(&self, pen: &mut Pen<'_>, Coat { inset, rise, radius, colour }: Coat) {
        for y in self.rows.clone() {
            for run in self.runs(|x| self.is_wall(x, y)) {
                let is_held = |x: i32| self.is_wall(x, y - 1) && self.is_wall(x, y + 1);
                // Where no corner is free, the quicker shape does as well.
                let is_square = is_held(run.start as i32) && is_held(run.end as i32 - 1);
                let min = [run.start + inset, y as f32 + inset];
                let max = [run.end - inset, y as f32 + 1.0 - rise];
                pen.rounded(min, max, if is_square { 0.0 } else { radius }, colour);
            }
        }
        for y in self.rows.start..=self.rows.end {
            for run in self.runs(|x| self.is_wall(x, y - 1) && self.is_wall(x, y)) {
                let min = [run.start + inset, y as f32 - rise - CORNER];
                pen.rect(min, [run.end - inset, y as f32 + inset + CORNER], colour);
            }
        }
    }

    /// Mortar in a running bond: on the tops, inside a margin, and on the fronts.
    fn bricks(&self, pen: &mut Pen<'_>, inset: f32, rise: f32) {
        let (colours, line, front) = (pen.theme.wall, pen.crisp(LINE), pen.crisp(FRONT));
        let (course, middle) = (pen.crisp(0.37), pen.crisp(0.5));
        let [quarter, three_quarters] = [0.25, 0.75].map(|share| pen.crisp(share));
        let second = 1.0 - front;
        for y in self.rows.clone() {
            let top = y as f32;
            for run in self.runs(|x| self.is_wall(x, y)) {
                let min = [run.start + inset, top + course];
                pen.rect(min, [run.end - inset, min[1] + line], colours.mortar);
            }
            for run in self.runs(|x| self.is_wall(x, y) && self.is_wall(x, y + 1)) {
                for height in [second - line, 1.0 - line] {
                    let min = [run.start + inset, top + height];
                    pen.rect(min, [run.end - inset, min[1] + line], colours.mortar);
                }
            }
        }
        for Point { x, y } in self.points().filter(|point| self.is_wall(point.x, point.y)) {
            let mut pen = pen.in_square([x as f32, y as f32]);
            let mut joint = |x: f32, from: f32, to: f32, colour| {
                pen.rect([x, from], [x + line, to], colour);
            };
            let has_front = !self.is_wall(x, y + 1);
            let head = if self.is_wall(x, y - 1) { 0.0 } else { inset };
            joint(quarter, head, course, colours.mortar);
            joint(
                three_quarters,
                course,
                if has_front { 1.0 - rise } else { second },
                colours.mortar,
            );
            joint(
                middle,
                second,
                1.0 - line,
                if has_front { colours.edge } else { colours.mortar },
            );
        }
    }

    /// The stretches of a row that pass a test. They may go on for one square beyond the columns.
    fn runs(&self, test: impl Fn(i32) -> bool) -> impl Iterator<Item = Range<f32>> {
        let (mut columns, last) =
            (self.columns.start - 1..self.columns.end + 1, self.columns.end + 1);
        std::iter::from_fn(move || {
            let start = columns.find(|&x| test(x))?;
            let end = columns.find(|&x| !test(x)).unwrap_or(last);
            Some(start as f32..end as f32)
        })
    }

    fn is_wall(&self, x: i32, y: i32) -> bool {
        self.draft.get(Point::new(x, y)) == Tile::Wall
    }

    pub(crate) fn is_floor(&self, x: i32, y: i32) -> bool {
        let point = Point::new(x, y);
        match self.draft.get(point) {
            Tile::Wall => false,
            Tile::Floor => point.square().is_some_and(|square| self.ground.contains(square)),
            _ => true,
        }
    }
}
