//! The edits between two shapes that lie on each other, and whether they are few.

use sokoforge_engine::{Point, Square};

use super::frame::Overlay;
use super::shape::{Cell, Shape};

/// The size from which a level may be 1, 2, 3… edits from another and still be taken for a copy.
/// Small levels are alike by chance.
const SIZES_FOR_EDITS: [usize; 8] = [12, 20, 56, 80, 110, 140, 170, 200];

/// How a copy differs from its original, in the copy's squares.
#[derive(Clone, Debug)]
pub(crate) struct Difference {
    pub(crate) edits: usize,
    overlay: Overlay,
    floor: Change,
    boxes: Change,
    goals: Change,
    /// Where he is, if he starts in another area.
    player: Option<Square>,
}

/// The squares that have gained something, and those that have lost it.
#[derive(Clone, Debug, Default)]
struct Change {
    gained: Vec<Point>,
    lost: Vec<Point>,
}

/// The same, counted.
#[derive(Clone, Copy, Default)]
struct Count {
    gained: usize,
    lost: usize,
}

pub(super) fn most_edits(size: usize) -> usize {
    SIZES_FOR_EDITS.partition_point(|&least| least <= size)
}

/// Each square that is in play in either shape and differs: where it is in the copy, what the copy
/// has there and what the original has.
fn differing<'a>(
    copy: &'a Shape,
    original: &'a Shape,
    overlay: Overlay,
) -> impl Iterator<Item = (Point, Cell, Cell)> + 'a {
    let back = overlay.inverse();
    let own = copy.grid.with(Cell::INSIDE);
    let own = own.map(move |(at, new)| (at, new, original.grid.get(overlay.apply(at))));
    let other = original.grid.with(Cell::INSIDE).map(move |(at, old)| (back.apply(at), old));
    let other = other.map(|(at, old)| (at, copy.grid.get(at), old));
    let all = own.chain(other.filter(|(_, new, _)| !new.has(Cell::INSIDE)));
    all.filter(|(_, new, old)| (new.0 ^ old.0) & (Cell::FLOOR | Cell::BOX | Cell::GOAL) != 0)
}

impl Count {
    fn add(&mut self, bit: u8, new: Cell, old: Cell) {
        self.gained += usize::from(new.has(bit) && !old.has(bit));
        self.lost += usize::from(old.has(bit) && !new.has(bit));
    }

    /// One that is gained and one that is lost are one that has moved.
    fn moves(self) -> usize {
        self.gained.max(self.lost)
    }
}

impl Difference {
    /// `None` if it takes more edits than `most`, or than levels of that size may differ by.
    pub(super) fn within(
        most: usize,
        copy: &Shape,
        original: &Shape,
        overlay: Overlay,
    ) -> Option<Self> {
        let most = most.min(most_edits(copy.size.max(original.size)));
        let squares_per_box = if copy.has_wide_boxes && original.has_wide_boxes { 2 } else { 1 };
        let ([mut floor, mut boxes, mut goals], mut edits) = ([Count::default(); 3], 0);
        for (_, new, old) in differing(copy, original, overlay) {
            floor.add(Cell::FLOOR, new, old);
            boxes.add(Cell::BOX, new, old);
            goals.add(Cell::GOAL, new, old);
            edits =
                floor.gained + floor.lost + boxes.moves().div_ceil(squares_per_box) + goals.moves();
            if edits > most {
                return None;
            }
        }
        let has_moved = !original.grid.get(overlay.apply(copy.player)).has(Cell::WALKABLE)
            && !copy.grid.get(overlay.inverse().apply(original.player)).has(Cell::WALKABLE);
        edits += usize::from(has_moved);
        // A room with most of its boxes and goals elsewhere is another puzzle.
        let pieces = original.grid.with(Cell::BOX).count() + original.grid.with(Cell::GOAL).count();
        if edits > most || 2 * (boxes.moves() + goals.moves()) > pieces {
            return None;
        }
        let change = |bit: u8| {
            let mut change = Change::default();
            for (at, new, old) in differing(copy, original, overlay) {
                match (new.has(bit), old.has(bit)) {
                    (true, false) => change.gained.push(at),
                    (false, true) => change.lost.push(at),
                    _ => {}
                }
            }
            change.lost.retain(|&at| copy.grid.contains(at));
            change
        };
        let [floor, boxes, goals] = [Cell::FLOOR, Cell::BOX, Cell::GOAL].map(change);
        let player = has_moved.then(|| square(copy.player));
        Some(Self { edits, overlay, floor, boxes, goals, player })
    }

    /// In reading order.
    pub(crate) fn squares(&self) -> Vec<Square> {
        let changes = [&self.floor, &self.boxes, &self.goals].into_iter();
        let points = changes.flat_map(|change| change.gained.iter().chain(&change.lost));
        let mut squares: Vec<Square> = points.copied().map(square).chain(self.player).collect();
        squares.sort_unstable_by_key(|square| (square.y, square.x));
        squares.dedup();
        squares
    }

    /// `turned` or `mirrored`, if the copy is.
    pub(crate) fn orientation(&self) -> Option<&'static str> {
        self.overlay.in_words()
    }

    /// Such as `a wall added at C3`.
    pub(crate) fn in_words(&self) -> Vec<String> {
        let walls = Change { gained: self.floor.lost.clone(), lost: self.floor.gained.clone() };
        let mut parts = walls.added_and_removed(["a wall", "walls"]);
        for (change, nouns) in
            [(&self.boxes, ["a box", "boxes"]), (&self.goals, ["a goal", "goals"])]
        {
            match (&change.lost[..], &change.gained[..]) {
                (from, to) if from.len() == to.len() && !to.is_empty() => {
                    let noun = nouns[usize::from(to.len() > 1)];
                    parts.push(format!("{noun} moved from {} to {}", listed(from), listed(to)));
                }
                _ => parts.extend(change.added_and_removed(nouns)),
            }
        }
        parts.extend(self.player.map(|square| format!("the player moved to {square}")));
        parts
    }
}

impl Change {
    fn added_and_removed(&self, nouns: [&str; 2]) -> Vec<String> {
        let mut parts = Vec::new();
        for (points, verb) in [(&self.gained, "added"), (&self.lost, "removed")] {
            if !points.is_empty() {
                let noun = nouns[usize::from(points.len() > 1)];
                parts.push(format!("{noun} {verb} at {}", listed(points)));
            }
        }
        parts
    }
}

fn square(point: Point) -> Square {
    Square::new(point.x as u16, point.y as u16)
}

fn listed(points: &[Point]) -> String {
    Square::list(&points.iter().copied().map(square).collect::<Vec<_>>())
}
