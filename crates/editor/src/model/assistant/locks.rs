//! What suggestions have to leave alone.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use sokoforge_assistant::Locks;
use sokoforge_engine::{Draft, Point, Square, Symmetry, Tile};
use sokoforge_format::LevelId;

use crate::model::{Document, Shell, drawing};

#[derive(Default)]
pub(crate) struct Locking {
    /// Whether a click on the board locks a square, and paints nothing.
    pub(crate) is_picking: bool,
    kinds: BTreeSet<Lock>,
    /// For the levels that have locked squares.
    marks: HashMap<LevelId, Marks>,
    /// Each turn, with a hash of the board before it. They tell an undone turn from any other change.
    turns: Vec<(u64, Symmetry)>,
    /// While the button is down: whether it locks or unlocks, and the last point that it was over.
    stroke: Option<(bool, Point)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lock {
    Walls,
    Goals,
    Boxes,
    Player,
    Solution,
}

struct Marks {
    squares: BTreeSet<Square>,
    /// The board that they are squares of, and its place on the canvas.
    board: Draft,
    corner: Point,
}

impl Locking {
    pub(crate) fn has(&self, lock: Lock) -> bool {
        self.kinds.contains(&lock)
    }

    /// Those of the level in view.
    pub(crate) fn squares(&self, document: &Document) -> &BTreeSet<Square> {
        static NONE: BTreeSet<Square> = BTreeSet::new();
        document.level_id().and_then(|id| self.marks.get(&id)).map_or(&NONE, |marks| &marks.squares)
    }

    pub(super) fn locks(&self, document: &Document) -> Locks {
        Locks {
            walls: self.has(Lock::Walls),
            goals: self.has(Lock::Goals),
            boxes: self.has(Lock::Boxes),
            player: self.has(Lock::Player),
            solution: self.has(Lock::Solution),
            squares: self.squares(document).clone(),
        }
    }

    pub(super) fn toggle(&mut self, lock: Lock) {
        if !self.kinds.remove(&lock) {
            self.kinds.insert(lock);
        }
    }

    pub(super) fn unlock_squares(&mut self, document: &Document) {
        if let Some(id) = document.level_id() {
            self.marks.remove(&id);
        }
    }

    pub(super) fn change_pack(&mut self) {
        *self = Self { kinds: std::mem::take(&mut self.kinds), ..Self::default() };
    }

    /// Locks the square at a point of the canvas, or unlocks it. A drag does the same to others.
    pub(in crate::model) fn press(&mut self, point: Point, erase: bool, document: &Document) {
        let square = document.on_board(point).square();
        let is_locked = square.is_some_and(|square| self.squares(document).contains(&square));
        self.stroke = Some((!is_locked && !erase, point));
        self.drag(point, document);
    }

    pub(in crate::model) fn drag(&mut self, point: Point, document: &Document) {
        let (Some((locks, last)), Some(id)) = (self.stroke, document.level_id()) else { return };
        self.stroke = Some((locks, point));
        let (board, corner) = (document.draft(), document.place().corner);
        let new = || Marks { squares: BTreeSet::new(), board: board.clone(), corner };
        let squares = &mut self.marks.entry(id).or_insert_with(new).squares;
        for point in drawing::line(last - corner, point - corner) {
            match point.square().filter(|&square| board.contains(square)) {
                Some(square) if locks => _ = squares.insert(square),
                Some(square) => _ = squares.remove(&square),
                None => {}
            }
        }
    }

    pub(in crate::model) fn release(&mut self) {
        self.stroke = None;
    }

    /// For a board as it is before it is turned.
    pub(in crate::model) fn expect_turn(&mut self, symmetry: Symmetry, board: &Draft) {
        self.turns.push((hash(board), symmetry));
    }

    /// Keeps the locks on their squares as the board changes, or drops them where it cannot.
    pub(super) fn follow(&mut self, document: &Document, can_pick: bool, shell: &mut Shell) {
        self.is_picking &= can_pick;
        let Some(id) = document.level_id() else { return };
        let Some(mut marks) = self.marks.remove(&id).filter(|marks| !marks.squares.is_empty())
        else {
            return;
        };
        let (board, corner) = (document.draft(), document.place().corner);
        if marks.board != *board {
            let turned = self.turns.iter().rev().find_map(|&turn| marks.turned(turn, board));
            let Some(squares) = turned.or_else(|| marks.shifted(board, corner)) else {
                return shell.tell("The board has changed too much to keep its locked squares.");
            };
            (marks.squares, marks.board) = (squares, board.clone());
        }
        self.marks.insert(id, Marks { corner, ..marks });
    }
}

impl Marks {
    /// The squares on a board that this turn has made of theirs, or its undoing has.
    fn turned(
        &self,
        (before, symmetry): (u64, Symmetry),
        board: &Draft,
    ) -> Option<BTreeSet<Square>> {
        let is_turn = |from: &Draft, to: &Draft| {
            symmetry.draft(from).is_ok_and(|image| image == *to) && hash(from) == before
        };
        let image = |square: Square, of: &Draft| {
            symmetry.point(square.into(), of.width().into(), of.height().into()).square()
        };
        if board.tiles().len() != self.board.tiles().len() {
            return None;
        }
        if is_turn(&self.board, board) {
            return self.squares.iter().map(|&square| image(square, &self.board)).collect();
        }
        let was_locked =
            |&square: &Square| image(square, board).is_some_and(|old| self.squares.contains(&old));
        is_turn(board, &self.board)
            .then(|| board.squares().map(|(square, _)| square).filter(was_locked).collect())
    }

    /// The squares on a board that still has two thirds of theirs, in the same place on the canvas.
    fn shifted(&self, board: &Draft, corner: Point) -> Option<BTreeSet<Square>> {
        let (shift, is_drawn) = (self.corner - corner, |tile: Tile| tile != Tile::Floor);
        let stays =
            |&square: &Square| board.get(Point::from(square) + shift) == self.board.get(square);
        let same = self.board.find(is_drawn).filter(stays).count();
        if 3 * same < 2 * board.count(is_drawn).max(self.board.count(is_drawn)) {
            return None;
        }
        let moved =
            self.squares.iter().filter_map(|&square| (Point::from(square) + shift).square());
        Some(moved.filter(|&square| board.contains(square)).collect())
    }
}

fn hash(board: &Draft) -> u64 {
    let mut hasher = DefaultHasher::new();
    board.hash(&mut hasher);
    hasher.finish()
}
