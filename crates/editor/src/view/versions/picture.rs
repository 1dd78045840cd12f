//! A version's whole board, with some squares marked.

use egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use sokoforge_engine::Square;
use sokoforge_format::Revision;
use sokoforge_render::Theme;

use crate::model::Version;
use crate::view::assistant::change_colour;
use crate::view::thumbnail::{LARGE, Thumbnail};
use crate::view::{paint, style};

/// A mark on a smaller square reaches over its neighbours, so that it is seen.
const MIN_MARK: f32 = 7.0;

pub(super) fn show(ui: &Ui, frame: Rect, version: &Version, marks: &[Square]) {
    let board = (version.draft(), version.ground());
    let placed = Thumbnail::sharing(ui, board, frame.size(), LARGE, || miniature(ui, version))
        .paint(ui.painter(), frame);
    for square in marks.iter().map(|&square| placed.square(square)) {
        mark(ui, ui.painter(), square.expand((MIN_MARK - square.width()).max(0.0) / 2.0));
    }
}

/// A frame with a folded corner, which needs no colour to be seen.
pub(in crate::view) fn mark(ui: &Ui, painter: &Painter, square: Rect) {
    let (ink, width) = (change_colour(ui), (square.width() / 12.0).clamp(1.0, 3.0));
    let paper = if ui.visuals().dark_mode { Color32::BLACK } else { Color32::WHITE };
    painter.rect_stroke(square, 0, Stroke::new(width + 1.0, paper), StrokeKind::Inside);
    let corner =
        [(0.55, 0.0), (1.0, 0.0), (1.0, 0.45)].map(|(x, y)| square.lerp_inside(vec2(x, y)));
    painter.add(Shape::convex_polygon(corner.into(), ink, Stroke::new(1.0, paper)));
    painter.rect_stroke(square, 0, Stroke::new(width, ink), StrokeKind::Inside);
}

/// The textures that were last shown, each with its version and its theme.
#[derive(Clone, Default)]
struct Miniatures(Vec<((Revision, Theme), paint::Miniature)>);

const MINIATURES_KEPT: usize = 32;

fn miniature(ui: &Ui, version: &Version) -> Option<paint::Miniature> {
    let (id, key) = (egui::Id::unique("versions"), (version.revision(), style::theme(ui)));
    let Miniatures(mut kept) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if let Some((_, miniature)) = kept.iter().find(|(own, _)| *own == key) {
        return Some(miniature.clone());
    }
    let miniature = paint::Miniature::new(ui, version.draft(), version.ground())?;
    kept.truncate(MINIATURES_KEPT - 1);
    kept.insert(0, (key, miniature.clone()));
    ui.data_mut(|data| data.insert_temp(id, Miniatures(kept)));
    Some(miniature)
}
