//! The list of the keys that work on this platform.

use egui::{Grid, ScrollArea, Ui};

use super::dialogs::{close_button, set_width, title};
use super::{Cx, keys, menu, widgets};
use crate::model::{Command, Scope};

const COLUMN_WIDTH: f32 = 275.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let count = (set_width(ui, 920.0) / COLUMN_WIDTH).clamp(1.0, 3.0) as usize;
    title(ui, "Keys");
    let groups: [(Scope, &str, &[_]); 3] = [
        (
            Scope::Everywhere,
            "Everywhere",
            &[("Pan", "Wheel, two fingers"), ("Zoom", "Ctrl+wheel, pinch")],
        ),
        (
            Scope::Drawing,
            "Drawing",
            &[
                ("Move the cursor", "Arrows"),
                ("Select", "Shift+arrows"),
                ("Type a row", "# $ . * @ + [ ] Space"),
                ("Type the next row", "Enter"),
                ("Erase squares", "Right button"),
            ],
        ),
        (
            Scope::Moving,
            "Play and pull",
            &[
                ("Move", "Arrows, W A S D, swipe"),
                ("Walk without pulling", "Shift+arrows"),
                ("Walk, or push a box", "Click"),
            ],
        ),
    ];
    ScrollArea::vertical()
        .min_scrolled_height(ui.ctx().content_rect().height() - 150.0)
        .max_height(ui.ctx().content_rect().height() - 150.0)
        .show(ui, |ui| {
            ui.columns(count, |columns| {
                let of_design = menu::DESIGN.concat();
                for (place, (scope, name, gestures)) in groups.into_iter().enumerate() {
                    let commands =
                        Command::all().filter(|it| it.scope() == scope && !of_design.contains(it));
                    key_table(&mut columns[place.min(count - 1)], cx, name, gestures, commands);
                }
                key_table(&mut columns[count - 1], cx, "Design", &[], of_design.into_iter());
            });
        });
    close_button(ui, cx);
}

fn key_table(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &str,
    gestures: &[(&str, &str)],
    commands: impl Iterator<Item = Command>,
) {
    widgets::heading(ui, name);
    let commands = commands.filter(|command| !command.keys(cx.editor.platform).is_empty());
    let rows = gestures.iter().map(|&(label, keys)| (label, keys.into()));
    let rows = rows.chain(
        commands.map(|command| (command.label(), command.keys(cx.editor.platform).join(", "))),
    );
    Grid::new(name).min_row_height(14.0).spacing([10.0, 1.0]).show(ui, |ui| {
        for (label, keys) in rows {
            ui.label(label);
            ui.weak(keys::spelt(ui, &keys));
            ui.end_row();
        }
    });
}
