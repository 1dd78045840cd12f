//! Dragging a box, a goal or the player.
//!
//! Each step is a real edit, so that the verdict follows. It is made from the text as it was before
//! the drag, so nothing that the piece has passed over is touched, not even in its spelling.

use std::collections::BTreeSet;

use sokoforge_engine::{Direction, Draft, Piece, Point, Square, Tile};

use super::board::paint;
use super::strokes::{self, Area, Strokes};
use crate::model::{Document, Done, Shell};

/// Its points are on the canvas.
pub(crate) struct Carry {
    load: Load,
    /// The board before the drag, and its place on the canvas.
    board: Draft,
    corner: Point,
    /// The squares around a closed level, to which nothing is to stray. `None` for an open one.
    beyond: Option<BTreeSet<Square>>,
    /// The squares that it was taken from.
    origin: Area,
    /// Where the button went down.
    grip: Point,
    /// How far it has been moved.
    offset: Point,
    /// How far the pointer has.
    wanted: Point,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Load {
    Piece,
    Goal,
}

impl Carry {
    /// Takes up what is on top at a point, or with `is_beneath` the goal there.
    pub(super) fn take(grip: Point, is_beneath: bool, document: &Document) -> Option<Self> {
        let (board, corner) = (document.draft(), document.place().corner);
        let tile = board.get(grip - corner);
        let has = |way, half| board.get((grip - corner).step(way)).piece() == Some(half);
        let (load, end) = match tile.piece().filter(|_| !is_beneath) {
            Some(Piece::LeftHalf) if has(Direction::Right, Piece::RightHalf) => {
                (Load::Piece, grip.step(Direction::Right))
            }
            Some(Piece::RightHalf) if has(Direction::Left, Piece::LeftHalf) => {
                (Load::Piece, grip.step(Direction::Left))
            }
            Some(_) => (Load::Piece, grip),
            None if tile.is_goal() => (Load::Goal, grip),
            None => return None,
        };
        Some(Self {
            load,
            board: board.clone(),
            corner,
            beyond: board.beyond_walls().map(BTreeSet::from_iter),
            origin: Area::between(grip, end),
            grip,
            offset: Point::default(),
            wanted: Point::default(),
        })
    }

    pub(crate) fn origin(&self) -> Area {
        self.origin
    }

    /// The squares that it is on now.
    pub(crate) fn place(&self) -> Area {
        self.origin.moved(self.offset)
    }

    /// The one of them that it is held by.
    pub(super) fn held_at(&self) -> Point {
        self.grip + self.offset
    }

    /// Whether it has had to stay behind the pointer.
    pub(crate) fn is_blocked(&self) -> bool {
        self.wanted != self.offset
    }

    /// Goes to the pointer or, if there is no room, to the last place on its way that had.
    pub(super) fn follow(&mut self, to: Point, document: &mut Document, shell: &mut Shell) -> Done {
        let way = strokes::line(self.wanted, to - self.grip);
        self.wanted = to - self.grip;
        let last_with_room = way.into_iter().rev().find(|&offset| self.has_room(offset));
        let Some(offset) = last_with_room.filter(|&offset| offset != self.offset) else {
            return Ok(());
        };
        document.abandon_step();
        self.offset = Point::default();
        // A reload may have brought another board.
        let is_same_board =
            *document.draft() == self.board && document.place().corner == self.corner;
        if is_same_board && offset != Point::default() {
            paint(&self.strokes(offset), document, shell)?;
            self.offset = offset;
        }
        Ok(())
    }

    fn has_room(&self, offset: Point) -> bool {
        self.origin.moved(offset).points().all(|point| {
            let tile = self.board.get(point - self.corner);
            let is_taken = match self.load {
                Load::Piece => tile.piece().is_some(),
                Load::Goal => tile.is_goal(),
            };
            self.origin.contains(point)
                || (tile != Tile::Wall && !is_taken && !self.is_beyond(point - self.corner))
        })
    }

    fn is_beyond(&self, on_board: Point) -> bool {
        let Some(beyond) = &self.beyond else { return false };
        let square = on_board.square().filter(|&square| self.board.contains(square));
        square.is_none_or(|square| beyond.contains(&square))
    }

    /// All is lifted before anything is put down, since a wide box may land on its own square.
    fn strokes(&self, offset: Point) -> Strokes {
        let (mut lifted, mut landed) = (Strokes::new(), Strokes::new());
        for from in self.origin.points().map(|point| point - self.corner) {
            let (here, there) = (self.board.get(from), self.board.get(from + offset));
            let (left, arrived) = match self.load {
                Load::Piece => (here.emptied(), Tile::with(here.piece(), there.is_goal())),
                Load::Goal => (Tile::with(here.piece(), false), Tile::with(there.piece(), true)),
            };
            lifted.push((from, left));
            landed.push((from + offset, arrived));
        }
        [lifted, landed].concat()
    }
}
