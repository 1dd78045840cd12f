//! The panel that says what a level is about. The board shows its traps and the roles of its squares.

use egui::{Color32, ScrollArea, Sense, Ui, vec2};
use sokoforge_ideas::{Analysis, Role};

use crate::model::{IdeaStep, Status, ViewCommand};
use crate::view::solutions::indented;
use crate::view::widgets::{heading, marked};
use crate::view::{Cx, overlays, style};

pub(in crate::view) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (editor, document) = (cx.editor, &cx.editor.document);
    ScrollArea::vertical().id_salt("about").auto_shrink(false).show(ui, |ui| {
        if let Some(current) = document.current() {
            super::show(ui, cx, &current.entry);
        }
        match &editor.ideas.analysis {
            Some(analysis) => findings(ui, cx, analysis),
            None if editor.checks.verdicts.best(document).is_none() => {
                _ = ui.weak("The level needs a solution first.")
            }
            None => {}
        }
        if editor.ideas.is_searching() {
            ui.weak("Looking…");
        } else if editor.ideas.analysis.as_ref().is_some_and(|it| !it.is_complete) {
            ui.weak("A short search could not settle all of it.");
        }
        heading(ui, "Also show");
        ui.horizontal_wrapped(|ui| {
            cx.button(ui, ViewCommand::ShowTraffic, "Traffic");
            cx.button(ui, ViewCommand::ShowUnused, "Unused");
            cx.button(ui, ViewCommand::ShowDead, "Dead squares");
        });
    });
}

fn findings(ui: &mut Ui, cx: &mut Cx<'_>, analysis: &Analysis) {
    let document = &cx.editor.document;
    let required =
        document.current().map(|it| document.pack().claims(&it.entry)).unwrap_or_default();
    heading(ui, "In every solution");
    for event in &analysis.forced {
        marked(ui, Status::Solvable, event.as_forced());
        if !required.contains(&event.claim) {
            indented(ui, |ui| super::require(ui, cx, &event.claim));
        }
    }
    if analysis.forced.is_empty() && analysis.is_complete {
        ui.weak("Nothing surprising has to happen.");
    }
    if !analysis.traps.is_empty() {
        heading(ui, "Traps");
    }
    for (trap, rank) in analysis.traps.iter().zip(1..=overlays::SHOWN_TRAPS) {
        marked(ui, Status::Error, format!("{rank}. {}", trap.sentence()));
        indented(ui, |ui| {
            if ui.button("Watch").on_hover_text("Play up to this push").clicked() {
                cx.send(IdeaStep::Watch(trap.moves.clone()));
            }
        });
    }
    if !analysis.roles.is_empty() {
        heading(ui, "Floor, walls and boxes");
        for (role, words) in
            [(Role::Needed, "Needed"), (Role::Decoy, "A decoy"), (Role::Idle, "Does nothing")]
        {
            ui.horizontal(|ui| {
                let (sample, _) = ui.allocate_exact_size(vec2(15.0, 15.0), Sense::hover());
                overlays::role_mark(
                    ui.painter(),
                    sample.center(),
                    5.5,
                    role,
                    role_colour(ui, role),
                );
                ui.label(words);
            });
        }
    }
}

pub(in crate::view) fn role_colour(ui: &Ui, role: Role) -> Color32 {
    match role {
        Role::Needed => style::accent(ui),
        Role::Decoy => style::colour_of(ui, Status::Warning),
        Role::Idle => ui.visuals().weak_text_color(),
    }
}
