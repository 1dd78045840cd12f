//! Attempts as records. Each says how an attempt differs from an earlier record, which it supersedes,
//! so a move costs the same however many came before it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoforge_engine::{Draft, Move, Point};

use super::attempts::Line;
use crate::model::records::Stamp;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::model) struct StoredAttempt {
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<Stamp>,
    /// The one that it was made on, unless the earlier record has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    /// For pulls: the column and the row where the player was put.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<(i16, i16)>,
    /// How many steps of the earlier record come before `steps`.
    #[serde(default)]
    shared: usize,
    steps: String,
    made: usize,
}

/// An attempt as its last record has it.
#[derive(Clone)]
pub(super) struct Recorded {
    pub(super) at: Stamp,
    pub(super) board: Rc<Draft>,
    pub(super) line: Line,
}

impl StoredAttempt {
    pub(super) fn new(now: &Recorded, earlier: Option<&Recorded>) -> Self {
        let narrow = |side: i32| side.try_into().unwrap_or(-1);
        let before = earlier.map_or(&[][..], |it| &it.line.steps);
        let shared = now.line.steps.iter().zip(before).take_while(|(own, was)| own == was).count();
        Self {
            after: earlier.map(|it| it.at),
            board: earlier.is_none_or(|it| it.board != now.board).then(|| now.board.to_string()),
            start: now.line.start.map(|start| (narrow(start.x), narrow(start.y))),
            shared,
            steps: Move::spell(&now.line.steps[shared..]),
            made: now.line.made,
        }
    }

    pub(in crate::model) fn board(&self) -> Option<Draft> {
        Draft::from_diagram(self.board.as_deref()?)
    }
}

/// The attempts whose records nothing supersedes, the newest last. If two editors went on from one
/// record, each has an attempt of its own.
pub(super) fn read(records: &[(Stamp, StoredAttempt)]) -> Vec<Recorded> {
    let by_stamp: HashMap<Stamp, &StoredAttempt> =
        records.iter().map(|(at, it)| (*at, it)).collect();
    let superseded: HashSet<Stamp> = records.iter().filter_map(|(_, it)| it.after).collect();
    let whole = |(at, last): &(Stamp, StoredAttempt)| {
        let earlier = |it: &&StoredAttempt| by_stamp.get(&it.after?).copied();
        let chain: Vec<_> =
            std::iter::successors(Some(last), earlier).take(records.len()).collect();
        let mut steps = Vec::new();
        for record in chain.iter().rev() {
            steps.truncate(record.shared);
            steps.extend(record.steps.chars().filter_map(Move::from_letter));
        }
        let start = last.start.map(|(x, y)| Point::new(x.into(), y.into()));
        let line = Line { start, made: last.made.min(steps.len()), steps };
        Some(Recorded { at: *at, board: Rc::new(chain.iter().find_map(|it| it.board())?), line })
    };
    records.iter().filter(|(at, _)| !superseded.contains(at)).filter_map(whole).collect()
}
