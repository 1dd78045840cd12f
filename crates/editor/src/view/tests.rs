//! The views, driven through their accessible names and the keyboard.

mod assistant;
mod capture;
mod curating;
mod desktop;
mod fingers;
mod handling;
mod keys;
mod looks;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use sokoforge_engine::Point;

use crate::App;
use crate::model::tests::ROOM;
use crate::model::{Command, Platform};

struct Window {
    harness: Harness<'static, App>,
    folder: tempfile::TempDir,
}

impl Window {
    fn new(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.sok");
        std::fs::write(&path, text).unwrap();
        let harness = Harness::builder()
            .with_size([1024.0, 700.0])
            .build_eframe(move |creation| App::new(&creation.egui_ctx, Some(&path), None));
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(3);
        self
    }

    /// The bound only keeps a failure from hanging.
    fn wait_for(&mut self, text: &str) -> &mut Self {
        let started = std::time::Instant::now();
        while started.elapsed().as_secs() < 40 {
            if self.settle().harness.query_all_by_label_contains(text).next().is_some() {
                return self;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("no {text:?}");
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).click();
        self.settle()
    }

    fn click_first(&mut self, label: &str) -> &mut Self {
        self.harness
            .get_all_by_role_and_label(egui::accesskit::Role::Button, label)
            .next()
            .unwrap()
            .click();
        self.settle()
    }

    fn keys(&mut self, modifiers: Modifiers, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.harness.key_press_modifiers(modifiers, key);
        }
        self.settle()
    }

    fn type_text(&mut self, text: &str) -> &mut Self {
        for symbol in text.chars() {
            self.harness.event(Event::Text(symbol.into()));
        }
        self.settle()
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) -> &mut Self {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [
            Event::PointerMoved(from),
            press(from, true),
            Event::PointerMoved(from.lerp(to, 0.5)),
            Event::PointerMoved(to),
            press(to, false),
        ] {
            self.harness.event(event);
            self.harness.step();
        }
        self.settle()
    }

    fn square(&self, x: i32, y: i32) -> Pos2 {
        self.harness.state().view.camera.square(Point::new(x, y)).center()
    }

    fn text(&self) -> &str {
        self.harness.state().editor.document.pack().text()
    }
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

#[test]
fn the_mouse_paints_and_erases() {
    let mut window = Window::new(ROOM);
    let (left, right) = (window.square(1, 1), window.square(3, 1));
    assert!(
        window.click("Goal").drag(PointerButton::Primary, left, right).text().contains("#...  #")
    );
    assert_eq!(
        window
            .wait_for("There are 4 goals but only 1 box")
            .drag(PointerButton::Secondary, right, left)
            .text(),
        ROOM
    );
    assert!(window.click("Undo").text().contains("#...  #"));
}

#[test]
fn keys_that_share_a_frame_act_in_order() {
    let mut window = Window::new(ROOM);
    let key =
        |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: NONE };
    let events = [
        key(Key::ArrowDown),
        key(Key::ArrowRight),
        Event::Text("#".into()),
        key(Key::F5),
        key(Key::D),
        key(Key::ArrowRight),
        key(Key::Enter),
    ];
    window.harness.input_mut().events.extend(events);
    window.wait_for("Solved!").keys(CTRL, &[Key::S]);
    assert_eq!(
        std::fs::read_to_string(window.folder.path().join("a.sok")).unwrap(),
        ROOM.replacen("#  ", "## ", 1) + "\nSolution 2/2 (by hand)\nRR\n"
    );
}

#[test]
fn shift_tells_redo_from_undo() {
    let mut window = Window::new(ROOM);
    assert_eq!(window.type_text(".").keys(CTRL, &[Key::Z]).text(), ROOM);
    assert!(window.keys(CTRL | Modifiers::SHIFT, &[Key::Z]).text().contains(".######"));
}

#[test]
fn a_field_takes_board_characters_as_text() {
    let mut window = Window::new(ROOM);
    assert_eq!(window.click("Author").type_text("A # 1").text(), format!("{ROOM}Author: A # 1\n"));
}

#[test]
fn a_finding_leads_to_its_square() {
    let mut window = Window::new(&ROOM.replacen("####", "### ", 1));
    window.click("The player can walk out of the level at D1.").type_text("#").wait_for("Solvable");
    assert_eq!(window.text(), ROOM);
}

#[test]
fn a_way_round_the_intended_solution_is_watched_and_then_forbidden() {
    let board = "########\n#   #  #\n# $ *  #\n#@  #  #\n##    .#\n #######\n";
    let mut window = Window::new(&format!("{board}\nIntended solution\nrruRRurDDlullulldRR\n"));
    window.wait_for("The box on E3 need not move").click("Watch the bypass").wait_for("Play both");
    window.keys(NONE, &[Key::Escape]).click_first("Require").wait_for("is bypassed");
    assert!(window.text().contains("\nRequires: box leaves E3\n"), "{}", window.text());
}

#[test]
fn a_solution_is_optimised_by_its_button() {
    let mut window = Window::new(&format!("{ROOM}\nSolution 4/2\nudRR\n"));
    window.click("Optimise level").wait_for("Stored a solution in 2 moves, 2 pushes.");
    let both = format!("{ROOM}\nSolution 4/2\nudRR\n\nSolution 2/2 (solver)\nRR\n");
    assert_eq!(window.text(), both);
}

#[test]
fn play_warns_of_a_deadlock_and_pull_offers_a_start() {
    let mut window = Window::new(ROOM);
    window
        .click("Play")
        .keys(NONE, &[Key::W, Key::D, Key::S])
        .wait_for("Lost: a box can never get to a goal.")
        .click("Pull");
    let beside = window.square(3, 2);
    assert!(
        window
            .drag(PointerButton::Primary, beside, beside)
            .keys(NONE, &[Key::ArrowLeft])
            .click("Use as start")
            .text()
            .contains("# @$. #")
    );
}

#[test]
fn levels_are_chosen_dragged_and_searched() {
    let mut window = Window::new(&format!("{ROOM}\n{}", ROOM.replace("Room", "Hall")));
    let [first, second] =
        ["1. Room", "2. Hall"].map(|label| window.harness.get_by_label(label).rect().center());
    assert!(window.drag(PointerButton::Primary, first, second).text().starts_with("; Hall"));
    window.click("1. Hall").wait_for("LEVEL 1 OF 2").keys(CTRL, &[Key::F]).type_text("roo");
    assert!(
        window.harness.query_by_label("1. Hall").is_none()
            && window.harness.query_by_label("2. Room").is_some()
    );
}

#[test]
fn a_tap_on_the_timeline_goes_to_that_move() {
    let mut window = Window::new(ROOM);
    window.click("Play").keys(NONE, &[Key::D, Key::D]).wait_for("Solved!");
    let pos = window.harness.get_by_label("Timeline").rect().center();
    let press = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: NONE,
    };
    window.harness.input_mut().events.extend([Event::PointerMoved(pos), press(true), press(false)]);
    window.wait_for("1 move, 1 push");
}

#[test]
fn a_dropped_file_is_opened() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }

    let (mut window, hall) = (Window::new(ROOM), ROOM.replace("Room", "Hall"));
    let path = window.folder.path().join("b.xsb");
    std::fs::write(&path, &hall).unwrap();
    window.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    assert_eq!(window.wait_for("1. Hall").text(), hall);

    // A tester's results join the pack instead.
    let path = window.folder.path().join("ann.sok");
    std::fs::write(&path, crate::model::tests::playtests::results_for(&hall)).unwrap();
    window.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    window.wait_for("1 of 1 lost here").click("1 lost").wait_for("Lost by the push D3 down");
    assert_eq!(window.click("Close").click("All levels…").wait_for("won 2×").text(), hall);
}

#[test]
fn saving_works_without_a_system_dialog() {
    let mut window = Window::new(ROOM);
    let path = window.folder.path().join("b.xsb");
    window.type_text(".").keys(CTRL | Modifiers::SHIFT, &[Key::N]).click("Cancel");
    window
        .keys(CTRL | Modifiers::SHIFT, &[Key::S])
        .type_text(path.to_str().unwrap())
        .keys(NONE, &[Key::Enter]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), window.text());

    std::fs::write(&path, ROOM).unwrap();
    assert_eq!(window.wait_for("Reloaded").text(), ROOM);
}

#[test]
fn every_menu_and_the_list_of_keys_can_be_drawn() {
    let mut window = Window::new(ROOM);
    for menu in ["File", "Edit", "Pack", "Test", "Design", "Help"] {
        window.click(menu).keys(NONE, &[Key::Escape]);
    }
    assert!(
        !window.click("View").click("Light theme").harness.ctx.global_style().visuals.dark_mode
    );
    window
        .keys(NONE, &[Key::F1])
        .wait_for("Ctrl+Shift+Z, Ctrl+Y")
        .keys(NONE, &[Key::Escape, Key::F2, Key::F3, Key::F4])
        .keys(NONE, &[Key::F5]);
    assert!(window.harness.state().editor.playing.play().is_some());
}

#[test]
fn overlays_on_a_large_board_add_one_picture_and_no_shapes() {
    let (wall, floor) = ("#".repeat(200), format!("#{:198}#\n", "").repeat(197));
    let mut window =
        Window::new(&format!("{wall}\n#{:198}#\n{floor}{wall}\n\nSolution\nR\n", "@$."));
    let count = |window: &mut Window| {
        let pictures = window.harness.ctx.tex_manager().read().num_allocated();
        (window.harness.output().shapes.len(), pictures)
    };
    let (shapes, pictures) = count(&mut window);
    for key in [Key::F4, Key::F3, Key::F2] {
        let (more_shapes, more_pictures) = count(window.keys(NONE, &[key]));
        // The solver's verdict may come in meanwhile, and add a few.
        assert!(more_shapes < shapes + 100, "{shapes} shapes became {more_shapes}");
        assert_eq!(more_pictures, pictures + 1);
    }
}

#[test]
fn every_key_in_the_table_exists() {
    let all = |it: Command| [it.keys(Platform::Desktop), it.keys(Platform::Browser)].concat();
    for keys in Command::all().flat_map(all).filter(|keys| keys.len() > 1) {
        assert!(Key::from_name(keys.rsplit('+').next().unwrap()).is_some(), "{keys}");
    }
}

#[test]
fn an_idle_editor_asks_for_no_frame() {
    let mut window = Window::new(ROOM);
    window.wait_for("The fewest pushes possible, and with those the fewest moves.").harness.run();
    assert!(!window.harness.ctx.has_requested_repaint());
}
