//! Questions that need an answer before anything else.

use egui::{Align, Button, Context, Grid, Id, Key, Layout, Modal, RichText, ScrollArea, Ui};

use super::assistant::gallery;
use super::file_dialog::{self, FileDialog};
use super::import_dialog::ImportDialog;
use super::inspector::sentence;
use super::{Cx, keys, menu, pack_details, widgets};
use crate::model::{Action, Answer, Command, Dialog, Scope, Status};

#[derive(Default)]
pub(super) struct Dialogs {
    /// The dialog that the other fields belong to.
    open: Option<Dialog>,
    text: String,
    details: pack_details::Form,
    import: ImportDialog,
    pub(super) files: FileDialog,
}

const CANCEL: (&str, Answer) = ("Cancel", Answer::Cancel);

impl Dialogs {
    pub(super) fn show(&mut self, context: &Context, cx: &mut Cx<'_>) {
        let is_new = self.open != cx.editor.shell.dialog;
        self.open.clone_from(&cx.editor.shell.dialog);
        if is_new {
            self.import = ImportDialog::default();
        }
        let Some(dialog) = &cx.editor.shell.dialog else { return };
        let name = cx.editor.document.name();
        let modal = Modal::new(Id::unique("dialog")).frame(egui::Frame::popup(&context.global_style()).inner_margin(16)).show(context, |ui| {
            ui.set_width(440.0);
            match dialog {
                Dialog::Unsaved(_) => ask(ui, cx, "Save your changes?", &format!("{name} has changes that are not saved."), &[("Save changes", Answer::Yes), ("Don't save", Answer::No), CANCEL]),
                Dialog::ChangedOnDisk => {
                    let text = format!("Another program has changed {name}, and you have unsaved changes here. Loading its version can be undone.");
                    ask(ui, cx, "The file changed on disk", &text, &[("Save a copy…", Answer::Yes), ("Load theirs", Answer::No), ("Overwrite", Answer::Overwrite), CANCEL]);
                }
                Dialog::OfferUtf8(reason) => ask(ui, cx, "Save as UTF-8?", &sentence(reason), &[("Save as UTF-8", Answer::Yes), CANCEL]),
                Dialog::NeedsSok(reason) => ask(ui, cx, "This needs a .sok file", &sentence(reason), &[("Save as .sok…", Answer::Yes), CANCEL]),
                Dialog::ConfirmSaveAs(_, costs) => ask(ui, cx, "Save there?", costs, &[("Save anyway", Answer::Yes), CANCEL]),
                Dialog::ConfirmExport(_, path) => ask(ui, cx, "Replace this file?", &path.display().to_string(), &[("Replace it", Answer::Yes), CANCEL]),
                Dialog::Failure { title, reason } => ask(ui, cx, title, reason, &[("OK", Answer::Yes)]),
                Dialog::ChooseFile(purpose, start) => self.files.show(ui, cx, *purpose, is_new.then_some(start)),
                Dialog::Rename(_, old) => self.rename(ui, cx, is_new.then_some(old)),
                Dialog::PackDetails => pack_details::show(ui, cx, &mut self.details, is_new),
                Dialog::Import => self.import.show(ui, cx),
                Dialog::Generate => gallery::show(ui, cx),
                Dialog::Compare => super::versions::compare(ui, cx),
                Dialog::Keys => list_keys(ui, cx),
            }
        });
        let closes_keys = *dialog == Dialog::Keys
            && (modal.backdrop_response.clicked()
                || context.input(|input| input.key_pressed(Key::F1) && !is_new));
        let holds_typing = *dialog == Dialog::PackDetails && self.details.is_changed();
        if closes_keys || (!holds_typing && context.input(|it| it.key_pressed(Key::Escape))) {
            cx.send(Action::Answer(Answer::Cancel));
        }
    }

    fn rename(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, old: Option<&String>) {
        title(ui, "Rename these moves");
        if let Some(old) = old {
            self.text.clone_from(old);
        }
        let is_entered = file_dialog::field(ui, &mut self.text, "Label", old.is_some());
        match buttons(ui, &[("Rename", Answer::Yes), CANCEL]) {
            Some(Answer::Cancel) => cx.send(Action::Answer(Answer::Cancel)),
            answer if is_entered || answer.is_some() => cx.send(Action::Submit(self.text.clone())),
            _ => {}
        }
    }
}

pub(super) fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(17.0).strong());
    ui.add_space(6.0);
}

/// Why the last answer was refused. The status bar, which says so too, lies behind the dialog.
pub(super) fn problem(ui: &mut Ui, cx: &Cx<'_>) {
    if let Some(notice) = cx.editor.shell.notice.as_ref().filter(|notice| notice.is_problem) {
        ui.label(widgets::tinted(ui, Status::Error, &notice.text));
    }
}

/// Enter gives the first answer.
fn ask(ui: &mut Ui, cx: &mut Cx<'_>, question: &str, text: &str, answers: &[(&str, Answer)]) {
    title(ui, question);
    ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.label(text));
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter))
        && ui.memory(|memory| memory.focused().is_none());
    if let Some(answer) = buttons(ui, answers).or(is_entered.then_some(answers[0].1)) {
        cx.send(Action::Answer(answer));
    }
}

pub(super) fn buttons(ui: &mut Ui, answers: &[(&str, Answer)]) -> Option<Answer> {
    ui.add_space(10.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().button_padding = egui::vec2(10.0, 5.0);
            let mut clicked = None;
            for &(label, answer) in answers {
                let key = match answer {
                    Answer::Yes => " (Enter)",
                    Answer::Cancel => " (Esc)",
                    Answer::No | Answer::Overwrite => "",
                };
                let button = ui.add(Button::new(label).selected(answer == Answer::Yes));
                if button.on_hover_text(format!("{label}{key}")).clicked() {
                    clicked = Some(answer);
                }
            }
            clicked
        },
    );
    row.inner
}

fn list_keys(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.set_width((ui.ctx().content_rect().width() - 70.0).min(920.0));
    title(ui, "Keys");
    let groups: [(Scope, &str, &[_]); 3] = [
        (Scope::Everywhere, "Everywhere", &[("Pan", "Wheel"), ("Zoom", "Ctrl+wheel")]),
        (
            Scope::Drawing,
            "Drawing",
            &[
                ("Move the cursor", "Arrows"),
                ("Select", "Shift+arrows"),
                ("Set a square", "# $ . * @ + [ ] Space"),
                ("Erase squares", "Right button"),
            ],
        ),
        (
            Scope::Moving,
            "Play and pull",
            &[
                ("Move", "Arrows, W A S D"),
                ("Walk without pulling", "Shift+arrows"),
                ("Walk, or push a box", "Click"),
            ],
        ),
    ];
    ScrollArea::vertical()
        .min_scrolled_height(ui.ctx().content_rect().height() - 150.0)
        .max_height(ui.ctx().content_rect().height() - 150.0)
        .show(ui, |ui| {
            ui.columns(3, |columns| {
                let of_design = menu::DESIGN.concat();
                for (ui, (scope, name, gestures)) in columns.iter_mut().zip(groups) {
                    let commands =
                        Command::all().filter(|it| it.scope() == scope && !of_design.contains(it));
                    key_table(ui, name, gestures, commands);
                }
                key_table(&mut columns[2], "Design", &[], of_design.into_iter());
            });
        });
    if let Some(answer) = buttons(ui, &[("Close", Answer::Cancel)]) {
        cx.send(Action::Answer(answer));
    }
}

fn key_table(
    ui: &mut Ui,
    name: &str,
    gestures: &[(&str, &str)],
    commands: impl Iterator<Item = Command>,
) {
    widgets::heading(ui, name);
    let commands = commands.filter(|command| !command.keys().is_empty());
    let rows = gestures.iter().map(|&(label, keys)| (label, keys.into()));
    let rows = rows.chain(commands.map(|command| (command.label(), command.keys().join(", "))));
    Grid::new(name).min_row_height(14.0).spacing([10.0, 1.0]).show(ui, |ui| {
        for (label, keys) in rows {
            ui.label(label);
            ui.weak(keys::spelt(&keys));
            ui.end_row();
        }
    });
}
