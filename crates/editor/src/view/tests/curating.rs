//! The list of levels, importing and the pack's details.

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;

use super::{CTRL, NONE, Window};
use crate::model::tests::{ROOM, YARD};

fn rooms(titles: &[&str]) -> String {
    titles.iter().map(|title| ROOM.replace("Room", title)).collect::<Vec<_>>().join("\n")
}

impl Window {
    fn click_with(&mut self, modifiers: Modifiers, label: &str) -> &mut Self {
        self.harness.get_by_label(label).click_modifiers(modifiers);
        self.settle()
    }
}

#[test]
fn levels_are_selected_with_clicks_and_dragged_together() {
    let mut window = Window::new(&rooms(&["A", "B", "C", "D"]));
    window.click_with(Modifiers::SHIFT, "3. C").click_with(CTRL, "2. B").wait_for("2 selected");
    let [from, to] = ["1. A", "4. D"].map(|it| window.harness.get_by_label(it).rect().center());
    assert_eq!(window.drag(PointerButton::Primary, from, to).text(), rooms(&["B", "D", "A", "C"]));
    assert_eq!(window.keys(NONE, &[Key::Delete]).text(), rooms(&["B", "D"]));
}

#[test]
fn shift_makes_the_clipboards_keys_take_whole_levels() {
    let mut window = Window::new(&rooms(&["A", "B"]));
    let held = Event::ModifiersChanged(CTRL | Modifiers::SHIFT);
    window.harness.input_mut().events.extend([held, Event::Cut, Event::ModifiersChanged(NONE)]);
    assert_eq!(window.wait_for("Cut 1 level.").text(), rooms(&["B"]));
}

#[test]
fn levels_are_imported_by_their_thumbnails() {
    let mut window = Window::new(ROOM);
    let path = window.folder.path().join("b.sok");
    std::fs::write(&path, format!("{}\n{YARD}", rooms(&["Hall"]))).unwrap();
    window.keys(CTRL, &[Key::I]).type_text(path.to_str().unwrap()).keys(NONE, &[Key::Enter]);
    window.wait_for("Add 1 new level").click("Choose 1. Hall: Your level 1");
    assert_eq!(window.click("Add 1 chosen level").text(), rooms(&["Room", "Hall"]));
}

#[test]
fn the_packs_details_are_typed_in_a_dialog() {
    let mut window = Window::new(ROOM);
    window.click("Pack details").type_text("Docks #1").click("Pack author").type_text("Zoë");
    window.keys(NONE, &[Key::Enter]);
    let header = window.harness.state().editor.document.pack().header();
    assert_eq!((header.title(), header.author()), (Some("Docks #1"), Some("Zoë")));
}

#[test]
fn typed_details_outlast_esc_and_a_new_author_is_warned_of() {
    let mut window = Window::new(super::ROOM);
    window.click("Pack details").click("Pack author").type_text("Me");
    window.keys(super::NONE, &[Key::Escape]).wait_for("1 level will count as by Me.");
}

#[test]
fn enter_goes_to_the_first_level_that_is_found() {
    let mut window = Window::new(&format!("{}\n{}", super::ROOM, crate::model::tests::YARD));
    window.click("Search").type_text("yard").keys(super::NONE, &[Key::Enter]);
    assert_eq!(window.harness.state().editor.document.place().index, 1);
}
