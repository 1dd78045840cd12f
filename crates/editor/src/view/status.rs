//! The status bar, and the offer to recover lost work.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};
use sokoforge_engine::Point;

use super::Cx;
use super::assistant::what_if;
use super::inspector::sentence;
use super::widgets::tinted;
use crate::model::{Action, Document, Editor, Status};

/// Notices begin where the board does.
const SQUARE_WIDTH: f32 = 202.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, hovered: Option<Point>) {
    let editor = cx.editor;
    let is_welcoming = editor.welcome.is_shown();
    if super::is_phone(ui) {
        let text =
            notice(ui, editor).unwrap_or_else(|| RichText::new(pack_name(&editor.document)).weak());
        ui.horizontal(|ui| {
            losses(ui, editor);
            ui.set_min_height(32.0);
            ui.add_visible(!is_welcoming, Label::new(text.size(12.0)).wrap());
        });
        return;
    }
    ui.horizontal(|ui| {
        if !is_welcoming && (editor.shell.notice.is_none() || !super::is_narrow(ui)) {
            ui.allocate_ui(egui::vec2(SQUARE_WIDTH, 18.0), |ui| {
                ui.set_min_width(SQUARE_WIDTH);
                let cursor = editor.playing.is_drawing().then_some(editor.drawing.cursor);
                if let Some(point) = hovered.or(cursor) {
                    ui.weak(describe(editor, editor.document.on_board(point)));
                }
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let has_room = editor.shell.notice.is_none() || !super::is_narrow(ui);
            ui.weak(if !has_room {
                String::new()
            } else if is_welcoming {
                crate::view::hints::pick(ui, "F1 lists the keys", "").into()
            } else {
                pack_name(&editor.document)
            });
            if let Some(text) = notice(ui, editor) {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    losses(ui, editor);
                    ui.add(Label::new(text).truncate())
                });
            }
        });
    });
}

/// A button that opens the list of what the last action left out.
fn losses(ui: &mut Ui, editor: &Editor) {
    let Some(notice) = editor.shell.notice.as_ref().filter(|it| !it.losses.is_empty()) else {
        return;
    };
    ui.menu_button(tinted(ui, Status::Warning, "Some was left out…"), |ui| {
        ui.set_max_width(ui.ctx().content_rect().width().min(480.0) - 30.0);
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            for loss in &notice.losses {
                ui.add(Label::new(sentence(loss)).wrap());
            }
        });
    });
}

fn notice(ui: &Ui, editor: &Editor) -> Option<RichText> {
    let notice = editor.shell.notice.as_ref()?;
    Some(if notice.is_problem {
        tinted(ui, Status::Error, &notice.text)
    } else {
        RichText::new(&notice.text)
    })
}

/// The encoding is named only where it limits what can be typed.
fn pack_name(document: &Document) -> String {
    let mut name: String = document.name().chars().take(40).collect();
    if document.is_dirty() {
        name += " (unsaved)";
    }
    match document.file.as_ref().map(|file| file.encoding().name()) {
        None | Some("UTF-8") => name,
        Some(encoding) => format!("{name}  ·  {encoding}"),
    }
}

fn describe(editor: &Editor, point: Point) -> String {
    let Some((board, square)) =
        editor.board().zip(point.square()).filter(|(board, square)| board.contains(*square))
    else {
        return String::new();
    };
    let analysis = editor.checks.analysis(&editor.document);
    let is_dead = analysis.is_some_and(|analysis| analysis.is_dead(square));
    let remark = match editor.assistant.what_if.effect_at(square) {
        Some(effect) => format!("; what if: {}", what_if::words(effect)),
        None if is_dead => ", a dead end for a box".into(),
        None => String::new(),
    };
    format!("{square}: {}{remark}", board.get(square).name())
}

pub(super) fn offer_recovery(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(orphan) = cx.editor.files.recovery.first_orphan() else { return };
    ui.horizontal(|ui| {
        for (label, tip, is_wanted) in
            [("Recover", "Open that work", true), ("Discard…", "Throw it away", false)]
        {
            if ui.button(label).on_hover_text(tip).clicked() {
                cx.send(Action::Recover(is_wanted));
            }
        }
        ui.add(
            Label::new(tinted(
                ui,
                Status::Warning,
                format!("Unsaved work was left behind in {}.", orphan.name),
            ))
            .truncate(),
        );
    });
}
