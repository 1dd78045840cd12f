//! What is known about the level in view, worked out once for each edit.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use sokoforge_engine::{Level, Move, Outcome, Score};
use sokoforge_format::{Entry, Unplayable};
use sokoforge_render::Ground;
use sokoforge_solutions::{Solutions, Traffic};
use sokoforge_solver::Analysis;

pub(crate) struct Current {
    pub(crate) entry: Entry,
    pub(crate) ground: Ground,
    pub(crate) level: Result<Level, Unplayable>,
    /// For each stored move list.
    pub(crate) lists: Vec<ListState>,
    /// Those of the lists that solve the level.
    pub(super) stored: Solutions,
    /// Their moves, by the index of the list.
    solutions: BTreeMap<usize, Vec<Move>>,
    analysis: OnceCell<Option<Analysis>>,
    traffic: KeptTraffic,
    usage: KeptTraffic,
}

/// With the moves that it was made for.
type KeptTraffic = RefCell<Option<(Vec<Move>, Rc<Traffic>)>>;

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
        let (mut lists, mut stored, mut solutions) =
            (Vec::new(), Solutions::default(), BTreeMap::new());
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
                solutions.insert(index, replay.moves);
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
            usage: RefCell::default(),
        }
    }

    /// For a board that the linter has not analysed, because of a typo or a tab in it.
    pub(super) fn own_analysis(&self) -> Option<&Analysis> {
        let level = self.level.as_ref().ok().filter(|level| level.goal_count() > 0);
        self.analysis.get_or_init(|| level.map(Analysis::new)).as_ref()
    }

    /// Those of the list at an index, if it solves the level.
    pub(super) fn moves(&self, list: usize) -> Option<&[Move]> {
        self.solutions.get(&list).map(Vec::as_slice)
    }

    /// That of the best solution.
    pub(crate) fn traffic(&self, best: &[Move]) -> Option<Rc<Traffic>> {
        self.kept_traffic(&self.traffic, best, &[best])
    }

    /// What is unused is judged as the lint rules do: by the best solution, and all stored ones.
    pub(crate) fn usage(&self, best: &[Move]) -> Option<Rc<Traffic>> {
        let stored = self.solutions.values().map(Vec::as_slice);
        self.kept_traffic(&self.usage, best, &stored.chain([best]).collect::<Vec<_>>())
    }

    fn kept_traffic(
        &self,
        kept: &KeptTraffic,
        made_for: &[Move],
        solutions: &[&[Move]],
    ) -> Option<Rc<Traffic>> {
        let mut kept = kept.borrow_mut();
        if kept.as_ref().is_none_or(|(moves, _)| moves != made_for) {
            let traffic = Traffic::new(self.level.as_ref().ok()?, solutions);
            *kept = Some((made_for.into(), Rc::new(traffic)));
        }
        kept.as_ref().map(|(_, traffic)| Rc::clone(traffic))
    }
}
