//! What is known about the level in view, worked out once for each edit.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use sokoforge_engine::{Level, Move, Outcome, Score};
use sokoforge_format::{Entry, Unplayable};
use sokoforge_lint::{Solutions, Traffic};
use sokoforge_render::Ground;
use sokoforge_solver::Analysis;

pub(crate) struct Current {
    pub(crate) entry: Entry,
    pub(crate) ground: Ground,
    pub(crate) level: Result<Level, Unplayable>,
    /// For each stored move list.
    pub(crate) lists: Vec<ListState>,
    /// Those of the lists that solve the level.
    pub(super) stored: Solutions,
    /// Their moves.
    solutions: Vec<Vec<Move>>,
    analysis: OnceCell<Option<Analysis>>,
    /// With the solver's moves that it was made from, if it was.
    traffic: RefCell<Option<(Vec<Move>, Rc<Traffic>)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListState {
    Solves(Score),
    Unfinished(Score),
    /// The number of the move that is blocked, from 1.
    Stale(usize),
    Reverse,
    /// The level cannot be played.
    Unchecked,
}

impl Current {
    pub(super) fn new(entry: Entry) -> Self {
        let level = entry.level();
        let (mut lists, mut stored, mut solutions) = (Vec::new(), Solutions::default(), Vec::new());
        for (index, list) in entry.move_lists().iter().enumerate() {
            let Some(replay) = level.as_ref().ok().and_then(|level| list.replay(level)) else {
                lists.push(if list.is_reverse() {
                    ListState::Reverse
                } else {
                    ListState::Unchecked
                });
                continue;
            };
            let score = replay.end.score();
            lists.push(match replay.outcome {
                Outcome::Solved => ListState::Solves(score),
                Outcome::Unfinished => ListState::Unfinished(score),
                Outcome::Blocked(step) => ListState::Stale(step + 1),
            });
            if replay.outcome == Outcome::Solved {
                stored.add_stored(index, score);
                solutions.push(replay.moves);
            }
        }
        let ground = Ground::of(entry.draft());
        Self {
            entry,
            ground,
            level,
            lists,
            stored,
            solutions,
            analysis: OnceCell::new(),
            traffic: RefCell::default(),
        }
    }

    /// For a board that the linter has not analysed, because of a typo or a tab in it.
    pub(super) fn own_analysis(&self) -> Option<&Analysis> {
        let level = self.level.as_ref().ok().filter(|level| level.goal_count() > 0);
        self.analysis.get_or_init(|| level.map(Analysis::new)).as_ref()
    }

    /// That of the stored solutions or, if there are none, of the solver's.
    pub(crate) fn traffic(&self, solvers: Option<&[Move]>) -> Option<Rc<Traffic>> {
        let solvers = if self.solutions.is_empty() { solvers? } else { &[] };
        let mut cache = self.traffic.borrow_mut();
        if cache.as_ref().is_none_or(|(source, _)| source != solvers) {
            let solutions: Vec<&[Move]> =
                self.solutions.iter().map(Vec::as_slice).chain([solvers]).collect();
            *cache = Some((
                solvers.into(),
                Rc::new(Traffic::new(self.level.as_ref().ok()?, &solutions)),
            ));
        }
        cache.as_ref().map(|(_, traffic)| Rc::clone(traffic))
    }
}
