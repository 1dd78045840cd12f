//! The assistant's panel, overlay, plot and gallery.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::{CTRL, NONE, ROOM, Window};
use crate::model::tests::YARD;

#[test]
fn a_suggestion_is_previewed_by_pointing_and_taken_by_enter() {
    let mut window = Window::new(YARD);
    window.keys(NONE, &[Key::F10]).wait_for("Point at one");
    window.harness.query_all_by_label_contains(" pushes, ").next().unwrap().hover();
    let suggesting = &window.settle().harness.state().editor.assistant.suggesting;
    let previewed = suggesting.previewed().unwrap().suggestion.level.draft().to_string();
    assert_eq!(window.text(), YARD);
    let text = window.keys(NONE, &[Key::Enter]).text();
    assert!(text.contains(&previewed) && text.contains("Solution"), "{text}");
    window.wait_for("Point at one");
    assert!(window.harness.state().editor.assistant.suggesting.previewed().is_none());
}

#[test]
fn a_click_on_the_curve_goes_to_its_level() {
    let rooms = ["$ .", " $.", "$. "].map(|row| ROOM.replace("$ .", row));
    let mut window = Window::new(&rooms.join("\n"));
    window.keys(CTRL, &[Key::K]).click("Plot of the difficulty").wait_for("LEVEL 2 OF 3");
    window.type_text("w").wait_for("very easy");
    assert!(window.harness.state().editor.assistant.what_if.is_on);
}

#[test]
fn a_generated_level_is_added_by_enter() {
    let mut window = Window::new(ROOM);
    window.keys(CTRL, &[Key::G]).wait_for("Add number 1").keys(NONE, &[Key::Enter]);
    window.keys(NONE, &[Key::Escape]).wait_for("2. Generated 1");
}
