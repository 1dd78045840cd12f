//! Choosing what to export, and in which format.

use egui::{Button, Key, ScrollArea, Ui};

use super::Cx;
use super::dialogs::{buttons, title};
use crate::model::{Action, Answer, Subject};

#[derive(Default)]
pub(super) struct ExportDialog {
    /// The last choice, with its extension.
    chosen: Option<(Subject, &'static str)>,
}

/// The room that the title and the buttons take.
const AROUND: f32 = 210.0;

impl ExportDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, is_new: bool) {
        let usual = |subject: Subject| (subject, subject.extensions()[0]);
        if is_new && cx.editor.browser.selection.count() > 1 {
            self.chosen = Some(usual(Subject::Selection));
        }
        let chosen = self.chosen.get_or_insert(usual(Subject::Page));
        title(ui, "Export");
        let height = ui.ctx().content_rect().height() - AROUND;
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            for subject in Subject::ALL {
                if ui.radio(chosen.0 == subject, words(subject).0).clicked() {
                    *chosen = usual(subject);
                }
            }
        });
        ui.separator();
        ui.weak(words(chosen.0).1);
        ui.horizontal_wrapped(|ui| {
            for &extension in chosen.0.extensions() {
                let button = Button::new(format!(".{extension}")).selected(chosen.1 == extension);
                if ui.add(button).clicked() {
                    chosen.1 = extension;
                }
            }
        });
        let is_entered = !is_new
            && ui.input(|input| input.key_pressed(Key::Enter))
            && ui.memory(|memory| memory.focused().is_none());
        match buttons(ui, &[("Next…", Answer::Yes), ("Cancel", Answer::Cancel)]) {
            Some(Answer::Cancel) => cx.send(Action::Answer(Answer::Cancel)),
            answer if is_entered || answer.is_some() => cx.send(Action::Export(chosen.0, chosen.1)),
            _ => {}
        }
    }
}

fn words(subject: Subject) -> (&'static str, &'static str) {
    match subject {
        Subject::Page => ("Playable page", "One file that plays the pack in any browser."),
        Subject::PageWithSolutions => {
            ("Playable page with solutions", "Players can watch each level's best solution.")
        }
        Subject::Sheet => ("Contact sheet", "One picture of all levels."),
        Subject::Selection => ("Selected levels", "As a pack, a playable page or a picture."),
        Subject::Level => ("Picture of this level", "The board, with its title."),
        Subject::Solution => ("This level's solution", "The best solution, as an animation."),
        Subject::Map => ("This level as a Tiled map", "For a game, with a picture of its tiles."),
        Subject::Tiles => ("Sokoforge's tiles as a skin", "For an artist to paint over."),
    }
}
