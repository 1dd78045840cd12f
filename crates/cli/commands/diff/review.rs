//! Solving both states of a level that has changed.

use sokoforge_collection::{Aspect, Change, Consequence, consequences};
use sokoforge_engine::{Claim, Move, Score, counted};
use sokoforge_format::{Entry, Pack};
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Limits, Metric, Monitor, Verdict};
use sokoforge_tasks::{Job, Task, nodes};

pub(super) struct Reviewer<'a> {
    pub(super) old: &'a Pack,
    pub(super) new: &'a Pack,
    pub(super) budget: Limits,
    /// Whether levels that play as before get a glance too.
    pub(super) judges_all: bool,
    pub(super) monitor: Monitor,
}

pub(super) struct Reviewed {
    pub(super) change: Change,
    pub(super) old: Option<State>,
    pub(super) new: Option<State>,
    pub(super) consequences: Vec<Consequence>,
    /// The requirements that the change has opened a way round, with that way.
    bypasses: Vec<(Claim, Vec<Move>)>,
}

/// A level before or after the change.
pub(super) struct State {
    pub(super) entry: Entry,
    /// `None` if it was not searched.
    pub(super) verdict: Option<Verdict>,
    /// Why it cannot be played.
    pub(super) defect: Option<String>,
}

impl Reviewer<'_> {
    pub(super) fn review(&self, change: Change) -> Reviewed {
        let mut old = change.old.and_then(|index| self.old.entry(index)).map(State::new);
        let mut new = change.new.and_then(|index| self.new.entry(index)).map(State::new);
        let mut effects = Vec::new();
        match (&mut old, &mut new) {
            (Some(old), Some(new)) if plays_otherwise(&change) => {
                self.compare(old, new);
                effects = consequences(
                    (&old.entry, old.verdict.as_ref()),
                    (&new.entry, new.verdict.as_ref()),
                );
            }
            (None, Some(added)) => self.search(added, Vec::new(), self.budget),
            _ if self.judges_all => {
                for state in old.iter_mut().chain(&mut new) {
                    self.search(state, Vec::new(), self.budget.at_most(nodes::GLANCE));
                }
            }
            _ => {}
        }
        let bypasses = new.as_ref().map(|new| self.bypasses(old.as_ref(), new, &change));
        Reviewed { change, old, new, consequences: effects, bypasses: bypasses.unwrap_or_default() }
    }

    /// A requirement that had a bypass before is no news. It may name other squares by now, so it is
    /// known by its place among the level's.
    fn bypasses(
        &self,
        old: Option<&State>,
        new: &State,
        change: &Change,
    ) -> Vec<(Claim, Vec<Move>)> {
        let claims = self.new.claims(&new.entry);
        let earlier = old.map(|old| self.old.claims(&old.entry)).unwrap_or_default();
        let is_redrawn = plays_otherwise(change);
        let opened = |(index, claim): (usize, &Claim)| {
            let counterpart =
                earlier.get(index).filter(|_| is_redrawn && earlier.len() == claims.len());
            let was = earlier.iter().find(|it| *it == claim).or(counterpart);
            let moves = (is_redrawn || was.is_none()).then(|| self.bypass(new, claim))??;
            let was_open = old.zip(was).is_some_and(|(old, was)| self.bypass(old, was).is_some());
            (!was_open).then(|| (claim.clone(), moves))
        };
        claims.iter().enumerate().filter_map(opened).collect()
    }

    fn bypass(&self, state: &State, claim: &Claim) -> Option<Vec<Move>> {
        let level = state.entry.certain_level().ok()?;
        let known = [Solutions::leads(&state.entry), Vec::from_iter(state.found())].concat();
        let options = self.budget.options(&Monitor::part_of(&self.monitor));
        sokoforge_ideas::check(&level, claim, &known, &options).bypass().map(Vec::from)
    }

    /// Each state also tries the other's solution, so that a lucky search is not taken for a shortcut.
    fn compare(&self, old: &mut State, new: &mut State) {
        self.search(old, Vec::new(), self.budget);
        self.search(new, old.found().into_iter().collect(), self.budget);
        let is_shorter =
            new.score().zip(old.score()).is_some_and(|(new, old)| new.pushes < old.pushes);
        if is_shorter && !old.is_least() {
            let leads = new.found().into_iter().chain(old.found()).collect();
            self.optimise(old, leads);
        } else if !new.is_least() && new.found().is_some() {
            // A shortcut is seldom the first solution that a search meets.
            self.optimise(new, new.found().into_iter().collect());
            if new.score().zip(old.score()).is_some_and(|(new, old)| new.pushes < old.pushes) {
                self.optimise(old, new.found().into_iter().chain(old.found()).collect());
            }
        }
    }

    fn search(&self, state: &mut State, leads: Vec<Vec<Move>>, budget: Limits) {
        if let Some(job) = state.job(leads, budget) {
            state.verdict = Some(job.polished().complete(&self.monitor).verdict);
        }
    }

    fn optimise(&self, state: &mut State, leads: Vec<Vec<Move>>) {
        if let Some(job) = state.job(leads, self.budget).filter(|_| !state.is_least()) {
            let verdict =
                job.optimised(Metric::Pushes, self.budget).complete(&self.monitor).verdict;
            if matches!(verdict, Verdict::Solved(_)) {
                state.verdict = Some(verdict);
            }
        }
    }
}

pub(super) fn plays_otherwise(change: &Change) -> bool {
    change.what.iter().any(|aspect| matches!(aspect, Aspect::Board | Aspect::Rules))
}

impl State {
    fn new(entry: Entry) -> Self {
        let defect = match entry.certain_level() {
            Ok(level) if level.goal_count() == 0 => Some("there is no goal".into()),
            Ok(_) => None,
            Err(unplayable) => Some(unplayable.to_string()),
        };
        Self { entry, verdict: None, defect }
    }

    fn job(&self, mut leads: Vec<Vec<Move>>, budget: Limits) -> Option<Job> {
        let level = self.entry.certain_level().ok().filter(|_| self.defect.is_none())?;
        leads.extend(Solutions::leads(&self.entry));
        Some(Job::within(level.start(), budget).with_leads(leads))
    }

    pub(super) fn found(&self) -> Option<Vec<Move>> {
        match &self.verdict {
            Some(Verdict::Solved(solution)) => Some(solution.moves.clone()),
            _ => None,
        }
    }

    fn solutions(&self) -> Solutions {
        let stored = self.entry.certain_level().map(|level| Solutions::stored(&self.entry, &level));
        stored.unwrap_or_default().with_verdict(self.verdict.as_ref())
    }

    pub(super) fn score(&self) -> Option<Score> {
        self.solutions().best().map(|best| best.score)
    }

    /// Whether its pushes are proved least.
    pub(super) fn is_least(&self) -> bool {
        self.solutions().is_proved(Metric::Pushes)
    }

    /// As `solve` names it, and why, if it is not solved.
    pub(super) fn verdict(&self) -> (&'static str, Option<String>) {
        match (&self.defect, &self.verdict) {
            (Some(defect), _) => ("invalid", Some(defect.clone())),
            _ if self.score().is_some() => ("solved", None),
            (_, Some(Verdict::Unsolvable(proof))) => ("unsolvable", Some(proof.reason.clone())),
            (_, Some(Verdict::Unknown(stop))) => ("unknown", Some(stop.to_string())),
            _ => ("unknown", None),
        }
    }
}

impl Reviewed {
    pub(super) fn kind(&self) -> &'static str {
        match (&self.old, &self.new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ if self.change.what.is_empty() => "moved",
            _ => "changed",
        }
    }

    /// The name and the sentence of each consequence.
    pub(super) fn warnings(&self) -> Vec<(&'static str, String)> {
        let Some(new) = &self.new else { return Vec::new() };
        let word = |consequence: &Consequence| match consequence {
            Consequence::Unplayable(reason) => {
                ("invalid", format!("the edit made it unplayable: {reason}"))
            }
            Consequence::Unsolvable(reason)
                if self.old.as_ref().and_then(State::score).is_some() =>
            {
                ("unsolvable", format!("the edit made it unsolvable: {reason}"))
            }
            Consequence::Unsolvable(reason) => {
                ("unsolvable", format!("it is unsolvable now: {reason}"))
            }
            Consequence::BrokenSolution(list) => {
                let name = new.entry.move_lists().get(*list).map_or("", |list| list.name());
                let name = if name.is_empty() { String::new() } else { format!(" \"{name}\"") };
                ("broken-solution", format!("the edit broke the stored solution{name}"))
            }
            Consequence::Shortcut { before, after, is_certain } => {
                let (opened, had) = match is_certain {
                    true => ("opened", "it needed"),
                    false => ("may have opened", "the best that is known had"),
                };
                let counts =
                    format!("{}, where {had} {}", counted(after.pushes, "push"), before.pushes);
                ("shortcut", format!("the edit {opened} a shortcut: {counts}"))
            }
        };
        let bypass = |(claim, moves): &(Claim, Vec<Move>)| {
            ("bypass", format!("there is now a way round \"{claim}\": {}", Move::spell(moves)))
        };
        self.consequences.iter().map(word).chain(self.bypasses.iter().map(bypass)).collect()
    }
}
