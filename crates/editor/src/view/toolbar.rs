use egui::{Align, Button, Layout, Ui, vec2};
use sokoforge_engine::Symmetry;

use super::Cx;
use crate::model::Command;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let all = |test: fn(&Command) -> bool| Command::all().filter(test).collect();
    let groups: [Vec<Command>; 4] = [
        vec![Command::Save, Command::Undo, Command::Redo],
        all(|command| matches!(command, Command::Tool(_))),
        all(|command| matches!(command, Command::Brush(_))),
        vec![
            Command::Turn(Symmetry::Rotate90),
            Command::Turn(Symmetry::FlipHorizontal),
            Command::WallsFollow,
            Command::WallIn,
            Command::TrimWalls,
        ],
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for group in groups {
            for command in group {
                cx.icon(ui, command);
            }
            ui.add(egui::Separator::default().spacing(12.0));
        }
        cx.icon(ui, Command::Fit);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding = vec2(13.0, 5.0);
            cx.button(ui, Command::TogglePull, "Pull");
            cx.button(ui, Command::TogglePlay, "Play");
            if ui
                .add(Button::new("Draw").selected(cx.editor.playing.is_drawing()))
                .on_hover_text("Draw (Esc)")
                .clicked()
                && !cx.editor.playing.is_drawing()
            {
                cx.send(Command::Draw);
            }
        });
    });
    ui.add_space(2.0);
}
