//! Choosing a file. The system's dialog is one click away, but not every desktop has one.

use std::path::{Path, PathBuf};
use std::task::Poll;

use egui::{Button, ScrollArea, Ui};

use super::Cx;
use super::dialogs::{buttons, field, title, words_for};
use crate::model::{Action, Answer, Purpose};
use crate::native::SystemDialog;

#[derive(Default)]
pub(super) struct FileDialog {
    text: String,
    /// The folder that is listed, and for each thing in it whether it is a file, and its name.
    listing: Option<(PathBuf, Vec<(bool, String)>)>,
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
        let is_picked = self.list(ui);
        let answer = buttons(
            ui,
            &[(verb, Answer::Yes), ("Cancel", Answer::Cancel), ("System dialog…", Answer::No)],
        );
        if answer == Some(Answer::No) && !matches!(self.system, System::Open(_)) {
            self.system = System::Open(self.ask_system(cx.window, purpose, heading));
        }
        self.follow_system(ui, cx);
        match answer {
            Some(Answer::Cancel) => cx.send(Action::Answer(Answer::Cancel)),
            Some(Answer::No) => {}
            _ if is_entered || is_picked || answer.is_some() => {
                cx.send(Action::Submit(self.text.clone()))
            }
            _ => {}
        }
    }

    fn folder(&self) -> PathBuf {
        let path = Path::new(&self.text);
        (if self.text.ends_with(std::path::is_separator) {
            path
        } else {
            path.parent().unwrap_or(path)
        })
        .into()
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let folder = self.folder();
        let (folder, things) = self
            .listing
            .take()
            .filter(|(listed, _)| *listed == folder)
            .unwrap_or_else(|| (folder.clone(), contents(&folder)));
        let mut is_picked = false;
        egui::Frame::canvas(ui.style()).inner_margin(4).show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(260.0)
                .max_height(260.0)
                .show_rows(ui, 21.0, things.len(), |ui, rows| {
                    for (is_file, name) in &things[rows] {
                        let path = if name == ".." {
                            folder.parent().unwrap_or(&folder).join("")
                        } else if *is_file {
                            folder.join(name)
                        } else {
                            folder.join(name).join("")
                        };
                        let label = format!("{name}{}", if *is_file { "" } else { "/" });
                        let row = ui.add(
                            Button::selectable(Path::new(&self.text) == path && *is_file, label)
                                .right_text("")
                                .truncate()
                                .min_size(egui::vec2(ui.available_width(), 21.0)),
                        );
                        if row.clicked() {
                            self.text = path.display().to_string();
                        }
                        is_picked |= *is_file && row.double_clicked();
                    }
                });
        });
        self.listing = Some((folder, things));
        is_picked
    }

    fn ask_system(&self, window: &eframe::Frame, purpose: Purpose, title: &str) -> SystemDialog {
        if matches!(purpose, Purpose::Open | Purpose::Import) {
            return SystemDialog::open(window, title, &self.folder());
        }
        let name = self.text.rsplit(std::path::is_separator).next().unwrap_or_default();
        SystemDialog::save(window, title, &self.folder(), name)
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
            System::Closed => "No file was chosen. Pick one above, or type its path.",
        });
    }
}

fn contents(folder: &Path) -> Vec<(bool, String)> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let wanted = paths.filter(|path| path.is_dir() || sokoforge_files::has_pack_extension(path));
    let mut things: Vec<(bool, String)> = wanted
        .filter_map(|path| Some((!path.is_dir(), path.file_name()?.to_str()?.to_owned())))
        .filter(|(_, name)| !name.starts_with('.'))
        .collect();
    things.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    folder.parent().map(|_| (false, "..".into())).into_iter().chain(things).collect()
}
