//! The right-hand panel: verdict, findings, solutions and details.

use std::collections::HashMap;

use egui::{ComboBox, FontId, Id, ScrollArea, TextEdit, Ui};
use sokoforge_engine::{Rules, Tile, counted};
use sokoforge_format::{Entry, LevelId};
use sokoforge_lint::{Diagnostic, Rule};
use sokoforge_solver::Verdict;

use super::assistant::panel;
use super::widgets::{heading, marked};
use super::{Cx, solutions, verdict, versions};
use crate::model::{Action, Current, DesignCommand, Field, Panel};

#[derive(Default)]
pub(super) struct Inspector {
    /// What is typed in a field that has the focus. The pack trims it, which must not eat a space.
    typed: Typed,
    assistant: panel::Panel,
}

type Typed = HashMap<(LevelId, Field), String>;

const MAX_FINDINGS: usize = 40;

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let shows_assistant = cx.editor.is_on(DesignCommand::ShowAssistant) == Some(true);
        tabs(ui, cx);
        if cx.editor.shell.panel == Panel::Versions {
            return versions::show(ui, cx);
        }
        if cx.editor.shell.panel == Panel::Idea {
            return super::idea::about(ui, cx);
        }
        if cx.editor.shell.panel == Panel::Playtests {
            return super::playtests::show(ui, cx);
        }
        if shows_assistant {
            return self.assistant.show(ui, cx);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let current = cx.editor.document.current();
            let mut typed = std::mem::take(&mut self.typed);
            if let Some(Current { entry, .. }) = current {
                let levels = cx.editor.document.pack().len();
                heading(ui, &format!("Level {} of {levels}", entry.index() + 1));
                self.field(ui, cx, entry, Field::Title, &mut typed);
            }
            ui.add_space(4.0);
            if cx.editor.playing.pull().is_some() {
                heading(ui, "Pull mode");
                ui.weak("You start from the solved board and pull the boxes away, so every position you reach can be solved. “Use as start” makes it the level's start.");
                return;
            }
            verdict::show(ui, cx, false);
            findings(ui, cx);
            let Some(current) = current else { return };
            if !cx.editor.document.is_run() {
                if current.level.is_ok() {
                    super::idea::show(ui, cx, &current.entry);
                }
                solutions::show(ui, cx, current);
            }
            heading(ui, "Details");
            self.field(ui, cx, &current.entry, Field::Author, &mut typed);
            self.field(ui, cx, &current.entry, Field::Notes, &mut typed);
            rules(ui, cx, &current.entry);
        });
    }

    /// `typed` is what the last frame left in [`Self::typed`].
    fn field(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        entry: &Entry,
        field: Field,
        typed: &mut Typed,
    ) {
        let (name, stored) = match field {
            Field::Title => ("Title", entry.title().unwrap_or_default().into()),
            Field::Author => ("Author", entry.author().unwrap_or_default().into()),
            Field::Notes => ("Notes", entry.notes()),
        };
        let mut text = typed.remove(&(entry.id(), field)).unwrap_or(stored);
        let edit = match field {
            Field::Title => TextEdit::singleline(&mut text).font(FontId::proportional(15.0)),
            Field::Author => TextEdit::singleline(&mut text),
            Field::Notes => TextEdit::multiline(&mut text).desired_rows(2),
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
}

fn rules(ui: &mut Ui, cx: &mut Cx<'_>, entry: &Entry) {
    ui.horizontal(|ui| {
        let rules = ComboBox::from_id_salt("rules")
            .width(96.0)
            .selected_text(format!("{} rules", entry.rules().map_or("unknown", Rules::name)))
            .show_ui(ui, |ui| {
                for &rules in Rules::ALL.iter() {
                    if ui.selectable_label(entry.rules() == Ok(rules), rules.name()).clicked() {
                        cx.send(Action::SetRules(rules));
                    }
                }
            });
        rules
            .response
            .accessible_name("Rules")
            .on_hover_text("Rules. Under warehouse rules, boxes push each other and may be wide.");
        let (boxes, goals) = (entry.draft().box_count(), entry.draft().count(Tile::is_goal));
        ui.weak(format!("{}, {}", counted(boxes, "box"), counted(goals, "goal")));
    });
}

fn tabs(ui: &mut Ui, cx: &mut Cx<'_>) {
    let others = [
        ("Idea", DesignCommand::ShowIdea, "What every solution must do, and the traps"),
        ("Assistant", DesignCommand::ShowAssistant, "Repair it, or make it harder or easier"),
        ("Versions", DesignCommand::ShowVersions, "Compare it with earlier ones, or go back"),
        ("Tests", DesignCommand::ShowPlaytests, "Where testers got stuck"),
    ];
    let shown = others.map(|it| it.1).into_iter().find(|&it| cx.editor.is_on(it) == Some(true));
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let room = (ui.available_width() - 214.0).max(10.0);
        ui.spacing_mut().button_padding.x = room / 10.0;
        let mut tab = |name, is_shown, command: Option<DesignCommand>, tip| {
            let response = ui.add(egui::Button::new(name).selected(is_shown)).on_hover_text(tip);
            if let Some(command) = command.filter(|_| response.clicked() && !is_shown) {
                cx.send(command);
            }
        };
        tab("Level", shown.is_none(), shown, "Details, findings and solutions");
        for (name, command, tip) in others {
            tab(name, shown == Some(command), Some(command), tip);
        }
    });
}

pub(super) fn findings(ui: &mut Ui, cx: &mut Cx<'_>) {
    let editor = cx.editor;

    let is_own =
        |found: &Diagnostic| found.level.is_none_or(|level| level == editor.document.place().index);
    let all = || editor.checks.findings.diagnostics.iter().enumerate();
    // The verdict's card already says that a level is unsolvable, or what to draw next.
    let is_unfinished = verdict::next_step(editor).is_some();
    // A stale solution stands among the solutions, and a bypass under the idea.
    let lists_solutions = editor.is_on(DesignCommand::ShowAssistant) != Some(true);
    let is_told = |rule: Rule| match rule {
        Rule::NoPlayer | Rule::NoGoals | Rule::NoLevels => is_unfinished,
        Rule::InvalidSolution | Rule::Bypass => lists_solutions,
        _ => rule == Rule::Unsolvable,
    };
    let reason = match &editor.checks.verdicts.current {
        Some(Verdict::Unsolvable(proof)) if !is_unfinished => Some(proof.reason.as_str()),
        _ => None,
    };
    let own: Vec<_> = all()
        .filter(|(_, found)| is_own(found) && !is_told(found.rule))
        .filter(|(_, found)| Some(found.problem()) != reason)
        .take(MAX_FINDINGS)
        .collect();
    let others = all().filter(|(_, found)| !is_own(found));
    let elsewhere = others.clone().count();
    if !own.is_empty() || elsewhere > 0 {
        heading(ui, "Findings");
    }
    for (index, found) in own {
        finding(ui, cx, index, found, &sentence(found.problem()));
    }
    if elsewhere > 0 {
        egui::CollapsingHeader::new(format!("{elsewhere} in other levels")).id_salt("others").show(
            ui,
            |ui| {
                for (index, found) in others.take(MAX_FINDINGS) {
                    finding(ui, cx, index, found, &sentence(&found.message));
                }
            },
        );
    }
}

fn finding(ui: &mut Ui, cx: &mut Cx<'_>, index: usize, found: &Diagnostic, text: &str) {
    let label =
        marked(ui, found.severity.into(), text).on_hover_cursor(egui::CursorIcon::PointingHand);
    let tip = format!("{}\nClick to go there. Rule: {}", sentence(&found.help), found.rule.name());
    if label.on_hover_text(tip).clicked() {
        cx.send(Action::ShowFinding(index));
    }
    let can_allow = found.level.is_some()
        && (found.severity == sokoforge_lint::Severity::Warning || found.rule == Rule::NotEnclosed);
    if found.fix.is_none() && !can_allow {
        return;
    }
    solutions::indented(ui, |ui| {
        if let Some(fix) = &found.fix
            && ui.button("Fix").on_hover_text(&fix.title).clicked()
        {
            cx.send(Action::FixFinding(index));
        }
        if can_allow
            && ui.button("Allow").on_hover_text("Note in the level that this is meant").clicked()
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
