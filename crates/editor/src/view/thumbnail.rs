//! A small picture of a whole board, made once for a row or a card.

use egui::{Painter, Rect, Ui, Vec2, vec2};
use sokoforge_engine::Draft;
use sokoforge_render::{Ground, Scene, Shape};

use super::paint::{self, Miniature};
use super::style;

const MAX_SCALE: f32 = 22.0;
/// With fewer points a square than this, each square is one colour.
const MIN_DETAIL: f32 = 5.0;

pub(super) struct Thumbnail {
    size: Vec2,
    art: Art,
}

enum Art {
    Tiles { shapes: Vec<Shape>, scale: f32 },
    Pixels(Miniature),
    Blank,
}

impl Thumbnail {
    /// As large as fits the room.
    pub(super) fn new(ui: &Ui, draft: &Draft, room: Vec2) -> Self {
        let ground = Ground::of(draft);
        Self::sharing(ui, draft, &ground, room, || Miniature::new(ui, draft, &ground))
    }

    /// For a board whose ground is known, and whose miniature may be.
    pub(super) fn sharing(
        ui: &Ui,
        draft: &Draft,
        ground: &Ground,
        room: Vec2,
        miniature: impl FnOnce() -> Option<Miniature>,
    ) -> Self {
        let squares = vec2(draft.width().into(), draft.height().into());
        let fitting = (room / squares).min_elem().min(MAX_SCALE);
        // Whole points keep the squares even.
        let scale = if fitting >= 2.0 { fitting.floor() } else { fitting };
        let art = if scale >= MIN_DETAIL {
            Art::Tiles { shapes: Scene::new(draft, ground, &style::theme(ui)).shapes(), scale }
        } else {
            miniature().map_or(Art::Blank, Art::Pixels)
        };
        Self { size: squares * scale, art }
    }

    pub(super) fn size(&self) -> Vec2 {
        self.size
    }

    /// In the middle of a frame.
    pub(super) fn paint(&self, painter: &Painter, frame: Rect) {
        let origin = (frame.center() - self.size / 2.0).round();
        match &self.art {
            Art::Tiles { shapes, scale } => paint::shapes(painter, shapes, origin, *scale),
            Art::Pixels(miniature) => {
                miniature.paint(painter, Rect::from_min_size(origin, self.size))
            }
            Art::Blank => {}
        }
    }
}
