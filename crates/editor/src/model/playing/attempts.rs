//! The moves and the pulls that each level has had.
//!
//! An attempt stays as it was made, with its board. It is fitted to the level only when it is
//! resumed, so an edit that blocks it takes nothing away.

use std::collections::HashMap;
use std::rc::Rc;

use sokoforge_engine::{Comparison, Draft, Move, Point, Symmetry};
use sokoforge_format::{Entry, LevelId, Pack, Revision};

use super::stored::{StoredAttempts, StoredLine};
use super::turns::Turns;

#[derive(Default)]
pub(in crate::model) struct Attempts {
    /// Goes up with each change.
    pub(in crate::model) changes: u64,
    /// Also for levels that are deleted, since undo may bring them back.
    levels: HashMap<LevelId, Tried>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Played,
    Pulled,
}

/// A timeline, and the place on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Line {
    /// For pulls: where the player was put.
    pub(super) start: Option<Point>,
    /// Those made, then those that were undone.
    pub(super) steps: Vec<Move>,
    pub(super) made: usize,
}

struct Tried {
    turns: Turns,
    /// That which `turns` has last seen.
    revision: Option<Revision>,
    /// For each [`Way`], the newest last.
    attempts: [Vec<Attempt>; 2],
}

struct Attempt {
    line: Line,
    board: Rc<Draft>,
    orientation: Symmetry,
}

impl Attempts {
    /// Notices the levels that an edit has turned.
    pub(super) fn follow(&mut self, pack: &Pack) {
        if self.levels.is_empty() {
            return;
        }
        for (index, id) in pack.ids().enumerate() {
            if let Some(tried) = self.levels.get_mut(&id)
                && tried.revision != pack.revision(index)
                && let Some(entry) = pack.entry(index)
            {
                tried.turns.follow(entry.draft());
                tried.revision = pack.revision(index);
            }
        }
    }

    pub(super) fn count(&self, level: LevelId, way: Way) -> usize {
        self.levels.get(&level).map_or(0, |tried| tried.attempts[way as usize].len())
    }

    /// The attempt to go on with, as it lies on the level's board.
    pub(super) fn line(&self, level: LevelId, way: Way) -> Option<Line> {
        let tried = self.levels.get(&level)?;
        Some(tried.attempts[way as usize][tried.current(way)?].fitted(&tried.turns))
    }

    /// Makes the one before it the attempt to go on with. After the oldest comes the newest again.
    pub(super) fn go_to_other(&mut self, level: LevelId, way: Way) {
        let Some(tried) = self.levels.get_mut(&level) else { return };
        let Some(current) = tried.current(way) else { return };
        let attempts = &mut tried.attempts[way as usize];
        attempts[..=current].rotate_right(1);
        let Some(other) = attempts.pop() else { return };
        self.changes += 1;
        tried.push(way, other.fitted(&tried.turns));
    }

    /// Notes where the user has got to on the level's board. A line that leaves the attempt is a new
    /// one, unless the user has undone some steps of the `corrected` timeline and gone another way.
    pub(super) fn record(&mut self, entry: &Entry, way: Way, line: Line, corrected: Option<&Line>) {
        let tried = self.levels.entry(entry.id()).or_insert_with(|| Tried::new(entry.draft()));
        tried.turns.follow(entry.draft());
        self.changes += 1;
        if let Some(current) = tried.current(way) {
            let attempt = &mut tried.attempts[way as usize][current];
            let old = attempt.fitted(&tried.turns);
            let shared = line.shared_with(&old);
            if shared == line.steps.len() && line.start == old.start {
                // Steps that an edit has blocked are not in the game, but stay in the attempt.
                attempt.line.made = line.made;
                return;
            }
            let is_fresh_start = shared == 0 && old.steps.iter().any(|step| step.pushes);
            let is_given_up = corrected.is_some_and(|it| it.steps.len() == old.steps.len())
                && !is_fresh_start
                && attempt.is_on(&tried.turns);
            if shared == old.steps.len() || is_given_up {
                tried.attempts[way as usize].remove(current);
            }
        }
        tried.push(way, line);
    }

    pub(in crate::model) fn stored(&self, level: LevelId) -> Option<StoredAttempts> {
        let Tried { turns, attempts, .. } = self.levels.get(&level)?;
        let stored = |attempt: &Attempt| {
            let (board, line) =
                turned(&attempt.board, &attempt.line, turns.since(attempt.orientation));
            StoredLine::new(&board, &line)
        };
        let lines = attempts.iter().flatten().map(stored).collect();
        Some(StoredAttempts { board: turns.board().to_string(), lines })
    }

    /// Takes up stored attempts. The level may have been edited and turned in between.
    pub(in crate::model) fn adopt(&mut self, entry: &Entry, stored: &StoredAttempts) {
        let Some(anchor) = Draft::from_diagram(&stored.board) else { return };
        let turn = if anchor == *entry.draft() {
            Symmetry::Identity
        } else {
            Comparison::turned(&anchor, entry.draft()).symmetry
        };
        let mut tried = Tried::new(entry.draft());
        for (board, line) in stored.lines.iter().filter_map(StoredLine::read) {
            let (board, line) = turned(&board, &line, turn);
            let way = if line.start.is_some() { Way::Pulled } else { Way::Played };
            let attempt = Attempt { line, board: Rc::new(board), orientation: Symmetry::Identity };
            tried.attempts[way as usize].push(attempt);
        }
        self.levels.insert(entry.id(), tried);
    }
}

impl Tried {
    fn new(board: &Draft) -> Self {
        Self { turns: Turns::new(board), revision: None, attempts: Default::default() }
    }

    /// The index of the newest attempt on this very board, or else of the newest.
    fn current(&self, way: Way) -> Option<usize> {
        let attempts = &self.attempts[way as usize];
        let own = attempts.iter().rposition(|attempt| attempt.is_on(&self.turns));
        own.or(attempts.len().checked_sub(1))
    }

    fn push(&mut self, way: Way, line: Line) {
        let (attempts, board) = (&mut self.attempts[way as usize], self.turns.board());
        let shared = attempts.iter().rev().map(|it| &it.board).find(|it| ***it == *board).cloned();
        let board = shared.unwrap_or_else(|| Rc::new(board.clone()));
        attempts.push(Attempt { line, board, orientation: self.turns.orientation() });
    }
}

impl Attempt {
    /// Whether it was made on the level's present board, however that was turned.
    fn is_on(&self, turns: &Turns) -> bool {
        match turns.since(self.orientation) {
            Symmetry::Identity => *self.board == *turns.board(),
            _ if self.board.tiles().len() != turns.board().tiles().len() => false,
            turn => turn.draft(&self.board).is_ok_and(|image| image == *turns.board()),
        }
    }

    fn fitted(&self, turns: &Turns) -> Line {
        let (board, line) = turned(&self.board, &self.line, turns.since(self.orientation));
        Line { start: line.start.map(|start| start + shift(&board, turns.board())), ..line }
    }
}

/// The image of a line and of its board. That is blank if it has wide boxes and cannot be turned.
fn turned(board: &Draft, line: &Line, turn: Symmetry) -> (Draft, Line) {
    let step = |step: &Move| Move { direction: turn.direction(step.direction), ..*step };
    let start = line.start.map(|it| turn.point(it, board.width().into(), board.height().into()));
    let line = Line { start, steps: line.steps.iter().map(step).collect(), made: line.made };
    (turn.draft(board).unwrap_or_default(), line)
}

impl Line {
    /// How many steps both begin with. An edit may have changed which played ones push.
    fn shared_with(&self, other: &Self) -> usize {
        if self.start != other.start {
            return 0;
        }
        let is_same = |(own, other): &(&Move, &Move)| {
            own == other || (self.start.is_none() && own.direction == other.direction)
        };
        self.steps.iter().zip(&other.steps).take_while(is_same).count()
    }
}

/// How far a board's walls and goals have moved, as it has grown or been trimmed.
fn shift(old: &Draft, new: &Draft) -> Point {
    if old == new {
        return Point::default();
    }
    let emptied = |board: &Draft| {
        let mut empty = board.clone();
        for (square, tile) in board.squares() {
            empty.set(square, tile.emptied());
        }
        empty
    };
    Comparison::of(&emptied(old), &emptied(new)).shift
}
