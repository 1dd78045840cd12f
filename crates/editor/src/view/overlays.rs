//! All that is painted over the board.

use std::collections::BTreeSet;

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Ui, vec2};
use sokoforge_engine::{Draft, Point, Square, Tile};
use sokoforge_ideas::Role;
use sokoforge_render::Scene;
use sokoforge_solutions::Traffic;
use sokoforge_solver::{Analysis, Verdict};

use super::assistant::{padlock, what_if};
use super::camera::Camera;
use super::style;
use super::tints::{TintLayer, Tints};
use crate::model::{Area, Current, Editor, Hint, Mode, Play, Status};

pub(super) const SHOWN_TRAPS: usize = 5;
const TRAFFIC: Color32 = Color32::from_rgb(0xa8, 0x55, 0xf7);

/// Marks squares: with shapes where they are large enough, and with tints elsewhere. So the number
/// of shapes is bounded by the window, however large the board is.
struct Marker<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    camera: &'a Camera,
    board: &'a Draft,
    corner: Point,
    /// The part of the board that is in view.
    window: Area,
    /// `None` where shapes are drawn.
    tints: Option<Tints>,
}

pub(super) fn show(
    ui: &Ui,
    painter: &Painter,
    camera: &Camera,
    layer: &mut TintLayer,
    editor: &Editor,
    hovered: Option<Point>,
) {
    let (corner, accent) = (editor.document.place().corner, style::accent(ui));
    if let (Some(current), Some(board)) = (editor.document.current(), editor.board()) {
        let window = camera.visible().moved(Point::default() - corner);
        let tints = (camera.scale() < Scene::MIN_DETAIL).then(|| Tints::new(board));
        let mut marker = Marker { ui, painter, camera, board, corner, window, tints };
        marker.studies(editor, current);
        match editor.playing.mode() {
            Mode::Draw => {
                marker.findings(editor);
                marker.assistant(editor);
                if let Some(idea) = editor
                    .ideas
                    .analysis
                    .as_ref()
                    .filter(|_| editor.shell.panel == crate::model::Panel::Idea)
                {
                    marker.idea(idea);
                }
            }
            Mode::Play(play) => marker.play(editor, play),
            Mode::Pull { .. } => {}
        }
        if let Some(tints) = marker.tints {
            layer.paint(ui.ctx(), painter, tints, camera.area(Area::of(board, corner)));
        }
    }
    if editor.playing.is_drawing() {
        if let Some(area) = editor.drawing.selection {
            let (fill, edge) = (accent.gamma_multiply(0.15), Stroke::new(1.5, accent));
            painter.rect(camera.area(area), 0, fill, edge, StrokeKind::Outside);
        }
        let cursor = camera.square(editor.drawing.cursor);
        painter.rect_stroke(cursor, 2, Stroke::new(2.0, accent), StrokeKind::Middle);
    }
    if let Some(point) = hovered {
        painter.rect_filled(camera.square(point), 2, accent.gamma_multiply(0.16));
        if editor.skins.shown().is_some() {
            painter.rect_stroke(
                camera.square(point),
                2,
                Stroke::new(1.0, accent),
                StrokeKind::Inside,
            );
        }
    }
}

/// Each role has a shape of its own: a disc, a ring or a dash.
pub(super) fn role_mark(
    painter: &Painter,
    centre: egui::Pos2,
    radius: f32,
    role: Role,
    ink: Color32,
) {
    let (stroke, half) = (Stroke::new(radius / 2.5, ink), vec2(radius, 0.0));
    match role {
        Role::Needed => painter.circle_filled(centre, radius, ink),
        Role::Decoy => painter.circle_stroke(centre, radius * 0.85, stroke),
        Role::Idle => painter.line_segment([centre - half, centre + half], stroke),
    };
}

impl Marker<'_> {
    fn idea(&mut self, idea: &sokoforge_ideas::Analysis) {
        let (ui, red) = (self.ui, style::colour_of(self.ui, Status::Error));
        for &(square, role) in &idea.roles {
            let ink = super::idea::role_colour(ui, role);
            self.mark(square, ink.gamma_multiply(0.3), |painter, rect| {
                let (centre, radius) = (rect.lerp_inside(vec2(0.18, 0.18)), rect.width() * 0.09);
                painter.circle_filled(centre, radius * 1.5, ui.visuals().panel_fill);
                role_mark(painter, centre, radius, role, ink);
            });
        }
        for (trap, rank) in idea.traps.iter().zip(1..=SHOWN_TRAPS) {
            let way = trap.direction.offset();
            self.mark(trap.square, red.gamma_multiply(0.4), |painter, rect| {
                let (side, way) = (rect.width(), vec2(way.x as f32, way.y as f32));
                // Arrows that go both ways between two squares pass each other.
                let tail = rect.center() + (way * 0.25 + way.rot90() * 0.16) * side;
                painter.arrow(tail, way * side * 0.62, Stroke::new(side / 14.0, red));
                painter.circle_filled(tail, side * 0.15, red);
                let font = egui::FontId::proportional(side * 0.22);
                painter.text(
                    tail,
                    egui::Align2::CENTER_CENTER,
                    rank,
                    font,
                    ui.visuals().panel_fill,
                );
            });
        }
    }

    /// Gives a square its tint, or else has its shape drawn if it is in view.
    fn mark(&mut self, square: Square, tint: Color32, draw: impl FnOnce(&Painter, Rect)) {
        if let Some(tints) = &mut self.tints {
            tints.add(square, tint);
        } else if self.window.contains(square.into()) {
            draw(self.painter, self.camera.square(self.corner + square.into()));
        }
    }

    fn outline(&mut self, squares: &[Square], colour: Color32) {
        let (tint, fill) = (colour.gamma_multiply(0.7), colour.gamma_multiply(0.18));
        for &square in squares {
            self.mark(square, tint, |painter, rect| {
                let edge = Stroke::new((rect.width() / 14.0).max(1.0), colour);
                // As one shape, a fill inside so thick an edge shows a seam.
                painter.rect_filled(rect, 3, fill);
                painter.rect_stroke(rect, 3, edge, StrokeKind::Inside);
            });
        }
    }

    fn findings(&mut self, editor: &Editor) {
        // A plainer finding may stand in for the verdict's, whose sentence still names these squares.
        let mut culprits: BTreeSet<Square> = match &editor.checks.verdicts.current {
            Some(Verdict::Unsolvable(proof)) => proof.squares.iter().copied().collect(),
            _ => BTreeSet::new(),
        };
        for found in &editor.checks.findings.diagnostics {
            if found.level == Some(editor.document.place().index) {
                self.outline(&found.squares, style::colour_of(self.ui, found.severity.into()));
                for square in &found.squares {
                    culprits.remove(square);
                }
            }
        }
        self.outline(&Vec::from_iter(culprits), style::colour_of(self.ui, Status::Error));
    }

    fn assistant(&mut self, editor: &Editor) {
        let (ui, assistant) = (self.ui, &editor.assistant);
        for &(square, effect) in &assistant.what_if.effects {
            let is_taken = !matches!(self.board.get(square), Tile::Floor | Tile::Wall);
            self.mark(square, what_if::tint(ui, effect), |painter, rect| {
                what_if::mark(ui, painter, rect, effect, is_taken);
            });
        }
        if editor.shell.panel == crate::model::Panel::Assistant {
            let tint = ui.visuals().strong_text_color().gamma_multiply(0.5);
            for &square in assistant.locking.squares(&editor.document) {
                self.mark(square, tint, |painter, rect| padlock(ui, painter, rect));
            }
        }
    }

    fn studies(&mut self, editor: &Editor, current: &Current) {
        let (shown, analysis) = (&editor.preferences, editor.checks.analysis(&editor.document));
        if shown.shows_dead
            && let Some(analysis) = analysis
        {
            self.dead_squares(analysis);
        }
        let Some(best) = editor.checks.verdicts.best(&editor.document) else { return };
        if shown.shows_traffic
            && let Some(traffic) = current.traffic(best)
            && let Some(analysis) = analysis
        {
            self.traffic(&traffic, analysis);
        }
        if shown.shows_unused
            && let Some(traffic) = current.usage(best)
        {
            self.hatch(traffic.unused_floor());
            self.hatch(traffic.idle_boxes());
        }
    }

    fn dead_squares(&mut self, analysis: &Analysis) {
        let colour = style::colour_of(self.ui, Status::Error);
        let (tint, stroke) =
            (colour.gamma_multiply(0.35), Stroke::new(1.5, colour.gamma_multiply(0.7)));
        for square in analysis.inside() {
            if analysis.is_dead(square) && !self.board.get(square).has_player() {
                self.mark(square, tint, |painter, rect| {
                    let cross = rect.shrink(rect.width() * 0.39);
                    painter.line_segment([cross.min, cross.max], stroke);
                    painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
                });
            }
        }
    }

    fn traffic(&mut self, traffic: &Traffic, analysis: &Analysis) {
        let most = traffic.most_visits().max(1) as f32;
        for square in analysis.inside().filter(|&square| traffic.visits(square) > 0) {
            let share = (traffic.visits(square) as f32 / most).sqrt();
            // A piece is not to be painted over, so its square gets a dot in the corner.
            let is_taken = self.board.get(square).piece().is_some();
            let tint = TRAFFIC.gamma_multiply(if is_taken { 0.2 } else { 0.2 + 0.5 * share });
            self.mark(square, tint, |painter, rect| {
                let (centre, radius, opacity) = if is_taken {
                    (rect.lerp_inside(vec2(0.85, 0.15)), 0.11, 0.9)
                } else {
                    (rect.center(), 0.08 + 0.26 * share, 0.42)
                };
                painter.circle_filled(
                    centre,
                    rect.width() * radius,
                    TRAFFIC.gamma_multiply(opacity),
                );
            });
        }
    }

    fn hatch(&mut self, squares: &[Square]) {
        let colour = style::colour_of(self.ui, Status::Warning);
        let (tint, stroke) =
            (colour.gamma_multiply(0.25), Stroke::new(1.0, colour.gamma_multiply(0.45)));
        for &square in squares {
            self.mark(square, tint, |painter, rect| {
                painter.line_segment([rect.left_center(), rect.center_top()], stroke);
                painter.line_segment([rect.left_bottom(), rect.right_top()], stroke);
                painter.line_segment([rect.center_bottom(), rect.right_center()], stroke);
            });
        }
    }

    fn play(&mut self, editor: &Editor, play: &Play) {
        let accent = style::accent(self.ui);
        if let Some((held, routes)) = &play.held {
            self.outline(
                &Vec::from_iter(play.other_half(*held).into_iter().chain([*held])),
                accent,
            );
            let tint = accent.gamma_multiply(0.3);
            for target in routes.targets() {
                self.mark(target, tint, |painter, rect| {
                    let (centre, side) = (rect.center(), rect.width());
                    if routes.takes_chain(target) {
                        painter.circle_stroke(
                            centre,
                            side * 0.14,
                            Stroke::new(side / 16.0, accent),
                        );
                    } else {
                        painter.circle_filled(centre, side * 0.11, accent);
                    }
                });
            }
        }
        if let Some(proof) = play.deadlock(&editor.checks) {
            self.outline(&proof.squares, style::colour_of(self.ui, Status::Error));
        }
        let Some(Hint::Moves(moves)) = play.hinted(&editor.checks) else { return };
        let mut point = Point::from(play.game.position().player());
        for made in &moves {
            point = point.step(made.direction);
            if made.pushes {
                let (rect, way) =
                    (self.camera.square(self.corner + point), made.direction.offset());
                self.outline(point.square().as_slice(), accent);
                self.painter.arrow(
                    rect.center(),
                    vec2(way.x as f32, way.y as f32) * rect.width(),
                    Stroke::new(rect.width() / 10.0, accent),
                );
                break;
            }
        }
    }
}
