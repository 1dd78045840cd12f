//! How a level has been turned, told from its boards.
//!
//! A command, its undoing, a restored version and a reload can all turn a level, so none of them is
//! asked to say so.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use sokoforge_engine::{Direction, Draft, Symmetry};

/// Where several fit a symmetric board, those that a command makes come first.
const TURNS: [Symmetry; 7] = [
    Symmetry::FlipHorizontal,
    Symmetry::FlipVertical,
    Symmetry::Rotate90,
    Symmetry::Rotate270,
    Symmetry::Rotate180,
    Symmetry::Transpose,
    Symmetry::AntiTranspose,
];

pub(super) struct Turns {
    board: Draft,
    /// How that is turned from the first board.
    orientation: Symmetry,
    /// The same for every board that the level has had, by its hash.
    earlier: HashMap<u64, Symmetry>,
}

impl Turns {
    pub(super) fn new(board: &Draft) -> Self {
        let orientation = Symmetry::Identity;
        Self { board: board.clone(), orientation, earlier: [(hash(board), orientation)].into() }
    }

    pub(super) fn board(&self) -> &Draft {
        &self.board
    }

    pub(super) fn orientation(&self) -> Symmetry {
        self.orientation
    }

    /// Goes along to the level's next board.
    pub(super) fn follow(&mut self, board: &Draft) {
        let (last, orientation) = (&self.board, self.orientation);
        self.orientation = *self.earlier.entry(hash(board)).or_insert_with(|| {
            let Some(turn) = turn_between(last, board) else { return orientation };
            symmetry_where(|it, way| {
                it.direction(way) == turn.direction(orientation.direction(way))
            })
        });
        self.board.clone_from(board);
    }

    /// The turn that leads from an earlier orientation to the present one.
    pub(super) fn since(&self, earlier: Symmetry) -> Symmetry {
        symmetry_where(|it, way| {
            it.direction(earlier.direction(way)) == self.orientation.direction(way)
        })
    }
}

fn turn_between(old: &Draft, new: &Draft) -> Option<Symmetry> {
    if old.tiles().len() != new.tiles().len() {
        return None;
    }
    TURNS.into_iter().find(|turn| is_image(*turn, old, new))
}

/// The tiles are looked at first, which after a stroke soon finds one that differs.
fn is_image(turn: Symmetry, old: &Draft, new: &Draft) -> bool {
    let (width, height) = (old.width().into(), old.height().into());
    let fits = old.squares().all(|(square, tile)| {
        tile.has_half() || new.get(turn.point(square.into(), width, height)) == tile
    });
    fits && turn.draft(old).is_ok_and(|image| image == *new)
}

/// A symmetry is known by what it does to the directions.
fn symmetry_where(holds: impl Fn(Symmetry, Direction) -> bool) -> Symmetry {
    let fits = |&it: &Symmetry| Direction::ALL.into_iter().all(|way| holds(it, way));
    Symmetry::ALL.into_iter().find(fits).unwrap_or(Symmetry::Identity)
}

fn hash(board: &Draft) -> u64 {
    let mut hasher = DefaultHasher::new();
    board.hash(&mut hasher);
    hasher.finish()
}
