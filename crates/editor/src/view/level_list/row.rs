//! One level in the list: what it shows, and what a click or a drag on it does.

use egui::{
    CursorIcon, DragAndDrop, Id, Popup, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo,
    vec2,
};
use sokoforge_assistant::Rating;
use sokoforge_format::LevelId;

use super::bars;
use super::card::{self, Card};
use crate::model::{Action, Editor, Selecting, Status};
use crate::view::assistant::rating;
use crate::view::thumbnail::{SMALL, Thumbnail};
use crate::view::{Cx, icons, keys, style};

pub(super) const HEIGHT: f32 = 68.0;
const PICTURE: Vec2 = vec2(62.0, 60.0);
const MARGIN: f32 = 6.0;
const MARK: f32 = 14.0;

/// The index of the level that is being dragged.
pub(super) struct Dragged(usize);

pub(super) fn card_at(index: usize, ui: &Ui, cx: &mut Cx<'_>) -> Option<Card> {
    let document = &cx.editor.document;
    if index == document.place().index {
        let current = document.current()?;
        let (draft, ground) = (current.entry.draft(), &current.ground);
        let miniature = || cx.miniature.of(ui, draft, ground);
        let picture = Thumbnail::sharing(ui, (draft, ground), PICTURE, SMALL, miniature);
        return Some(Card::new(&current.entry, picture));
    }
    let entry = document.pack().entry(index)?;
    Some(Card::new(&entry, Thumbnail::new(ui, entry.draft(), PICTURE)))
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, card: &Card, index: usize, id: LevelId) {
    let editor = cx.editor;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    // A finger scrolls the list instead.
    let is_touched = ui.input(|input| input.has_touch_screen());
    let sense = if is_touched { Sense::CLICK } else { Sense::CLICK | Sense::DRAG };
    let response = ui.interact(rect, Id::unique(id), sense);
    let is_selected = editor.browser.selection.contains(index, &editor.document);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &card.name));
    if is_selected {
        ui.painter().rect_filled(rect, 6, ui.visuals().selection.bg_fill);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 6, ui.visuals().widgets.inactive.weak_bg_fill);
    }
    if editor.browser.selection.is_several() && index == editor.document.place().index {
        let edge = Stroke::new(1.5, style::accent(ui));
        ui.painter().rect_stroke(rect, 6, edge, egui::StrokeKind::Inside);
    }
    paint(ui, rect, editor, card, index);

    if response.clicked() {
        let held = card::held_for_click(ui);
        cx.send(match (held.command, held.shift) {
            (false, false) => Action::GoTo(index),
            (true, false) => Action::Select(index, Selecting::Toggle),
            (false, true) => Action::Select(index, Selecting::Range),
            (true, true) => Action::Select(index, Selecting::AddRange),
        });
    } else if response.secondary_clicked() && !is_selected {
        cx.send(Action::GoTo(index));
    }
    drag(ui, cx, &response, index);
    response.context_menu(|ui| bars::selection_menu(ui, cx));
    if !Popup::is_any_open(ui.ctx()) {
        response.on_hover_ui(|ui| tooltip(ui, editor, card, index));
    }
}

fn paint(ui: &Ui, rect: Rect, editor: &Editor, card: &Card, index: usize) {
    let frame = Rect::from_min_size(rect.min + vec2(4.0, (HEIGHT - PICTURE.y) / 2.0), PICTURE);
    card.picture.paint(ui.painter(), frame);
    let left = frame.right() + MARGIN;
    let (width, at) = (rect.right() - left - MARGIN, |top| egui::pos2(left, rect.top() + top));
    let (strong, weak) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
    card::line(ui, &card.name, at(4.0), width, 13.5, strong);
    card::line(ui, &card.measures, at(22.0), width - MARK, 11.0, weak);
    if card.is_blank {
        return;
    }
    card::line(ui, &standing(editor, index), at(36.0), width, 11.0, weak);
    if let Some(rating) = editor.assistant.ratings.of(editor.document.pack(), index) {
        card::line(ui, &difficulty(rating), at(50.0), width, 11.0, weak);
    }
    if let Some(status) = status(editor, index) {
        let centre = rect.right_top() + vec2(-MARGIN - MARK / 2.0, 28.0);
        icons::status(ui, Rect::from_center_size(centre, Vec2::splat(MARK)), status);
    }
}

/// A level that has been rated is solvable, whether or not the checks have come to it.
fn status(editor: &Editor, index: usize) -> Option<Status> {
    let is_rated = editor.assistant.ratings.of(editor.document.pack(), index).is_some();
    let status = *editor.checks.findings.statuses.get(index)?;
    Some(if is_rated { status.max(Status::Solvable) } else { status })
}

/// The score of its best solution, or why it has none.
fn standing(editor: &Editor, index: usize) -> String {
    let pack = editor.document.pack();
    if let Some(score) = editor.assistant.ratings.score(&editor.checks, pack, index) {
        return score.in_words().to_string();
    }
    let words = match editor.checks.findings.statuses.get(index) {
        _ if editor.document.is_run() => "A warehouse run",
        Some(Status::Error) => "Needs mending",
        Some(Status::Undecided) => "No solution found",
        _ => "Not solved yet",
    };
    words.into()
}

fn difficulty(rating: Rating) -> String {
    let about = if rating.is_exact { "" } else { "~" };
    format!("Difficulty {about}{}, {}", rating.difficulty, rating.band)
}

fn tooltip(ui: &mut Ui, editor: &Editor, card: &Card, index: usize) {
    let pack = editor.document.pack();
    card.preview(ui, || pack.entry(index));
    if let Some(status) = status(editor, index) {
        ui.label(status.meaning());
    }
    if let Some(rating) = editor.assistant.ratings.of(pack, index) {
        ui.label(rating::headline(rating));
    }
    ui.weak(keys::spelt(ui, "Drag to move it. Click with Ctrl or Shift to select several."));
}

fn drag(ui: &Ui, cx: &mut Cx<'_>, row: &Response, index: usize) {
    let (browser, document) = (&cx.editor.browser, &cx.editor.document);
    if browser.is_rearranged() {
        if row.dragged() {
            ui.ctx().set_cursor_icon(CursorIcon::NotAllowed);
        }
        return;
    }
    if row.drag_started_by(egui::PointerButton::Primary) {
        DragAndDrop::set_payload(ui.ctx(), Dragged(index));
    }
    let Some(from) = row.dnd_hover_payload::<Dragged>().map(|dragged| dragged.0) else { return };
    let is_carried = from == index
        || [from, index].iter().all(|&level| browser.selection.contains(level, document));
    if is_carried {
        return;
    }
    let gap = if from < index { row.rect.bottom() } else { row.rect.top() };
    ui.painter().hline(row.rect.x_range(), gap, Stroke::new(2.0, style::accent(ui)));
    if row.dnd_release_payload::<Dragged>().is_some() {
        cx.send(Action::MoveLevel { from, to: index });
    }
}
