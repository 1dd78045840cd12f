//! A board with its losing pushes.

use egui::{Align2, Color32, FontId, Shape, Stroke, Ui, vec2};
use sokoforge_engine::{Direction, Draft, Square};

use crate::view::halo::Halo;
use crate::view::thumbnail::{Placed, Thumbnail};

/// White figures can be read on it, in either theme.
const LOSS_COLOUR: Color32 = Color32::from_rgb(0xcf, 0x2f, 0x2f);

/// `draft` is a position of the level that begins as `start`.
pub(super) fn show(ui: &mut Ui, draft: &Draft, start: &Draft, max_height: f32) -> Placed {
    let picture = Thumbnail::of_position(ui, draft, start, vec2(ui.available_width(), max_height));
    let (_, frame) = ui.allocate_space(vec2(ui.available_width(), picture.size().y));
    picture.paint(ui.painter(), frame)
}

/// An arrowhead on the edge that the box crossed.
pub(super) fn mark(ui: &Ui, board: &Placed, (square, way): (Square, Direction), text: &str) {
    let (square, step) = (board.square(square), vec2(way.offset().x as f32, way.offset().y as f32));
    let centre = square.center() + step * 0.4 * square.width();
    let radius = (square.width() * 0.24).max(6.0);
    let [left, right] = [1.0, -1.0].map(|side| (step * 0.5 + step.rot90() * side * 0.86) * radius);
    let tip = vec![centre + left, centre + step * radius * 2.0, centre + right];
    let halo = Halo::begin(ui.painter());
    ui.painter().add(Shape::convex_polygon(tip, LOSS_COLOUR, Stroke::NONE));
    ui.painter().circle_filled(centre, radius, LOSS_COLOUR);
    halo.end(ui, ui.painter());
    let font = FontId::proportional(radius * 1.5);
    ui.painter().text(centre, Align2::CENTER_CENTER, text, font, Color32::WHITE);
}
