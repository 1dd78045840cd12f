//! The versions of the level in view: their list in the right-hand panel, and two side by side.

mod compare;
mod departed;
pub(super) mod picture;

use egui::{Align, Button, Label, Layout, Rect, RichText, Role, ScrollArea, Sense, Ui, UiBuilder};
use egui::{WidgetInfo, vec2};

pub(super) use self::compare::show as compare;
use super::Cx;
use super::assistant::rating;
use super::widgets::tinted;
use crate::model::{Choice, DesignCommand, Recall, Standing, Status, Version};

const CARD: f32 = 116.0;
const PICTURE: f32 = 76.0;
const MARGIN: f32 = 6.0;
const RESTORE_TIP: &str = "Gives the level this board and its solutions. What it has now is kept.";
const ADD_TIP: &str = "Adds this version to the pack, after this level";

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let versions = cx.editor.versions.of(&cx.editor.document);
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        cx.button(ui, DesignCommand::KeepVersion, "Keep this version");
        if ui.button("Name it…").on_hover_text("Keep this version under a name").clicked() {
            cx.send(DesignCommand::KeepVersion);
            cx.send(Recall::Name(cx.editor.versions.present.unwrap_or(versions.len())));
        }
    });
    if versions.len() < 2 {
        ui.weak("Versions are also kept as you draw, play and save. They stay out of the pack.");
    }
    departed::show(ui, cx);
    ui.separator();
    let list = ScrollArea::vertical().id_salt("versions").auto_shrink(false);
    list.show_rows(ui, CARD, versions.len(), |ui, rows| {
        for index in rows.map(|row| versions.len() - 1 - row) {
            card(ui, cx, index, &versions[index]);
        }
    });
}

fn card(ui: &mut Ui, cx: &mut Cx<'_>, index: usize, version: &Version) {
    let is_present = cx.editor.versions.present == Some(index);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CARD));
    let visuals = ui.visuals();
    let edge = if is_present { visuals.selection.stroke } else { visuals.window_stroke };
    ui.painter().rect_stroke(rect, 6, edge, egui::StrokeKind::Inside);

    let inner = rect.shrink(MARGIN);
    let frame = Rect::from_min_size(inner.min, vec2(PICTURE, PICTURE));
    picture::show(ui, frame, version, &[]);
    let picture = ui.interact(frame, ui.scope_id().with(("picture", index)), Sense::CLICK);
    picture.widget_info(|| WidgetInfo::labeled(Role::Image, true, name(index, version)));

    let mut text = ui.new_child(UiBuilder::new().max_rect(inner.with_min_x(frame.right() + 8.0)));
    text.spacing_mut().item_spacing.y = 1.0;
    let now = if is_present { " (now)" } else { "" };
    let (title, moment) = match version.name.as_str() {
        "" => (format!("Version {}{now}", index + 1), version.moment.label().into()),
        own => (format!("{own}{now}"), name(index, version)),
    };
    let title = Label::new(RichText::new(title).strong()).truncate().sense(Sense::CLICK);
    if text.add(title).on_hover_text("Click to name it").clicked() {
        cx.send(Recall::Name(index));
    }
    text.add(Label::new(RichText::new(moment).small().weak()).truncate());
    for fact in facts(&text, version) {
        text.add(Label::new(fact.small()).truncate());
    }

    let row = UiBuilder::new().id_salt(index).max_rect(inner.with_min_y(frame.bottom() + 4.0));
    let mut row = ui.new_child(row.layout(Layout::left_to_right(Align::Center)));
    row.spacing_mut().item_spacing.x = 4.0;
    row.spacing_mut().button_padding = vec2(6.0, 2.0);
    let compare = row.button("Compare").on_hover_text("Side by side, with the differences marked");
    if compare.clicked() || picture.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        // The level says nothing beside itself, so it goes beside the version before.
        let earlier = if is_present { index.saturating_sub(1) } else { index };
        cx.send(Recall::Compare([Choice::Kept(earlier), Choice::Now]));
    }
    offers(&mut row, cx, index);
}

/// The ways in which a version can enter the pack.
fn offers(ui: &mut Ui, cx: &mut Cx<'_>, index: usize) {
    let can_restore = cx.editor.versions.can_restore(index, &cx.editor.document);
    let restore = ui.add_enabled(can_restore, Button::new("Restore")).on_hover_text(RESTORE_TIP);
    if restore.on_disabled_hover_text("The level is like this now.").clicked() {
        cx.send(Recall::Restore(index));
    }
    if ui.button("Add as level").on_hover_text(ADD_TIP).clicked() {
        cx.send(Recall::AddAsLevel(index));
    }
}

fn name(index: usize, version: &Version) -> String {
    format!("Version {}: {}", index + 1, version.moment.label())
}

/// The verdict and, as far as they are known, the score and the difficulty.
fn facts(ui: &Ui, version: &Version) -> Vec<RichText> {
    let (status, verdict) = match version.standing() {
        Standing::Unplayable => (Status::Unchecked, "Not ready for a verdict"),
        Standing::Solving => (Status::Undecided, "Solving…"),
        Standing::Unknown => (Status::Undecided, "No solution found yet"),
        Standing::Unsolvable => (Status::Error, "Unsolvable"),
        Standing::Solvable(_) => (Status::Solvable, "Solvable"),
    };
    let mut facts = vec![tinted(ui, status, verdict)];
    if let Standing::Solvable(score) = version.standing() {
        facts.push(score.in_words().into());
        facts.extend(version.rating.map(|it| format!("Difficulty {}", rating::brief(it)).into()));
    }
    facts
}
