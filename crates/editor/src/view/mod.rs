//! Thin egui views. They read the model, and return what the user asked for.

mod assistant;
mod board;
mod camera;
mod capture;
mod carrying;
mod dialogs;
mod export_dialog;
#[cfg(not(target_family = "wasm"))]
mod file_dialog;
mod fingers;
mod halo;
mod hints;
mod icons;
mod idea;
mod import_dialog;
mod input;
mod inspector;
mod key_list;
pub(crate) mod keys;
mod level_list;
mod menu;
#[cfg(target_family = "wasm")]
mod name_dialog;
mod overlays;
mod pack_details;
mod paint;
mod play_bar;
mod playtests;
mod pointer;
mod skin;
mod solutions;
mod status;
pub(crate) mod style;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tints;
mod toolbar;
pub(crate) mod verdict;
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
    fingers: fingers::Fingers,
    levels: level_list::LevelList,
    inspector: inspector::Inspector,
    dialogs: dialogs::Dialogs,
    miniature: paint::SharedMiniature,
    /// The point of the canvas under the pointer.
    hovered: Option<Point>,
    /// In a narrow window, whether the list of levels stands in place of the board.
    shows_levels: bool,
}

/// In a narrower window there is no room for a panel on each side of the board.
const MIN_FOR_TWO_PANELS: f32 = 890.0;
/// In a narrower one there is room for none.
const MIN_FOR_ONE_PANEL: f32 = 600.0;

fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < MIN_FOR_TWO_PANELS
}

fn is_phone(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < MIN_FOR_ONE_PANEL
}

/// Whether a phone shows suggestions or versions, which need the room of the drawing tools.
fn is_crowded(ui: &Ui, editor: &Editor) -> bool {
    is_phone(ui) && editor.shell.panel != crate::model::Panel::Level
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
        skin::follow(ui.ctx(), editor.skins.shown());
        let cx = &mut Cx { editor, window, miniature: &mut self.miniature, actions: Vec::new() };
        if ui.visuals().dark_mode != editor.preferences.looks_dark {
            cx.send(Action::SeeTheme(ui.visuals().dark_mode));
        }
        Panel::top("menu").show_separator_line(false).show(ui, |ui| menu::show(ui, cx));
        let is_welcoming = editor.welcome.is_shown();
        if !is_welcoming {
            Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, cx, &mut self.shows_levels));
        }
        if editor.files.recovery.first_orphan().is_some() {
            Panel::top("recovery").show(ui, |ui| status::offer_recovery(ui, cx));
        }
        Panel::bottom("status").show(ui, |ui| status::show(ui, cx, self.hovered));
        let frame = Frame::NONE.fill(paint::colour(style::theme(ui).background));
        if is_welcoming {
            CentralPanel::default().frame(frame).show(ui, |ui| welcome::show(ui, cx));
        } else if is_narrow(ui) && self.shows_levels {
            self.camera.hide();
            CentralPanel::default().show(ui, |ui| self.levels.show(ui, cx));
            self.shows_levels = !cx.actions.iter().any(|action| matches!(action, Action::GoTo(_)));
        } else {
            panels(ui, cx, &mut self.levels, &mut self.inspector);
            let board = |ui: &mut Ui| self.board.show(ui, cx, &mut self.camera);
            self.hovered = CentralPanel::default().frame(frame).show(ui, board).inner;
        }
        self.dialogs.show(ui.ctx(), cx);
        std::mem::take(&mut cx.actions)
    }
}

/// Those around the board.
fn panels(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    levels: &mut level_list::LevelList,
    inspector: &mut inspector::Inspector,
) {
    let is_drawing = cx.editor.playing.is_drawing();
    if !is_narrow(ui) {
        let list = Panel::left("levels").default_size(216.0).size_range(180.0..=360.0);
        list.show(ui, |ui| levels.show(ui, cx));
    }
    if !is_phone(ui) {
        let side = Panel::right("inspector").default_size(272.0).size_range(240.0..=440.0);
        side.show(ui, |ui| inspector.show(ui, cx));
    } else if is_drawing {
        let height = ui.available_height() * if is_crowded(ui, cx.editor) { 0.66 } else { 0.33 };
        Panel::bottom("low inspector").exact_size(height).show(ui, |ui| inspector.show(ui, cx));
    }
    if is_drawing && cx.editor.assistant.what_if.is_on {
        // Its height is fixed, so that the board stays still as the search goes on.
        let legend = Panel::bottom("legend").exact_size(44.0);
        legend.show(ui, |ui| assistant::what_if::legend(ui, cx.editor));
    }
    if !is_drawing {
        let height = if play_bar::has_line_for_message(ui) { 112.0 } else { 76.0 };
        Panel::bottom("play").exact_size(height).show(ui, |ui| play_bar::show(ui, cx));
    }
}

impl Cx<'_> {
    fn send(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }
}
