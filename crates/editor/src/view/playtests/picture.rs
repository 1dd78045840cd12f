//! A board with its losing pushes.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, Ui, vec2};
use sokoforge_engine::{Direction, Draft, Square};
use sokoforge_render::{Ground, Scene};

use crate::view::halo::Halo;
use crate::view::{paint, style};

const MAX_SCALE: f32 = 44.0;
/// White figures can be read on it, in either theme.
const LOSS_COLOUR: Color32 = Color32::from_rgb(0xcf, 0x2f, 0x2f);

/// Where a board was drawn.
pub(super) struct Placed {
    origin: Pos2,
    scale: f32,
}

/// `draft` is a position of the level that begins as `start`.
pub(super) fn show(ui: &mut Ui, draft: &Draft, start: &Draft, max_height: f32) -> Placed {
    let (size, ground) = (vec2(draft.width().into(), draft.height().into()), Ground::of(start));
    let fitting = (vec2(ui.available_width(), max_height) / size).min_elem().clamp(0.1, MAX_SCALE);
    let scale = if fitting >= Scene::MIN_DETAIL { fitting.floor() } else { fitting };
    let (_, frame) = ui.allocate_space(vec2(ui.available_width(), size.y * scale));
    let origin = (frame.center() - size * scale / 2.0).round();
    if scale >= Scene::MIN_DETAIL {
        paint::scene(ui.painter(), Scene::new(draft, &ground, &style::theme(ui)), origin, scale);
    } else if let Some(miniature) = paint::Miniature::new(ui, draft, &ground) {
        miniature.paint(ui.painter(), Rect::from_min_size(origin, size * scale));
    }
    Placed { origin, scale }
}

impl Placed {
    /// An arrowhead on the edge that the box crossed.
    pub(super) fn mark(&self, ui: &Ui, (square, way): (Square, Direction), text: &str) {
        let step = vec2(way.offset().x as f32, way.offset().y as f32);
        let middle = vec2(square.x.into(), square.y.into()) + vec2(0.5, 0.5);
        let centre = self.origin + (middle + step * 0.4) * self.scale;
        let radius = (self.scale * 0.24).max(6.0);
        let [left, right] =
            [1.0, -1.0].map(|side| (step * 0.5 + step.rot90() * side * 0.86) * radius);
        let tip = vec![centre + left, centre + step * radius * 2.0, centre + right];
        let halo = Halo::begin(ui.painter());
        ui.painter().add(Shape::convex_polygon(tip, LOSS_COLOUR, Stroke::NONE));
        ui.painter().circle_filled(centre, radius, LOSS_COLOUR);
        halo.end(ui, ui.painter());
        let font = FontId::proportional(radius * 1.5);
        ui.painter().text(centre, Align2::CENTER_CENTER, text, font, Color32::WHITE);
    }
}
