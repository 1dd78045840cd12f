//! The welcome screen, the layout and the words.

use std::path::Path;

use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use sokoforge_engine::Direction;

use super::{CTRL, NONE, ROOM, Window};
use crate::App;

impl Window {
    /// At 1280×720, with `home` for its preferences and unsaved work.
    fn started(path: Option<&Path>, home: &Path) -> Self {
        let (path, home) = (path.map(Path::to_owned), home.to_owned());
        let harness = Harness::builder().with_size([1280.0, 720.0]).build_eframe(move |creation| {
            App::new(&creation.egui_ctx, path.as_deref(), Some(&home))
        });
        let mut window = Self { harness, folder: tempfile::tempdir().unwrap() };
        window.settle();
        window
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }
}

const WELCOME: &str = "A workshop for Sokoban levels";

#[test]
fn a_pack_that_was_opened_is_offered_at_the_next_start() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("docks.sok");
    std::fs::write(&path, ROOM).unwrap();
    assert!(!Window::started(Some(&path), home.path()).shows(WELCOME));
    assert_eq!(Window::started(None, home.path()).click("docks.sok").text(), ROOM);

    std::fs::remove_file(&path).unwrap();
    let mut window = Window::started(None, home.path());
    window.click("docks.sok").wait_for("cannot be opened").click("OK").wait_for(WELCOME);
}

#[test]
fn the_welcome_screen_can_be_worked_by_keys() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::started(None, home.path());
    window.harness.get_by_label("New pack").focus();
    window.settle().keys(NONE, &[Key::ArrowDown]).keys(NONE, &[Key::Tab]).keys(NONE, &[Key::Enter]);
    assert_eq!(window.text(), sokoforge_levels::STARTER);
    assert!(!window.shows(WELCOME));
}

#[test]
fn a_newcomer_is_led_from_nothing_to_a_verdict() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::started(None, home.path());
    window.click("New pack").wait_for("Draw the walls of a room.");
    for (symbol, advice) in [("#", "Put the player"), ("@", "Add a box"), ("$", "Mark a goal")] {
        window.type_text(symbol).wait_for(advice);
    }
    window.type_text(".").keys(CTRL, &[Key::E]).wait_for("1 move, 1 push");
}

#[test]
fn the_board_has_most_of_the_window_with_the_assistant_open() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::started(None, home.path());
    window.click("Starter pack").keys(NONE, &[Key::F10]).keys(CTRL, &[Key::K]);
    let board = window.harness.get_by_role_and_label(egui::Role::Canvas, "Board").rect();
    assert!(board.area() > 1280.0 * 720.0 / 2.0, "{board:?}");
}

#[test]
fn a_stored_solution_is_told_in_words() {
    let mut window = Window::new(&format!("{ROOM}\nSolution of mine 4/2\nudRR\n"));
    window.wait_for("Solution of mine: 4 moves, 2 pushes");
    assert!(!window.shows("4/2"));
}

#[test]
fn the_player_faces_the_way_of_the_last_move() {
    let mut window = Window::new(ROOM);
    for (key, facing) in [
        (Key::F5, Direction::Down),
        (Key::ArrowRight, Direction::Right),
        (Key::ArrowUp, Direction::Up),
        (Key::Backspace, Direction::Right),
        (Key::F6, Direction::Down),
        (Key::ArrowUp, Direction::Up),
        (Key::Escape, Direction::Down),
    ] {
        assert_eq!(window.keys(NONE, &[key]).harness.state().editor.facing(), facing, "{key:?}");
    }
}
