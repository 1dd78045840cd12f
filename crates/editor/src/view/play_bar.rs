//! Under the board in play and pull mode: the score, the timeline, and what to do next.

use egui::{Align, Label, Layout, RichText, Sense, Slider, Ui};
use sokoforge_engine::{PullGame, Score};

use super::Cx;
use super::widgets::tinted;
use crate::model::{Action, Command, Hint, Mode, Play, Status};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.add_space(6.0);
    match cx.editor.playing.mode() {
        Mode::Play(play) => playing(ui, cx, play),
        Mode::Pull { game, .. } => pulling(ui, cx, game),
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
        (Some(proof), _) => tinted(ui, Status::Error, format!("Deadlock: {}.", proof.reason)),
        (_, Some(Hint::Sought)) => "Looking for a hint…".into(),
        (_, Some(Hint::Moves(rest))) => {
            format!("Pushes to go: {}. H makes this one.", Score::of(&rest).pushes).into()
        }
        (_, Some(Hint::NotFound)) => "No hint was found in time.".into(),
        _ if play.held.is_some() => RichText::new("Click a dot to push the box there.").weak(),
        _ => RichText::new("Arrows move. Click a square or a box.").weak(),
    };
    let offers: &[(Command, &str)] = if play.is_solved() {
        &[(Command::NextLevel, "Next level"), (Command::KeepMoves, "Keep solution")]
    } else {
        &[(Command::Hint, "Hint")]
    };
    headline(ui, cx, position.score(), message, offers);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for command in [Command::Restart, Command::UndoMove, Command::RedoMove, Command::ToEnd] {
            cx.icon(ui, command);
        }
        cx.button(ui, Command::Replay, if play.is_replaying { "Pause" } else { "Replay" });
        ui.add_space(8.0);
        ui.spacing_mut().slider_width = ui.available_width() - 4.0;
        let mut step = play.step();
        let slider = ui.add_enabled(
            play.length() > 0,
            Slider::new(&mut step, 0..=play.length().max(1)).show_value(false).smart_aim(false),
        );
        // A slider senses only drags, and a tap on a touchpad is over within one frame.
        let slider = slider.interact(Sense::click());
        if let Some(tap) =
            slider.interact_pointer_pos().filter(|_| slider.clicked() && step == play.step())
        {
            let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
            step = egui::remap_clamp(tap.x, rail, 0.0..=play.length() as f32).round() as usize;
        }
        slider.accessible_name("Timeline").on_hover_text("Timeline (Backspace, Ctrl+Y)");
        if step != play.step() {
            cx.send(Action::Seek(step));
        }
    });
}

fn pulling(ui: &mut Ui, cx: &mut Cx<'_>, game: &PullGame) {
    let score = Score::of(&game.solution());
    let message = if score.pushes == 0 {
        "Click to put the player anywhere."
    } else {
        "This position can be solved."
    };
    headline(ui, cx, score, message.into(), &[(Command::UseAsStart, "Use as start")]);
    ui.horizontal(|ui| {
        cx.icon(ui, Command::Restart);
        cx.icon(ui, Command::UndoMove);
        ui.add(
            Label::new(
                RichText::new("Step away from a box to pull it. Shift walks without.").weak(),
            )
            .truncate(),
        );
    });
}

fn headline(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    score: Score,
    message: RichText,
    offers: &[(Command, &str)],
) {
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            for &(command, label) in offers {
                cx.button(ui, command, label);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new(score.to_string()).size(17.0).strong())
                    .on_hover_text("Moves/pushes");
                ui.add_space(6.0);
                ui.add(Label::new(message).truncate());
            });
        },
    );
}
