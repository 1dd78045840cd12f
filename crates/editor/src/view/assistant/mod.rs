//! The design assistant's views.

pub(super) mod curve;
pub(super) mod gallery;
pub(super) mod panel;
pub(super) mod rating;
mod thumbnail;
pub(super) mod what_if;

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, Ui, vec2};

use super::style;

/// A line of text at the top of the board, which says that it is not showing or doing the usual.
pub(super) fn banner(ui: &Ui, painter: &Painter, text: &str) {
    let (frame, ink) = (painter.clip_rect(), ui.visuals().text_color());
    let galley = painter.layout(text.into(), FontId::proportional(13.5), ink, frame.width() - 48.0);
    let place = Align2::CENTER_TOP.anchor_size(frame.center_top() + vec2(0.0, 12.0), galley.size());
    plate(ui, painter, place);
    painter.galley(place.min, galley, ink);
}

/// The backing of text that lies over the board.
fn plate(ui: &Ui, painter: &Painter, content: Rect) {
    let (fill, edge) = (ui.visuals().panel_fill, ui.visuals().widgets.noninteractive.bg_stroke);
    painter.rect(content.expand2(vec2(10.0, 6.0)), 6, fill, edge, egui::StrokeKind::Inside);
}

/// In the top left corner of a square, where it hides no piece.
pub(super) fn padlock(ui: &Ui, painter: &Painter, square: Rect) {
    let (ink, side) = (ui.visuals().strong_text_color(), square.width());
    let at = |x: f32, y: f32| square.lerp_inside(vec2(x, y));
    painter.rect_filled(Rect::from_min_max(square.min, at(0.46, 0.46)), 3, ink);
    let paper = ui.visuals().panel_fill;
    painter.circle_stroke(at(0.23, 0.19), side * 0.07, Stroke::new(side * 0.035, paper));
    painter.rect_filled(Rect::from_min_max(at(0.1, 0.21), at(0.36, 0.39)), 1, paper);
}

/// The colour of the squares that a suggestion changes.
pub(super) fn change_colour(ui: &Ui) -> Color32 {
    style::pick(ui, 0xc026d3, 0xf08cff)
}
