//! The dialog that shows what was read from a screenshot, and takes corrections.

mod grip;
mod stage;

use egui::{
    Button, ComboBox, DragValue, Key, Label, Modifiers, Rect, RichText, ScrollArea, Ui, vec2,
};
use sokoforge_capture::{Doubt, Grid, Screenshot};
use sokoforge_engine::{Square, Tile};
use sokoforge_picture::RgbaImage;
use sokoforge_solver::Verdict;

use self::stage::Stage;
use super::inspector::sentence;
use super::thumbnail::Thumbnail;
use super::widgets::{heading, marked, tinted};
use super::{Cx, dialogs};
use crate::model::{Action, Answer, CaptureState, CaptureStep, Capturing, Status};

const KINDS: [Tile; 7] = [
    Tile::Wall,
    Tile::Floor,
    Tile::Goal,
    Tile::Box,
    Tile::BoxOnGoal,
    Tile::Player,
    Tile::PlayerOnGoal,
];
const MAX_WIDTH: f32 = 1400.0;
const SIDE_WIDTH: f32 = 270.0;
/// The height that the dialog needs besides the picture, and the window around it.
const AROUND: f32 = 150.0;

pub(super) struct CaptureDialog {
    stage: Stage,
    /// What a click calls a square.
    kind: Tile,
    is_for_one_square: bool,
    swapped: [Tile; 2],
    /// Columns and rows that are being typed or dragged.
    counts: Option<[u16; 2]>,
    /// Whether a field or a list had the keys when the last frame ended.
    was_busy: bool,
    /// Whether Esc is for one of those, or would throw corrections away.
    pub(super) holds_escape: bool,
}

impl Default for CaptureDialog {
    fn default() -> Self {
        let swapped = [Tile::Box, Tile::Goal];
        Self {
            stage: Stage::default(),
            kind: Tile::Box,
            is_for_one_square: false,
            swapped,
            counts: None,
            was_busy: false,
            holds_escape: false,
        }
    }
}

impl CaptureDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let Some(capturing) = &cx.editor.capturing else { return };
        let width = dialogs::set_width(ui, MAX_WIDTH);
        ui.add(
            Label::new(
                RichText::new(format!("The level in {}", capturing.name)).size(17.0).strong(),
            )
            .truncate(),
        );
        let height = (ui.ctx().content_rect().height() - AROUND).max(160.0);
        let parts =
            |dialog: &mut Self, ui: &mut Ui, cx: &mut Cx<'_>, [picture, side]: [egui::Vec2; 2]| {
                dialog.picture(ui, cx, capturing, picture);
                ui.allocate_ui_with_layout(side, egui::Layout::top_down(egui::Align::Min), |ui| {
                    ui.set_min_size(side);
                    let list = ScrollArea::vertical().max_height(side.y).auto_shrink(false);
                    list.show(ui, |ui| dialog.side(ui, cx, capturing));
                });
            };
        if super::is_phone(ui) {
            parts(self, ui, cx, [vec2(width, height * 0.55), vec2(width, height * 0.45)]);
        } else {
            let sizes = [vec2(width - SIDE_WIDTH - 8.0, height), vec2(SIDE_WIDTH, height)];
            ui.horizontal_top(|ui| parts(self, ui, cx, sizes));
        }
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z)) {
            cx.send(CaptureStep::Undo);
        }
        let is_busy =
            ui.memory(|memory| memory.focused().is_some()) || egui::Popup::is_any_open(ui.ctx());
        let was_busy = std::mem::replace(&mut self.was_busy, is_busy);
        self.holds_escape = was_busy || capturing.can_undo();
        let is_entered = !was_busy && ui.input(|input| input.key_pressed(Key::Enter));
        let answers = [("Add the level", Answer::Yes), ("Cancel", Answer::Cancel)];
        let answers = &answers[usize::from(!capturing.can_add())..];
        match dialogs::buttons(ui, answers)
            .or((is_entered && capturing.can_add()).then_some(Answer::Yes))
        {
            Some(Answer::Yes) => cx.send(CaptureStep::AddLevel),
            Some(answer) => cx.send(Action::Answer(answer)),
            None => {}
        }
    }

    fn picture(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, capturing: &Capturing, size: egui::Vec2) {
        let is_for_one = self.is_for_one_square || ui.input(|input| input.modifiers.shift);
        match self.stage.show(ui, capturing, size, is_for_one) {
            Some(stage::Deed::Placed(grid)) => cx.send(CaptureStep::Place(grid)),
            Some(stage::Deed::Clicked(square)) if is_for_one => {
                cx.send(CaptureStep::RenameOne(square, self.kind))
            }
            Some(stage::Deed::Clicked(square)) => {
                cx.send(CaptureStep::RenameAlike(square, self.kind))
            }
            None => {}
        }
    }

    fn side(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, capturing: &Capturing) {
        let (status, headline, detail) = words(capturing);
        marked(ui, status, tinted(ui, status, headline).size(15.0));
        // Its height is fixed, so that the controls stay still as the verdict follows.
        ui.allocate_ui(vec2(ui.available_width(), 48.0), |ui| {
            ui.set_min_height(48.0);
            ui.add(Label::new(detail).wrap());
        });
        dialogs::problem(ui, cx);
        ui.add_enabled_ui(capturing.reading().is_some(), |ui| self.corrections(ui, cx));
        if let Some(grid) = capturing.grid {
            self.grid(ui, cx, grid);
        }
        ui.add_space(6.0);
        if ui.add_enabled(capturing.can_undo(), Button::new("Undo correction")).clicked() {
            cx.send(CaptureStep::Undo);
        }
        let Some(reading) = capturing.reading().filter(|_| capturing.can_add()) else { return };
        let doubts = reading.doubts();
        if !doubts.is_empty() {
            heading(ui, "To check");
        }
        for doubt in doubts {
            marked(ui, Status::Warning, briefly(&doubt));
        }
        heading(ui, "The level");
        let thumbnail =
            Thumbnail::new(ui, &reading.draft().trimmed(), vec2(ui.available_width(), 160.0));
        let (_, place): (_, Rect) = ui.allocate_space(thumbnail.size());
        thumbnail.paint(ui.painter(), place);
    }

    fn corrections(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        heading(ui, "Click squares to rename them as");
        ui.horizontal_wrapped(|ui| {
            for kind in KINDS {
                ui.selectable_value(&mut self.kind, kind, label(kind));
            }
        });
        ui.checkbox(&mut self.is_for_one_square, "One square, not all alike (Shift)");
        heading(ui, "Two kinds mixed up");
        ui.horizontal_wrapped(|ui| {
            for (chosen, name) in self.swapped.iter_mut().zip(["First kind", "Second kind"]) {
                let list = ComboBox::from_id_salt(name).width(70.0).selected_text(label(*chosen));
                let choices =
                    |ui: &mut Ui| KINDS.map(|kind| ui.selectable_value(chosen, kind, label(kind)));
                list.show_ui(ui, choices).response.accessible_name(name);
            }
            if ui.button("Swap").clicked() {
                cx.send(CaptureStep::Swap(self.swapped[0], self.swapped[1]));
            }
        });
    }

    fn grid(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, grid: Grid) {
        heading(ui, "Grid");
        ui.weak("Drag it to move it, a corner to stretch it, or a side to add squares.");
        let (mut counts, mut is_held) = (self.counts.unwrap_or(grid.counts()), false);
        ui.horizontal_wrapped(|ui| {
            for (count, name) in counts.iter_mut().zip(["Columns", "Rows"]) {
                let label = ui.label(name);
                let field = ui
                    .add(DragValue::new(count).range(Grid::COUNTS).speed(0.05))
                    .labelled_by(label.id);
                is_held |= field.dragged() || field.has_focus();
            }
        });
        self.counts = is_held.then_some(counts);
        if !is_held
            && counts != grid.counts()
            && let Some(divided) = Grid::between(grid.origin(), grid.end(), counts)
        {
            cx.send(CaptureStep::Place(divided));
        }
        ui.checkbox(&mut self.stage.shows_all, "Show the whole picture");
    }
}

/// Of the clipboard's pixels.
pub(super) fn screenshot_of(image: &egui::ColorImage) -> Option<Screenshot> {
    let bytes = image.pixels().iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
    let [width, height] = image.resolution().map(|side| side as u32);
    Some(Screenshot::new(&RgbaImage::from_raw(width, height, bytes)?))
}

fn label(kind: Tile) -> String {
    sentence(kind.name()).trim_end_matches('.').into()
}

/// The picture marks every unsure square, so the list need not name them all.
fn briefly(doubt: &Doubt) -> String {
    match doubt {
        Doubt::Squares { squares, tile, unsure } => {
            format!("{}: read as {}, but {unsure}.", Square::list(squares), tile.name())
        }
        _ => sentence(&doubt.to_string()),
    }
}

/// How the reading stands: its status, a headline and a sentence.
pub(super) fn words(capturing: &Capturing) -> (Status, &'static str, String) {
    const BY_HAND: &str = "If there is one, drag the grid over it.";
    let read = match &capturing.state {
        CaptureState::Reading(_) => {
            return (Status::Undecided, "Reading the picture…", String::new());
        }
        CaptureState::NoBoard(cause) => {
            let advice = if capturing.grid.is_some() { BY_HAND } else { "" };
            return (
                Status::Error,
                "No level",
                format!("{} {advice}", sentence(&cause.to_string())),
            );
        }
        CaptureState::Read(read) => read,
    };
    match read.verdict() {
        _ if !capturing.can_add() => {
            let advice = "No walls close round a room on this grid. Move it, or name the squares.";
            (Status::Error, "No level", advice.into())
        }
        Err(defects) => (Status::Error, "Not yet a level", sentence(&defects.to_string())),
        Ok(None) => (Status::Undecided, "Solving…", String::new()),
        Ok(Some(Verdict::Solved(found))) => {
            (Status::Solvable, "Solvable", found.score().in_words())
        }
        Ok(Some(Verdict::Unsolvable(proof))) => {
            (Status::Error, "Unsolvable", sentence(&proof.reason))
        }
        Ok(Some(Verdict::Unknown(_))) => {
            (Status::Undecided, "No verdict yet", "A short search found no solution.".into())
        }
    }
}
