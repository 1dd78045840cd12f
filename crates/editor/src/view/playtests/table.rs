//! The dialog with a row for each level, and a column for each tester.

use egui::{Grid, RichText, ScrollArea, Ui};

use crate::model::{Action, Answer, Status};
use crate::view::widgets::tinted;
use crate::view::{Cx, dialogs};

const MAX_WIDTH: f32 = 980.0;
/// The height that the dialog needs besides the table, and the window around it.
const AROUND: f32 = 220.0;
const ROW_HEIGHT: f32 = 24.0;

pub(in crate::view) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let editor = cx.editor;
    let (report, pack) = (&editor.playtests.report, editor.document.pack());
    dialogs::set_width(ui, MAX_WIDTH);
    dialogs::title(ui, "Levels by testers");
    ui.weak("Each cell has the outcome, the attempts and the time. * marks a board that has since changed.");
    let area = ScrollArea::both().max_height((ui.ctx().content_rect().height() - AROUND).max(80.0));
    area.show_rows(ui, ROW_HEIGHT, report.levels.len() + 1, |ui, rows| {
        ui.spacing_mut().item_spacing.x = 18.0;
        Grid::new("testers").striped(true).min_row_height(ROW_HEIGHT).show(ui, |ui| {
            let testers = report.testers.iter().map(String::as_str);
            ["Level", "Rated", "Met"].into_iter().chain(testers).for_each(|it| _ = ui.strong(it));
            ui.end_row();
            let levels = report.levels.iter().enumerate().skip(rows.start);
            for (index, level) in levels.take(rows.len().saturating_sub(1)) {
                if ui.link(pack.entry(index).map(|it| it.caption()).unwrap_or_default()).clicked() {
                    cx.send(Action::Answer(Answer::Cancel));
                    cx.send(Action::GoTo(index));
                }
                let rating = editor.assistant.ratings.of(pack, index);
                ui.label(rating.map_or("-".into(), |it| it.difficulty.to_string()));
                ui.label(match level.is_out_of_order {
                    true => tinted(ui, Status::Warning, level.summary()),
                    false => RichText::new(level.summary()),
                });
                // The editor's fonts have no tick and no cross.
                for cell in level.cells(report.testers.len()) {
                    let words = cell.replace('✓', "won").replace('✗', "unsolved");
                    ui.label(match cell.starts_with('✗') {
                        true => tinted(ui, Status::Error, words),
                        false => RichText::new(words),
                    });
                }
                ui.end_row();
            }
        });
    });
    dialogs::close_button(ui, cx);
}
