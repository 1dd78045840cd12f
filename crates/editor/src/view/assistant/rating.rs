//! A difficulty in words.

use egui::Ui;
use sokoforge_assistant::Rating;

use sokoforge_engine::counted;

use crate::view::Cx;

const MEANING: &str = "How hard the level is for a person, from 0 to 100.\n\
    Box changes: how often the player has to turn to another box.\n\
    Box lines: straight runs of one box.\n\
    Traps: pushes along the solution that look sound and lose the level.\n\
    A level with too many positions to go through gets an estimate from its best solution.";

/// That of the level in view, on one line whatever is known, so that nothing below it moves.
pub(in crate::view) fn show(ui: &mut Ui, cx: &Cx<'_>) {
    let (document, ratings) = (&cx.editor.document, &cx.editor.assistant.ratings);
    let rating = ratings.of(document.pack(), document.place().index);
    let text = match rating {
        Some(rating) => headline(rating),
        None if ratings.is_rating_in_view() || cx.editor.checks.verdicts.current.is_none() => {
            "Rating its difficulty…".into()
        }
        None => "Difficulty unknown".into(),
    };
    ui.add(egui::Label::new(text).truncate()).on_hover_ui(|ui| {
        if let Some(rating) = rating {
            ui.strong(measures(rating));
        }
        ui.label(MEANING);
    });
}

pub(in crate::view) fn headline(Rating { difficulty, band, is_exact, .. }: Rating) -> String {
    format!("Difficulty {}{difficulty} of 100: {band}", if is_exact { "" } else { "about " })
}

/// `42 medium`, with a tilde for an estimate.
pub(in crate::view) fn brief(rating: Rating) -> String {
    format!("{}{} {}", if rating.is_exact { "" } else { "~" }, rating.difficulty, rating.band)
}

fn measures(rating: Rating) -> String {
    let mut parts =
        vec![counted(rating.box_changes, "box change"), counted(rating.box_lines, "box line")];
    parts.extend(rating.traps.map(|traps| counted(traps, "trap")));
    parts.join(", ")
}
