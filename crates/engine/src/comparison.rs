//! Laying one board over another, to see which squares differ.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Draft, Point, Square, Symmetry, Tile};

/// A patch that a board has more often than this says little about where the other board lies.
const MAX_PATCH_COPIES: usize = 4;
/// How many of the shifts with the most patches in common are tried square by square.
const SHIFTS_TRIED: usize = 4;

/// How two boards differ where they fit best, also if one has grown or been trimmed.
///
/// ```
/// use sokoforge_engine::{Comparison, Draft, Square};
///
/// let old = Draft::from_diagram("#####\n#@$.#\n#####").ok_or("not a board")?;
/// let new = Draft::from_diagram(" #####\n##@$.#\n #####").ok_or("not a board")?;
/// assert_eq!(Comparison::of(&old, &new).new, [Square::new(0, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// How the old board is turned to fit.
    pub symmetry: Symmetry,
    /// Where the top left corner of the turned old board lies on the new one.
    pub shift: Point,
    /// The squares of the old board that differ, in reading order.
    pub old: Vec<Square>,
    /// The squares of the new board that differ, in reading order.
    pub new: Vec<Square>,
    /// How many places differ. One that lies on both boards counts once.
    pub count: usize,
}

impl Comparison {
    /// Compares two boards as they stand.
    pub fn of(old: &Draft, new: &Draft) -> Self {
        Self::at(old, new, Symmetry::Identity, best_shift(old, new, &patches(new)).0)
    }

    /// Compares them in the orientation that fits best. As they stand wins a tie.
    pub fn turned(old: &Draft, new: &Draft) -> Self {
        let new_patches = patches(new);
        let mut best = (Symmetry::Identity, Point::default(), usize::MAX);
        for symmetry in Symmetry::ALL {
            let Ok(image) = symmetry.draft(old) else { continue };
            let (shift, count) = best_shift(&image, new, &new_patches);
            if count < best.2 {
                best = (symmetry, shift, count);
            }
        }
        Self::at(old, new, best.0, best.1)
    }

    fn at(old: &Draft, new: &Draft, symmetry: Symmetry, shift: Point) -> Self {
        let image = symmetry.draft(old).unwrap_or_default();
        let mut comparison = Self { symmetry, shift, old: Vec::new(), new: Vec::new(), count: 0 };
        for (square, _) in old.squares() {
            let turned = symmetry.point(square.into(), old.width().into(), old.height().into());
            if image.get(turned) != new.get(turned + shift) {
                comparison.old.push(square);
                comparison.count += usize::from(!new.contains(turned + shift));
            }
        }
        for (square, tile) in new.squares() {
            if tile != image.get(Point::from(square) - shift) {
                comparison.new.push(square);
                comparison.count += 1;
            }
        }
        comparison
    }
}

/// The three by three tiles around a square, as one number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Patch(u64);

/// The patches around all that is drawn, sorted, but for those that the board has often.
fn patches(draft: &Draft) -> Vec<(Patch, Point)> {
    let mut all = Vec::new();
    for centre in draft.find(|tile| tile != Tile::Floor).map(Point::from) {
        let mut bits = 0;
        for y in -1..=1 {
            for x in -1..=1 {
                bits = bits * Tile::ALL.len() as u64 + draft.get(centre + Point::new(x, y)) as u64;
            }
        }
        all.push((Patch(bits), centre));
    }
    all.sort_unstable();
    let rare = all.chunk_by(|a, b| a.0 == b.0).filter(|copies| copies.len() <= MAX_PATCH_COPIES);
    rare.flatten().copied().collect()
}

/// The shift of `old` that leaves the fewest differences, and their number. Trying every shift
/// would cost the square of the area, so the patches that both boards have vote on a few.
fn best_shift(old: &Draft, new: &Draft, new_patches: &[(Patch, Point)]) -> (Point, usize) {
    let mut votes: BTreeMap<Point, usize> = BTreeMap::new();
    for (patch, from) in patches(old) {
        let first = new_patches.partition_point(|other| other.0 < patch);
        for (_, to) in new_patches[first..].iter().take_while(|other| other.0 == patch) {
            *votes.entry(*to - from).or_default() += 1;
        }
    }
    let mut voted: Vec<(Point, usize)> = votes.into_iter().collect();
    voted.sort_by_key(|&(_, count)| Reverse(count));

    let right = i32::from(new.width()) - i32::from(old.width());
    let down = i32::from(new.height()) - i32::from(old.height());
    let corners = [(0, 0), (right, 0), (0, down), (right, down)].map(|(x, y)| Point::new(x, y));
    let shifts = corners.into_iter().chain(voted.iter().take(SHIFTS_TRIED).map(|vote| vote.0));
    let counted = shifts.map(|shift| (shift, differences(old, new, shift)));
    counted.min_by_key(|&(_, count)| count).unwrap_or_default()
}

fn differences(old: &Draft, new: &Draft, shift: Point) -> usize {
    // All that is drawn on the new board differs, until the old one is seen to have it too.
    let mut count = new.count(|tile| tile != Tile::Floor);
    for (square, tile) in old.squares().filter(|&(_, tile)| tile != Tile::Floor) {
        match new.get(Point::from(square) + shift) {
            Tile::Floor => count += 1,
            other if other == tile => count -= 1,
            _ => {}
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: &str = "#######\n#@ $ .#\n# * ###\n#   #\n#####";

    fn draft(diagram: &str) -> Draft {
        Draft::from_diagram(diagram).unwrap()
    }

    #[test]
    fn a_moved_box_marks_two_squares_on_each_board() {
        let found = Comparison::of(&draft(ROOM), &draft(&ROOM.replace("@ $ ", "@  $")));
        let squares = [Square::new(3, 1), Square::new(4, 1)];
        assert_eq!((&found.old[..], &found.new[..], found.count), (&squares[..], &squares[..], 2));
    }

    #[test]
    fn a_board_that_has_grown_on_all_sides_is_lined_up() {
        let old = draft(ROOM);
        let strokes = [Point::new(-3, -2), Point::new(9, 7)].map(|point| (point, Tile::Wall));
        let (new, _) = old.painted(&strokes).unwrap();
        let found = Comparison::of(&old, &new);
        assert_eq!((found.shift, found.count), (Point::new(3, 2), 2));
        assert_eq!((found.old, found.new), (vec![], vec![Square::new(0, 0), Square::new(12, 9)]));
        assert_eq!(Comparison::of(&new, &old).old, [Square::new(0, 0), Square::new(12, 9)]);
    }

    #[test]
    fn every_turn_of_an_edited_board_is_found() {
        let edited = draft(&ROOM.replace("#   #", "##  #"));
        for symmetry in Symmetry::ALL {
            let found = Comparison::turned(&draft(ROOM), &symmetry.draft(&edited).unwrap());
            assert_eq!((found.symmetry, found.old), (symmetry, vec![Square::new(1, 3)]));
        }
    }

    #[test]
    fn all_of_a_board_differs_from_an_empty_one() {
        let found = Comparison::turned(&Draft::default(), &draft("#@\n $"));
        assert_eq!((found.old.len(), found.new.len(), found.count), (0, 3, 3));
    }
}
