//! All that is painted over the board.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Ui, vec2};
use sokoforge_engine::{Point, Square};
use sokoforge_solver::Verdict;

use super::camera::Camera;
use super::style;
use crate::model::{Current, Editor, Mode, Play, Status};

struct Marker<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    camera: &'a Camera,
    corner: Point,
}

pub(super) fn show(
    ui: &Ui,
    painter: &Painter,
    camera: &Camera,
    editor: &Editor,
    hovered: Option<Point>,
) {
    let marker = Marker { ui, painter, camera, corner: editor.place.corner };
    let accent = style::accent(ui);
    editor.current.iter().for_each(|current| marker.studies(editor, current));
    match &editor.mode {
        Mode::Draw => {
            for found in editor
                .checks
                .diagnostics
                .iter()
                .filter(|found| found.level == Some(editor.place.index))
            {
                marker.outline(&found.squares, style::colour_of(ui, found.severity.into()));
            }
            if let Some(area) = editor.drawing.selection {
                painter.rect(
                    camera.area(area),
                    0,
                    accent.gamma_multiply(0.15),
                    Stroke::new(1.5, accent),
                    StrokeKind::Outside,
                );
            }
            painter.rect_stroke(
                camera.square(editor.drawing.cursor),
                2,
                Stroke::new(2.0, accent),
                StrokeKind::Middle,
            );
        }
        Mode::Play(play) => marker.play(editor, play),
        Mode::Pull(_) => {}
    }
    hovered.inspect(|&point| {
        _ = painter.rect_filled(camera.square(point), 2, accent.gamma_multiply(0.16))
    });
}

impl Marker<'_> {
    fn rects(
        &self,
        squares: impl IntoIterator<Item = Square>,
    ) -> impl Iterator<Item = (Square, Rect)> {
        let rects = squares
            .into_iter()
            .map(|square| (square, self.camera.square(self.corner + square.into())));
        rects.filter(|(_, rect)| rect.intersects(self.painter.clip_rect()))
    }

    fn outline(&self, squares: &[Square], colour: Color32) {
        for (_, rect) in self.rects(squares.iter().copied()) {
            self.painter.rect(
                rect,
                3,
                colour.gamma_multiply(0.18),
                Stroke::new((rect.width() / 14.0).max(1.0), colour),
                StrokeKind::Inside,
            );
        }
    }

    fn studies(&self, editor: &Editor, current: &Current) {
        let (shown, ink) = (&editor.preferences, |status| style::colour_of(self.ui, status));
        if let Some(analysis) = shown.shows_dead.then(|| current.analysis()).flatten() {
            for (_, rect) in self.rects(analysis.inside().filter(|&square| {
                analysis.is_dead(square)
                    && !editor.board().is_some_and(|board| board.get(square).has_player())
            })) {
                let (cross, stroke) = (
                    rect.shrink(rect.width() * 0.39),
                    Stroke::new(1.5, ink(Status::Error).gamma_multiply(0.7)),
                );
                self.painter.line_segment([cross.min, cross.max], stroke);
                self.painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
            }
        }
        let Some(traffic) = (shown.shows_traffic || shown.shows_unused)
            .then(|| current.traffic(editor.checks.solution()))
            .flatten()
        else {
            return;
        };
        let (most, inside) = (
            traffic.most_visits().max(1) as f32,
            current.analysis().into_iter().flat_map(|analysis| analysis.inside()),
        );
        for (square, rect) in
            self.rects(inside.filter(|&square| shown.shows_traffic && traffic.visits(square) > 0))
        {
            let share = (traffic.visits(square) as f32 / most).sqrt();
            // A piece is not to be painted over, so its square gets a dot in the corner.
            let is_taken = editor.board().is_some_and(|board| board.get(square).piece().is_some());
            let (centre, radius) = if is_taken {
                (rect.lerp_inside(vec2(0.85, 0.15)), 0.11)
            } else {
                (rect.center(), 0.08 + 0.26 * share)
            };
            self.painter.circle_filled(
                centre,
                rect.width() * radius,
                Color32::from_rgb(0xa8, 0x55, 0xf7).gamma_multiply(if is_taken {
                    0.9
                } else {
                    0.42
                }),
            );
        }
        for (_, rect) in self.rects(
            traffic
                .unused_floor()
                .iter()
                .chain(traffic.idle_boxes())
                .copied()
                .filter(|_| shown.shows_unused),
        ) {
            for [from, to] in [
                [rect.left_center(), rect.center_top()],
                [rect.left_bottom(), rect.right_top()],
                [rect.center_bottom(), rect.right_center()],
            ] {
                self.painter.line_segment(
                    [from, to],
                    Stroke::new(1.0, ink(Status::Warning).gamma_multiply(0.45)),
                );
            }
        }
    }

    fn play(&self, editor: &Editor, play: &Play) {
        let accent = style::accent(self.ui);
        if let Some((held, routes)) = &play.held {
            self.outline(&[*held], accent);
            self.rects(routes.targets()).for_each(|(_, rect)| {
                _ = self.painter.circle_filled(rect.center(), rect.width() * 0.11, accent)
            });
        }
        editor.deadlock().inspect(|proof| {
            self.outline(&proof.squares, style::colour_of(self.ui, Status::Error))
        });
        let Some(Some(Verdict::Solved(solution))) = editor.hinted() else { return };
        let mut point = Point::from(play.game.position().player());
        if let Some(push) = solution
            .moves
            .iter()
            .inspect(|made| point = point.step(made.direction))
            .find(|made| made.pushes)
        {
            let (rect, way) = (self.camera.square(self.corner + point), push.direction.offset());
            self.outline(point.square().as_slice(), accent);
            self.painter.arrow(
                rect.center(),
                vec2(way.x as f32, way.y as f32) * rect.width(),
                Stroke::new(rect.width() / 10.0, accent),
            );
        }
    }
}
