//! Touch, and a phone's window.

use egui::{Event, Key, Pos2, TouchDeviceId, TouchId, TouchPhase};
use sokoforge_engine::Square;

use super::{NONE, ROOM, Window};

impl Window {
    fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) -> &mut Self {
        let (device_id, id) = (TouchDeviceId(0), TouchId(finger));
        self.harness.event(Event::Touch { device_id, id, phase, pos, force: None });
        self.settle()
    }

    fn at(&self, x: u16, y: u16) -> Pos2 {
        self.harness.state().place_of(Square::new(x, y))
    }

    fn on_a_phone(text: &str) -> Self {
        let mut window = Self::new(text);
        window.harness.set_size(egui::vec2(360.0, 700.0));
        window.settle();
        window
    }
}

#[test]
fn a_finger_draws_unless_a_second_joins_it() {
    let mut window = Window::on_a_phone(ROOM);
    let (from, to) = (window.at(1, 1), window.at(3, 1));
    window.touch(0, TouchPhase::Start, from).touch(0, TouchPhase::Move, to);
    assert_eq!(window.harness.state().text(), ROOM.replacen("#     #", "####  #", 1));
    window.touch(1, TouchPhase::Start, from).touch(1, TouchPhase::End, from);
    assert_eq!(window.touch(0, TouchPhase::End, to).harness.state().text(), ROOM);
}

#[test]
fn a_swipe_pulls() {
    let mut window = Window::on_a_phone(ROOM);
    let (from, to) = (window.keys(NONE, &[Key::F6]).at(3, 2), window.at(1, 2));
    window.touch(0, TouchPhase::Start, from).touch(0, TouchPhase::End, from);
    window.touch(0, TouchPhase::Start, from).touch(0, TouchPhase::Move, to).wait_for("1 push");
}

#[test]
fn a_touch_on_the_list_is_none_on_the_board_behind_it() {
    let mut window = Window::on_a_phone(ROOM);
    let place = window.at(2, 1);
    window.click("Levels").touch(0, TouchPhase::Start, place).touch(0, TouchPhase::End, place);
    assert_eq!(window.harness.state().text(), ROOM);
}
