//! What shows that a piece can be dragged, or is being.

use egui::{CursorIcon, Painter, Shape, Stroke, StrokeKind, Ui};
use sokoforge_engine::{Point, Tile};

use super::camera::Camera;
use super::style;
use crate::model::{Editor, Tool};

const DASH: f32 = 4.0;

pub(super) fn show(
    ui: &Ui,
    painter: &Painter,
    camera: &Camera,
    editor: &Editor,
    hovered: Option<Point>,
) {
    let Some(carry) = &editor.drawing.carry else {
        if hovered.is_some_and(|point| can_take(editor, point)) {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        return;
    };
    ui.set_cursor_icon(if carry.is_blocked() { CursorIcon::NoDrop } else { CursorIcon::Grabbing });
    let accent = style::accent(ui);
    if carry.origin() != carry.place() {
        let left = camera.area(carry.origin()).shrink(camera.scale() / 8.0);
        let corners = [left.min, left.right_top(), left.max, left.left_bottom(), left.min];
        painter.extend(Shape::dashed_line(&corners, Stroke::new(1.5, accent), DASH, DASH));
    }
    painter.rect_stroke(
        camera.area(carry.place()),
        3,
        Stroke::new(3.0, accent),
        StrokeKind::Middle,
    );
}

fn can_take(editor: &Editor, point: Point) -> bool {
    let tile = editor.board().map(|board| board.get(editor.document.on_board(point)));
    editor.drawing.tool == Tool::Move
        && editor.playing.is_drawing()
        && !editor.assistant.locking.is_picking
        && !matches!(tile, None | Some(Tile::Floor | Tile::Wall))
}
