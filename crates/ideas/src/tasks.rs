//! The same as tasks for a scheduler.

use std::sync::Arc;

use sokoforge_engine::{Claim, Level, Move};
use sokoforge_solver::{Limits, Monitor, Stop};
use sokoforge_tasks::Task;

use crate::{Analysis, Brief, Ruling, analyse, check};

/// About what a kept outcome takes beside the squares of its board.
const OUTCOME_BYTES: usize = 4_000;

/// What a task has found, and with which budget. That is `None` while it goes on.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Spent<T>(pub T, Option<Limits>);

/// The task of [checking](check) a claim.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct ClaimTask {
    question: Arc<(Level, Claim)>,
    leads: Arc<[Vec<Move>]>,
    budget: Limits,
}

/// The task of [analysing](analyse) a level.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct AnalysisTask {
    brief: Arc<Brief>,
    leads: Arc<[Vec<Move>]>,
    budget: Limits,
}

impl ClaimTask {
    /// `leads` are moves that solve the level or once did.
    pub fn new(level: Level, claim: Claim, leads: Vec<Vec<Move>>, budget: Limits) -> Self {
        Self { question: Arc::new((level, claim)), leads: leads.into(), budget }
    }

    /// What it asks about.
    pub fn claim(&self) -> &Claim {
        &self.question.1
    }
}

impl AnalysisTask {
    /// `leads` are moves that solve the level or once did.
    pub fn new(brief: Brief, leads: Vec<Vec<Move>>, budget: Limits) -> Self {
        Self { brief: Arc::new(brief), leads: leads.into(), budget }
    }
}

impl Task for ClaimTask {
    type Key = Arc<(Level, Claim)>;
    type Outcome = Spent<Ruling>;

    fn key(&self) -> Self::Key {
        Arc::clone(&self.question)
    }

    fn budget(&self) -> Limits {
        self.budget
    }

    fn size(&self) -> usize {
        self.question.0.draft().tiles().len() + OUTCOME_BYTES
    }

    fn run(
        &self,
        _: Option<Self::Outcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(Self::Outcome),
    ) {
        let (level, claim) = &*self.question;
        report(Spent(
            check(level, claim, &self.leads, &self.budget.options(monitor)),
            Some(self.budget),
        ));
    }

    fn is_answered_by(&self, Spent(ruling, spent): &Self::Outcome) -> bool {
        !matches!(ruling, Ruling::Unknown(_)) || spent.is_some_and(|it| it.covers(self.budget))
    }

    fn stopped(&self, _: Option<Self::Outcome>, stop: Stop) -> Self::Outcome {
        Spent(Ruling::Unknown(stop), Some(self.budget))
    }
}

impl Task for AnalysisTask {
    type Key = Arc<Brief>;
    type Outcome = Spent<Analysis>;

    fn key(&self) -> Self::Key {
        Arc::clone(&self.brief)
    }

    fn budget(&self) -> Limits {
        self.budget
    }

    fn size(&self) -> usize {
        self.brief.level.draft().tiles().len() + OUTCOME_BYTES
    }

    fn run(
        &self,
        _: Option<Self::Outcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(Self::Outcome),
    ) {
        let mut so_far = |part: &Analysis| report(Spent(part.clone(), None));
        let whole = analyse(&self.brief, &self.leads, &self.budget.options(monitor), &mut so_far);
        report(Spent(whole, Some(self.budget)));
    }

    fn is_answered_by(&self, Spent(analysis, spent): &Self::Outcome) -> bool {
        analysis.is_complete || spent.is_some_and(|it| it.covers(self.budget))
    }

    fn stopped(&self, known: Option<Self::Outcome>, stop: Stop) -> Self::Outcome {
        Spent(known.map_or_else(|| Analysis::unknown(stop), |it| it.0), Some(self.budget))
    }
}
