use sokoforge_engine::{Draft, Point, Square, Tile};

use crate::tiles::Pen;
use crate::{Ground, Shape, Theme, Xy};

/// A board to be drawn, and how.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    draft: &'a Draft,
    ground: &'a Ground,
    theme: &'a Theme,
    window: (Point, Point),
    is_coarse: bool,
    moving: (&'a [Square], Xy),
}

impl<'a> Scene<'a> {
    /// With fewer pixels a square than this, each square is one colour.
    pub const MIN_DETAIL: f32 = 12.0;

    /// A whole board, in full detail.
    pub fn new(draft: &'a Draft, ground: &'a Ground, theme: &'a Theme) -> Self {
        Self {
            draft,
            ground,
            theme,
            window: (Point::new(0, 0), Point::new(i32::MAX, i32::MAX)),
            is_coarse: false,
            moving: (&[], [0.0; 2]),
        }
    }

    /// Only the squares between two corners.
    pub fn within(self, low: Point, high: Point) -> Self {
        Self { window: (low, high), ..self }
    }

    /// Only as much detail as can be seen at this many pixels a square.
    pub(crate) fn at_scale(self, pixels: f32) -> Self {
        Self { is_coarse: pixels < Self::MIN_DETAIL, ..self }
    }

    /// With the pieces on some squares, which must be sorted, drawn out of place.
    pub fn moving(self, squares: &'a [Square], offset: Xy) -> Self {
        Self { moving: (squares, offset), ..self }
    }

    /// The shapes, from the bottom up.
    pub fn shapes(&self) -> Vec<Shape> {
        let (low, high) = self.window;
        let range = |low: i32, high: i32, size: u16| {
            low.clamp(0, size.into()) as u16..high.saturating_add(1).clamp(0, size.into()) as u16
        };
        let (columns, rows) =
            (range(low.x, high.x, self.draft.width()), range(low.y, high.y, self.draft.height()));
        let (mut below, mut pieces) = (Vec::new(), Vec::new());
        for y in rows {
            for square in columns.clone().map(|x| Square::new(x, y)).filter(|&square| {
                self.ground.contains(square) || self.draft.get(square) != Tile::Floor
            }) {
                let tile = self.draft.get(square);
                let mut pen = Pen {
                    shapes: &mut below,
                    theme: self.theme,
                    corner: [square.x.into(), y.into()],
                };
                if self.is_coarse {
                    pen.block(tile);
                    continue;
                }
                pen.ground(tile);
                let [dx, dy] = if self.moving.0.binary_search(&square).is_ok() {
                    self.moving.1
                } else {
                    [0.0; 2]
                };
                let beside = |dx: i32| self.draft.get(Point::from(square) + Point::new(dx, 0));
                Pen {
                    shapes: &mut pieces,
                    corner: [pen.corner[0] + dx, pen.corner[1] + dy],
                    theme: self.theme,
                }
                .piece(tile, [beside(-1), beside(1)]);
            }
        }
        below.append(&mut pieces);
        below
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
