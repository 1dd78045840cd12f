//! Naming a download. Files to read are chosen in the browser's own dialog.

use std::path::PathBuf;

use egui::Ui;

use super::Cx;
use super::dialogs::{buttons, field, title, words_for};
use crate::model::{Action, Answer, Purpose};

#[derive(Default)]
pub(super) struct FileDialog {
    text: String,
}

impl FileDialog {
    /// `start` is given in the first frame.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        purpose: Purpose,
        start: Option<&PathBuf>,
    ) {
        if let Some(start) = start {
            self.text = start.display().to_string();
        }
        title(ui, words_for(purpose).0);
        let is_entered = field(ui, &mut self.text, "Name", start.is_some());
        match buttons(ui, &[("Download", Answer::Yes), ("Cancel", Answer::Cancel)]) {
            Some(Answer::Cancel) => cx.send(Action::Answer(Answer::Cancel)),
            _ if self.text.trim().is_empty() => {}
            answer if is_entered || answer.is_some() => {
                cx.send(Action::Submit(self.text.replace(['/', '\\'], "-")))
            }
            _ => {}
        }
    }
}
