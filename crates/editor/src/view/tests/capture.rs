//! The dialog for a screenshot.

use egui::{ColorImage, Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::model::tests::ROOM;
use crate::model::tests::capturing::{BOARD, picture};

#[test]
fn a_pasted_picture_is_corrected_with_clicks_and_added_with_enter() {
    let (mut window, picture) = (Window::new(ROOM), picture());
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    window
        .harness
        .event(Event::PasteImage(ColorImage::from_rgba_unmultiplied(size, &picture).into()));
    window.wait_for("THE LEVEL").click("Swap").wait_for("Unsolvable");
    // It would throw the correction away.
    window.keys(Modifiers::NONE, &[Key::Escape]).click("Undo correction");

    // The middle of the picture is a corner of four squares, none of them a goal.
    window
        .harness
        .get_all_by_role_and_label(egui::accesskit::Role::Button, "Goal")
        .last()
        .unwrap()
        .click();
    window.settle().click("The picture and its reading").wait_for("Not yet a level");
    window.keys(Modifiers::COMMAND, &[Key::Z]).keys(Modifiers::NONE, &[Key::Enter]);
    assert!(window.harness.state().text().contains(BOARD));
}
