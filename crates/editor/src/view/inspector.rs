//! The right-hand panel: verdict, findings, solutions and details.

use std::collections::HashMap;

use egui::{ComboBox, Id, RichText, ScrollArea, TextEdit, Ui};
use sokoforge_engine::{Rules, Tile};
use sokoforge_format::LevelId;
use sokoforge_lint::{Diagnostic, Rule};
use sokoforge_solver::{Metric, Stop, Verdict};

use super::assistant::{panel, rating};
use super::widgets::{heading, marked, tinted};
use super::{Cx, solutions, versions};
use crate::model::{Action, Command, Current, Field, Status};

#[derive(Default)]
pub(super) struct Inspector {
    /// What is typed in a field that has the focus. The pack trims it, which must not eat a space.
    typed: HashMap<(LevelId, Field), String>,
    assistant: panel::Panel,
}

const MAX_FINDINGS: usize = 40;

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let shows_assistant = cx.editor.is_on(Command::ShowAssistant) == Some(true);
        tabs(ui, cx, shows_assistant);
        if cx.editor.versions.is_open {
            return versions::show(ui, cx);
        }
        if shows_assistant {
            return self.assistant.show(ui, cx);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let current = cx.editor.document.current();
            if let Some(current) = current {
                self.details(ui, cx, current);
                if cx.editor.playing.pull().is_some() {
                    heading(ui, "Pull mode");
                    ui.weak("You start from the solved board and pull the boxes away, so every position you reach can be solved. Enter makes it the level's start.");
                    return;
                }
                heading(ui, "Verdict");
                verdict(ui, cx, true);
            }
            findings(ui, cx);
            if let Some(current) = current
                && !cx.editor.document.is_run()
            {
                solutions::show(ui, cx, current);
            }
        });
    }

    fn details(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, current: &Current) {
        let entry = &current.entry;
        heading(ui, &format!("Level {} of {}", entry.index() + 1, cx.editor.document.pack().len()));
        let stored = [
            (Field::Title, "Title", entry.title().unwrap_or_default().into()),
            (Field::Author, "Author", entry.author().unwrap_or_default().into()),
            (Field::Notes, "Notes", entry.notes()),
        ];
        let mut typed = std::mem::take(&mut self.typed);
        for (field, name, stored) in stored {
            let mut text = typed.remove(&(entry.id(), field)).unwrap_or(stored);
            let edit = if field == Field::Notes {
                TextEdit::multiline(&mut text).desired_rows(2)
            } else {
                TextEdit::singleline(&mut text)
            };
            let edit = edit
                .id(Id::unique((entry.id(), field)))
                .hint_text(name)
                .margin(egui::vec2(6.0, 4.0))
                .desired_width(f32::INFINITY);
            let response = ScrollArea::vertical()
                .id_salt(name)
                .max_height(90.0)
                .show(ui, |ui| ui.add(edit))
                .inner
                .accessible_name(name)
                .on_hover_text(name);
            if response.changed() {
                cx.send(Action::Set(field, text.clone()));
            }
            if response.has_focus() {
                self.typed.insert((entry.id(), field), text);
            }
        }
        ui.horizontal(|ui| {
            let rules = ComboBox::from_id_salt("rules")
                .width(96.0)
                .selected_text(entry.rules().map_or("unknown", Rules::name))
                .show_ui(ui, |ui| {
                    for &rules in Rules::ALL.iter() {
                        if ui.selectable_label(entry.rules() == Ok(rules), rules.name()).clicked() {
                            cx.send(Action::SetRules(rules));
                        }
                    }
                });
            rules.response.accessible_name("Rules").on_hover_text(
                "Rules. Under warehouse rules, boxes push each other and may be wide.",
            );
            ui.weak(format!(
                "Boxes {}, goals {}",
                entry.draft().box_count(),
                entry.draft().count(Tile::is_goal)
            ));
        });
    }
}

fn tabs(ui: &mut Ui, cx: &mut Cx<'_>, shows_assistant: bool) {
    let shows_versions = cx.editor.versions.is_open;
    let back = if shows_versions { Command::ShowVersions } else { Command::ShowAssistant };
    let tabs = [
        ("Level", !shows_assistant && !shows_versions, back, "Details, findings and solutions"),
        (
            "Assistant",
            shows_assistant,
            Command::ShowAssistant,
            "Repair it, or make it harder or easier (F10)",
        ),
        (
            "Versions",
            shows_versions,
            Command::ShowVersions,
            "Compare it with earlier ones, or go back",
        ),
    ];
    ui.add_space(6.0);
    ui.columns(tabs.len(), |columns| {
        for (ui, (name, is_shown, command, tip)) in columns.iter_mut().zip(tabs) {
            let button = egui::Button::new(name).selected(is_shown);
            let response = ui.add_sized([ui.available_width(), 22.0], button);
            if response.on_hover_text(tip).clicked() && !is_shown {
                cx.send(command);
            }
        }
    });
}

/// What is proved of a solution changes as it is shortened, so it is left out above the suggestions.
pub(super) fn verdict(ui: &mut Ui, cx: &mut Cx<'_>, shows_claim: bool) {
    let checks = &cx.editor.checks;
    let solutions = checks.solutions(&cx.editor.document);
    let (status, headline, detail) = match (&checks.verdict, solutions.best()) {
        (_, Some(best)) => {
            (Status::Solvable, format!("Solvable in {}", best.score), claim(cx, best.is_stored()))
        }
        (Some(Verdict::Unsolvable(proof)), _) => {
            (Status::Error, "Unsolvable".into(), sentence(&proof.reason))
        }
        (Some(Verdict::Unknown(Stop::Cancelled)), _) => {
            (Status::Undecided, "Unknown".into(), "You stopped the search.".into())
        }
        (Some(Verdict::Unknown(stop)), _) => {
            (Status::Undecided, "Unknown".into(), sentence(&stop.to_string()))
        }
        _ if checks.progress().is_some() => {
            (Status::Undecided, "Solving…".into(), "You can go on drawing.".into())
        }
        _ if cx.editor.document.is_run() => (
            Status::Unchecked,
            "A warehouse run".into(),
            "It has no goals. Press F5 to step through it.".into(),
        ),
        _ => (Status::Unchecked, "Not ready".into(), "Mend the findings for a verdict.".into()),
    };
    marked(ui, status, tinted(ui, status, headline).size(15.0));
    let is_solvable = solutions.best().is_some();
    if shows_claim || !is_solvable {
        ui.weak(detail);
    }
    if is_solvable {
        rating::show(ui, cx);
    } else if status == Status::Error && shows_claim {
        cx.button(ui, Command::ShowAssistant, "Suggest repairs");
    }
    if let Some(progress) = checks.progress() {
        ui.ctx().request_repaint_after_secs(0.15);
        // Most verdicts come within a frame, and a bar that flashes up for them would only distract.
        if progress > 0.02 {
            ui.horizontal(|ui| {
                cx.button(ui, Command::StopSolver, "Stop");
                ui.add(egui::ProgressBar::new(progress).desired_height(6.0))
                    .accessible_name("Search progress");
            });
        }
    } else if cx.editor.is_enabled(Command::SearchLonger) {
        cx.button(ui, Command::SearchLonger, "Search longer");
    }
}

/// Where the best solution comes from, and what is proved of it.
fn claim(cx: &Cx<'_>, is_stored: bool) -> String {
    let checks = &cx.editor.checks;
    let origin = if is_stored {
        "By a stored solution. "
    } else if checks.is_mended(&cx.editor.document) {
        "Mended from an earlier solution. "
    } else {
        ""
    };
    let proof = match checks.solutions(&cx.editor.document).proved(Metric::Pushes)[..] {
        [Metric::Pushes, Metric::Moves] => {
            "No solution has fewer pushes, or as many in fewer moves."
        }
        [Metric::Pushes] => "No solution has fewer pushes.",
        _ if checks.is_improving() => "Looking for a shorter one…",
        _ => "It is not proved to be the shortest.",
    };
    format!("{origin}{proof}")
}

pub(super) fn findings(ui: &mut Ui, cx: &mut Cx<'_>) {
    let editor = cx.editor;

    let is_own =
        |found: &Diagnostic| found.level.is_none_or(|level| level == editor.document.place().index);
    let all = || editor.checks.diagnostics.iter().enumerate();
    heading(ui, "Findings");
    // The verdict above already says when a level is unsolvable.
    let own: Vec<_> = all()
        .filter(|(_, found)| is_own(found) && found.rule != Rule::Unsolvable)
        .take(MAX_FINDINGS)
        .collect();
    if own.is_empty() {
        ui.weak("None in this level.");
    }
    for (index, found) in own {
        finding(ui, cx, index, found, &sentence(found.problem()));
    }
    let others = all().filter(|(_, found)| !is_own(found));
    if others.clone().next().is_some() {
        egui::CollapsingHeader::new(format!("{} in other levels", others.clone().count()))
            .id_salt("others")
            .show(ui, |ui| {
                for (index, found) in others.take(MAX_FINDINGS) {
                    finding(ui, cx, index, found, &sentence(&found.message));
                }
            });
    }
}

fn finding(ui: &mut Ui, cx: &mut Cx<'_>, index: usize, found: &Diagnostic, text: &str) {
    let label =
        marked(ui, found.severity.into(), text).on_hover_cursor(egui::CursorIcon::PointingHand);
    if label.on_hover_text(format!("{}\nClick to go there.", sentence(&found.help))).clicked() {
        cx.send(Action::ShowFinding(index));
    }
    ui.horizontal(|ui| {
        ui.add_space(21.0);
        ui.label(RichText::new(found.rule.name()).small().weak());
        if let Some(fix) = &found.fix
            && ui.small_button("Fix").on_hover_text(&fix.title).clicked()
        {
            cx.send(Action::FixFinding(index));
        }
        let can_allow = found.level.is_some()
            && (found.severity == sokoforge_lint::Severity::Warning
                || found.rule == Rule::NotEnclosed);
        if can_allow
            && ui
                .small_button("Allow")
                .on_hover_text("Note in the level that this is meant")
                .clicked()
        {
            cx.send(Action::AllowFinding(index));
        }
    });
}

pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .chain((!text.ends_with('?')).then_some('.'))
        .collect()
}
