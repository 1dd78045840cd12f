//! What is known about the level in view, worked out once for each edit.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use sokoforge_engine::{Level, Move, Outcome, Score};
use sokoforge_format::{Entry, MoveList, Unplayable};
use sokoforge_lint::Traffic;
use sokoforge_render::Ground;
use sokoforge_solver::Analysis;

pub(crate) struct Current {
    pub(crate) entry: Entry,
    pub(crate) ground: Ground,
    pub(crate) level: Result<Level, Unplayable>,
    /// For each stored move list.
    pub(crate) lists: Vec<ListState>,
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
        let (level, mut solutions) = (entry.level(), Vec::new());
        let state = |list: &MoveList| match level.as_ref().ok().and_then(|level| list.replay(level))
        {
            None if list.is_reverse() => ListState::Reverse,
            None => ListState::Unchecked,
            Some(replay) => {
                solutions.extend((replay.outcome == Outcome::Solved).then_some(replay.moves));
                match replay.outcome {
                    Outcome::Solved => ListState::Solves(replay.end.score()),
                    Outcome::Unfinished => ListState::Unfinished(replay.end.score()),
                    Outcome::Blocked(step) => ListState::Stale(step + 1),
                }
            }
        };
        let lists = entry.move_lists().iter().map(state).collect();
        Self {
            ground: Ground::of(entry.draft()),
            entry,
            level,
            lists,
            solutions,
            analysis: OnceCell::new(),
            traffic: RefCell::default(),
        }
    }

    pub(crate) fn analysis(&self) -> Option<&Analysis> {
        self.analysis
            .get_or_init(|| {
                self.level.as_ref().ok().filter(|level| level.goal_count() > 0).map(Analysis::new)
            })
            .as_ref()
    }

    /// The stored solution with the fewest pushes: its index, and its score.
    pub(crate) fn intended(&self) -> Option<(usize, Score)> {
        let solving = self.lists.iter().enumerate().filter_map(|(index, state)| {
            if let ListState::Solves(score) = state { Some((index, *score)) } else { None }
        });
        solving.min_by_key(|&(_, score)| score)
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
