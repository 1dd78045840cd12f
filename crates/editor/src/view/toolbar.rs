use egui::{Align, Button, Layout, Ui, vec2};
use sokoforge_engine::Symmetry;

use super::Cx;
use crate::model::Command;
use crate::model::commands::all::*;

/// With the gap after it.
const ICON: f32 = 32.0;

/// `shows_levels` is for a narrow window, which shows either the list of levels or the board.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, shows_levels: &mut bool) {
    let all = |test: fn(&Command) -> bool| Command::all().filter(test).collect();
    let groups: [Vec<Command>; 4] = [
        vec![Files(Save), Edits(Undo), Edits(Redo)],
        all(|command| matches!(command, Edits(Tool(_)))),
        all(|command| matches!(command, Edits(Brush(_)))),
        vec![
            Edits(Turn(Symmetry::Rotate90)),
            Edits(Turn(Symmetry::FlipHorizontal)),
            Edits(WallsFollow),
            Edits(WallIn),
            Edits(TrimWalls),
        ],
    ];
    if super::is_narrow(ui) {
        narrow(ui, cx, &groups, shows_levels);
    } else {
        ui.horizontal(|ui| {
            icons(ui, cx, &groups);
            cx.icon(ui, Fit);
            modes(ui, cx);
        });
    }
    ui.add_space(2.0);
}

fn narrow(ui: &mut Ui, cx: &mut Cx<'_>, groups: &[Vec<Command>; 4], shows_levels: &mut bool) {
    let [history, tools @ ..] = groups;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(8.0, 6.0);
        *shows_levels ^= ui.add(Button::new("Levels").selected(*shows_levels)).clicked();
        ui.spacing_mut().item_spacing.x = 2.0;
        for &command in history.iter().chain([&Looks(Fit)]) {
            cx.icon(ui, command);
        }
        modes(ui, cx);
    });
    if cx.editor.playing.is_drawing() && !*shows_levels && !super::is_crowded(ui, cx.editor) {
        ui.horizontal_wrapped(|ui| icons(ui, cx, tools));
    }
}

fn icons(ui: &mut Ui, cx: &mut Cx<'_>, groups: &[Vec<Command>]) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for group in groups {
        if ui.layout().main_wrap && ui.available_size_before_wrap().x < group.len() as f32 * ICON {
            ui.end_row();
        }
        for &command in group {
            cx.icon(ui, command);
        }
        ui.add(egui::Separator::default().spacing(if super::is_phone(ui) { 2.0 } else { 12.0 }));
    }
}

fn modes(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(if super::is_phone(ui) { 7.0 } else { 13.0 }, 5.0);
        cx.button(ui, TogglePull, "Pull");
        cx.button(ui, TogglePlay, "Play");
        let is_drawing = cx.editor.playing.is_drawing();
        let draw = ui.add(Button::new("Draw").selected(is_drawing)).on_hover_text("Draw (Esc)");
        if draw.clicked() && !is_drawing {
            cx.send(Draw);
        }
    });
}
