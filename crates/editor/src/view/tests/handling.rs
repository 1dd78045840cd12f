//! Dragging, with the pointer and the keys together.

use egui::{Event, Key, PointerButton};

use super::{NONE, ROOM, Window};

#[test]
fn escape_puts_a_dragged_box_back() {
    let mut window = Window::new(ROOM);
    let (pos, corner) = (window.type_text("v").square(2, 2), window.square(1, 1));
    let button = PointerButton::Primary;
    window.harness.event(Event::PointerButton { pos, button, pressed: true, modifiers: NONE });
    window.harness.event(Event::PointerMoved(corner));
    assert!(window.settle().text().contains("#$    #"));
    assert_eq!(window.keys(NONE, &[Key::Escape]).text(), ROOM);
}

#[test]
fn in_play_a_box_is_pushed_to_where_it_is_dragged() {
    let mut window = Window::new(ROOM);
    let (from, to) = (window.click("Play").square(2, 2), window.square(4, 2));
    window.drag(PointerButton::Primary, from, to).wait_for("Solved!");
}

#[test]
fn a_board_that_has_room_stays_where_it_is_from_drawing_to_play_and_back() {
    let mut window = Window::new(ROOM);
    let drawn = window.square(2, 2);
    assert_eq!(window.click("Play").square(2, 2), drawn);
    assert_eq!(window.click("Draw").square(2, 2), drawn);
}

#[test]
fn in_play_the_pointer_marks_no_square_outside_the_level() {
    let mut window = Window::new(ROOM);
    let (inside, outside) = (window.square(1, 1), window.square(-1, 1));
    let marks = |window: &mut Window, place| {
        window.harness.event(Event::PointerMoved(place));
        window.settle().harness.state().view.hovered.is_some()
    };
    assert!(marks(&mut window, outside));
    window.click("Play");
    assert_eq!([marks(&mut window, inside), marks(&mut window, outside)], [true, false]);
}
