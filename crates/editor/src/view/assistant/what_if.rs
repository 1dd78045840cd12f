//! The marks of "What if?", and their legend.

use std::mem::discriminant;

use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, Ui, Vec2, vec2};
use sokoforge_assistant::Effect;

use crate::model::{Command, EditCommand, Editor, Obstacle, Stage, Status, Trial};
use crate::view::style;

const OF_SOLVABLE: &[Effect] =
    &[Effect::Breaks, Effect::Easier(0), Effect::Same, Effect::Harder(0)];
const OF_UNSOLVABLE: &[Effect] = &[Effect::Repairs, Effect::Same, Effect::Breaks];
const BADGE: f32 = 15.0;
const MIN_FOR_POINTS: f32 = 32.0;
const GAP: f32 = 7.0;

/// A change of no points stands for any.
pub(in crate::view) fn words(effect: Effect) -> String {
    match effect {
        Effect::Breaks => "breaks it",
        Effect::BreaksIdea => "opens a bypass",
        Effect::RescuesIdea => "closes the bypass",
        Effect::Easier(0) => "easier",
        Effect::Easier(points) => return format!("easier by {points}"),
        Effect::Same => "no change",
        Effect::Harder(0) => "harder",
        Effect::Harder(points) => return format!("harder by {points}"),
        Effect::Repairs => "repairs it",
        Effect::Unknown => "not known",
    }
    .into()
}

/// For a square that is too small for a badge. Most have no news, and are not to hide the board.
pub(in crate::view) fn tint(ui: &Ui, effect: Effect) -> Color32 {
    let is_news = !matches!(effect, Effect::Same | Effect::Unknown);
    colour(ui, effect).gamma_multiply(if is_news { 0.6 } else { 0.15 })
}

fn colour(ui: &Ui, effect: Effect) -> Color32 {
    match effect {
        Effect::Breaks | Effect::BreaksIdea => style::colour_of(ui, Status::Error),
        Effect::Easier(_) => style::accent(ui),
        Effect::Harder(_) => style::colour_of(ui, Status::Warning),
        Effect::Repairs | Effect::RescuesIdea => style::colour_of(ui, Status::Solvable),
        Effect::Same | Effect::Unknown => ui.visuals().weak_text_color(),
    }
}

/// Tints a square, and gives it a badge: in its corner if there is something on it to be seen.
pub(in crate::view) fn mark(
    ui: &Ui,
    painter: &Painter,
    square: Rect,
    effect: Effect,
    is_taken: bool,
) {
    painter.rect_filled(square.shrink(1.0), 3, colour(ui, effect).gamma_multiply(0.16));
    let centre = if is_taken { square.lerp_inside(vec2(0.78, 0.22)) } else { square.center() };
    let side = (square.width() * 0.38).max(10.0);
    badge(ui, painter, Rect::from_center_size(centre, vec2(side, side)), effect);
    let points = match effect {
        Effect::Easier(points) => format!("-{points}"),
        Effect::Harder(points) => format!("+{points}"),
        _ => return,
    };
    if square.width() >= MIN_FOR_POINTS {
        let font = FontId::proportional((square.width() * 0.26).min(14.0));
        painter.text(
            square.center_bottom(),
            Align2::CENTER_BOTTOM,
            points,
            font,
            ui.visuals().strong_text_color(),
        );
    }
}

/// Each effect has a shape of its own.
fn badge(ui: &Ui, painter: &Painter, rect: Rect, effect: Effect) {
    let (ink, at) = (colour(ui, effect), |x: f32, y: f32| rect.lerp_inside(vec2(x, y)));
    painter.circle_filled(rect.center(), rect.width() * 0.56, ui.visuals().panel_fill);
    let stroke = Stroke::new((rect.width() / 8.0).max(1.2), ink);
    let line = |from: (f32, f32), to: (f32, f32)| {
        painter.line_segment([at(from.0, from.1), at(to.0, to.1)], stroke);
    };
    let triangle = |corners: [(f32, f32); 3]| {
        let corners = corners.map(|(x, y)| at(x, y)).into();
        painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
    };
    match effect {
        Effect::Breaks => {
            line((0.25, 0.25), (0.75, 0.75));
            line((0.75, 0.25), (0.25, 0.75));
        }
        Effect::Same => {
            line((0.25, 0.37), (0.75, 0.37));
            line((0.25, 0.63), (0.75, 0.63));
        }
        Effect::Repairs => {
            line((0.18, 0.52), (0.44, 0.76));
            line((0.4, 0.76), (0.82, 0.26));
        }
        Effect::BreaksIdea => _ = painter.circle_stroke(rect.center(), rect.width() * 0.3, stroke),
        Effect::RescuesIdea => {
            triangle([(0.5, 0.05), (0.9, 0.72), (0.1, 0.72)]);
            triangle([(0.1, 0.28), (0.9, 0.28), (0.5, 0.95)]);
        }
        Effect::Easier(_) => triangle([(0.14, 0.26), (0.86, 0.26), (0.5, 0.9)]),
        Effect::Harder(_) => triangle([(0.5, 0.1), (0.86, 0.74), (0.14, 0.74)]),
        Effect::Unknown => {
            let font = FontId::proportional(rect.height() * 0.9);
            painter.text(rect.center(), Align2::CENTER_CENTER, "?", font, ink);
        }
    }
}

/// Under the board: the brush, what the marks mean, and how the search stands.
pub(in crate::view) fn legend(ui: &mut Ui, editor: &Editor) {
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        ui.spacing_mut().interact_size.y = BADGE;
        for (effect, text) in entries(editor) {
            let font = FontId::proportional(12.0);
            let galley =
                ui.painter().layout(text, font, ui.visuals().text_color(), ui.max_rect().width());
            let indent = if effect.is_some() { BADGE + 3.0 } else { 0.0 };
            let (_, rect) =
                ui.allocate_space(galley.size().max(Vec2::splat(BADGE)) + vec2(indent + GAP, 1.0));
            if let Some(effect) = effect {
                badge(ui, ui.painter(), Rect::from_min_size(rect.min, Vec2::splat(BADGE)), effect);
            }
            ui.painter().galley(rect.min + vec2(indent, 0.0), galley, ui.visuals().text_color());
        }
    });
}

fn entries(editor: &Editor) -> Vec<(Option<Effect>, String)> {
    let what_if = &editor.assistant.what_if;
    let tried = match what_if.trial() {
        Some(Trial::Piece(square)) => format!("Moved from {square}"),
        _ => format!("{} brush", Command::Edits(EditCommand::Brush(editor.drawing.brush)).label()),
    };
    let mut effects = Vec::from(if what_if.is_solvable { OF_SOLVABLE } else { OF_UNSOLVABLE });
    for &(_, effect) in &what_if.effects {
        if effects.iter().all(|listed| discriminant(listed) != discriminant(&effect)) {
            effects.push(effect);
        }
    }
    let mut entries = vec![(None, format!("What if? {tried}:"))];
    if what_if.obstacle.is_none() {
        entries.extend(effects.into_iter().map(|effect| (Some(effect), words(effect))));
    }
    let standing = match (&what_if.obstacle, what_if.stage()) {
        (Some(Obstacle::Unplayable), _) => "The level has to be playable first.".into(),
        (Some(Obstacle::Undecided), _) => "The level has no verdict to compare with.".into(),
        (Some(Obstacle::Other(reason)), _) => format!("It cannot be tried: {reason}."),
        (None, Stage::Waiting) => "Waiting…".into(),
        (None, Stage::Searching) => format!("Trying {} squares…", what_if.trials),
        (None, Stage::Stopped) => "Stopped.".into(),
        (None, _) if what_if.is_partial() => "Only squares near the cursor are tried.".into(),
        (None, _) => return entries,
    };
    entries.push((None, standing));
    entries
}
