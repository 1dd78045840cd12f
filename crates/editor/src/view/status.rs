//! The status bar, and the offer to recover lost work.

use egui::{Align, Label, Layout, RichText, Ui};
use sokoforge_engine::Point;

use super::Cx;
use super::assistant::what_if;
use super::widgets::tinted;
use crate::model::{Action, Editor, Status};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, hovered: Option<Point>) {
    let (editor, document) = (cx.editor, &cx.editor.document);
    ui.horizontal(|ui| {
        ui.allocate_ui(egui::vec2(202.0, 18.0), |ui| {
            ui.set_min_width(202.0);
            ui.label(describe(
                editor,
                editor.document.on_board(hovered.unwrap_or(editor.drawing.cursor)),
            ));
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let encoding = document.file.as_ref().map_or("UTF-8", |file| file.encoding().name());
            ui.weak(format!(
                "{}{}  ·  {encoding}",
                document.name().chars().take(40).collect::<String>(),
                if document.is_dirty() { " (unsaved)" } else { "" }
            ));
            if let Some(notice) = &editor.shell.notice {
                let text = if notice.is_problem {
                    tinted(ui, Status::Error, &notice.text)
                } else {
                    RichText::new(&notice.text)
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(text).truncate())
                });
            }
        });
    });
}

fn describe(editor: &Editor, point: Point) -> String {
    let Some((board, square)) =
        editor.board().zip(point.square()).filter(|(board, square)| board.contains(*square))
    else {
        return "Outside the board".into();
    };
    let analysis = editor.checks.analysis(&editor.document);
    let is_dead = analysis.is_some_and(|analysis| analysis.is_dead(square));
    let remark = match editor.assistant.what_if.effect_at(square) {
        Some(effect) => format!("; brush: {}", what_if::words(effect)),
        None if is_dead => ", dead square".into(),
        None => String::new(),
    };
    format!("{square}: {}{remark}", board.get(square).name())
}

pub(super) fn offer_recovery(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(orphan) = cx.editor.files.recovery.first_orphan() else { return };
    ui.horizontal(|ui| {
        for (label, tip, is_wanted) in
            [("Recover", "Open that work", true), ("Discard", "Throw it away for good", false)]
        {
            if ui.button(label).on_hover_text(tip).clicked() {
                cx.send(Action::Recover(is_wanted));
            }
        }
        ui.add(
            Label::new(tinted(
                ui,
                Status::Warning,
                format!("Unsaved work was left behind in {}.", orphan.name()),
            ))
            .truncate(),
        );
    });
}
