//! Turning and shifting points.

use sokoforge_engine::{Point, Symmetry};

/// A way to look at a landmark: turned about the origin, then shifted so that a corner is at zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    symmetry: Symmetry,
    corner: (i16, i16),
}

/// Where the points of one shape lie on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Overlay {
    origin: Point,
    /// What a step to the right becomes, and a step down.
    right: Point,
    down: Point,
}

pub(super) fn turned(symmetry: Symmetry, point: Point) -> Point {
    symmetry.point(point, 1, 1)
}

impl Frame {
    /// `corner` is a point that has been turned.
    pub(super) fn new(symmetry: Symmetry, corner: Point) -> Self {
        Self { symmetry, corner: (corner.x as i16, corner.y as i16) }
    }

    /// Lays the landmark that is seen in this frame on the same one in another.
    pub(super) fn onto(self, other: Self) -> Overlay {
        let back = other.overlay().inverse();
        let image = |x, y| back.apply(self.overlay().apply(Point::new(x, y)));
        let origin = image(0, 0);
        Overlay { origin, right: image(1, 0) - origin, down: image(0, 1) - origin }
    }

    pub(super) fn overlay(self) -> Overlay {
        Overlay {
            origin: Point::new(-i32::from(self.corner.0), -i32::from(self.corner.1)),
            right: turned(self.symmetry, Point::new(1, 0)),
            down: turned(self.symmetry, Point::new(0, 1)),
        }
    }
}

impl Overlay {
    pub(super) fn apply(self, Point { x, y }: Point) -> Point {
        let Self { origin, right, down } = self;
        Point::new(origin.x + x * right.x + y * down.x, origin.y + x * right.y + y * down.y)
    }

    pub(super) fn inverse(self) -> Self {
        let Self { origin, right, down } = self;
        let (right, down) = (Point::new(right.x, down.x), Point::new(right.y, down.y));
        let unshifted = Self { origin: Point::default(), right, down };
        Self { origin: Point::default() - unshifted.apply(origin), ..unshifted }
    }

    /// `turned` or `mirrored`, unless it only shifts.
    pub(super) fn in_words(self) -> Option<&'static str> {
        let Self { right, down, .. } = self;
        if right.x * down.y - right.y * down.x < 0 {
            Some("mirrored")
        } else {
            (right.x != 1).then_some("turned")
        }
    }
}
