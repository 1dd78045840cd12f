//! The level's idea: its requirements, the ways round its intended solution, and what it is about.

mod about;
mod parting;

use egui::{Label, RichText, Ui};
use sokoforge_engine::{Claim, Move};
use sokoforge_format::{Entry, Requirement};
use sokoforge_ideas::{KeyEvent, Ruling, Trick};

pub(super) use self::about::{role_colour, show as about};
pub(super) use self::parting::show as parting;
use super::solutions::indented;
use super::widgets::{heading, marked};
use super::{Cx, hints};
use crate::model::{DesignCommand, IdeaStep, Panel, Status};

/// Of the ways round the intended solution. The rest are folded away.
const SHOWN: usize = 2;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, entry: &Entry) {
    heading(ui, "Idea");
    let requirements = cx.editor.document.pack().requirements(entry);
    for (index, own) in requirements.iter().enumerate() {
        ui.push_id(("requirement", index), |ui| requirement(ui, cx, index, own));
    }
    let level = cx.editor.document.current().and_then(|it| it.level.as_ref().ok());
    if entry.intended().is_some_and(|(_, list)| level.and_then(|it| list.solves(it)).is_none()) {
        marked(
            ui,
            Status::Warning,
            "The intended solution no longer works, so its trick is not checked.",
        );
    } else if entry.intended().is_some() {
        key_events(ui, cx, &cx.editor.document.pack().claims(entry));
    } else if requirements.is_empty() {
        let how = hints::pick(
            ui,
            "Solve it your way and press Shift+Enter",
            "Solve it your way and keep that as intended",
        );
        ui.add(
            Label::new(RichText::new(format!("{how}, to see any way round your trick.")).weak())
                .wrap(),
        );
    }
    ui.horizontal(|ui| {
        ui.weak("Require");
        cx.button(ui, DesignCommand::PointAtRequirement, "by pointing");
        cx.button(ui, DesignCommand::TypeRequirement, "in words…");
    });
}

fn requirement(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    index: usize,
    Requirement { span, claim }: &Requirement,
) {
    let pack = cx.editor.document.pack();
    let ruling = claim.as_ref().ok().and_then(|claim| cx.editor.checks.ruling(claim, pack));
    let (status, fate) = match ruling {
        Some(Some(Ruling::Holds)) => (Status::Solvable, "holds"),
        Some(Some(Ruling::Bypassed(_))) => (Status::Error, "is bypassed"),
        Some(Some(Ruling::Unknown(_))) => (Status::Undecided, "is not settled by a short search"),
        Some(None) if cx.editor.checks.verdicts.best(&cx.editor.document).is_some() => {
            (Status::Undecided, "is being checked…")
        }
        _ => (Status::Unchecked, "is not checked"),
    };
    let text = format!("“{}”", &pack.text()[*span]);
    marked(ui, status, format!("{text} {fate}"));
    indented(ui, |ui| {
        if let Some(bypass) = ruling.flatten().and_then(Ruling::bypass) {
            watch(ui, cx, &format!("This way avoids {text}."), bypass);
        }
        if ui.button("Remove").on_hover_text("No longer require it").clicked() {
            cx.send(IdeaStep::Drop(index));
        }
    });
}

fn key_events(ui: &mut Ui, cx: &mut Cx<'_>, required: &[Claim]) {
    let Some(analysis) = &cx.editor.ideas.analysis else { return };
    let is_open = |(event, ruling): &&(KeyEvent, Ruling)| {
        *ruling != Ruling::Holds && !required.contains(&event.claim)
    };
    let open: Vec<_> = analysis.intended.iter().filter(is_open).collect();
    let avoided: Vec<_> =
        open.iter().filter_map(|(event, ruling)| Some((event, ruling.bypass()?))).collect();
    let (first, rest) = avoided.split_at(avoided.len().min(SHOWN));
    for (event, bypass) in first {
        avoidable(ui, cx, event, bypass);
    }
    if !rest.is_empty() {
        ui.collapsing(format!("{} more", rest.len()), |ui| {
            rest.iter().for_each(|(event, bypass)| avoidable(ui, cx, event, bypass))
        });
    }
    if open.len() > avoided.len() {
        marked(
            ui,
            Status::Undecided,
            "Not all of the intended solution is settled by a short search.",
        );
    } else if !analysis.intended.is_empty()
        && analysis.intended.iter().all(|(_, it)| *it == Ruling::Holds)
    {
        marked(ui, Status::Solvable, "All that the intended solution does is needed.");
    }
    let held = analysis
        .intended
        .iter()
        .find(|(it, ruling)| *ruling == Ruling::Holds && it.trick < Trick::Length);
    if let Some((event, _)) =
        held.filter(|_| required.is_empty() && cx.editor.shell.panel != Panel::Idea)
    {
        marked(ui, Status::Solvable, event.as_forced());
        indented(ui, |ui| require(ui, cx, &event.claim));
    }
}

fn avoidable(ui: &mut Ui, cx: &mut Cx<'_>, event: &KeyEvent, bypass: &[Move]) {
    // Goals that can be filled in any order are seldom a fault.
    let status = if event.trick == Trick::Order { Status::Unchecked } else { Status::Warning };
    let sentence = event.as_avoided(bypass);
    marked(ui, status, &sentence);
    indented(ui, |ui| {
        watch(ui, cx, &sentence, bypass);
        require(ui, cx, &event.claim);
    });
}

fn watch(ui: &mut Ui, cx: &mut Cx<'_>, sentence: &str, bypass: &[Move]) {
    if ui
        .button("Watch the bypass")
        .on_hover_text("Beside the solution that it gets round")
        .clicked()
    {
        cx.send(IdeaStep::Compare(sentence.into(), bypass.into()));
    }
}

fn require(ui: &mut Ui, cx: &mut Cx<'_>, claim: &Claim) {
    if ui
        .button("Require")
        .on_hover_text(format!("Store “{claim}” as a test of the level"))
        .clicked()
    {
        cx.send(IdeaStep::Require(claim.clone()));
    }
}
