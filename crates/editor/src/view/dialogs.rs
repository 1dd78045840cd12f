//! Questions that need an answer before anything else.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Context, Id, Key, Layout, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::assistant::gallery;
use super::capture::CaptureDialog;
use super::export_dialog::ExportDialog;
#[cfg(not(target_family = "wasm"))]
use super::file_dialog::FileDialog;
use super::import_dialog::ImportDialog;
use super::inspector::sentence;
#[cfg(target_family = "wasm")]
use super::name_dialog::FileDialog;
use super::{Cx, key_list, pack_details, widgets};
use crate::model::{Action, Answer, Dialog, Named, Purpose, Status};

#[derive(Default)]
pub(super) struct Dialogs {
    /// The dialog that the other fields belong to.
    open: Option<Dialog>,
    text: String,
    details: pack_details::Form,
    import: ImportDialog,
    capture: CaptureDialog,
    export: ExportDialog,
    pub(super) files: FileDialog,
}

/// The room that a dialog leaves beside its content.
const AROUND: f32 = 50.0;
const CANCEL: (&str, Answer) = ("Cancel", Answer::Cancel);

impl Dialogs {
    pub(super) fn show(&mut self, context: &Context, cx: &mut Cx<'_>) {
        let is_new = self.open != cx.editor.shell.dialog;
        self.open.clone_from(&cx.editor.shell.dialog);
        if is_new {
            (self.import, self.capture) = Default::default();
        }
        let Some(dialog) = &cx.editor.shell.dialog else { return };
        let name = cx.editor.document.name();
        let modal = Modal::new(Id::unique("dialog")).frame(egui::Frame::popup(&context.global_style()).inner_margin(16)).show(context, |ui| {
            set_width(ui, 440.0);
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
                Dialog::Discard(name) => ask(ui, cx, "Throw this work away?", &format!("The unsaved work in {name} cannot be brought back."), &[("Keep it", Answer::Yes), ("Throw it away", Answer::No)]),
                Dialog::Rename(named, old) => self.rename(ui, cx, *named, is_new.then_some(old)),
                Dialog::PackDetails => pack_details::show(ui, cx, &mut self.details, is_new),
                Dialog::Import => self.import.show(ui, cx),
                Dialog::Capture => self.capture.show(ui, cx),
                Dialog::Export => self.export.show(ui, cx, is_new),
                Dialog::Generate => gallery::show(ui, cx),
                Dialog::Compare => super::versions::compare(ui, cx),
                Dialog::Bypass => super::idea::parting(ui, cx, is_new),
                Dialog::Testers => super::playtests::table(ui, cx),
                Dialog::Attempt => super::playtests::watching(ui, cx, is_new),
                Dialog::Keys => key_list::show(ui, cx),
            }
        });
        let closes_keys = *dialog == Dialog::Keys
            && (modal.backdrop_response.clicked()
                || context.input(|input| input.key_pressed(Key::F1) && !is_new));
        let holds_typing = (*dialog == Dialog::PackDetails && self.details.is_changed())
            || (*dialog == Dialog::Capture && self.capture.holds_escape);
        if closes_keys || (!holds_typing && context.input(|it| it.key_pressed(Key::Escape))) {
            cx.send(Action::Answer(Answer::Cancel));
        }
    }

    fn rename(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, named: Named, old: Option<&String>) {
        let (question, label, button) = match named {
            Named::List(_) => ("Rename these moves", "Label", "Rename"),
            Named::Requirement => ("What must every solution do?", "Claim", "Require it"),
            Named::Version(_) => ("Name this version", "Name", "Name it"),
        };
        title(ui, question);
        if let Some(old) = old {
            self.text.clone_from(old);
        }
        let is_entered = field(ui, &mut self.text, label, old.is_some());
        if named == Named::Requirement {
            ui.weak("box leaves E3, box enters F3, push C3 right, player enters B5 or chain push. Join them with “then”. Or: 12 pushes");
            problem(ui, cx);
        }
        match buttons(ui, &[(button, Answer::Yes), CANCEL]) {
            Some(Answer::Cancel) => cx.send(Action::Answer(Answer::Cancel)),
            answer if is_entered || answer.is_some() => cx.send(Action::Submit(self.text.clone())),
            _ => {}
        }
    }
}

/// As far as the window has room. Returns the width.
pub(super) fn set_width(ui: &mut Ui, wanted: f32) -> f32 {
    let width = wanted.min(ui.ctx().content_rect().width() - AROUND);
    ui.set_width(width);
    width
}

/// The title of the dialog that asks for a file, and the label of its button.
pub(super) fn words_for(purpose: Purpose) -> (&'static str, &'static str) {
    match purpose {
        Purpose::Open => ("Open a pack or a folder", "Open"),
        Purpose::SaveAs => ("Save as .sok, .xsb or .slc", "Save here"),
        Purpose::Import => ("Import levels from a pack or a folder", "Choose levels…"),
        Purpose::Screenshot => ("Choose a screenshot of a level", "Read it"),
        Purpose::Skin => ("Choose a skin: a picture of tiles", "Use skin"),
        Purpose::Export(..) => ("Name the export", "Export"),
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
    let height = (ui.ctx().content_rect().height() - 160.0).min(300.0);
    ScrollArea::vertical().max_height(height).show(ui, |ui| ui.label(text));
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter))
        && ui.memory(|memory| memory.focused().is_none());
    if let Some(answer) = buttons(ui, answers).or(is_entered.then_some(answers[0].1)) {
        cx.send(Action::Answer(answer));
    }
}

/// For a dialog that asks nothing.
pub(super) fn close_button(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.actions.extend(buttons(ui, &[("Close", Answer::Cancel)]).map(Action::Answer));
}

pub(super) fn buttons(ui: &mut Ui, answers: &[(&str, Answer)]) -> Option<Answer> {
    ui.add_space(10.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center).with_main_wrap(true),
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

/// A line of text that starts selected, so that typing replaces it. Returns whether Enter was pressed.
pub(super) fn field(ui: &mut Ui, text: &mut String, name: &str, is_new: bool) -> bool {
    let id = egui::Id::unique(name);
    // A dialog's first frame only measures it, and cannot hold the focus.
    let wants_focus = is_new || ui.memory(|memory| memory.focused().is_none());
    if wants_focus {
        ui.memory_mut(|memory| memory.request_focus(id));
        let mut state = egui::text_edit::TextEditState::default();
        state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(0),
            CCursor::new(text.chars().count()),
        )));
        state.store(ui.ctx(), id);
    }
    let response = ui
        .add(
            TextEdit::singleline(text)
                .id(id)
                .margin(egui::vec2(6.0, 4.0))
                .desired_width(f32::INFINITY),
        )
        .accessible_name(name);
    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}
