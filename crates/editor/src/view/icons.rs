//! Icons, painted as strokes on a grid of 16 so that they need no font.

use egui::{Color32, Pos2, Rect, Shape, Stroke, Ui, vec2};
use sokoforge_engine::{Symmetry, Tile};
use sokoforge_render::{Ground, Scene};

use super::{paint, style};
use crate::model::commands::all::*;
use crate::model::{Brush, Command, Status, Tool};

type Path = &'static [(u8, u8)];

const UNDO: &[Path] = &[
    &[(6, 2), (2, 6), (6, 10)],
    &[(2, 6), (10, 6), (13, 7), (14, 10), (13, 13), (10, 14), (7, 14)],
];
const TURN: &[Path] = &[
    &[(2, 1), (2, 6), (7, 6)],
    &[(2, 6), (5, 3), (8, 2), (12, 4), (14, 8), (12, 12), (8, 14), (4, 12)],
];
const TO_START: &[Path] = &[&[(3, 3), (3, 13)], &[(12, 3), (6, 8), (12, 13), (12, 3)]];
const MIRROR: &[Path] = &[
    &[(8, 1), (8, 15)],
    &[(5, 4), (1, 12), (5, 12), (5, 4)],
    &[(11, 4), (15, 12), (11, 12), (11, 4)],
];
const BACK: &[Path] = &[&[(11, 3), (5, 8), (11, 13)]];

pub(super) fn command(ui: &Ui, rect: Rect, command: Command, ink: Color32) {
    let (paths, symmetry): (&[Path], _) = match command {
        Edits(Brush(brush)) => {
            return sample(ui, rect.expand(1.0), brush, ink.a() == 255);
        }
        Edits(Redo) => (UNDO, Symmetry::FlipHorizontal),
        Edits(Turn(Symmetry::Rotate90)) => (TURN, Symmetry::FlipHorizontal),
        Edits(Turn(Symmetry::FlipVertical)) => (MIRROR, Symmetry::Transpose),
        Moves(ToEnd) => (TO_START, Symmetry::FlipHorizontal),
        Moves(RedoMove) => (BACK, Symmetry::FlipHorizontal),
        _ => (upright(command), Symmetry::Identity),
    };
    strokes(ui, rect, paths, symmetry, Stroke::new(1.5, ink));
}

fn upright(command: Command) -> &'static [Path] {
    match command {
        Edits(Undo) => UNDO,
        Edits(Turn(Symmetry::Rotate270)) => TURN,
        Edits(Turn(_)) => MIRROR,
        Moves(Restart) => TO_START,
        Moves(UndoMove) => BACK,

        Files(Save) => &[
            &[(8, 1), (8, 10)],
            &[(4, 6), (8, 10), (12, 6)],
            &[(2, 11), (2, 14), (14, 14), (14, 11)],
        ],
        Edits(Tool(Tool::Brush)) => {
            &[&[(2, 14), (3, 10), (11, 2), (14, 5), (6, 13), (2, 14)], &[(9, 4), (12, 7)]]
        }
        Edits(Tool(Tool::Line)) => &[&[(2, 14), (14, 2)]],
        Edits(Tool(Tool::Rectangle)) => &[&[(2, 3), (14, 3), (14, 13), (2, 13), (2, 3)]],
        Edits(Tool(Tool::Fill)) => &[
            &[(5, 1), (12, 8), (7, 13), (1, 8), (7, 3)],
            &[(1, 8), (12, 8)],
            &[(14, 11), (13, 14), (15, 14), (14, 11)],
        ],
        Edits(Tool(Tool::Select)) => &[
            &[(2, 6), (2, 2), (6, 2)],
            &[(10, 2), (14, 2), (14, 6)],
            &[(14, 10), (14, 14), (10, 14)],
            &[(6, 14), (2, 14), (2, 10)],
        ],
        Edits(Tool(Tool::Move)) => &[
            &[(8, 1), (8, 15)],
            &[(1, 8), (15, 8)],
            &[(6, 3), (8, 1), (10, 3)],
            &[(6, 13), (8, 15), (10, 13)],
            &[(3, 6), (1, 8), (3, 10)],
            &[(13, 6), (15, 8), (13, 10)],
        ],
        Edits(WallsFollow) => &[
            &[(1, 1), (9, 1), (9, 7), (15, 7), (15, 15), (1, 15), (1, 1)],
            &[(5, 4), (5, 11), (12, 11)],
        ],
        Edits(WallIn) => &[
            &[(1, 1), (15, 1), (15, 15), (1, 15), (1, 1)],
            &[(5, 5), (11, 5), (11, 11), (5, 11), (5, 5)],
        ],
        Edits(TrimWalls) => &[&[(4, 1), (4, 12), (15, 12)], &[(1, 4), (12, 4), (12, 15)]],
        Looks(Fit) => {
            &[&[(2, 6), (2, 2), (6, 2)], &[(14, 10), (14, 14), (10, 14)], &[(2, 2), (14, 14)]]
        }
        Design(ShowCurve) => &[&[(2, 2), (2, 14), (15, 14)], &[(5, 11), (8, 7), (10, 9), (14, 3)]],
        Levels(NewLevel) => &[&[(8, 2), (8, 14)], &[(2, 8), (14, 8)]],
        Levels(DuplicateLevel) => &[
            &[(6, 6), (14, 6), (14, 14), (6, 14), (6, 6)],
            &[(3, 10), (2, 10), (2, 2), (10, 2), (10, 3)],
        ],
        Levels(DeleteLevel) => &[
            &[(2, 4), (14, 4)],
            &[(6, 4), (6, 2), (10, 2), (10, 4)],
            &[(4, 4), (4, 14), (12, 14), (12, 4)],
        ],
        _ => &[],
    }
}

fn strokes(ui: &Ui, rect: Rect, paths: &[Path], symmetry: Symmetry, stroke: Stroke) {
    let place = |&(x, y): &(u8, u8)| {
        let point = symmetry.point(sokoforge_engine::Point::new(x.into(), y.into()), 17, 17);
        rect.lerp_inside(vec2(point.x as f32, point.y as f32) / 16.0)
    };
    ui.painter()
        .extend(paths.iter().map(|path| Shape::line(path.iter().map(place).collect(), stroke)));
}

/// A brush shows what it paints, in the board's own shapes.
fn sample(ui: &Ui, rect: Rect, brush: Brush, is_enabled: bool) {
    let (mut painter, theme, draft) = (ui.painter().clone(), style::theme(ui), brush.sample());
    painter.multiply_opacity(if is_enabled { 1.0 } else { 0.35 });
    if brush == Brush::Floor {
        painter.rect(
            rect,
            2,
            paint::colour(theme.colour_of(Tile::Floor)),
            Stroke::new(1.0, ui.visuals().weak_text_color()),
            egui::StrokeKind::Inside,
        );
    }
    let scale = if brush == Brush::WideBox { (rect.width() * 0.7).round() } else { rect.width() };
    let origin: Pos2 = (rect.center() - vec2(draft.width().into(), 1.0) * scale / 2.0).round();
    paint::scene(&painter, Scene::new(&draft, &Ground::of(&draft), &theme), origin, scale);
}

/// Each status has a shape of its own.
pub(super) fn status(ui: &Ui, rect: Rect, status: Status) {
    let (painter, colour, radius) =
        (ui.painter(), style::colour_of(ui, status), rect.width() / 2.0);
    let (inner, mark): (Color32, &[Path]) = match status {
        Status::Solvable => (ui.visuals().panel_fill, &[&[(4, 8), (7, 11), (12, 5)]]),
        Status::Error => (ui.visuals().panel_fill, &[&[(5, 5), (11, 11)], &[(11, 5), (5, 11)]]),
        Status::Warning => (ui.visuals().panel_fill, &[&[(8, 6), (8, 10)], &[(8, 12), (8, 14)]]),
        Status::Undecided => (colour, &[&[(5, 8), (11, 8)]]),
        Status::Unchecked => (colour, &[]),
    };
    match status {
        Status::Solvable => painter.circle_filled(rect.center(), radius, colour),
        Status::Error => painter.rect_filled(rect.shrink(0.5), 3, colour),
        Status::Warning => painter.add(Shape::convex_polygon(
            vec![rect.center_top(), rect.right_bottom(), rect.left_bottom()],
            colour,
            Stroke::NONE,
        )),
        Status::Undecided => {
            painter.circle_stroke(rect.center(), radius - 1.0, Stroke::new(1.3, colour))
        }
        Status::Unchecked => {
            painter.circle_stroke(rect.center(), radius / 2.0, Stroke::new(1.0, colour))
        }
    };
    strokes(ui, rect, mark, Symmetry::Identity, Stroke::new(1.6, inner));
}
