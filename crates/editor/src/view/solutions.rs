//! A level's stored move lists, and the solver's.

use egui::{Button, Ui};
use sokoforge_engine::Score;
use sokoforge_format::MoveList;
use sokoforge_lint::Source;

use super::Cx;
use super::widgets::{heading, marked};
use crate::model::{Action, Command, Current, ListEdit, ListState, Status};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, current: &Current) {
    if current.lists.is_empty() && current.level.is_err() {
        return;
    }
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
            cx.button(ui, Command::WatchBest, "Watch shortcut");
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
        let stale = if list.is_labelled_solution() { Status::Error } else { Status::Undecided };
        let (status, fate) = match state {
            ListState::Solves(score) => (Status::Solvable, format!(": {}", score.in_words())),
            ListState::Unfinished(score) => {
                (stale, format!(": stops short after {}", score.in_words()))
            }
            ListState::Stale(step) => (stale, format!(": stale, blocked at move {step}")),
            ListState::Reverse => (Status::Unchecked, ": made in reverse".into()),
            ListState::Unchecked => (Status::Unchecked, String::new()),
        };
        marked(ui, status, format!("{}{fate}", name_of(list))).on_hover_text(list.name());
        let is_solution = match state {
            ListState::Solves(_) => true,
            ListState::Unfinished(_) | ListState::Stale(_) => list.is_labelled_solution(),
            ListState::Reverse | ListState::Unchecked => false,
        };
        ui.push_id(index, |ui| indented(ui, |ui| buttons(ui, cx, index, state, is_solution)));
    }
    if let Some(found) = found.filter(|&found| solutions.is_news(found)) {
        marked(ui, Status::Undecided, format!("Not stored: {}", found.in_words()))
            .on_hover_text("The solver found this solution. The pack does not hold it yet.");
        indented(ui, |ui| cx.button(ui, Command::KeepSolver, "Keep it"));
    } else if current.lists.is_empty() {
        ui.weak("None stored. Solve the level in play (F5) and press Enter.");
    }
    ui.add_space(2.0);
    cx.button(ui, Command::OptimiseLevel, "Optimise level");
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

fn buttons(ui: &mut Ui, cx: &mut Cx<'_>, index: usize, state: ListState, is_solution: bool) {
    let can_replace = is_solution && cx.editor.checks.solution().is_some();
    let can_optimise = is_solution && cx.editor.is_enabled(Command::OptimiseLevel);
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
    button(ui, ListEdit::Optimise, can_optimise, "Optimise", "Shorten them, or mend them if stale");
    let more = ui.menu_button("More", |ui| {
        let tip = "Put the solver's solution in their place, if they are stale or it beats them";
        button(ui, ListEdit::Replace, can_replace, "Replace", tip);
        button(ui, ListEdit::Rename, true, "Rename…", "Give these moves another label");
        button(
            ui,
            ListEdit::Copy,
            true,
            "Copy moves",
            "Copy them as letters, for any Sokoban program",
        );
        button(ui, ListEdit::Delete, true, "Delete", "Remove them from the level");
    });
    more.response.on_hover_text("Replace, rename, copy or delete");
}

pub(super) fn indented(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.add_space(21.0);
        ui.spacing_mut().button_padding = egui::vec2(6.0, 1.0);
        add(ui);
    });
    ui.add_space(2.0);
}
