//! A level as plain data, for other programs.

use serde::Serialize;
use sokoforge_engine::{Outcome, Score, Tile};

use crate::{Entry, Field, Pack};

/// What `sokoforge list` and a JSON pack say of a level. It is read through `Serialize`.
#[derive(Clone, Debug, Serialize)]
pub struct Record {
    level: usize,
    title: Option<String>,
    author: Option<String>,
    rules: String,
    width: u16,
    height: u16,
    boxes: usize,
    goals: usize,
    board: Vec<String>,
    solutions: Vec<Solution>,
    notes: String,
    comments: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Solution {
    name: String,
    moves: String,
    status: &'static str,
    /// `None` unless it solves the level.
    score: Option<Counts>,
}

#[derive(Clone, Debug, Serialize)]
struct Counts {
    moves: usize,
    pushes: usize,
}

impl Pack {
    /// One of its levels as data. Each move list is replayed for its status and score.
    pub fn record(&self, entry: &Entry) -> Record {
        let draft = entry.draft();
        Record {
            level: entry.index + 1,
            title: entry.title().map(Into::into),
            author: entry.author().map(Into::into),
            rules: entry.rules().map_or_else(Field::value, |rules| rules.name()).into(),
            width: draft.width(),
            height: draft.height(),
            boxes: draft.box_count(),
            goals: draft.count(Tile::is_goal),
            board: draft
                .to_string()
                .split('\n')
                .take(draft.height().into())
                .map(Into::into)
                .collect(),
            solutions: solutions(entry),
            notes: entry.notes(),
            comments: self.comments(entry),
        }
    }

    /// The other keys and comments of one of its levels, as a plain-text pack has them. An
    /// entry that is out of date has none.
    pub fn comments(&self, entry: &Entry) -> Vec<String> {
        match self.check_fresh(entry) {
            Ok(()) => entry.notes.remarks_in(&self.text, self.syntax),
            Err(_) => Vec::new(),
        }
    }

    /// The same for its header.
    pub fn header_comments(&self) -> Vec<String> {
        self.header.notes.remarks_in(&self.text, self.syntax)
    }
}

fn solutions(entry: &Entry) -> Vec<Solution> {
    let level = entry.move_lists().first().and_then(|_| entry.level().ok());
    let mut solutions = Vec::new();
    for list in entry.move_lists() {
        let replay = level.as_ref().and_then(|level| list.replay(level));
        let (status, score) = match replay.map(|replay| (replay.outcome, replay.end.score())) {
            Some((Outcome::Solved, Score { moves, pushes })) => {
                ("solved", Some(Counts { moves, pushes }))
            }
            Some((Outcome::Unfinished, _)) => ("unfinished", None),
            None if list.is_reverse() => ("reverse", None),
            Some((Outcome::Blocked(_), _)) | None => ("illegal", None),
        };
        solutions.push(Solution { name: list.name().into(), moves: list.letters(), status, score });
    }
    solutions
}
