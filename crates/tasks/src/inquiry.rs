//! The task of a search that starts afresh each time.

use std::hash::Hash;
use std::sync::Arc;

use sokoforge_engine::Move;
use sokoforge_solver::{Limits, Monitor, Options, Stop};

use crate::Task;

/// What an [`Inquiry`] asks.
pub trait Question: Clone + Eq + Hash + Send + Sync + 'static {
    /// The answer, or a part of it.
    type Found: Clone + Send;

    /// About how many bytes it takes with its answer.
    fn size(&self) -> usize;

    /// `leads` are moves that solve the level or once did. It may show what it has `so_far`.
    fn search(
        &self,
        leads: &[Vec<Move>],
        options: &Options,
        so_far: &mut dyn FnMut(Self::Found),
    ) -> Self::Found;

    /// Whether a larger budget would add nothing.
    fn is_whole(found: &Self::Found) -> bool;

    /// The answer of a search that was given up or has failed.
    fn stopped(&self, so_far: Option<Self::Found>, stop: Stop) -> Self::Found;
}

/// An answer that is not whole is sought again with a larger budget, or once there are leads.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Inquiry<Q> {
    /// What it asks.
    pub question: Arc<Q>,
    leads: Arc<[Vec<Move>]>,
    budget: Limits,
}

/// The outcome of an [`Inquiry`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Reply<T> {
    /// The answer so far.
    pub found: T,
    /// `None` while the search goes on.
    spent: Option<Limits>,
    had_leads: bool,
}

impl<Q> Inquiry<Q> {
    /// `leads` are moves that solve the level or once did.
    pub fn new(question: Q, leads: Vec<Vec<Move>>, budget: Limits) -> Self {
        Self { question: Arc::new(question), leads: leads.into(), budget }
    }

    fn reply<T>(&self, found: T, spent: Option<Limits>) -> Reply<T> {
        Reply { found, spent, had_leads: !self.leads.is_empty() }
    }
}

impl<Q: Question> Task for Inquiry<Q> {
    type Key = Arc<Q>;
    type Outcome = Reply<Q::Found>;

    fn key(&self) -> Arc<Q> {
        Arc::clone(&self.question)
    }

    fn budget(&self) -> Limits {
        self.budget
    }

    fn size(&self) -> usize {
        self.question.size()
    }

    fn run(
        &self,
        _: Option<Self::Outcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(Self::Outcome),
    ) {
        let mut so_far = |part| report(self.reply(part, None));
        let found = self.question.search(&self.leads, &self.budget.options(monitor), &mut so_far);
        report(self.reply(found, Some(self.budget)));
    }

    fn is_answered_by(&self, Reply { found, spent, had_leads }: &Self::Outcome) -> bool {
        let has_no_news = *had_leads || self.leads.is_empty();
        spent.is_some_and(|spent| Q::is_whole(found) || (spent.covers(self.budget) && has_no_news))
    }

    fn stopped(&self, known: Option<Self::Outcome>, stop: Stop) -> Self::Outcome {
        self.reply(self.question.stopped(known.map(|it| it.found), stop), Some(self.budget))
    }
}
