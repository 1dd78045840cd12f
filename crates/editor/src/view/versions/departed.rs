//! The levels that have versions, and are no longer in the pack.

use egui::{CollapsingHeader, Label, RichText, ScrollArea, Ui, vec2};

use sokoforge_engine::counted;

use super::picture;
use crate::model::{Action, History};
use crate::view::Cx;

const ROW: f32 = 60.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let departed = cx.editor.departed();
    if departed.is_empty() {
        return;
    }
    let heading = format!("{} no longer in the pack", counted(departed.len(), "level"));
    CollapsingHeader::new(heading).id_salt("departed").show(ui, |ui| {
        let list = ScrollArea::vertical().max_height(ui.available_height() / 2.0);
        list.show_rows(ui, ROW, departed.len(), |ui, rows| {
            for (action, history) in &departed[rows] {
                row(ui, cx, action, history);
            }
        });
    });
}

fn row(ui: &mut Ui, cx: &mut Cx<'_>, action: &Action, history: &History) {
    let Some(last) = history.last() else { return };
    ui.horizontal(|ui| {
        let (_, frame) = ui.allocate_space(vec2(ROW, ROW));
        picture::show(ui, frame, last, &[]);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(last.entry().title().unwrap_or("Untitled")).truncate());
            ui.label(RichText::new(counted(history.versions.len(), "version")).small().weak());
            if ui.button("Bring back").clicked() {
                cx.send(action.clone());
            }
        });
    });
}
