//! The assistant's side of the right-hand panel: what is wished for, and the suggestions.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Button, FontId, Pos2, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use sokoforge_assistant::Aim;
use sokoforge_engine::Point;

use super::thumbnail;
use crate::model::{Assist, DesignCommand, Lock, MAX_EDITS, Obstacle, Offer, Pointed, Stage};
use crate::view::inspector::{self, sentence};
use crate::view::{Cx, verdict, widgets};

#[derive(Default)]
pub(in crate::view) struct Panel {
    /// Where the pointer was when the list was last empty, until it moves.
    resting: Option<Pos2>,
}

const REPAIR: &[(Aim, &str)] = &[(Aim::Solvable, "Repair")];
const AIMS: &[(Aim, &str)] = &[
    (Aim::Idea, "Idea"),
    (Aim::Harder, "Harder"),
    (Aim::Easier, "Easier"),
    (Aim::Smaller, "Smaller"),
];
const LOCKS: [(Lock, &str); 4] = [
    (Lock::Walls, "Walls"),
    (Lock::Goals, "Goals"),
    (Lock::Boxes, "Boxes"),
    (Lock::Player, "Player"),
];
const EDITS_TIP: &str = "The most edits in a suggestion, or the fewest that help.\n\
    One edit changes a wall or the outline, or moves a box, a goal or the player.";
const MIN_FOR_FIXED_CONTROLS: f32 = 460.0;
const CARD: f32 = 94.0;
const PICTURE: f32 = 76.0;
/// Room for two lines and a button, so that the list stays where it is as the search goes on.
const STATUS: f32 = 34.0;

impl Panel {
    pub(in crate::view) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let suggesting = &cx.editor.assistant.suggesting;
        if suggesting.offers.is_empty() {
            self.resting = ui.input(|input| input.pointer.latest_pos());
        }
        // In a low panel the controls scroll away too, or they would leave the list no room.
        let is_low = ui.available_height() < MIN_FOR_FIXED_CONTROLS;
        if !is_low && !controls(ui, cx) {
            return;
        }
        let list = ScrollArea::vertical().id_salt("suggestions").auto_shrink(false);
        let list = list.show(ui, |ui| (!is_low || controls(ui, cx)).then(|| self.list(ui, cx)));
        let pointed = list.inner.unwrap_or_default();
        if pointed != suggesting.pointed {
            cx.send(Assist::Point(pointed));
        }
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Pointed {
        let pointer = ui.input(|input| input.pointer.latest_pos());
        self.resting.take_if(|place| Some(*place) != pointer);
        // There is no gap for the pointer to fall into, and so to let the list move.
        ui.spacing_mut().item_spacing.y = 0.0;
        let (mut pointed, mut focused) = (None, None);
        for (index, offer) in cx.editor.assistant.suggesting.offers.iter().enumerate() {
            let response = card(ui, offer, index == 0);
            if response.clicked() {
                cx.send(Assist::Take(offer.suggestion.level.clone()));
            }
            if response.contains_pointer() {
                let is_resting = self.resting.is_some();
                pointed =
                    Some(if is_resting { Pointed::Resting(index) } else { Pointed::At(index) });
            } else if response.has_focus() {
                focused = Some(Pointed::At(index));
            }
        }
        pointed.or(focused).unwrap_or_default()
    }
}

/// Returns whether the level is fit for suggestions.
fn controls(ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
    ui.add_space(4.0);
    verdict::show(ui, cx, true);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        cx.button(ui, DesignCommand::ShowWhatIf, "What if?");
        cx.button(ui, DesignCommand::ShowCurve, "Curve");
        cx.button(ui, DesignCommand::Generate, "Generate…");
    });
    if cx.editor.assistant.suggesting.obstacle == Some(Obstacle::Unplayable) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| inspector::findings(ui, cx));
        return false;
    }
    ui.separator();
    ui.scope(|ui| wish(ui, cx));
    ui.separator();
    status(ui, cx);
    true
}

fn wish(ui: &mut Ui, cx: &mut Cx<'_>) {
    let assistant = &cx.editor.assistant;
    let (suggesting, locking) = (&assistant.suggesting, &assistant.locking);
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    row(ui, "Aim", |ui| {
        for &(aim, name) in if suggesting.aim() == Aim::Solvable { REPAIR } else { AIMS } {
            if ui.add(Button::new(name).selected(aim == suggesting.aim())).clicked() {
                cx.send(Assist::Aim(aim));
            }
        }
    });
    row(ui, "Edits", |ui| {
        for edits in [None].into_iter().chain((1..=MAX_EDITS).map(Some)) {
            let name = edits.map_or("Fewest".into(), |most| most.to_string());
            let button = Button::new(name).selected(edits == suggesting.edits);
            if ui.add(button.min_size(vec2(26.0, 0.0))).on_hover_text(EDITS_TIP).clicked() {
                cx.send(Assist::Edits(edits));
            }
        }
    });
    row(ui, "Lock", |ui| {
        for (lock, name) in LOCKS {
            let button = ui.add(Button::new(name).selected(locking.has(lock)));
            if button.on_hover_text("Suggestions leave what is locked as it is").clicked() {
                cx.send(Assist::ToggleLock(lock));
            }
        }
    });
    row(ui, "", |ui| {
        let button = ui.add(Button::new("My solution").selected(locking.has(Lock::Solution)));
        if button
            .on_hover_text("The intended solution, or else the best stored one, still works")
            .clicked()
        {
            cx.send(Assist::ToggleLock(Lock::Solution));
        }
        cx.button(ui, DesignCommand::LockSquares, "Squares…");
        let locked = locking.squares(&cx.editor.document).len();
        if locked > 0 && ui.button(format!("Unlock {locked}")).clicked() {
            cx.send(Assist::UnlockSquares);
        }
    });
}

fn row(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) {
    widgets::row(ui, name, 33.0, add);
}

fn status(ui: &mut Ui, cx: &mut Cx<'_>) {
    let suggesting = &cx.editor.assistant.suggesting;
    let (stage, has_offers) = (suggesting.stage(), !suggesting.offers.is_empty());
    let text = match (&suggesting.obstacle, stage) {
        (Some(Obstacle::Other(reason)), _) => sentence(&format!("no suggestions: {reason}")),
        (Some(_), _) => "No suggestions, since the level has no verdict to start from.".into(),
        (None, Stage::Waiting) if cx.editor.checks.verdicts.current.is_none() => {
            "Waiting for the verdict…".into()
        }
        (None, Stage::Waiting | Stage::Searching) => "Searching…".into(),
        (None, Stage::Stopped) => "Stopped.".into(),
        (None, Stage::OutOfBudget) if has_offers => {
            "These came from a short search. There may be better.".into()
        }
        (None, Stage::OutOfBudget) => "A short search found nothing.".into(),
        (None, Stage::Done) if has_offers => crate::view::hints::pick(
            ui,
            "Point at one to see it. Click to take it, or press Enter for the first.",
            "Tap one to take it.",
        )
        .into(),
        (None, Stage::Done) => nothing_found(cx),
    };
    let size = vec2(ui.available_width(), STATUS);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.set_min_size(size);
        let control = match stage {
            Stage::Searching => Some(("Stop", Assist::StopSuggesting)),
            Stage::Stopped | Stage::OutOfBudget => Some(("Search on", Assist::SearchLonger)),
            Stage::Waiting | Stage::Done => None,
        };
        if let Some((label, assist)) = control
            && ui.button(label).clicked()
        {
            cx.send(assist);
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(text).weak()).wrap());
        });
    });
}

fn nothing_found(cx: &Cx<'_>) -> String {
    let assistant = &cx.editor.assistant;
    let (suggesting, locking) = (&assistant.suggesting, &assistant.locking);
    let has_locks = LOCKS.iter().any(|&(lock, _)| locking.has(lock))
        || locking.has(Lock::Solution)
        || !locking.squares(&cx.editor.document).is_empty();
    let advice = match (suggesting.edits.is_some_and(|most| most < MAX_EDITS), has_locks) {
        (true, true) => " Allow more edits, or lock less.",
        (true, false) => " Allow more edits.",
        (false, true) => " Try locking less.",
        (false, false) => "",
    };
    format!("No way was found to {}.{advice}", suggesting.aim())
}

fn card(ui: &mut Ui, offer: &Offer, is_first: bool) -> Response {
    let (suggestion, visuals) = (&offer.suggestion, ui.visuals().clone());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CARD), Sense::click());
    let words = format!("{}.", suggestion.description.trim_end_matches('.'));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &words));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect.shrink(1.0), 6, visuals.widgets.inactive.weak_bg_fill);
    }
    let marks: Vec<Point> =
        suggestion.strokes.iter().map(|&(point, _)| point - suggestion.corner).collect();
    let picture =
        Rect::from_min_size(rect.min + vec2(4.0, (CARD - PICTURE) / 2.0), vec2(PICTURE, PICTURE));
    thumbnail::show(ui, picture, suggestion.level.draft(), offer.ground(), &marks);

    let text = rect.shrink(5.0).with_min_x(picture.right() + 8.0);
    let mut job =
        LayoutJob::simple_singleline(words, FontId::proportional(12.0), visuals.text_color());
    job.wrap = TextWrapping { max_width: text.width(), max_rows: 5, ..TextWrapping::default() };
    ui.painter().galley(text.min, ui.painter().layout_job(job), visuals.text_color());
    let (font, weak) = (FontId::proportional(11.0), visuals.weak_text_color());
    if let Some(difficulty) = suggestion.difficulty {
        let note = format!("Difficulty {difficulty}");
        ui.painter().text(text.left_bottom(), egui::Align2::LEFT_BOTTOM, note, font.clone(), weak);
    }
    if is_first && !crate::view::hints::is_touch(ui) {
        ui.painter().text(text.right_bottom(), egui::Align2::RIGHT_BOTTOM, "Enter", font, weak);
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
