//! Which squares a tool covers, and what a brush makes of them.

use std::collections::BTreeMap;

use sokoforge_engine::{Direction, Draft, Piece, Point, Tile};

pub(crate) type Strokes = Vec<(Point, Tile)>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Brush {
    #[default]
    Wall,
    Floor,
    Goal,
    Box,
    Player,
    BoxOnGoal,
    WideBox,
}

/// A rectangle of points, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Area {
    pub(crate) fn between(a: Point, b: Point) -> Self {
        Self {
            low: Point::new(a.x.min(b.x), a.y.min(b.y)),
            high: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// That of a board whose `A1` is at `corner`.
    pub(crate) fn of(draft: &Draft, corner: Point) -> Self {
        Self::between(
            corner,
            corner
                + Point::new(
                    i32::from(draft.width().max(1)) - 1,
                    i32::from(draft.height().max(1)) - 1,
                ),
        )
    }

    pub(crate) fn size(self) -> Point {
        self.high - self.low + Point::new(1, 1)
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.low.x..=self.high.x).contains(&point.x)
            && (self.low.y..=self.high.y).contains(&point.y)
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.low.y..=self.high.y)
            .flat_map(move |y| (self.low.x..=self.high.x).map(move |x| Point::new(x, y)))
    }

    pub(super) fn outline(self) -> Vec<Point> {
        let Self { low, high } = self;
        let corners = [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y), low];
        corners.windows(2).flat_map(|side| line(side[0], side[1])).collect()
    }
}

pub(in crate::model) fn line(from: Point, to: Point) -> Vec<Point> {
    let delta = to - from;
    let steps = delta.x.abs().max(delta.y.abs());
    let along = |length: i32, step: i32| {
        (f64::from(length) * f64::from(step) / f64::from(steps.max(1))).round() as i32
    };
    (0..=steps).map(|step| from + Point::new(along(delta.x, step), along(delta.y, step))).collect()
}

/// The squares like the one at a point, and joined to it.
pub(super) fn region(draft: &Draft, point: Point) -> Vec<Point> {
    draft
        .flood(point.square(), |tile| tile == draft.get(point))
        .into_iter()
        .map(Point::from)
        .collect()
}

/// Copies part of a board.
pub(super) fn cut_out(draft: &Draft, area: Area) -> Option<Draft> {
    let mut part = Draft::blank(area.size().x as usize, area.size().y as usize).ok()?;
    for point in area.points() {
        part.set(point - area.low, draft.get(point));
    }
    Some(part)
}

/// Puts down a part with its `A1` at a point. If it has the player, he moves there.
pub(super) fn stamp(draft: &Draft, part: &Draft, at: Point) -> Strokes {
    let squares = part.squares().map(|(square, tile)| (Point::from(square) + at, tile));
    lift_player(draft).filter(|_| part.count(Tile::has_player) > 0).chain(squares).collect()
}

pub(super) fn lift_player(draft: &Draft) -> impl Iterator<Item = (Point, Tile)> {
    draft.find(Tile::has_player).map(|square| (square.into(), draft.get(square).emptied()))
}

impl Brush {
    /// Goals and pieces leave each other in place. Painting over half a wide box takes all of it.
    pub(in crate::model) fn strokes(self, draft: &Draft, points: &[Point]) -> Strokes {
        let mut new: BTreeMap<Point, Tile> =
            if self == Self::Player { lift_player(draft).collect() } else { BTreeMap::new() };
        let points =
            if self == Self::Player { &points[points.len().saturating_sub(1)..] } else { points };
        let seen = |new: &BTreeMap<Point, Tile>, point: Point| {
            new.get(&point).copied().unwrap_or_else(|| draft.get(point))
        };
        for &point in points {
            let right = point.step(Direction::Right);
            let parts: &[(Point, Option<Piece>)] = match self {
                Self::WideBox if seen(&new, point).has_half() || seen(&new, right).has_half() => {
                    &[]
                }
                Self::WideBox => &[(point, Some(Piece::LeftHalf)), (right, Some(Piece::RightHalf))],
                Self::Wall | Self::Floor => &[(point, None)],
                Self::Goal => &[(point, seen(&new, point).piece())],
                Self::Box | Self::BoxOnGoal => &[(point, Some(Piece::Box))],
                Self::Player => &[(point, Some(Piece::Player))],
            };
            for &(point, piece) in parts {
                let old = seen(&new, point);
                let other_half = point.step(if old.piece() == Some(Piece::LeftHalf) {
                    Direction::Right
                } else {
                    Direction::Left
                });
                let partner = seen(&new, other_half);
                if old.has_half()
                    && piece != old.piece()
                    && partner.has_half()
                    && partner.piece() != old.piece()
                {
                    new.insert(other_half, partner.emptied());
                }
                let is_goal = matches!(self, Self::Goal | Self::BoxOnGoal)
                    || (old.is_goal() && self != Self::Floor);
                new.insert(
                    point,
                    if self == Self::Wall { Tile::Wall } else { Tile::with(piece, is_goal) },
                );
            }
        }
        new.into_iter().collect()
    }

    /// What it leaves on bare floor.
    pub(crate) fn sample(self) -> Draft {
        Draft::default()
            .painted(&self.strokes(&Draft::default(), &[Point::default()]))
            .map(|(draft, _)| draft)
            .unwrap_or_default()
    }
}
