//! The marks of "What if?", and their legend.

use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, Ui, Vec2, vec2};
use sokoforge_assistant::Effect;

use crate::model::{Command, EditCommand, Editor, Obstacle, Stage, Status};
use crate::view::style;

const OF_SOLVABLE: &[Effect] = &[Effect::Breaks, Effect::Easier, Effect::Same, Effect::Harder];
const OF_UNSOLVABLE: &[Effect] = &[Effect::Repairs, Effect::Same, Effect::Breaks];
const BADGE: f32 = 15.0;
const GAP: f32 = 7.0;

pub(in crate::view) fn words(effect: Effect) -> &'static str {
    match effect {
        Effect::Breaks => "breaks it",
        Effect::Easier => "easier",
        Effect::Same => "no change",
        Effect::Harder => "harder",
        Effect::Repairs => "repairs it",
        Effect::Unknown => "not known",
    }
}

/// For a square that is too small for a badge. Most have no news, and are not to hide the board.
pub(in crate::view) fn tint(ui: &Ui, effect: Effect) -> Color32 {
    let is_news = !matches!(effect, Effect::Same | Effect::Unknown);
    colour(ui, effect).gamma_multiply(if is_news { 0.6 } else { 0.15 })
}

fn colour(ui: &Ui, effect: Effect) -> Color32 {
    match effect {
        Effect::Breaks => style::colour_of(ui, Status::Error),
        Effect::Easier => style::accent(ui),
        Effect::Harder => style::colour_of(ui, Status::Warning),
        Effect::Repairs => style::colour_of(ui, Status::Solvable),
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
        Effect::Easier => triangle([(0.14, 0.26), (0.86, 0.26), (0.5, 0.9)]),
        Effect::Harder => triangle([(0.5, 0.1), (0.86, 0.74), (0.14, 0.74)]),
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
    let brush = Command::Edits(EditCommand::Brush(editor.drawing.brush)).label();
    let mut effects = Vec::from(if what_if.is_solvable { OF_SOLVABLE } else { OF_UNSOLVABLE });
    for &(_, effect) in &what_if.effects {
        if !effects.contains(&effect) {
            effects.push(effect);
        }
    }
    let mut entries = vec![(None, format!("What if? {brush} brush:"))];
    if what_if.obstacle.is_none() {
        entries.extend(effects.into_iter().map(|effect| (Some(effect), words(effect).into())));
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
