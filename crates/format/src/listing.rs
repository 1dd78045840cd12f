//! A level as plain data, for other programs.

use serde::Serialize;
use sokoforge_engine::{Draft, Outcome, Score, Tile};

use crate::{Entry, Field, ListRecord, Pack};

/// What `sokoforge list` and a JSON pack say of a level. It is read through `Serialize`.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    level: usize,
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    author: Option<String>,
    rules: String,
    width: u16,
    height: u16,
    boxes: usize,
    goals: usize,
    board: Vec<String>,
    floor: Vec<String>,
    par: Option<Counts>,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Counts {
    moves: usize,
    pushes: usize,
}

impl Pack {
    /// One of its levels as data. Each move list is replayed for its status and score.
    pub fn listing(&self, entry: &Entry) -> Listing {
        let (record, draft) = (self.record_of(entry), entry.draft());
        let label = record.telling_label(entry.index).map(Into::into);
        let solutions = solutions(entry, record.move_lists);
        let scores = solutions.iter().filter_map(|solution| solution.score);
        Listing {
            level: entry.index + 1,
            title: record.title,
            label,
            author: record.author,
            rules: entry.rules().map_or_else(Field::value, |rules| rules.name()).into(),
            width: draft.width(),
            height: draft.height(),
            boxes: draft.box_count(),
            goals: draft.count(Tile::is_goal),
            board: draft.lines(),
            floor: floor(draft),
            par: scores.min_by_key(|score| (score.pushes, score.moves)),
            solutions,
            notes: record.notes,
            comments: record.remarks,
        }
    }
}

impl Listing {
    pub(crate) fn with_best_first(mut self) -> Self {
        let is_best = |solution: &Solution| self.par.is_some() && solution.score == self.par;
        if let Some(best) = self.solutions.iter().position(is_best) {
            self.solutions[..=best].rotate_right(1);
        }
        self
    }
}

/// Rows as long as the board is wide, with a dot wherever a game draws floor.
fn floor(draft: &Draft) -> Vec<String> {
    let mut rows = vec![vec![' '; draft.width().into()]; draft.height().into()];
    for square in draft.inside() {
        rows[usize::from(square.y)][usize::from(square.x)] = '.';
    }
    rows.into_iter().map(String::from_iter).collect()
}

fn solutions(entry: &Entry, records: Vec<ListRecord>) -> Vec<Solution> {
    let level = entry.move_lists().first().and_then(|_| entry.level().ok());
    let mut solutions = Vec::new();
    for (list, ListRecord { name, remarks, .. }) in entry.move_lists().iter().zip(records) {
        let replay = level.as_ref().and_then(|level| list.replay(level));
        let (status, score) = match replay.map(|replay| (replay.outcome, replay.end.score())) {
            Some((Outcome::Solved, Score { moves, pushes })) => {
                ("solved", Some(Counts { moves, pushes }))
            }
            Some((Outcome::Unfinished, _)) => ("unfinished", None),
            None if list.is_reverse() => ("reverse", None),
            Some((Outcome::Blocked(_), _)) | None => ("illegal", None),
        };
        solutions.push(Solution { name, moves: list.expanded(), status, score, comments: remarks });
    }
    solutions
}
