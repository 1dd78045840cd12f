//! How alike two levels look. The engine's `Comparison` finds where one board lies on another, at any
//! distance. A gallery asks only yes or no, of many pairs of one size, and so can stop far sooner.

use sokoforge_engine::{Draft, Point, Square, Symmetry, Tile};

/// A board that has gained or lost a row at one side is off by this much.
const SLIDES: [i32; 3] = [0, -1, 1];

/// The squares in play. The player is left out, and all else counts as wall.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shape {
    board: Draft,
    inside: Vec<Square>,
}

impl Shape {
    pub(super) fn of(draft: &Draft) -> Self {
        let (mut board, inside) = (draft.clone(), draft.inside());
        for (square, _) in draft.squares() {
            board.set(square, Tile::Wall);
        }
        for &square in &inside {
            let tile = draft.get(square);
            board.set(square, if tile.has_player() { tile.emptied() } else { tile });
        }
        Self { board, inside }
    }

    /// Whether it can be turned and slid so that at most so many squares differ.
    pub(super) fn is_within(&self, most: usize, other: &Self) -> bool {
        let slides = SLIDES.into_iter().flat_map(|x| SLIDES.map(|y| Point::new(x, y)));
        let mut ways = slides.flat_map(|slide| Symmetry::ALL.map(|symmetry| (symmetry, slide)));
        ways.any(|(symmetry, slide)| self.differs_by_at_most(most, other, symmetry, slide))
    }

    fn differs_by_at_most(
        &self,
        most: usize,
        other: &Self,
        symmetry: Symmetry,
        slide: Point,
    ) -> bool {
        let (width, height) = (self.board.width().into(), self.board.height().into());
        let (mut differences, mut unmatched) = (0, other.inside.len());
        for &square in &self.inside {
            let there = symmetry.point(square.into(), width, height) + slide;
            let theirs =
                if other.board.contains(there) { other.board.get(there) } else { Tile::Wall };
            unmatched -= usize::from(theirs != Tile::Wall);
            differences += usize::from(theirs != self.board.get(square));
            if differences > most {
                return false;
            }
        }
        differences + unmatched <= most
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_sliding_and_the_player_make_no_difference() {
        let shape = |diagram| Shape::of(&Draft::from_diagram(diagram).unwrap());
        let small = shape("######\n#@$ .#\n#  ###\n####");
        let with_a_niche = shape("  ###\n### #\n#   #\n#@$ #\n## ##\n #.#\n ###");
        let turned = shape("####\n#  #\n#@$#\n## #\n #.#\n ###");
        assert!(small.is_within(0, &turned));
        for (one, other) in [(&small, &with_a_niche), (&with_a_niche, &small)] {
            assert!(one.is_within(3, other) && !one.is_within(2, other));
        }
    }
}
