//! Which part of the canvas is in view.

use egui::{Pos2, Rect, Vec2, vec2};
use sokoforge_engine::Point;

use crate::model::Area;

pub(crate) struct Camera {
    /// The place on the canvas that is in the middle.
    centre: Vec2,
    /// The size of a square.
    scale: f32,
    viewport: Rect,
    /// Whether the user has left the view as it was fitted.
    is_fitted: bool,
    wants_fit: bool,
    wants_shown: Option<Point>,
}

const SCALES: std::ops::RangeInclusive<f32> = 0.25..=160.0;
/// A small board is not blown up past this, which leaves room to draw around it.
const LARGEST_FIT: f32 = 56.0;

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Vec2::ZERO,
            scale: LARGEST_FIT,
            viewport: Rect::NOTHING,
            is_fitted: true,
            wants_fit: true,
            wants_shown: None,
        }
    }
}

impl Camera {
    pub(crate) fn fit(&mut self) {
        self.wants_fit = true;
    }

    pub(crate) fn reveal(&mut self, point: Point) {
        self.wants_shown = Some(point);
    }

    /// Keeps the place at `anchor`, or the middle, where it is.
    pub(crate) fn zoom(&mut self, factor: f32, anchor: Option<Pos2>) {
        let offset = anchor.map_or(Vec2::ZERO, |anchor| anchor - self.viewport.center());
        let scale = (self.scale * factor).clamp(*SCALES.start(), *SCALES.end());
        self.centre += offset / self.scale - offset / scale;
        (self.scale, self.is_fitted) = (scale, false);
    }

    pub(super) fn pan(&mut self, by: Vec2) {
        (self.centre, self.is_fitted) = (self.centre - by / self.scale(), false);
    }

    /// Leaves the board where it is on the screen, though its part of the window has changed.
    pub(super) fn hold_still(&mut self, viewport: Rect) {
        if self.viewport.is_positive() {
            self.centre += (viewport.center() - self.viewport.center()) / self.scale();
            self.viewport = viewport;
        }
    }

    /// The board never moves by itself while it is in view, so that it stays under the pointer.
    pub(super) fn update(&mut self, viewport: Rect, board: Area, is_in_gesture: bool) {
        let is_resized = std::mem::replace(&mut self.viewport, viewport) != viewport;
        let is_outgrown = !viewport.expand(1.0).contains_rect(self.area(board));
        if std::mem::take(&mut self.wants_fit)
            || (self.is_fitted && !is_in_gesture && (is_resized || is_outgrown))
        {
            let size = vec2(board.size().x as f32, board.size().y as f32);
            self.scale = (viewport.size() / (size * 1.02 + Vec2::splat(2.5)))
                .min_elem()
                .clamp(*SCALES.start(), LARGEST_FIT);
            // A new board usually grows to the right and down.
            let bias = if size == Vec2::splat(1.0) { vec2(3.0, 3.0) } else { Vec2::ZERO };
            (self.centre, self.is_fitted) =
                (vec2(board.low.x as f32, board.low.y as f32) + size / 2.0 + bias, true);
        }
        if let Some(square) = self.wants_shown.take().map(|point| self.square(point)) {
            let overshoot = (square.max - viewport.max).max(Vec2::ZERO)
                + (square.min - viewport.min).min(Vec2::ZERO);
            self.centre += overshoot / self.scale();
        }
    }

    /// While the board is not on show, no press is on it.
    pub(super) fn hide(&mut self) {
        self.viewport = Rect::NOTHING;
    }

    pub(super) fn viewport(&self) -> Rect {
        self.viewport
    }

    /// In whole points where that shows, so that all squares are equally crisp.
    pub(super) fn scale(&self) -> f32 {
        if self.scale >= 6.0 { self.scale.floor() } else { self.scale }
    }

    /// The top left corner of a point's square.
    pub(super) fn corner(&self, point: Point) -> Pos2 {
        (self.viewport.center() - self.centre * self.scale()).round()
            + vec2(point.x as f32, point.y as f32) * self.scale()
    }

    pub(crate) fn square(&self, point: Point) -> Rect {
        self.area(Area::between(point, point))
    }

    pub(super) fn area(&self, area: Area) -> Rect {
        Rect::from_min_max(self.corner(area.low), self.corner(area.high + Point::new(1, 1)))
    }

    pub(super) fn point_at(&self, place: Pos2) -> Point {
        let place = ((place - self.corner(Point::default())) / self.scale()).floor();
        Point::new(place.x as i32, place.y as i32)
    }

    /// For a gesture that has left the board's part of the window, which may be none at all.
    pub(super) fn point_nearest(&self, place: Pos2) -> Point {
        self.point_at(place.min(self.viewport.max).max(self.viewport.min))
    }

    pub(super) fn visible(&self) -> Area {
        Area::between(self.point_at(self.viewport.min), self.point_at(self.viewport.max))
    }
}
