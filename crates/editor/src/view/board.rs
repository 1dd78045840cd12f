//! The board in the middle of the window.

use egui::{
    Align2, FontId, Painter, PointerButton, Response, Role, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use sokoforge_engine::{Draft, Point, Square};
use sokoforge_render::{Ground, Scene};

use super::camera::Camera;
use super::halo::Halo;
use super::tints::TintLayer;
use super::{Cx, assistant, carrying, overlays, paint, style};
use crate::model::{Action, Area, Mode, Offer, Play};

#[derive(Default)]
pub(super) struct Board {
    /// The serial number of the last motion, and when it began.
    motion: (u64, f64),
    tints: TintLayer,
    has_play_bar: bool,
}

/// With smaller squares, too many could be in view to be drawn one by one.
const MIN_SHAPES: f32 = 7.0;
const SLIDE_SECONDS: f64 = 0.08;
const REPLAY_SECONDS: f64 = 0.11;

impl Board {
    /// Returns the point under the pointer.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        camera: &mut Camera,
    ) -> Option<Point> {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        let (editor, blank) = (cx.editor, Draft::default());
        let draft = editor.board().unwrap_or(&blank);
        let drawn = Area::of(draft, editor.document.place().corner);
        let has_play_bar = !editor.playing.is_drawing();
        if std::mem::replace(&mut self.has_play_bar, has_play_bar) != has_play_bar
            && !super::is_narrow(ui)
        {
            camera.hold_still(response.rect);
        }
        camera.update(response.rect, drawn, editor.drawing.is_in_gesture());
        steer(ui, &response, camera);

        let strokes = editor.drawing.preview(&editor.document).unwrap_or_default();
        let preview = (!strokes.is_empty())
            .then(|| draft.painted(&strokes).ok())
            .flatten()
            .map(|(draft, shift)| (Ground::of(&draft), draft, shift));
        let bare = Ground::default();
        let offer = editor.assistant.suggesting.previewed();
        let (ground, shown, corner) = match (&preview, offer) {
            (Some((ground, draft, shift)), _) => {
                (ground, draft, editor.document.place().corner + *shift)
            }
            (None, Some(offer)) => (
                offer.ground(),
                offer.suggestion.level.draft(),
                drawn.low + offer.suggestion.corner,
            ),
            (None, None) => (
                editor.document.current().map_or(&bare, |current| &current.ground),
                draft,
                editor.document.place().corner,
            ),
        };
        let window = camera.visible().moved(Point::default() - corner);
        let theme = style::theme(ui);
        let mut scene = Scene::new(shown, ground, &theme).within(window.low, window.high);
        if let Mode::Play(play) = editor.playing.mode() {
            scene = scene.moving(&play.motion.pieces, self.animate(ui, cx, play));
        }
        if editor.playing.is_drawing() {
            grid(ui, &painter, camera, Area::of(shown, corner));
        }
        if camera.scale() >= MIN_SHAPES {
            paint::scene(
                &painter,
                scene.facing(editor.facing()),
                camera.corner(corner),
                camera.scale(),
            );
        } else if let Some(miniature) = cx.miniature.of(ui, shown, ground) {
            miniature.paint(&painter, camera.area(Area::of(shown, corner)));
        }

        // Only drawing can reach past the level.
        let is_usable = |&point: &Point| {
            editor.playing.is_drawing()
                || (point - corner).square().is_some_and(|it| ground.contains(it))
        };
        let hovered = response.hover_pos().map(|place| camera.point_at(place)).filter(is_usable);
        let halo = Halo::begin(&painter);
        if let Some(offer) = offer {
            changes(ui, &painter, camera, offer, drawn.low);
        } else if preview.is_none() {
            overlays::show(ui, &painter, camera, &mut self.tints, editor, hovered);
        }
        carrying::show(ui, &painter, camera, editor, hovered);
        halo.end(ui, &painter);
        if let Some(offer) = offer {
            assistant::banner(
                ui,
                &painter,
                &format!("Preview. {}.", offer.suggestion.description.trim_end_matches('.')),
            );
        }
        if editor.assistant.locking.is_picking && offer.is_none() {
            assistant::banner(
                ui,
                &painter,
                crate::view::hints::pick(
                    ui,
                    "Click or drag over squares to lock or unlock them. Esc goes back to drawing.",
                    "Tap or drag over squares to lock or unlock them.",
                ),
            );
        }
        if editor.ideas.is_pointing {
            let for_keys = "Click a box that must move, or a square that a box must enter. Drag for a push. Right-click for a square that the player must enter.";
            let for_fingers =
                "Tap a box that must move, or a square that a box must enter. Drag for a push.";
            assistant::banner(ui, &painter, super::hints::pick(ui, for_keys, for_fingers));
        }
        if shown.tiles().is_empty() {
            let advice = if editor.drawing.walls_follow {
                "Drag to draw floor. The walls follow it."
            } else if super::hints::is_touch(ui) || super::is_phone(ui) {
                "Drag to draw walls. Two fingers pan and zoom."
            } else {
                "Drag to draw walls, or press A to draw the floor first. F1 lists the keys."
            };
            painter.text(
                response.rect.center_bottom() - vec2(0.0, 24.0),
                Align2::CENTER_BOTTOM,
                advice,
                FontId::proportional(15.0),
                ui.visuals().weak_text_color(),
            );
        }
        hovered
    }

    /// How far the pieces still are from their squares. The game itself never waits for them.
    fn animate(&mut self, ui: &Ui, cx: &mut Cx<'_>, play: &Play) -> [f32; 2] {
        let now = ui.input(|input| input.time);
        if self.motion.0 != play.motion.serial {
            self.motion = (play.motion.serial, now);
        }
        let age = now - self.motion.1;
        if play.is_replaying && age >= REPLAY_SECONDS {
            cx.send(Action::Tick);
        }
        let left = if play.motion.pieces.is_empty() {
            0.0
        } else {
            (1.0 - age / SLIDE_SECONDS).max(0.0) as f32
        };
        if left > 0.0 || play.is_replaying {
            ui.ctx().request_repaint();
        }
        [play.motion.offset.x, play.motion.offset.y].map(|step| -step as f32 * left * left)
    }
}

/// Frames the squares that a suggestion changes, on the board whose `A1` is at `corner`.
fn changes(ui: &Ui, painter: &Painter, camera: &Camera, offer: &Offer, corner: Point) {
    let colour = assistant::change_colour(ui);
    let (fill, edge) = (colour.gamma_multiply(0.15), Stroke::new(3.0, colour));
    for &(point, _) in &offer.suggestion.strokes {
        painter.rect(camera.square(corner + point), 3, fill, edge, StrokeKind::Middle);
    }
}

fn steer(ui: &Ui, response: &Response, camera: &mut Camera) {
    let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
    if let Some(fingers) = ui.input(|input| input.multi_touch()) {
        if response.rect.contains(fingers.start_pos) {
            camera.zoom(fingers.zoom_delta, Some(fingers.center_pos));
            camera.pan(fingers.translation_delta);
        }
    } else if response.dragged_by(PointerButton::Middle) {
        camera.pan(response.drag_delta());
    } else if response.hovered() && zoom != 1.0 {
        camera.zoom(zoom, response.hover_pos());
    } else if response.hovered() && scroll != egui::Vec2::ZERO {
        camera.pan(scroll);
    }
}

/// Lines over the whole canvas, and the names of the board's columns and rows.
fn grid(ui: &Ui, painter: &Painter, camera: &Camera, board: Area) {
    let (visible, frame) = (camera.visible(), painter.clip_rect());
    if camera.scale() < 12.0 {
        return;
    }
    let stroke = Stroke::new(1.0, ui.visuals().text_color().gamma_multiply(0.04));
    for x in visible.low.x..=visible.high.x {
        painter.vline(camera.corner(Point::new(x, 0)).x, frame.y_range(), stroke);
    }
    for y in visible.low.y..=visible.high.y {
        painter.hline(frame.x_range(), camera.corner(Point::new(0, y)).y, stroke);
    }
    if camera.scale() < 18.0 {
        return;
    }
    let label = |point: Point, align: Align2, text: String| {
        let square = camera.square(point).shrink(3.0);
        painter.text(
            align.pos_in_rect(&square),
            align,
            text,
            FontId::proportional(10.5),
            ui.visuals().weak_text_color(),
        );
    };
    for x in board.low.x.max(visible.low.x)..=board.high.x.min(visible.high.x) {
        label(
            Point::new(x, board.low.y - 1),
            Align2::CENTER_BOTTOM,
            Square::new((x - board.low.x) as u16, 0).column_name(),
        );
    }
    for y in board.low.y.max(visible.low.y)..=board.high.y.min(visible.high.y) {
        label(
            Point::new(board.low.x - 1, y),
            Align2::RIGHT_CENTER,
            (y - board.low.y + 1).to_string(),
        );
    }
}
