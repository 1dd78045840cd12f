//! The card that says whether the level can be solved, and what to do next.

use egui::{Frame, Label, RichText, Ui};
use sokoforge_solver::{Metric, Stop, Verdict};

use super::assistant::rating;
use super::inspector::sentence;
use super::widgets::{marked, tinted};
use super::{Cx, style};
use crate::model::{
    Brush, Command, DesignCommand, EditCommand, Editor, NextStep, PlayCommand, SolveCommand, Status,
};

struct Words {
    status: Status,
    headline: &'static str,
    detail: String,
    /// What to do about it.
    offer: Option<(Command, &'static str)>,
}

/// Above the suggestions it is brief, and leaves out what changes as a solution is shortened.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, is_brief: bool) {
    let words = Words::of(cx.editor);
    let fill = style::colour_of(ui, words.status).gamma_multiply(0.09);
    Frame::NONE.fill(fill).corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        marked(ui, words.status, tinted(ui, words.status, words.headline).size(15.0));
        ui.add(Label::new(words.detail).wrap());
        if words.status == Status::Solvable {
            rating::show(ui, cx);
            if !is_brief {
                ui.label(RichText::new(claim(cx.editor)).small().weak());
                play_or_watch(ui, cx);
            }
        }
        if let Some((command, label)) = words.offer
            && cx.editor.is_enabled(command)
            && cx.editor.is_on(command) != Some(true)
        {
            ui.add_space(2.0);
            cx.button(ui, command, label);
        }
        progress(ui, cx);
    });
}

/// The level in view, its verdict and the latest news in one text, for a screen reader where the
/// widgets cannot be read.
#[cfg(target_family = "wasm")]
pub(crate) fn summary(editor: &Editor) -> String {
    let mut parts = Vec::new();
    if editor.welcome.is_shown() {
        parts.push("Welcome".into());
    } else {
        let (document, words) = (&editor.document, Words::of(editor));
        parts.extend(document.current().map(|current| current.entry.caption()));
        parts.push(format!("{}: {}", words.headline, words.detail));
    }
    if let Some(play) = editor.playing.play() {
        let state = if play.is_solved() { "Solved" } else { "Playing" };
        parts.push(format!("{state}: {}", play.game.position().score().in_words()));
    }
    if let Some(offer) = editor.assistant.suggesting.offers.first() {
        parts.push(format!("Suggestion: {}", offer.suggestion.description));
    }
    let intended = editor.ideas.analysis.iter().flat_map(|analysis| &analysis.intended);
    parts.extend(
        intended.filter_map(|(event, ruling)| Some(event.as_avoided(ruling.bypass()?))).take(1),
    );
    let bypasses = editor
        .checks
        .findings
        .diagnostics
        .iter()
        .filter(|it| it.rule == sokoforge_lint::Rule::Bypass);
    parts.extend(bypasses.map(|found| sentence(&found.message)).take(1));
    if let Some(capturing) = &editor.capturing {
        let (_, headline, detail) = super::capture::words(capturing);
        parts.push(format!("The level in {}: {headline}: {detail}", capturing.name));
    }
    parts.extend(editor.shell.notice.as_ref().map(|notice| notice.text.clone()));
    if let Some(crate::model::Dialog::Failure { title, reason }) = &editor.shell.dialog {
        parts.push(format!("{title}: {reason}"));
    }
    parts.join("\n")
}

/// The draft in view, if it still lacks a part that every level has.
pub(super) fn next_step(editor: &Editor) -> Option<NextStep> {
    match editor.document.current() {
        _ if editor.document.is_run() => None,
        Some(current) => NextStep::of(current.entry.draft()),
        None => Some(NextStep::Room),
    }
}

impl Words {
    fn of(editor: &Editor) -> Self {
        let checks = &editor.checks;
        let words = |status, headline, detail: &str, offer| Self {
            status,
            headline,
            detail: detail.into(),
            offer,
        };
        let undecided = |detail| words(Status::Undecided, "No verdict yet", detail, None);
        if let Some(best) = checks.verdicts.solutions(&editor.document).best() {
            return words(Status::Solvable, "Solvable", &best.score.in_words(), None);
        }
        if let Some(step) = next_step(editor) {
            let (detail, brush, label) = advice(step);
            return words(
                Status::Unchecked,
                "Next step",
                detail,
                Some((Command::Edits(EditCommand::Brush(brush)), label)),
            );
        }
        match &checks.verdicts.current {
            Some(Verdict::Unsolvable(proof)) => {
                let offer =
                    Some((Command::Design(DesignCommand::ShowAssistant), "Suggest repairs"));
                words(Status::Error, "Unsolvable", &sentence(&proof.reason), offer)
            }
            Some(Verdict::Unknown(Stop::Cancelled)) => undecided("You stopped the search."),
            Some(Verdict::Unknown(Stop::Nodes | Stop::Time)) => {
                undecided("A short search found no solution. A longer one may.")
            }
            Some(Verdict::Unknown(Stop::Memory)) => undecided("The search ran out of memory."),
            Some(Verdict::Unknown(stop)) => undecided(&sentence(&stop.to_string())),
            _ if checks.progress().is_some() => {
                words(Status::Undecided, "Solving…", "You can go on drawing.", None)
            }
            _ if editor.document.is_run() => {
                let offer = Some((Command::Moves(PlayCommand::TogglePlay), "Step through it"));
                words(Status::Unchecked, "A warehouse run", "It has moves, and no goals.", offer)
            }
            _ => words(Status::Unchecked, "Not ready", "Mend the findings for a verdict.", None),
        }
    }
}

fn advice(step: NextStep) -> (&'static str, Brush, &'static str) {
    match step {
        NextStep::Room => ("Draw the walls of a room.", Brush::Wall, "Take the wall brush"),
        NextStep::Player => ("Put the player in the room.", Brush::Player, "Take the player brush"),
        NextStep::Box => ("Add a box for each goal.", Brush::Box, "Take the box brush"),
        NextStep::Goal => ("Mark a goal for each box.", Brush::Goal, "Take the goal brush"),
    }
}

fn play_or_watch(ui: &mut Ui, cx: &mut Cx<'_>) {
    if cx.editor.playing.is_drawing() {
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            cx.button(ui, PlayCommand::TogglePlay, "Play it");
            cx.button(ui, SolveCommand::WatchBest, "Watch the solution");
        });
    }
}

fn progress(ui: &mut Ui, cx: &mut Cx<'_>) {
    if let Some(progress) = cx.editor.checks.progress() {
        ui.ctx().request_repaint_after_secs(0.15);
        // Most verdicts come within a frame, and a bar that flashes up for them would only distract.
        if progress > 0.02 {
            ui.horizontal(|ui| {
                cx.button(ui, SolveCommand::StopSolver, "Stop");
                ui.add(egui::ProgressBar::new(progress).desired_height(6.0))
                    .accessible_name("Search progress");
            });
        }
    } else if cx.editor.is_enabled(SolveCommand::SearchLonger) {
        cx.button(ui, SolveCommand::SearchLonger, "Search longer");
    }
}

/// Where the best solution comes from, and what is proved of it.
fn claim(editor: &Editor) -> String {
    let (checks, solutions) = (&editor.checks, editor.checks.verdicts.solutions(&editor.document));
    let origin = if solutions.best().is_some_and(|best| best.is_stored()) {
        "By a stored solution. "
    } else if checks.verdicts.is_mended(&editor.document) {
        "Mended from an earlier solution. "
    } else {
        ""
    };
    let proof = match solutions.proved(Metric::Pushes)[..] {
        [Metric::Pushes, Metric::Moves] => {
            "The fewest pushes possible, and with those the fewest moves."
        }
        [Metric::Pushes] => "No solution has fewer pushes.",
        _ if checks.is_improving() => "Looking for a shorter one…",
        _ => "There may be a shorter one.",
    };
    format!("{origin}{proof}")
}
