//! Keeping marks readable on any skin. Their inks are chosen to be seen on the window's own colour,
//! so each gets a rim of that under it.

use egui::layers::ShapeIdx;
use egui::{Color32, Painter, Shape, Stroke, StrokeKind, Ui};

/// In points.
const RIM: f32 = 1.25;

/// The place under some marks that are yet to be painted. There is none without a skin.
pub(super) struct Halo(Option<ShapeIdx>);

impl Halo {
    pub(super) fn begin(painter: &Painter) -> Self {
        Self(super::skin::shown(painter.ctx()).map(|_| painter.add(Shape::Noop)))
    }

    /// Puts a rim under all that has been painted since.
    pub(super) fn end(self, ui: &Ui, painter: &Painter) {
        let (Some(place), paper) = (self.0, ui.visuals().panel_fill) else { return };
        let rims: Vec<Shape> = ui.ctx().graphics(|layers| {
            let painted =
                layers.get(painter.layer_id()).into_iter().flat_map(|it| it.all_entries());
            painted.skip(place.0 + 1).filter_map(|mark| rim(&mark.shape, paper)).collect()
        });
        painter.set(place, rims);
    }
}

/// A tint over a whole square gets none, since it would hide the square.
fn rim(mark: &Shape, paper: Color32) -> Option<Shape> {
    let around = |width: f32| Stroke::new(width + 2.0 * RIM, paper);
    Some(match mark {
        &Shape::LineSegment { points: [from, to], stroke } => {
            let reach = (to - from).normalized() * RIM;
            Shape::line_segment([from - reach, to + reach], around(stroke.width))
        }
        Shape::Circle(ring) if ring.fill == Color32::TRANSPARENT => {
            Shape::circle_stroke(ring.center, ring.radius - RIM, around(ring.stroke.width))
        }
        // What shows through a disc, such as a goal, is to go on showing.
        Shape::Circle(disc) if !disc.fill.is_opaque() => {
            Shape::circle_stroke(disc.center, disc.radius, Stroke::new(RIM, paper))
        }
        Shape::Circle(disc) if disc.fill != paper => {
            Shape::circle_filled(disc.center, disc.radius + RIM, paper)
        }
        Shape::Rect(frame) if !frame.stroke.is_empty() => {
            let middle = match frame.stroke_kind {
                StrokeKind::Inside => frame.rect.shrink(frame.stroke.width / 2.0),
                StrokeKind::Middle => frame.rect,
                StrokeKind::Outside => frame.rect.expand(frame.stroke.width / 2.0),
            };
            Shape::rect_stroke(
                middle,
                frame.corner_radius,
                around(frame.stroke.width),
                StrokeKind::Middle,
            )
        }
        Shape::Path(path) if path.closed => {
            Shape::closed_line(path.points.clone(), around(path.stroke.width))
        }
        Shape::Path(path) => Shape::line(path.points.clone(), around(path.stroke.width)),
        Shape::Text(text) => Shape::rect_filled(text.visual_bounding_rect().expand(RIM), 2, paper),
        _ => return None,
    })
}
