//! The Tests tab: what people did on the level in view.

mod picture;
mod table;
mod watching;

use egui::{Label, RichText, ScrollArea, Ui};
use sokoforge_playtests::{Board, Loss, Losses, Sitting};

pub(super) use self::table::show as table;
pub(super) use self::watching::show as watching;
use super::Cx;
use super::widgets::{heading, marked, tinted};
use crate::model::{FileCommand, PlaytestStep, Status};

const BOARD_HEIGHT: f32 = 220.0;
/// Of the losing pushes. The rest are folded away.
const SHOWN: usize = 4;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (playtests, document) = (&cx.editor.playtests, &cx.editor.document);
    heading(ui, "Play-tests");
    ui.horizontal(|ui| {
        if !playtests.report.testers.is_empty() && ui.button("All levels…").clicked() {
            cx.send(PlaytestStep::ShowTable);
        }
        cx.button(ui, FileCommand::Import, "Import results…");
    });
    let Some(level) = playtests.in_view(document) else {
        ui.weak("Export a playable page and send it to testers. Drop or paste their results here, to see where they got stuck.");
        return;
    };
    ScrollArea::vertical().id_salt("playtests").auto_shrink(false).show(ui, |ui| {
        if level.boards.is_empty() {
            ui.weak("No tester has played this level.");
        }
        if level.is_out_of_order {
            marked(ui, Status::Warning, "People found it harder than the next level.");
        }
        for surprise in level.surprises() {
            marked(ui, Status::Warning, surprise);
        }
        for (index, (played, losses)) in level.boards.iter().zip(&playtests.losses).enumerate() {
            ui.push_id(index, |ui| board(ui, cx, index, played, losses));
        }
    });
}

fn board(ui: &mut Ui, cx: &mut Cx<'_>, index: usize, board: &Board, losses: &Losses) {
    let met = board.met();
    if board.is_changed {
        heading(ui, "This board has since changed");
    }
    ui.label(met.in_words());
    let placed = picture::show(ui, board.level.draft(), board.level.draft(), BOARD_HEIGHT);
    for push in &losses.pushes {
        picture::mark(ui, &placed, (push.square, push.direction), &push.testers.to_string());
    }
    let (first, rest) = losses.pushes.split_at(losses.pushes.len().min(SHOWN));
    for push in first {
        marked(ui, Status::Error, push.in_words(met.testers));
    }
    if !rest.is_empty() {
        ui.collapsing(format!("{} more", rest.len()), |ui| {
            rest.iter().for_each(|push| _ = marked(ui, Status::Error, push.in_words(met.testers)))
        });
    }
    if cx.editor.playtests.is_searching() {
        marked(ui, Status::Undecided, "Looking for the losing pushes…");
    } else if let Some(caveat) = losses.caveat() {
        marked(ui, Status::Undecided, caveat);
    }
    for (place, (own, losses)) in board.sittings.iter().zip(&losses.by_attempt).enumerate() {
        sitting(ui, cx, [index, place], own, losses);
        if !board.is_changed && own.score().is_some() {
            let keep = ui.button("Keep their solution");
            if keep.on_hover_text("Store it in the pack, under their name").clicked() {
                cx.send(PlaytestStep::KeepSolution { sitting: place });
            }
        }
    }
}

fn sitting(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    [board, sitting]: [usize; 2],
    own: &Sitting,
    losses: &[Vec<Loss>],
) {
    ui.separator();
    ui.add(Label::new(RichText::new(&own.name).strong()).truncate());
    ui.weak(own.in_words());
    if let Some(comment) = &own.played().comment {
        ui.add(Label::new(format!("“{comment}”")).wrap());
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak("Watch");
        for (attempt, (made, losses)) in own.played().attempts.iter().zip(losses).enumerate() {
            let (status, word) = match (made.solutions.is_empty(), losses.is_empty()) {
                (false, _) => (Status::Solvable, " won"),
                (true, false) => (Status::Error, " lost"),
                (true, true) => (Status::Unchecked, ""),
            };
            let label = tinted(ui, status, format!("{}{word}", attempt + 1));
            if ui.button(label).on_hover_text(made.outcome()).clicked() {
                cx.send(PlaytestStep::Watch { board, sitting, attempt });
            }
        }
    });
}
