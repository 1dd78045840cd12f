//! Hints that fit the input in use.

use egui::{Context, Event, Id, Ui};

const MAX_PHONE_SIDE: f32 = 480.0;

/// Notes whether these events of a frame came from a finger.
pub(super) fn follow(context: &Context, events: &[Event], is_touch: bool) {
    let is_other = |it: &Event| matches!(it, Event::Key { .. } | Event::PointerButton { .. });
    if is_touch || events.iter().any(is_other) {
        context.data_mut(|data| data.insert_temp(Id::unique("touch"), is_touch));
    }
}

/// Before any input, a phone's screen is taken to mean fingers.
pub(super) fn is_touch(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(Id::unique("touch"))).unwrap_or_else(|| {
        cfg!(target_family = "wasm") && ui.ctx().content_rect().size().min_elem() < MAX_PHONE_SIDE
    })
}

pub(super) fn pick<'a>(ui: &Ui, for_keys: &'a str, for_fingers: &'a str) -> &'a str {
    if is_touch(ui) { for_fingers } else { for_keys }
}
