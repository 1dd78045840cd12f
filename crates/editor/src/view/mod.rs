//! Thin egui views. They read the model, and return what the user asked for.

mod assistant;
mod board;
mod camera;
mod carrying;
mod dialogs;
mod file_dialog;
mod icons;
mod import_dialog;
mod input;
mod inspector;
mod keys;
mod level_list;
mod menu;
mod overlays;
mod pack_details;
mod paint;
mod play_bar;
mod pointer;
mod solutions;
mod status;
pub(crate) mod style;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tints;
mod toolbar;
mod verdict;
mod versions;
mod welcome;
mod widgets;

use egui::{CentralPanel, Frame, Panel, Ui};
use sokoforge_engine::Point;

pub(crate) use self::level_list::search_field;
use crate::model::{Action, Editor};

/// All state that undo does not restore.
#[derive(Default)]
pub(crate) struct View {
    pub(crate) camera: camera::Camera,
    board: board::Board,
    keyboard: input::Keyboard,
    pointer: pointer::Pointer,
    levels: level_list::LevelList,
    inspector: inspector::Inspector,
    dialogs: dialogs::Dialogs,
    miniature: paint::SharedMiniature,
    /// The point of the canvas under the pointer.
    hovered: Option<Point>,
}

/// What every view is given.
struct Cx<'a> {
    editor: &'a Editor,
    /// The parent of the system's dialogs.
    window: &'a eframe::Frame,
    miniature: &'a mut paint::SharedMiniature,
    actions: Vec<Action>,
}

impl View {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        window: &eframe::Frame,
        editor: &Editor,
    ) -> Vec<Action> {
        style::follow(ui.ctx(), editor.preferences.appearance);
        let cx = &mut Cx { editor, window, miniature: &mut self.miniature, actions: Vec::new() };
        if ui.visuals().dark_mode != editor.preferences.looks_dark {
            cx.send(Action::SeeTheme(ui.visuals().dark_mode));
        }
        Panel::top("menu").show_separator_line(false).show(ui, |ui| menu::show(ui, cx));
        let is_welcoming = editor.welcome.is_shown();
        if !is_welcoming {
            Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, cx));
        }
        if editor.files.recovery.first_orphan().is_some() {
            Panel::top("recovery").show(ui, |ui| status::offer_recovery(ui, cx));
        }
        Panel::bottom("status").show(ui, |ui| status::show(ui, cx, self.hovered));
        let frame = Frame::NONE.fill(paint::colour(style::theme(ui).background));
        if is_welcoming {
            CentralPanel::default().frame(frame).show(ui, |ui| welcome::show(ui, cx));
            self.dialogs.show(ui.ctx(), cx);
            return std::mem::take(&mut cx.actions);
        }
        Panel::left("levels")
            .default_size(216.0)
            .size_range(180.0..=360.0)
            .show(ui, |ui| self.levels.show(ui, cx));
        Panel::right("inspector")
            .default_size(272.0)
            .size_range(240.0..=440.0)
            .show(ui, |ui| self.inspector.show(ui, cx));
        if !editor.playing.is_drawing() {
            Panel::bottom("play").exact_size(76.0).show(ui, |ui| play_bar::show(ui, cx));
        }
        self.hovered = CentralPanel::default()
            .frame(frame)
            .show(ui, |ui| self.board.show(ui, cx, &mut self.camera))
            .inner;
        self.dialogs.show(ui.ctx(), cx);
        std::mem::take(&mut cx.actions)
    }
}

impl Cx<'_> {
    fn send(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }
}
