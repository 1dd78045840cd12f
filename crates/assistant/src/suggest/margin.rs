//! Room for the walls to follow new floor. Edits are sought on a board with a bare square all round,
//! which is taken off again where it stayed bare.

use sokoforge_engine::{Draft, Level, Point, Tile};

use super::Wish;
use super::edit::is_enclosed;

/// Where the given board's first square is on one with a margin.
pub(super) const MARGIN: Point = Point::new(1, 1);

/// `None` if no floor is to be laid.
pub(super) fn around(level: &Level, wish: &Wish) -> Option<(Level, Wish)> {
    if wish.locks.walls || wish.lists_all || !is_enclosed(level) {
        return None;
    }
    let draft = level.draft();
    let far = Point::new(draft.width().into(), draft.height().into());
    let wider = Level::new(cut(draft, Point::default() - MARGIN, far)?, level.rules()).ok()?;
    let mut wish = wish.clone();
    wish.locks.squares =
        wish.locks.squares.iter().filter_map(|&it| (MARGIN + it.into()).square()).collect();
    let moved = wish.intent.requirements.iter().map(|claim| claim.moved(MARGIN));
    wish.intent.requirements = moved.collect::<Option<_>>()?;
    Some((wider, wish))
}

/// The board without the bare sides of its margin, and the point that has become its first square.
pub(super) fn taken_off(draft: &Draft) -> Option<(Draft, Point)> {
    let far = Point::new(draft.width().into(), draft.height().into());
    let (mut low, mut high) = (MARGIN, far - MARGIN - MARGIN);
    for Point { x, y } in draft.find(|tile| tile != Tile::Floor).map(Point::from) {
        (low, high) =
            (Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y)));
    }
    Some((cut(draft, low, high)?, low))
}

/// From one corner to the other, both included.
fn cut(draft: &Draft, low: Point, high: Point) -> Option<Draft> {
    let Point { x, y } = high - low;
    let mut part = Draft::blank(x as usize + 1, y as usize + 1).ok()?;
    for (square, tile) in draft.squares() {
        part.set(Point::from(square) - low, tile);
    }
    Some(part)
}
