//! Choosing a file in the system's dialog, or by its path. Not every desktop has a dialog, and rfd cannot
//! tell that from Cancel, so the path is always asked for too.

use std::path::{Path, PathBuf};
use std::task::Poll;

use egui::Ui;

use super::Cx;
use super::dialogs::{buttons, field, title, words_for};
use crate::model::{Action, Answer, Purpose};
use crate::native::SystemDialog;

#[derive(Default)]
pub(super) struct FileDialog {
    text: String,
    pub(super) system: System,
}

/// How far the system's dialog has come. It is forgotten with this one, so that a late choice cannot
/// answer another question.
#[derive(Default)]
pub(super) enum System {
    #[default]
    Unasked,
    Open(SystemDialog),
    Closed,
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
            *self = Self { text: start.display().to_string(), ..Self::default() };
        }
        let (heading, verb) = words_for(purpose);
        title(ui, heading);
        let is_entered = field(ui, &mut self.text, "Path", start.is_some());
        let answer = buttons(
            ui,
            &[(verb, Answer::Yes), ("Cancel", Answer::Cancel), ("Browse…", Answer::No)],
        );
        if answer == Some(Answer::No) && !matches!(self.system, System::Open(_)) {
            self.system = System::Open(self.ask_system(cx.window, purpose, heading));
        }
        self.follow_system(ui, cx);
        match answer {
            Some(Answer::Cancel) => cx.send(Action::Answer(Answer::Cancel)),
            Some(Answer::No) => {}
            _ if is_entered || answer.is_some() => cx.send(Action::Submit(self.text.clone())),
            _ => {}
        }
    }

    fn ask_system(&self, window: &eframe::Frame, purpose: Purpose, title: &str) -> SystemDialog {
        let name = self.text.rsplit(std::path::is_separator).next().unwrap_or_default();
        let folder = Path::new(&self.text[..self.text.len() - name.len()]);
        match purpose {
            Purpose::Open | Purpose::Import | Purpose::Skin | Purpose::Screenshot => {
                SystemDialog::open(window, title, folder)
            }
            _ => SystemDialog::save(window, title, folder, name),
        }
    }

    fn follow_system(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        if let System::Open(dialog) = &mut self.system
            && let Poll::Ready(choice) = dialog.poll(ui.ctx())
        {
            self.system = System::Closed;
            if let Some(path) = choice {
                return cx.send(Action::Choose(path));
            }
        }
        ui.weak(match self.system {
            System::Unasked => return,
            System::Open(_) => "Waiting for the system's dialog…",
            System::Closed => "No file was chosen. You can type its path above.",
        });
    }
}
