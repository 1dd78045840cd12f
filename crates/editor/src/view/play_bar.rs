//! Under the board in play and pull mode: the score, the timeline, and what to do next.

use egui::{Align, Label, Layout, RichText, Sense, Slider, Ui};
use sokoforge_engine::Score;
use sokoforge_solver::{Proof, ProofKind};

use super::widgets::tinted;
use super::{Cx, hints};
use crate::model::{Action, Command, Hint, LevelCommand, Mode, Play, PlayCommand, Pull, Status};

const MIN_FOR_ONE_LINE: f32 = 660.0;
/// Two lines of it.
const MESSAGE_HEIGHT: f32 = 32.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.add_space(6.0);
    match cx.editor.playing.mode() {
        Mode::Play(play) => playing(ui, cx, play),
        Mode::Pull(pull) => pulling(ui, cx, pull),
        Mode::Draw => {}
    }
}

fn playing(ui: &mut Ui, cx: &mut Cx<'_>, play: &Play) {
    let (editor, position) = (cx.editor, play.game.position());
    let message = match (play.deadlock(&editor.checks), play.hinted(&editor.checks)) {
        _ if play.is_solved() => tinted(ui, Status::Solvable, "Solved!").size(15.0),
        _ if editor.document.is_run() => RichText::new(format!(
            "Step {} of {}. Sum: {}",
            play.step(),
            play.length(),
            position.coordinate_sum()
        )),
        (Some(proof), _) => tinted(ui, Status::Error, loss(&proof)),
        (_, Some(Hint::Sought)) => "Looking for a hint…".into(),
        (_, Some(Hint::Moves(rest))) => {
            let again = hints::pick(ui, "Press H again", "Tap Hint again");
            format!("Pushes to go: {}. {again} to make this one.", Score::of(&rest).pushes).into()
        }
        (_, Some(Hint::NotFound)) => "No hint was found in time.".into(),
        _ if play.is_watched => RichText::new("Watching. Move to play on from here.").weak(),
        _ if play.held.as_ref().is_some_and(|(_, routes)| routes.targets().next().is_none()) => {
            RichText::new("This box cannot be pushed from here.").weak()
        }
        _ if play.held.is_some() => RichText::new("Pick a dot to push the box there.").weak(),
        _ if hints::is_touch(ui) => RichText::new("Swipe to move. Tap a square or a box.").weak(),
        _ => RichText::new("Arrows move. Click a square or a box.").weak(),
    };
    let offers: &[(Command, &str)] = if play.is_solved() {
        &[
            (Command::Levels(LevelCommand::NextLevel), "Next"),
            (Command::Moves(PlayCommand::KeepMoves), "Keep"),
            (Command::Moves(PlayCommand::KeepIntended), "Keep as intended"),
        ]
    } else {
        &[(Command::Moves(PlayCommand::Hint), "Hint")]
    };
    headline(ui, cx, position.score(), message, offers);
    ui.horizontal(|ui| {
        steppers(ui, cx);
        cx.button(ui, PlayCommand::Replay, if play.is_replaying { "Pause" } else { "Replay" });
        other_attempt(ui, cx, if play.is_watched { "Your moves" } else { "Other attempt" });
        timeline(ui, cx, play.step(), play.length());
    });
}

/// Why a position cannot be won, in a player's words. The board marks the squares.
fn loss(proof: &Proof) -> &'static str {
    match proof.kind {
        ProofKind::StuckBoxes => "Lost: a box can never get to a goal.",
        ProofKind::UnreachableGoals => "Lost: no box can get to a marked goal.",
        ProofKind::SealedOff => "Lost: stuck boxes close off part of the level.",
        ProofKind::TooFewGoals => "Lost: the marked boxes need the same goals.",
        ProofKind::TooFewBoxes => "Lost: too few boxes can get to the marked goals.",
        _ => "Lost: the level cannot be solved from here.",
    }
}

/// Whether the bar is too narrow for the message to stand beside the score.
pub(super) fn has_line_for_message(ui: &Ui) -> bool {
    ui.available_width() < MIN_FOR_ONE_LINE
}

fn pulling(ui: &mut Ui, cx: &mut Cx<'_>, pull: &Pull) {
    let score = Score::of(&pull.game.solution());
    let rated = cx.editor.assistant.pulled.rating.map(|rating| {
        let best = if rating.is_exact { "Shortest" } else { "Best found" };
        format!(
            "{best}: {}. {}.",
            rating.score.in_words(),
            super::assistant::rating::headline(rating)
        )
    });
    let message = if let Some(rated) = &rated {
        rated
    } else if score.pushes == 0 {
        hints::pick(
            ui,
            "Click to place the player. Step away from a box to pull it.",
            "Tap to place the player. Swipe away from a box to pull it.",
        )
    } else {
        hints::pick(
            ui,
            "This can be solved. Shift walks without pulling.",
            "This can be solved. Swipe to pull, or tap a square to walk there.",
        )
    };
    headline(
        ui,
        cx,
        score,
        RichText::new(message).weak(),
        &[(Command::Moves(PlayCommand::UseAsStart), "Use as start")],
    );
    ui.horizontal(|ui| {
        steppers(ui, cx);
        other_attempt(ui, cx, "Other attempt");
        timeline(ui, cx, pull.step(), pull.length());
    });
}

fn steppers(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    use PlayCommand::*;
    for command in [Restart, UndoMove, RedoMove, ToEnd] {
        cx.icon(ui, command);
    }
}

fn other_attempt(ui: &mut Ui, cx: &mut Cx<'_>, label: &str) {
    if cx.editor.is_enabled(PlayCommand::OtherAttempt) {
        ui.add_space(4.0);
        cx.button(ui, PlayCommand::OtherAttempt, label);
    }
}

fn timeline(ui: &mut Ui, cx: &mut Cx<'_>, reached: usize, length: usize) {
    ui.add_space(8.0);
    ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(0.0);
    let mut step = reached;
    let slider = Slider::new(&mut step, 0..=length.max(1)).show_value(false).smart_aim(false);
    // A slider senses only drags, and a tap on a touchpad is over within one frame.
    let slider = ui.add_enabled(length > 0, slider).interact(Sense::click());
    if let Some(tap) = slider.interact_pointer_pos().filter(|_| slider.clicked() && step == reached)
    {
        let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
        step = egui::remap_clamp(tap.x, rail, 0.0..=length as f32).round() as usize;
    }
    slider.accessible_name("Timeline").on_hover_text("Timeline (Backspace, Ctrl+Y)");
    if step != reached {
        cx.send(Action::Seek(step));
    }
}

fn headline(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    score: Score,
    message: RichText,
    offers: &[(Command, &str)],
) {
    let has_own_line = ui.available_height() > 90.0;
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            for &(command, label) in offers {
                cx.button(ui, command, label);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new(score.in_words()).size(15.0).strong());
                ui.add_space(6.0);
                if !has_own_line {
                    ui.add(Label::new(message.clone()).truncate());
                }
            });
        },
    );
    if has_own_line {
        ui.allocate_ui(egui::vec2(ui.available_width(), MESSAGE_HEIGHT), |ui| {
            ui.set_min_height(MESSAGE_HEIGHT);
            ui.add(Label::new(message).wrap());
        });
    }
}
