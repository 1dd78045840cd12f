//! Keys work wherever the focus was left, and say why when they cannot.

use egui::{Event, Key};
use egui_kittest::kittest::Queryable;

use super::{CTRL, NONE, ROOM, Window};

impl Window {
    fn focus(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).focus();
        self.settle()
    }

    /// A real key comes as a key and as its text.
    fn press(&mut self, key: Key, text: &str) -> &mut Self {
        self.harness.key_press(key);
        self.type_text(text)
    }

    fn notice(&self) -> Option<&str> {
        self.harness.state().editor.shell.notice.as_ref().map(|notice| notice.text.as_str())
    }
}

#[test]
fn space_types_floor_whichever_control_has_the_focus() {
    for control in ["Rules", "Play", "Duplicate level", "File"] {
        let mut window = Window::new(ROOM);
        window.keys(NONE, &[Key::ArrowRight]).focus(control).press(Key::Space, " ");
        assert_eq!(window.text(), ROOM.replacen("##", "# ", 1), "{control}");
    }
}

#[test]
fn arrows_and_enter_play_whichever_control_has_the_focus() {
    for control in ["Timeline", "Rules", "Restart"] {
        let mut window = Window::new(ROOM);
        window.keys(NONE, &[Key::F5, Key::ArrowRight]).focus(control);
        window.keys(NONE, &[Key::ArrowRight]).focus(control).keys(NONE, &[Key::Enter]);
        assert!(window.text().ends_with("\nRR\n"), "{control}: {}", window.text());
    }
}

#[test]
fn enter_presses_a_control_only_if_tab_has_gone_there() {
    let mut window = Window::new(ROOM);
    assert_eq!(window.focus("Delete level").keys(NONE, &[Key::Enter]).text(), ROOM);
    window.focus("Rotate right").keys(NONE, &[Key::Tab]).keys(NONE, &[Key::Enter]);
    assert!(window.text().contains("# . $@#"), "{}", window.text());
}

#[test]
fn a_key_closes_an_open_menu_or_combo_box_and_acts() {
    for control in ["Rules", "Edit"] {
        let mut window = Window::new(ROOM);
        window.click(control).keys(NONE, &[Key::F5]).keys(NONE, &[Key::ArrowRight]);
        assert_eq!(window.harness.state().editor.playing.play().unwrap().step(), 1, "{control}");
    }
}

#[test]
fn a_key_that_cannot_act_says_why() {
    let mut window = Window::new(ROOM);
    assert_eq!(window.keys(CTRL, &[Key::Z]).notice(), Some("There is nothing to undo."));
    window.keys(NONE, &[Key::F5]).press(Key::Num1, "1").wait_for("That works while you draw");
    assert_eq!(window.press(Key::D, "d").notice(), None, "in play it is no tool");
}

#[test]
fn a_disabled_button_and_menu_item_say_why() {
    let mut window = Window::new(ROOM);
    window.harness.get_by_label("Redo").hover();
    window.wait_for("There is nothing to redo.").click("Pack");
    window.harness.get_by_label_contains("Move level up").hover();
    window.wait_for("The selection is at the top already.");
}

#[test]
fn text_is_typed_though_ctrl_goes_down_later_in_its_frame() {
    let mut window = Window::new(ROOM);
    let events = [Event::Text(".".into()), Event::ModifiersChanged(CTRL), Event::Text("$".into())];
    window.harness.input_mut().events.extend(events);
    assert_eq!(window.settle().text(), ROOM.replacen('#', ".", 1));
}
