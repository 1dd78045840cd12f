//! The dialog with two versions side by side.

use egui::{Button, ComboBox, Key, Popup, Sense, Ui, vec2};
use sokoforge_engine::Symmetry;

use super::{facts, name, offers, picture};
use crate::model::{Choice, Comparing, Recall};
use crate::view::{Cx, dialogs, paint, style};

const MAX_WIDTH: f32 = 1100.0;
/// The height that the dialog needs besides the boards, and the window around it.
const AROUND: f32 = 270.0;
const MIN_HEIGHT: f32 = 100.0;
const SIDES: [&str; 2] = ["Left version", "Right version"];

pub(in crate::view) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(comparing) = &cx.editor.versions.comparing else { return };
    let height = (ui.ctx().content_rect().height() - AROUND).max(MIN_HEIGHT);
    dialogs::set_width(ui, MAX_WIDTH);
    dialogs::title(ui, "Compare versions");
    ui.horizontal(|ui| {
        if comparing.comparison.count > 0 {
            let (sample, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
            picture::mark(ui, ui.painter(), sample);
        }
        ui.label(summary(cx, comparing));
    });
    ui.add_space(6.0);
    ui.columns_const(|[left, right]| {
        side(left, cx, comparing, 0, height);
        side(right, cx, comparing, 1, height);
    });
    dialogs::close_button(ui, cx);
}

fn summary(cx: &Cx<'_>, comparing: &Comparing) -> String {
    let mut text = match comparing.comparison.count {
        0 => "No square differs.".into(),
        1 => "1 square differs.".into(),
        count => format!("{count} squares differ."),
    };
    match comparing.comparison.symmetry {
        Symmetry::Identity => {}
        Symmetry::Rotate90 | Symmetry::Rotate180 | Symmetry::Rotate270 => text += " One is turned.",
        _ => text += " One is mirrored.",
    }
    let rules =
        |choice| cx.editor.versions.chosen(choice, &cx.editor.document)?.entry().rules().ok();
    if let [Some(left), Some(right)] = comparing.choices.map(rules)
        && left != right
    {
        text += &format!(" The left has {left} rules, and the right {right} rules.");
    }
    text
}

fn side(ui: &mut Ui, cx: &mut Cx<'_>, comparing: &Comparing, side: usize, height: f32) {
    let mut choices = comparing.choices;
    ui.horizontal_wrapped(|ui| choose(ui, cx, side, &mut choices[side]));
    if choices != comparing.choices {
        cx.send(Recall::Compare(choices));
    }
    let size = vec2(ui.available_width(), height.min(ui.available_width()));
    let (frame, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(frame, 6, paint::colour(style::theme(ui).background));
    let choice = comparing.choices[side];
    let Some(version) = cx.editor.versions.chosen(choice, &cx.editor.document) else {
        ui.weak("Nothing is drawn.");
        return;
    };
    let marks = [&comparing.comparison.old, &comparing.comparison.new][side];
    picture::show(ui, frame.shrink(10.0), version, marks);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        for fact in facts(ui, version) {
            ui.label(fact);
        }
    });
    if let Choice::Kept(index) = choice {
        ui.horizontal(|ui| offers(ui, cx, index));
    }
}

/// The arrow keys step through the versions on the left, and with Shift on the right.
fn choose(ui: &mut Ui, cx: &Cx<'_>, side: usize, choice: &mut Choice) {
    let versions = cx.editor.versions.of(&cx.editor.document);
    let at = |place: usize| if place < versions.len() { Choice::Kept(place) } else { Choice::Now };
    let label = |place: usize| versions.get(place).map_or("Now".into(), |it| name(place, it));
    let place = if let Choice::Kept(index) = *choice { index } else { versions.len() };
    ComboBox::from_id_salt(SIDES[side])
        .width(ui.available_width().min(230.0))
        .truncate()
        .selected_text(label(place))
        .show_ui(ui, |ui| {
            for other in (0..=versions.len()).rev() {
                ui.selectable_value(choice, at(other), label(other));
            }
        })
        .response
        .accessible_name(SIDES[side]);
    let steps = [
        ("Earlier", Key::ArrowLeft, place.checked_sub(1)),
        ("Later", Key::ArrowRight, (place < versions.len()).then_some(place + 1)),
    ];
    for (label, key, target) in steps {
        let tip = format!("{label} ({}{})", ["", "Shift+"][side], key.name());
        let button = ui.add_enabled(target.is_some(), Button::new(label)).on_hover_text(tip);
        let is_typed = !Popup::is_any_open(ui.ctx())
            && ui.input(|input| input.key_pressed(key) && input.modifiers.shift == (side == 1));
        if let Some(target) = target.filter(|_| button.clicked() || is_typed) {
            *choice = at(target);
        }
    }
}
