//! A level's best solution, and the designer's own move lists.

use egui::{Button, Ui};
use sokoforge_engine::Score;
use sokoforge_format::MoveList;

use super::Cx;
use super::widgets::{heading, marked};
use crate::model::{Action, Current, ListEdit, ListState, SolveCommand, Status};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, current: &Current) {
    if current.lists.is_empty() && current.level.is_err() {
        return;
    }
    heading(ui, "Solutions");
    let solutions = cx.editor.checks.verdicts.solutions(&cx.editor.document);
    let found = cx.editor.checks.verdicts.solution().map(Score::of);
    if let Some(found) = found.filter(|&found| solutions.is_news(found)) {
        marked(ui, Status::Solvable, format!("Best: {} (not stored)", found.in_words()))
            .on_hover_text(
                "The solver found it. Exports have it, but the pack's file does not yet.",
            );
        indented(ui, |ui| cx.button(ui, SolveCommand::KeepSolver, "Store it"));
    }
    for (index, &state) in current.lists.iter().enumerate() {
        ui.push_id(index, |ui| list(ui, cx, current, index, state));
    }
    ui.add_space(2.0);
    cx.button(ui, SolveCommand::OptimiseLevel, "Optimise level");
}

fn list(ui: &mut Ui, cx: &mut Cx<'_>, current: &Current, index: usize, state: ListState) {
    let list = &current.entry.move_lists()[index];
    let finding = cx.editor.checks.findings.staleness(&current.entry, index);
    let stale = if finding.is_some() { Status::Error } else { Status::Undecided };
    let (status, fate) = match state {
        _ if let (Some(_), Some((_, found))) =
            (list.typo(cx.editor.document.pack().text()), finding) =>
        {
            (Status::Error, format!(": {}", found.help))
        }
        ListState::Solves(score) => (Status::Solvable, format!(": {}", score.in_words())),
        // A save puts the present best in its place.
        ListState::Unfinished(_) | ListState::Stale(_)
            if list.is_solvers() && finding.is_none() =>
        {
            return;
        }
        ListState::Unfinished(score) => {
            (stale, format!(": stops short after {}", score.in_words()))
        }
        ListState::Stale(step) => (stale, format!(": stale, blocked at move {step}")),
        ListState::Reverse => (Status::Unchecked, ": made in reverse".into()),
        ListState::Unchecked => (Status::Unchecked, String::new()),
    };
    let name = if list.is_solvers() { "The solver's".into() } else { name_of(list) };
    let label = marked(ui, status, format!("{name}{fate}")).on_hover_text(list.name());
    if let Some((finding, _)) = finding.filter(|_| label.clicked()) {
        cx.send(Action::ShowFinding(finding));
    }
    indented(ui, |ui| {
        let can_watch = !matches!(state, ListState::Reverse | ListState::Unchecked);
        if ui
            .add_enabled(can_watch, Button::new("Watch"))
            .on_hover_text("Replay these moves")
            .clicked()
        {
            cx.send(Action::List(index, ListEdit::Watch));
        }
        if let Some((finding, fix)) =
            finding.and_then(|(at, found)| Some((at, found.fix.as_ref()?)))
            && ui.button("Fix").on_hover_text(&fix.title).clicked()
        {
            cx.send(Action::FixFinding(finding));
        }
        ui.menu_button("More", |ui| more(ui, cx, index))
            .response
            .on_hover_text("Rename, copy or delete");
    });
}

/// Its label without the figures, since what the moves really come to is said in words beside it.
fn name_of(list: &MoveList) -> String {
    let stated = list.stated_score().map(|(score, _)| score.to_string()).unwrap_or_default();
    let is_score = |word: &str| {
        let figures = word.trim_matches(['(', ')', '[', ']', ',']);
        !stated.is_empty()
            && figures
                .strip_prefix(&stated)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let words: Vec<&str> = list.name().split_whitespace().filter(|word| !is_score(word)).collect();
    if words.is_empty() { "Moves".into() } else { words.join(" ") }
}

fn more(ui: &mut Ui, cx: &mut Cx<'_>, index: usize) {
    for (edit, label, tip) in [
        (ListEdit::Intend, "Make it the intended one", "Have the editor look for ways round it"),
        (ListEdit::Rename, "Rename…", "Give these moves another label"),
        (ListEdit::Copy, "Copy moves", "Copy them as letters, for any Sokoban program"),
        (ListEdit::Delete, "Delete", "Remove them from the level"),
    ] {
        if ui.button(label).on_hover_text(tip).clicked() {
            cx.send(Action::List(index, edit));
        }
    }
}

pub(super) fn indented(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.add_space(21.0);
        ui.spacing_mut().button_padding = egui::vec2(6.0, 1.0);
        add(ui);
    });
    ui.add_space(2.0);
}
