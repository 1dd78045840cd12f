//! Suggestions as background work.

use std::sync::Arc;

use sokoforge_engine::{Level, Move};
use sokoforge_solver::{Limits, Monitor, Stop};
use sokoforge_tasks::Task;

use super::{Aim, CannotSuggest, Suggestions, Wish, suggest};

/// About what a suggestion takes beside the squares of its board.
const SUGGESTION_BYTES: usize = 1000;
/// About how many suggestions an outcome holds at most, for each square of its board.
const SUGGESTIONS_PER_SQUARE: usize = 4;

/// The task of [`suggest`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct SuggestTask {
    question: Arc<(Level, Wish)>,
    leads: Arc<[Vec<Move>]>,
    budget: Limits,
}

/// What a [`SuggestTask`] has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct SuggestOutcome {
    /// The suggestions, or why none are looked for.
    pub result: Result<Suggestions, CannotSuggest>,
    /// Whether the search has ended.
    pub is_done: bool,
    budget: Limits,
    had_leads: bool,
}

impl SuggestTask {
    /// Asks for edits of a level. `leads` are moves that solve it or once did.
    pub fn new(level: Level, leads: Vec<Vec<Move>>, wish: Wish, budget: Limits) -> Self {
        Self { question: Arc::new((level, wish)), leads: leads.into(), budget }
    }

    fn outcome(&self, result: Result<Suggestions, CannotSuggest>, is_done: bool) -> SuggestOutcome {
        SuggestOutcome { result, is_done, budget: self.budget, had_leads: !self.leads.is_empty() }
    }
}

impl Task for SuggestTask {
    type Key = Arc<(Level, Wish)>;
    type Outcome = SuggestOutcome;

    fn key(&self) -> Self::Key {
        Arc::clone(&self.question)
    }

    fn budget(&self) -> Limits {
        self.budget
    }

    fn size(&self) -> usize {
        let (level, wish) = &*self.question;
        let squares = level.draft().tiles().len();
        let most = SUGGESTIONS_PER_SQUARE * squares;
        let count = if wish.lists_all { most } else { wish.count.min(most) };
        (count + 1).saturating_mul(squares + SUGGESTION_BYTES)
    }

    fn run(
        &self,
        _: Option<SuggestOutcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(SuggestOutcome),
    ) {
        let (level, wish) = &*self.question;
        let mut found = |so_far: &Suggestions| report(self.outcome(Ok(so_far.clone()), false));
        let result = suggest(level, &self.leads, wish, &self.budget.options(monitor), &mut found);
        report(self.outcome(result, true));
    }

    fn is_answered_by(&self, outcome: &SuggestOutcome) -> bool {
        let is_cut_short = match &outcome.result {
            Ok(suggestions) => suggestions.stop.is_some(),
            Err(refusal) => matches!(refusal, CannotSuggest::Undecided(_)),
        };
        let has_had_as_much =
            outcome.budget.covers(self.budget) && (outcome.had_leads || self.leads.is_empty());
        outcome.is_done && (has_had_as_much || !is_cut_short)
    }

    fn stopped(&self, known: Option<SuggestOutcome>, stop: Stop) -> SuggestOutcome {
        let result = match (known.map(|outcome| outcome.result), self.question.1.aim) {
            (Some(Ok(so_far)), _) => Ok(Suggestions { stop: Some(stop), ..so_far }),
            (Some(Err(refusal)), _) => Err(refusal),
            (None, aim) => Ok(Suggestions {
                aim: aim.unwrap_or(Aim::Harder),
                list: Vec::new(),
                stop: Some(stop),
            }),
        };
        self.outcome(result, true)
    }
}
