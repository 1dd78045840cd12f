//! Closing, the watch and the system's dialog.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::task::Poll;

use egui::{Key, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;

use super::{CTRL, NONE, ROOM, Window};
use crate::native::SystemDialog;
use crate::view::file_dialog::System;

/// What the system's dialog gives when it is next asked.
type Choice = Rc<RefCell<Poll<Option<PathBuf>>>>;

impl Window {
    /// As eframe does it: with `logic` alone.
    fn close_while_minimised(&mut self) -> Vec<ViewportCommand> {
        let mut input = RawInput::default();
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.minimized = Some(true);
        viewport.events.push(ViewportEvent::Close);
        let (context, mut frame) = (self.harness.ctx.clone(), eframe::Frame::_new_kittest());
        let mut output = context.run_logic(&input, |context| {
            eframe::App::logic(self.harness.state_mut(), context, &mut frame);
        });
        output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
    }

    fn open_system_dialog(&mut self) -> Choice {
        let choice = Rc::new(RefCell::new(Poll::Pending));
        let made: Choice = Rc::clone(&choice);
        let future =
            std::future::poll_fn(move |_| made.borrow().clone().map(|path| Some(path?.into())));
        self.keys(CTRL, &[Key::O]).harness.state_mut().view.dialogs.files.system =
            System::Open(SystemDialog::awaiting(future));
        self.wait_for("Waiting for the system's dialog");
        choice
    }

    fn write(&self, name: &str, title: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, ROOM.replace("Room", title)).unwrap();
        path
    }
}

#[test]
fn closing_while_minimised_asks_about_unsaved_work() {
    let mut window = Window::new(ROOM);
    assert!(!window.close_while_minimised().contains(&ViewportCommand::CancelClose));
    let commands = window.type_text(".").close_while_minimised();
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    window.wait_for("Save your changes?");
}

#[test]
fn closing_asks_once_about_a_file_that_was_just_deleted() {
    let mut window = Window::new(ROOM);
    fs::remove_file(window.folder.path().join("a.sok")).unwrap();
    assert!(window.close_while_minimised().contains(&ViewportCommand::CancelClose));
    window.settle().click("Don't save");
    assert!(!window.close_while_minimised().contains(&ViewportCommand::CancelClose));
}

#[test]
fn the_watch_survives_a_folder_that_is_removed_and_made_again() {
    let mut window = Window::new(ROOM);
    fs::remove_dir_all(window.folder.path()).unwrap();
    window.wait_for("(unsaved)");
    fs::create_dir(window.folder.path()).unwrap();
    for title in ["Hall", "Cellar"] {
        window.write("a.sok", title);
        window.wait_for(&format!("1. {title}"));
    }
}

#[test]
fn the_choice_in_the_system_dialog_is_taken_when_it_comes() {
    let mut window = Window::new(ROOM);
    // A typed path would lose the space.
    let path = window.write("b.xsb ", "Hall");
    *window.open_system_dialog().borrow_mut() = Poll::Ready(Some(path));
    window.wait_for("1. Hall");
}

#[test]
fn cancel_in_the_system_dialog_is_no_fault() {
    let mut window = Window::new(ROOM);
    *window.open_system_dialog().borrow_mut() = Poll::Ready(None);
    window.wait_for("No file was chosen.").wait_for("Open a pack or a folder");
}

#[test]
fn a_late_choice_does_not_answer_the_next_dialog() {
    let mut window = Window::new(ROOM);
    let (choice, path) = (window.open_system_dialog(), window.folder.path().join("b.xsb"));
    window.keys(NONE, &[Key::Escape]);
    *choice.borrow_mut() = Poll::Ready(Some(path.clone()));
    window.keys(CTRL | egui::Modifiers::SHIFT, &[Key::S]).settle();
    assert!(window.harness.query_by_label("Save here").is_some() && !path.exists());
}
