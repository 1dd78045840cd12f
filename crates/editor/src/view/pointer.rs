//! From the pointer on the board to actions.

use egui::{Context, Event, Order, PointerButton, Pos2};
use sokoforge_engine::Point;

use super::camera::Camera;
use crate::model::{Action, Editor};

#[derive(Default)]
pub(super) struct Pointer {
    /// The button that is down, and the last point that it was over.
    held: Option<(PointerButton, Point)>,
    /// The point on which it went down.
    start: Point,
}

impl Pointer {
    /// `is_free` tells whether the board may take a new press.
    pub(super) fn action_for(
        &mut self,
        event: &Event,
        context: &Context,
        camera: &Camera,
        editor: &Editor,
        is_free: bool,
    ) -> Option<Action> {
        match (event, self.held) {
            (
                &Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed: true,
                    ..
                },
                None,
            ) if is_free && is_on_board(pos, context, camera) => {
                self.start = camera.point_at(pos);
                self.held = Some((button, self.start));
                Some(Action::Press { point: self.start, erase: button == PointerButton::Secondary })
            }
            (&Event::PointerMoved(place), Some((button, last))) => {
                let point = camera.point_nearest(place);
                self.held = Some((button, point));
                (point != last).then_some(Action::Drag(point))
            }
            (&Event::PointerButton { button, pressed: false, .. }, Some((held, point)))
                if button == held =>
            {
                self.held = None;
                // In play, dragging a box to a square is as good as a click on each.
                let holds_box = editor.playing.play().is_some_and(|play| play.held.is_some());
                if is_free && holds_box && button == PointerButton::Primary && point != self.start {
                    return Some(Action::Press { point, erase: false });
                }
                Some(Action::Release)
            }
            _ => None,
        }
    }
}

/// The panels' handles for resizing reach a little into the board.
pub(super) fn is_on_board(place: Pos2, context: &Context, camera: &Camera) -> bool {
    camera.viewport().shrink(4.0).contains(place)
        && context.layer_id_at(place).is_none_or(|layer| layer.order != Order::Foreground)
}
