//! A small picture of a board that is not in the pack.

use egui::{Mesh, Rect, Stroke, StrokeKind, Ui, vec2};
use sokoforge_engine::{Draft, Point, Square, Tile};
use sokoforge_render::{Ground, Scene};

use super::change_colour;
use crate::model::Area;
use crate::view::halo::Halo;
use crate::view::{paint, style};

/// Of a board with a longer side, only the part around the first mark is shown.
const MAX_SIDE: i32 = 20;
const MAX_SCALE: f32 = 22.0;
/// Pieces can still be told apart at this size, if less well than the board would have them.
const MIN_DETAIL: f32 = 8.0;

pub(super) fn show(ui: &Ui, frame: Rect, draft: &Draft, ground: &Ground, marks: &[Point]) {
    let window = window(draft, marks.first().copied().unwrap_or_default());
    let size = vec2(window.size().x as f32, window.size().y as f32);
    let scale = (frame.size() / size).min_elem().floor().clamp(1.0, MAX_SCALE);
    let offset = |point: Point| vec2(point.x as f32, point.y as f32) * scale;
    let origin = (frame.center() - size * scale / 2.0).round() - offset(window.low);
    let square = |point: Point| Rect::from_min_size(origin + offset(point), vec2(scale, scale));
    let (painter, theme) = (ui.painter(), style::theme(ui));
    if scale >= MIN_DETAIL {
        let scene = Scene::new(draft, ground, &theme).within(window.low, window.high);
        paint::shapes(painter, &scene.shapes(), origin, scale);
    } else {
        let mut mesh = Mesh::default();
        let is_drawn = |&it: &Square| ground.contains(it) || draft.get(it) != Tile::Floor;
        for drawn in window.points().filter_map(Point::square).filter(is_drawn) {
            let colour = paint::colour(theme.colour_of(draft.get(drawn)));
            mesh.add_colored_rect(square(drawn.into()), colour);
        }
        painter.add(mesh);
    }
    let halo = Halo::begin(painter);
    for &mark in marks.iter().filter(|&&mark| window.contains(mark)) {
        let edge = Stroke::new(1.5, change_colour(ui));
        painter.rect_stroke(square(mark), 1, edge, StrokeKind::Outside);
    }
    halo.end(ui, painter);
}

fn window(draft: &Draft, centre: Point) -> Area {
    let board = Area::of(draft, Point::default()).size();
    let size = Point::new(board.x.min(MAX_SIDE), board.y.min(MAX_SIDE));
    let low = Point::new(
        (centre.x - size.x / 2).clamp(0, board.x - size.x),
        (centre.y - size.y / 2).clamp(0, board.y - size.y),
    );
    Area::between(low, low + size - Point::new(1, 1))
}
