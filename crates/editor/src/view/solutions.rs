//! A level's stored move lists, and the solver's.

use egui::{Button, Ui};
use sokoforge_engine::Score;
use sokoforge_lint::Source;

use super::Cx;
use super::widgets::{heading, marked};
use crate::model::{Action, Command, Current, ListEdit, ListState, Status};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, current: &Current) {
    heading(ui, "Solutions");
    let found = cx.editor.checks.solution().map(Score::of);
    let solutions = cx.editor.checks.solutions(&cx.editor.document);
    if let Some(shortcut) = solutions.shortcut()
        && let Some(stored) = solutions.best_stored()
        && let Source::Stored(intended) = stored.source
    {
        marked(
            ui,
            Status::Warning,
            format!(
                "A shortcut? The solver pushes {} times, not {}.",
                shortcut.score.pushes, stored.score.pushes
            ),
        );
        indented(ui, |ui| {
            cx.button(ui, Command::WatchSolver, "Watch shortcut");
            let watch = ui
                .button("Watch intended")
                .on_hover_text("Replay the stored solution with the fewest pushes");
            if watch.clicked() {
                cx.send(Action::List(intended, ListEdit::Watch));
            }
        });
    }
    for (index, (list, &state)) in current.entry.move_lists().iter().zip(&current.lists).enumerate()
    {
        let name = if list.name().is_empty() { "Moves" } else { list.name() };
        let stale = if list.is_labelled_solution() { Status::Error } else { Status::Undecided };
        let (status, fate) = match state {
            ListState::Solves(score) if name.contains(&score.to_string()) => {
                (Status::Solvable, String::new())
            }
            ListState::Solves(score) => (Status::Solvable, format!(": solves in {score}")),
            ListState::Unfinished(score) => (stale, format!(": stops short after {score}")),
            ListState::Stale(step) => (stale, format!(": stale at move {step}")),
            ListState::Reverse => (Status::Unchecked, ": made in reverse".into()),
            ListState::Unchecked => (Status::Unchecked, String::new()),
        };
        marked(ui, status, format!("{name}{fate}"));
        ui.push_id(index, |ui| indented(ui, |ui| buttons(ui, cx, index, state, found.is_some())));
    }
    if let Some(found) = found {
        marked(ui, Status::Undecided, format!("The solver's {found}"));
        indented(ui, |ui| {
            cx.button(ui, Command::WatchSolver, "Watch it");
            cx.button(ui, Command::KeepSolver, "Keep it");
        });
    } else if current.lists.is_empty() {
        ui.weak("None stored. Solve the level in play (F5) and press Enter.");
    }
}

fn buttons(ui: &mut Ui, cx: &mut Cx<'_>, index: usize, state: ListState, has_solvers: bool) {
    let mut button = |ui: &mut Ui, edit: ListEdit, is_enabled: bool, label: &str, tip: &str| {
        if ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(tip).clicked() {
            cx.send(Action::List(index, edit));
        }
    };
    button(
        ui,
        ListEdit::Watch,
        !matches!(state, ListState::Reverse | ListState::Unchecked),
        "Watch",
        "Replay these moves",
    );
    button(
        ui,
        ListEdit::Replace,
        has_solvers,
        "Replace",
        "Put the solver's solution in their place",
    );
    let more = ui.menu_button("More", |ui| {
        button(ui, ListEdit::Rename, true, "Rename…", "Give these moves another label");
        button(ui, ListEdit::Copy, true, "Copy moves", "Copy them as LURD");
        button(ui, ListEdit::Delete, true, "Delete", "Remove them from the level");
    });
    more.response.on_hover_text("Rename, copy or delete");
}

fn indented(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.add_space(21.0);
        ui.spacing_mut().button_padding = egui::vec2(6.0, 1.0);
        add(ui);
    });
    ui.add_space(2.0);
}
