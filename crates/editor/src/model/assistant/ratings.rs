//! The difficulty of the level in view, and in the background that of the others.

use std::collections::{HashMap, HashSet};

use sokoforge_assistant::tasks::Search;
use sokoforge_assistant::{RateTask, Rating};
use sokoforge_engine::{Move, Score};
use sokoforge_format::{LevelId, Pack};
use sokoforge_solver::{Limits, Verdict};
use sokoforge_tasks::nodes;

use super::asking::Asking;
use super::{Situation, Stage, Stamp};
use crate::model::Checks;

/// How many levels wait with their tasks made, so that the search need not wait for the window.
const LEVELS_AHEAD: usize = 16;

#[derive(Default)]
pub(crate) struct Ratings {
    pub(crate) shows_curve: bool,
    /// The indexes of the levels that the list shows.
    pub(crate) on_screen: Vec<usize>,
    /// How many of the levels that are to be rated have not been.
    pub(crate) unrated: usize,
    /// Goes up whenever a rating comes in.
    pub(in crate::model) version: u64,
    /// A level that has no solution has no rating.
    known: HashMap<LevelId, (Basis, Option<Rating>)>,
    /// The solutions that were rated.
    solutions: HashMap<LevelId, Vec<Move>>,
    in_view: Option<(Basis, Asking<RateTask>)>,
    others: Vec<(Basis, Asking<RateTask>)>,
}

/// What a rating is made from. An estimate depends on the best solution.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Basis {
    stamp: Stamp,
    best: Option<Score>,
}

impl Basis {
    /// `None` for a level that cannot be solved or even played.
    fn of(index: usize, situation: &Situation<'_>) -> Option<Self> {
        let (pack, checks) = (situation.document.pack(), situation.checks);
        let stamp =
            Stamp::of(pack, index).filter(|_| checks.findings.may_be_solvable(pack, index))?;
        Some(Self { stamp, best: checks.findings.best_score(pack, index) })
    }
}

impl Ratings {
    /// That of the level at an index, as it is now.
    pub(crate) fn of(&self, pack: &Pack, index: usize) -> Option<Rating> {
        let stamp = Stamp::of(pack, index)?;
        self.known.get(&stamp.0).filter(|(basis, _)| basis.stamp == stamp)?.1
    }

    /// That of a level's best solution or, if only its rating has solved it, of the one that was rated.
    pub(crate) fn score(&self, checks: &Checks, pack: &Pack, index: usize) -> Option<Score> {
        checks.findings.best_score(pack, index).or_else(|| Some(self.of(pack, index)?.score))
    }

    /// The moves of that score, unless they are stored.
    pub(in crate::model) fn found<'a>(
        &'a self,
        checks: &'a Checks,
        pack: &Pack,
        index: usize,
    ) -> Option<&'a [Move]> {
        if checks.findings.best_score(pack, index).is_some() {
            return checks.found(pack, index);
        }
        self.of(pack, index).and(self.solutions.get(&pack.id(index)?)).map(Vec::as_slice)
    }

    pub(crate) fn is_rating_in_view(&self) -> bool {
        self.in_view.is_some()
    }

    pub(super) fn change_pack(&mut self) {
        *self = Self { shows_curve: self.shows_curve, ..Self::default() };
    }

    pub(super) fn in_view_search(&self) -> Option<Search> {
        self.in_view.as_ref()?.1.wanted()
    }

    /// Those that nobody is waiting for.
    pub(in crate::model) fn background_searches(&self) -> impl Iterator<Item = Search> {
        self.others.iter().filter_map(|(_, asking)| asking.wanted())
    }

    pub(super) fn has_more(&self) -> bool {
        self.unrated > self.others.len()
    }

    pub(super) fn update(&mut self, rates_all: bool, situation: &Situation<'_>) {
        self.update_in_view(situation);
        let (document, mut indexes) = (situation.document, self.on_screen.clone());
        if rates_all || self.shows_curve {
            let first: HashSet<usize> = indexes.iter().copied().collect();
            indexes.extend((0..document.pack().len()).filter(|index| !first.contains(index)));
        }
        let mut asked = std::mem::take(&mut self.others);
        self.unrated = 0;
        for index in indexes.into_iter().filter(|&index| index != document.place().index) {
            let Some(basis) = Basis::of(index, situation).filter(|&it| !self.is_known(it)) else {
                continue;
            };
            let asking = match asked.iter().position(|(made_for, _)| *made_for == basis) {
                Some(place) => Some(asked.swap_remove(place).1),
                None if self.others.len() < LEVELS_AHEAD && situation.is_at_rest() => {
                    ask(index, situation)
                }
                None => None,
            };
            let open = asking.and_then(|asking| self.take_news(basis, asking, situation));
            self.others.extend(open);
            self.unrated += usize::from(!self.is_known(basis));
        }
    }

    /// It waits for the verdict, so that it costs a stroke nothing, and for the last gain of a
    /// solution that is being shortened.
    fn update_in_view(&mut self, situation: &Situation<'_>) {
        let (checks, index) = (situation.checks, situation.document.place().index);
        let (asked, pack) = (self.in_view.take(), situation.document.pack());
        let Some(basis) = Basis::of(index, situation) else { return };
        let is_early = checks.verdicts.current.is_none()
            || (checks.is_improving() && self.of(pack, index).is_some());
        if is_early || basis.best.is_none() || self.is_known(basis) {
            return;
        }
        let asked = asked.filter(|(made_for, _)| *made_for == basis).map(|(_, asking)| asking);
        let Some(asking) = asked.or_else(|| ask(index, situation)) else { return };
        self.in_view = self.take_news(basis, asking, situation);
    }

    fn is_known(&self, basis: Basis) -> bool {
        self.known.get(&basis.stamp.0).is_some_and(|(known, rating)| {
            *known == basis || (known.stamp == basis.stamp && rating.is_some_and(|it| it.is_exact))
        })
    }

    /// Gives the task back unless it is answered.
    fn take_news(
        &mut self,
        basis: Basis,
        mut asking: Asking<RateTask>,
        situation: &Situation<'_>,
    ) -> Option<(Basis, Asking<RateTask>)> {
        let outcome = asking.news(situation.checks.agenda());
        let Some(outcome) = outcome.filter(|_| asking.stage() == Stage::Done) else {
            return Some((basis, asking));
        };
        self.known.insert(basis.stamp.0, (basis, outcome.rated.rating));
        if let Verdict::Solved(found) = outcome.rated.verdict {
            self.solutions.insert(basis.stamp.0, found.moves);
        }
        self.version += 1;
        None
    }
}

fn ask(index: usize, situation: &Situation<'_>) -> Option<Asking<RateTask>> {
    let (pack, checks) = (situation.document.pack(), situation.checks);
    let (level, leads) = if index == situation.document.place().index {
        situation.question()?
    } else {
        let entry = pack.entry(index)?;
        let mut leads = checks.verdicts.leads_for(&entry);
        leads.extend(checks.found(pack, index).map(Vec::from));
        (entry.certain_level().ok()?, leads)
    };
    Some(Asking::new(RateTask::new(level, leads, Limits::nodes(nodes::RATE))))
}
