//! A picture of a whole board that fits a given room, made once for a row or a card.

use egui::{Painter, Pos2, Rect, Ui, Vec2, vec2};
use sokoforge_engine::{Draft, Square};
use sokoforge_render::{Ground, Scene, Shape};

use super::paint::{self, Miniature};
use super::style;

/// The most points a square: in lists, and where the board is what one looks at.
pub(super) const SMALL: f32 = 22.0;
pub(super) const LARGE: f32 = 44.0;
/// With fewer points a square than this, each square is one colour.
const MIN_DETAIL: f32 = 5.0;

pub(super) struct Thumbnail {
    size: Vec2,
    scale: f32,
    art: Art,
}

enum Art {
    Tiles(Vec<Shape>),
    Pixels(Miniature),
    Blank,
}

/// Where a board was painted.
pub(super) struct Placed {
    origin: Pos2,
    scale: f32,
}

impl Thumbnail {
    /// With [`SMALL`] squares.
    pub(super) fn new(ui: &Ui, draft: &Draft, room: Vec2) -> Self {
        let ground = Ground::of(draft);
        Self::sharing(ui, (draft, &ground), room, SMALL, || Miniature::new(ui, draft, &ground))
    }

    /// With [`LARGE`] squares, for a position of the level that begins as `start`.
    pub(super) fn of_position(ui: &Ui, draft: &Draft, start: &Draft, room: Vec2) -> Self {
        let ground = Ground::of(start);
        Self::sharing(ui, (draft, &ground), room, LARGE, || Miniature::new(ui, draft, &ground))
    }

    /// For a board whose ground is known, and whose miniature may be.
    pub(super) fn sharing(
        ui: &Ui,
        (draft, ground): (&Draft, &Ground),
        room: Vec2,
        max_scale: f32,
        miniature: impl FnOnce() -> Option<Miniature>,
    ) -> Self {
        let squares = vec2(draft.width().into(), draft.height().into());
        let fitting = (room / squares).min_elem().clamp(0.0, max_scale);
        // Whole points keep the squares even.
        let scale = if fitting >= 2.0 { fitting.floor() } else { fitting };
        let art = if scale >= MIN_DETAIL {
            Art::Tiles(Scene::new(draft, ground, &style::theme(ui)).shapes())
        } else {
            miniature().map_or(Art::Blank, Art::Pixels)
        };
        Self { size: squares * scale, scale, art }
    }

    pub(super) fn size(&self) -> Vec2 {
        self.size
    }

    /// In the middle of a frame.
    pub(super) fn paint(&self, painter: &Painter, frame: Rect) -> Placed {
        let origin = (frame.center() - self.size / 2.0).round();
        match &self.art {
            Art::Tiles(shapes) => paint::shapes(painter, shapes, origin, self.scale),
            Art::Pixels(miniature) => {
                miniature.paint(painter, Rect::from_min_size(origin, self.size))
            }
            Art::Blank => {}
        }
        Placed { origin, scale: self.scale }
    }
}

impl Placed {
    pub(super) fn square(&self, square: Square) -> Rect {
        let corner = self.origin + vec2(square.x.into(), square.y.into()) * self.scale;
        Rect::from_min_size(corner, Vec2::splat(self.scale))
    }
}
