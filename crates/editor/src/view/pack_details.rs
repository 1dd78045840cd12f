//! The pack's own title, author and notes.

use egui::{Id, Key, ScrollArea, TextEdit, Ui, vec2};

use sokoforge_engine::counted;

use super::Cx;
use super::dialogs::{buttons, field, problem, title};
use super::widgets::tinted;
use crate::model::{Action, Answer, PackDetails, Status};

#[derive(Default)]
pub(super) struct Form {
    stored: PackDetails,
    typed: PackDetails,
    /// How many levels go by the pack's author.
    inheriting: usize,
}

impl Form {
    /// Esc is not to drop what has been typed.
    pub(super) fn is_changed(&self) -> bool {
        self.typed != self.stored
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, form: &mut Form, is_new: bool) {
    if is_new {
        let pack = cx.editor.document.pack();
        let stored = PackDetails::of(pack.header());
        let inheriting = pack.entries().filter(|it| it.author() == pack.header().author()).count();
        *form = Form { typed: stored.clone(), stored, inheriting };
    }
    let Form { stored, typed, inheriting } = form;
    title(ui, "Pack details");
    let margin = vec2(6.0, 4.0);
    ui.weak("Title");
    let mut is_entered = field(ui, &mut typed.title, "Pack title", is_new);

    ui.weak("Author (also used for levels without one)");
    let author =
        TextEdit::singleline(&mut typed.author).margin(margin).desired_width(f32::INFINITY);
    let author = ui.add(author).accessible_name("Pack author");
    is_entered |= author.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if *inheriting > 0 && typed.author != stored.author && !typed.author.trim().is_empty() {
        let (levels, author) = (counted(*inheriting, "level"), typed.author.trim());
        ui.label(tinted(ui, Status::Warning, format!("{levels} will count as by {author}.")));
    }

    ui.weak("Notes");
    let notes = TextEdit::multiline(&mut typed.notes)
        .id(Id::unique("pack notes"))
        .margin(margin)
        .desired_rows(7)
        .desired_width(f32::INFINITY);
    ScrollArea::vertical()
        .min_scrolled_height(220.0)
        .max_height(220.0)
        .show(ui, |ui| ui.add(notes).accessible_name("Pack notes"));
    problem(ui, cx);
    match buttons(ui, &[("Apply", Answer::Yes), ("Cancel", Answer::Cancel)]) {
        Some(Answer::Cancel) => cx.send(Action::Answer(Answer::Cancel)),
        answer if is_entered || answer.is_some() => cx.send(Action::SetPackDetails(typed.clone())),
        _ => {}
    }
}
