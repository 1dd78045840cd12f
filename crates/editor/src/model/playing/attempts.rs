//! The moves and the pulls that each level has had.
//!
//! An attempt stays as it was made, with its board. It is fitted to the level only when it is
//! resumed, so an edit that blocks it takes nothing away.

use std::collections::HashMap;
use std::rc::Rc;

use sokoforge_engine::{Comparison, Draft, Move, Point, Symmetry};
use sokoforge_format::{Entry, LevelId, Pack, Revision};

use super::stored::{self, Recorded, StoredAttempt};
use super::turns::Turns;
use crate::model::records::{Clock, Stamp};

#[derive(Default)]
pub(in crate::model) struct Attempts {
    /// The levels that may have an attempt to store.
    changed: Vec<LevelId>,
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
    /// Its last record, or that of the attempt that it has grown from.
    recorded: Option<Recorded>,
    is_stored: bool,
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
        self.changed.push(level);
        tried.push(way, other.fitted(&tried.turns), other.recorded);
    }

    /// Notes where the user has got to on the level's board. A line that leaves the attempt is a new
    /// one, unless the user has undone some steps of the `corrected` timeline and gone another way.
    pub(super) fn record(&mut self, entry: &Entry, way: Way, line: Line, corrected: Option<&Line>) {
        let tried = self.levels.entry(entry.id()).or_insert_with(|| Tried::new(entry.draft()));
        tried.turns.follow(entry.draft());
        self.changed.push(entry.id());
        let mut recorded = None;
        if let Some(current) = tried.current(way) {
            let attempt = &mut tried.attempts[way as usize][current];
            let old = attempt.fitted(&tried.turns);
            let shared = line.shared_with(&old);
            if shared == line.steps.len() && line.start == old.start {
                // Steps that an edit has blocked are not in the game, but stay in the attempt.
                (attempt.line.made, attempt.is_stored) = (line.made, false);
                return;
            }
            let is_fresh_start = shared == 0 && old.steps.iter().any(|step| step.pushes);
            let is_given_up = corrected.is_some_and(|it| it.steps.len() == old.steps.len())
                && !is_fresh_start
                && attempt.is_on(&tried.turns);
            if shared == old.steps.len() || is_given_up {
                recorded = tried.attempts[way as usize].remove(current).recorded;
            }
        }
        tried.push(way, line, recorded);
    }

    /// The records of what has changed.
    pub(in crate::model) fn take_unstored(
        &mut self,
        clock: &mut Clock,
    ) -> Vec<(LevelId, Stamp, StoredAttempt)> {
        let mut records = Vec::new();
        for level in std::mem::take(&mut self.changed) {
            let all = self.levels.get_mut(&level).into_iter().flat_map(|it| &mut it.attempts);
            for attempt in all.flatten().filter(|attempt| !attempt.is_stored) {
                let (board, line) = (Rc::clone(&attempt.board), attempt.line.clone());
                let now = Recorded { at: clock.tick(), board, line };
                records.push((level, now.at, StoredAttempt::new(&now, attempt.recorded.as_ref())));
                (attempt.recorded, attempt.is_stored) = (Some(now), true);
            }
        }
        records
    }

    /// Takes up the stored attempts of a level that has none yet. It may have been edited and turned
    /// since they were made.
    pub(in crate::model) fn adopt(&mut self, entry: &Entry, records: &[(Stamp, StoredAttempt)]) {
        let adopted = |recorded: Recorded| {
            let turn = likely_turn(&recorded.board, entry.draft());
            let (board, line) = turned(&recorded.board, &recorded.line, turn);
            let (board, orientation) = (Rc::new(board), Symmetry::Identity);
            Attempt { line, board, orientation, recorded: Some(recorded), is_stored: true }
        };
        self.levels.entry(entry.id()).or_insert_with(|| {
            let mut tried = Tried::new(entry.draft());
            for attempt in stored::read(records).into_iter().map(adopted) {
                let way = if attempt.line.start.is_some() { Way::Pulled } else { Way::Played };
                tried.attempts[way as usize].push(attempt);
            }
            tried
        });
    }
}

#[cfg(test)]
impl Attempts {
    /// The steps of each, and how many of them are made.
    pub(in crate::model) fn lines(&self) -> Vec<(Vec<Move>, usize)> {
        let all = self.levels.values().flat_map(|tried| &tried.attempts).flatten();
        all.map(|attempt| (attempt.line.steps.clone(), attempt.line.made)).collect()
    }

    pub(in crate::model) fn lines_in(
        records: &[(Stamp, StoredAttempt)],
    ) -> Vec<(Vec<Move>, usize)> {
        stored::read(records).into_iter().map(|it| (it.line.steps, it.line.made)).collect()
    }
}

/// An edit can make a board a little more like its own mirror image, so a turn has to fit far better.
fn likely_turn(old: &Draft, new: &Draft) -> Symmetry {
    if old == new {
        return Symmetry::Identity;
    }
    let turned = Comparison::turned(old, new);
    if 2 * turned.count < Comparison::of(old, new).count {
        turned.symmetry
    } else {
        Symmetry::Identity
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

    fn push(&mut self, way: Way, line: Line, recorded: Option<Recorded>) {
        let (attempts, board) = (&mut self.attempts[way as usize], self.turns.board());
        let shared = attempts.iter().rev().map(|it| &it.board).find(|it| ***it == *board).cloned();
        let board = shared.unwrap_or_else(|| Rc::new(board.clone()));
        let orientation = self.turns.orientation();
        attempts.push(Attempt { line, board, orientation, recorded, is_stored: false });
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
    let start = line.start.map(|it| turn.point(it, board.width().into(), board.height().into()));
    let line = Line { start, steps: turn.moves(&line.steps), made: line.made };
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
