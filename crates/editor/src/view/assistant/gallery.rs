//! The dialog that generates levels: what is asked for, and the gallery.

use egui::{
    Align, Align2, Button, DragValue, FontId, Key, Layout, Rect, Response, Role, Sense, Ui,
    WidgetInfo, vec2,
};
use sokoforge_assistant::{Generated, Idea, Quality, RoomSymmetry};
use sokoforge_engine::Rules;
use sokoforge_render::Ground;

use super::{rating, thumbnail};
use crate::model::{Action, Answer, Assist, Form, Stage, Status};
use crate::view::inspector::sentence;
use crate::view::widgets::{row, tinted};
use crate::view::{Cx, dialogs, style};

const WIDTH: f32 = 800.0;
const COLUMNS: usize = 4;
const ROWS: usize = 2;
const CARD_HEIGHT: f32 = 186.0;
/// The buttons, and the margins of the dialog.
const BELOW_CARDS: f32 = 90.0;
/// Wide boxes need about twice the columns.
const WIDE_BOARD: u16 = 14;
const NAME_WIDTH: f32 = 44.0;
const QUALITIES: [(Quality, &str); 2] =
    [(Quality::Difficulty, "Difficulty"), (Quality::Pushes, "Pushes")];
const IDEAS: [(Option<Idea>, &str); 4] = [
    (None, "Any"),
    (Some(Idea::LeaveGoal), "Leave a goal"),
    (Some(Idea::Return), "Come back"),
    (Some(Idea::Chain), "Chain push"),
];
const SYMMETRIES: [(Option<RoomSymmetry>, &str); 3] = [
    (None, "None"),
    (Some(RoomSymmetry::Mirror), "Mirror"),
    (Some(RoomSymmetry::Turn), "Half turn"),
];

pub(in crate::view) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let generating = &cx.editor.assistant.generating;
    // It is read first, since a field gives up the focus on Enter.
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter))
        && ui.memory(|memory| memory.focused().is_none());
    let width = dialogs::set_width(ui, WIDTH);
    dialogs::title(ui, "Generate levels");
    let mut form = generating.form;
    fill_in(ui, &mut form);
    ui.separator();
    let room = (ui.ctx().content_rect().height() - ui.min_rect().height() - BELOW_CARDS)
        .max(CARD_HEIGHT / 2.0);
    let height = room.min(CARD_HEIGHT * ROWS as f32);
    egui::ScrollArea::vertical()
        .min_scrolled_height(height)
        .max_height(height)
        .show(ui, |ui| cards(ui, cx, width));
    ui.separator();
    ui.allocate_ui_with_layout(vec2(width, 26.0), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(10.0, 5.0);
        if ui.button("Close").on_hover_text("Close (Esc)").clicked() {
            cx.send(Action::Answer(Answer::Cancel));
        }
        if ui.button("More").on_hover_text("Other levels like these").clicked() {
            form.seed = form.seed.wrapping_add(1);
        }
        let control = match generating.stage() {
            Stage::Searching => Some(("Stop", Assist::StopGenerating)),
            Stage::Stopped => Some(("Go on", Assist::Generate(form))),
            _ => None,
        };
        if let Some((label, assist)) = control
            && ui.button(label).clicked()
        {
            cx.send(assist);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| status(ui, cx));
    });
    if form != generating.form {
        cx.send(Assist::Generate(form));
    }
    let is_new =
        |it: &&Generated| generating.index_in(cx.editor.document.pack(), &it.level).is_none();
    if is_entered && let Some(first) = generating.gallery.iter().find(is_new) {
        cx.send(Assist::Add(first.level.clone()));
    }
}

fn fill_in(ui: &mut Ui, form: &mut Form) {
    row(ui, "Walls", NAME_WIDTH, |ui| {
        choice(ui, &mut form.is_in_room, true, "This level's");
        choice(ui, &mut form.is_in_room, false, "Any, within");
        ui.add_enabled_ui(!form.is_in_room, |ui| {
            number(ui, &mut form.width, 1..=99, "Width, with the walls");
            ui.weak("×");
            number(ui, &mut form.height, 1..=99, "Height, with the walls");
        });
        name(ui, "Boxes");
        number(ui, &mut form.boxes, 1..=99, "Number of boxes");
        name(ui, "Rules");
        for &rules in Rules::ALL {
            choice(ui, &mut form.rules, rules, rules.name());
        }
    });
    let before = *form;
    row(ui, "Idea", NAME_WIDTH, |ui| {
        for (idea, label) in IDEAS {
            choice(ui, &mut form.idea, idea, label);
        }
        if form.is_in_room {
            name(ui, "Keep");
            form.keeps_goals ^=
                ui.add(Button::new("Its goals").selected(form.keeps_goals)).clicked();
        } else {
            name(ui, "Symmetry");
            for (symmetry, label) in SYMMETRIES {
                choice(ui, &mut form.symmetry, symmetry, label);
            }
            name(ui, "Boxes");
            form.is_wide ^= ui.add(Button::new("Wide").selected(form.is_wide)).clicked();
        }
    });
    if form.is_wide && !before.is_wide {
        form.width = form.width.max(WIDE_BOARD);
    }
    if *form != before && (form.is_wide || form.idea == Some(Idea::Chain)) {
        form.rules = Rules::Warehouse;
    }
    row(ui, "Best by", NAME_WIDTH, |ui| {
        for (quality, label) in QUALITIES {
            choice(ui, &mut form.quality, quality, label);
        }
        name(ui, "Difficulty from");
        number(ui, &mut form.easiest, 0..=100, "Lowest difficulty");
        ui.weak("to");
        number(ui, &mut form.hardest, 0..=100, "Highest difficulty");
        name(ui, "Seed");
        number(ui, &mut form.seed, 0..=u32::MAX.into(), "The same seed gives the same levels");
    });
}

fn name(ui: &mut Ui, text: &str) {
    if crate::view::is_phone(ui) {
        ui.end_row()
    } else {
        ui.add_space(16.0)
    }
    ui.weak(text);
}

fn choice<T: PartialEq>(ui: &mut Ui, value: &mut T, option: T, label: &str) {
    if ui.add(Button::new(label).selected(*value == option)).clicked() {
        *value = option;
    }
}

fn number<T: egui::emath::Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    name: &str,
) {
    let field = DragValue::new(value).range(range).speed(0.1).update_while_editing(false);
    ui.add(field).accessible_name(name).on_hover_text(name);
}

fn status(ui: &mut Ui, cx: &Cx<'_>) {
    let generating = &cx.editor.assistant.generating;
    if let Some(notice) = &cx.editor.shell.notice {
        let status = if notice.is_problem { Status::Error } else { Status::Solvable };
        ui.label(tinted(ui, status, &notice.text));
    }
    if let Some(progress) = generating.progress(&cx.editor.checks) {
        ui.ctx().request_repaint_after_secs(0.25);
        ui.add(egui::ProgressBar::new(progress).desired_width(80.0).desired_height(6.0))
            .accessible_name("Progress");
    }
    let text = match generating.stage() {
        _ if generating.gallery.is_empty() => return,
        Stage::Searching => "Improving… Pick a level to add it to the pack.",
        Stage::Stopped => "Stopped. Pick a level to add it to the pack.",
        _ => "Done. Pick a level to add it to the pack.",
    };
    ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
}

fn cards(ui: &mut Ui, cx: &mut Cx<'_>, width: f32) {
    let generating = &cx.editor.assistant.generating;
    let columns = if crate::view::is_phone(ui) { COLUMNS / 2 } else { COLUMNS };
    let (_, frame) =
        ui.allocate_space(vec2(width, CARD_HEIGHT * (ROWS * COLUMNS / columns) as f32));
    if generating.gallery.is_empty() {
        let text = match (&generating.impossible, generating.stage()) {
            (Some(reason), _) => tinted(ui, Status::Error, sentence(reason)),
            (None, Stage::Searching) => "Searching…".into(),
            (None, Stage::Stopped) => "Stopped before a level was found.".into(),
            _ => "No level was found. Try more room, other boxes or a wider difficulty.".into(),
        };
        ui.place(frame.intersect(ui.clip_rect()), egui::Label::new(text.size(15.0)).wrap());
    }
    let (size, mut pointed) = (vec2(width / columns as f32, CARD_HEIGHT), None);
    for (index, generated) in generating.gallery.iter().enumerate() {
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        let rect = Rect::from_min_size(frame.min + cell * size, size);
        let added = generating.index_in(cx.editor.document.pack(), &generated.level);
        let response = card(ui, rect, index, generated, added);
        if response.clicked() {
            cx.send(Assist::Add(generated.level.clone()));
        }
        if response.contains_pointer() || (response.has_focus() && pointed.is_none()) {
            pointed = Some(index);
        }
    }
    if pointed != generating.pointed {
        cx.send(Assist::PointAtGenerated(pointed));
    }
}

/// `added` is the level's index in the pack.
fn card(
    ui: &Ui,
    rect: Rect,
    index: usize,
    generated: &Generated,
    added: Option<usize>,
) -> Response {
    let response = ui.interact(rect, egui::Id::unique(("generated", index)), Sense::click());
    let (visuals, score) = (ui.visuals(), generated.solution.score());
    let headline = rating::headline(generated.rating);
    let label = format!("Add number {}: {headline}", index + 1);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, added.is_none(), &label));
    if added.is_some() {
        ui.painter().rect_filled(rect.shrink(2.0), 6, visuals.selection.bg_fill);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect.shrink(2.0), 6, visuals.widgets.inactive.weak_bg_fill);
    }
    let (draft, inner) = (generated.level.draft(), rect.shrink(7.0));
    thumbnail::show(ui, inner.with_max_y(inner.bottom() - 34.0), draft, &Ground::of(draft), &[]);
    let (detail, colour) = match added {
        Some(index) => {
            (format!("Added as level {}", index + 1), style::colour_of(ui, Status::Solvable))
        }
        None => (score.in_words(), visuals.weak_text_color()),
    };
    for (text, rise, size, colour) in
        [(headline, 15.0, 12.0, visuals.text_color()), (detail, 0.0, 11.5, colour)]
    {
        let place = inner.center_bottom() - vec2(0.0, rise);
        ui.painter().text(place, Align2::CENTER_BOTTOM, text, FontId::proportional(size), colour);
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
