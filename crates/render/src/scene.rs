use sokoforge_engine::{Direction, Draft, Piece, Point, Square, Tile};

use crate::pen::Pen;
use crate::room::Room;
use crate::{Ground, Shape, Sprite, Theme, Xy, player, tiles};

/// The scale of a scene that has not been given one.
const FINE: f32 = 100.0;

/// A board to be drawn, and how.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    draft: &'a Draft,
    ground: &'a Ground,
    theme: &'a Theme,
    window: (Point, Point),
    pixels: f32,
    facing: Direction,
    moving: (&'a [Square], Xy),
}

impl<'a> Scene<'a> {
    /// With fewer pixels a square than this, walls are flat and pieces are simple marks.
    pub const MIN_DETAIL: f32 = 12.0;

    /// With fewer pixels a square than this, each square is one colour.
    const MIN_MARKS: f32 = 4.0;

    /// A whole board, in full detail.
    pub fn new(draft: &'a Draft, ground: &'a Ground, theme: &'a Theme) -> Self {
        Self {
            draft,
            ground,
            theme,
            window: (Point::new(0, 0), Point::new(i32::MAX, i32::MAX)),
            pixels: FINE,
            facing: Direction::Down,
            moving: (&[], [0.0; 2]),
        }
    }

    /// Only the squares between two corners.
    pub fn within(self, low: Point, high: Point) -> Self {
        Self { window: (low, high), ..self }
    }

    /// Only as much detail as can be seen at this many pixels a square, with edges on whole pixels.
    pub fn at_scale(self, pixels: f32) -> Self {
        Self { pixels, ..self }
    }

    /// With the player turned some way. He faces down, towards the viewer, unless this is called.
    pub fn facing(self, facing: Direction) -> Self {
        Self { facing, ..self }
    }

    /// With the pieces on some squares, which must be sorted, drawn out of place.
    pub fn moving(self, squares: &'a [Square], offset: Xy) -> Self {
        Self { moving: (squares, offset), ..self }
    }

    /// The shapes, from the bottom up.
    pub fn shapes(&self) -> Vec<Shape> {
        let (low, high) = self.window;
        let range = |low: i32, high: i32, size: u16| {
            low.clamp(0, size.into())..high.saturating_add(1).clamp(0, size.into())
        };
        let (columns, rows) =
            (range(low.x, high.x, self.draft.width()), range(low.y, high.y, self.draft.height()));
        let bounds =
            [[columns.start, rows.start], [columns.end, rows.end]].map(|xy| xy.map(|n| n as f32));
        let room = Room { draft: self.draft, ground: self.ground, columns, rows };
        let (theme, pixels, mut shapes) = (self.theme, self.pixels, Vec::new());
        let pen = &mut Pen { shapes: &mut shapes, theme, pixels, corner: [0.0; 2], bounds };
        if theme.skin.is_some() && pixels >= Self::MIN_MARKS {
            self.sprites(&room, pen.shapes);
        } else if pixels >= Self::MIN_DETAIL {
            room.floor(pen);
            room.walls(pen);
            self.pieces(&room, pen);
        } else if pixels >= Self::MIN_MARKS {
            room.blocks(pen, |tile| match tile {
                Tile::Wall => theme.wall.top,
                Tile::PlayerOnGoal => theme.floor.goal,
                _ if tile.is_goal() => theme.floor.goal_tile,
                _ => theme.floor.tile,
            });
            room.flat_fronts(pen);
            self.pieces(&room, pen);
        } else {
            room.blocks(pen, |tile| theme.colour_of(tile));
        }
        shapes
    }

    /// Goals first, since a piece that moves passes over those beside it.
    fn pieces(&self, room: &Room<'_>, pen: &mut Pen<'_>) {
        let is_small = self.pixels < Self::MIN_DETAIL;
        for point in room.points() {
            let tile = self.draft.get(point);
            if !tile.is_goal() || (tile.has_box() && !self.is_moving(point)) {
                continue;
            }
            let pen = &mut pen.in_square([point.x as f32, point.y as f32]);
            if is_small { tiles::small_goal(pen) } else { tiles::large_goal(pen, tile) }
        }
        for point in room.points() {
            let tile = self.draft.get(point);
            let Some(piece) = tile.piece() else { continue };
            let pen = &mut pen.in_square(self.corner_of_piece(point));
            match (piece, is_small) {
                (Piece::Player, true) => player::draw_small(pen, self.facing),
                (Piece::Player, false) => player::draw(pen, self.facing),
                (_, true) => tiles::small_crate(pen, piece, tile),
                (_, false) => tiles::large_crate(pen, piece, tile),
            }
        }
    }

    fn sprites(&self, room: &Room<'_>, shapes: &mut Vec<Shape>) {
        for point in room.points() {
            let sprite = match self.draft.get(point) {
                Tile::Wall => Sprite::wall(self.draft, point),
                tile if tile.is_goal() => Sprite::Goal,
                _ if room.is_floor(point.x, point.y) => Sprite::Floor,
                _ => continue,
            };
            shapes.push(Shape::Sprite { corner: [point.x as f32, point.y as f32], sprite });
        }
        for point in room.points() {
            if let Some(sprite) = Sprite::piece(self.draft.get(point), self.facing) {
                shapes.push(Shape::Sprite { corner: self.corner_of_piece(point), sprite });
            }
        }
    }

    fn corner_of_piece(&self, point: Point) -> Xy {
        let [dx, dy] = if self.is_moving(point) { self.moving.1 } else { [0.0; 2] };
        [point.x as f32 + dx, point.y as f32 + dy]
    }

    fn is_moving(&self, point: Point) -> bool {
        point.square().is_some_and(|square| self.moving.0.binary_search(&square).is_ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_differ_in_shape_not_only_in_colour() {
        let outline = |&tile: &Tile| {
            let draft = Draft::from_diagram(&format!("###\n#{}#\n###", tile.symbol())).unwrap();
            let shapes = Scene::new(&draft, &Ground::of(&draft), &Theme::DARK)
                .within(Point::new(1, 1), Point::new(1, 1))
                .shapes();
            shapes
                .iter()
                .map(|shape| format!("{shape:?}").split("colour").next().unwrap().to_owned())
                .collect::<String>()
        };
        assert_eq!(
            Tile::ALL.iter().map(outline).collect::<std::collections::HashSet<_>>().len(),
            Tile::ALL.len()
        );
    }

    #[test]
    fn the_space_around_a_level_is_left_bare() {
        for diagram in ["  ###\n### #\n#@  #\n#####", "  ###\n### #\n#@   \n#####"] {
            let ground = Ground::of(&Draft::from_diagram(diagram).unwrap());
            assert_eq!(
                [(0, 0), (3, 1)].map(|(x, y)| ground.contains(Square::new(x, y))),
                [false, true]
            );
        }
    }
}
