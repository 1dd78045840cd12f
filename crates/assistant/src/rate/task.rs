//! Rating as background work.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use sokoforge_engine::{Level, Move};
use sokoforge_solver::{Limits, Monitor, Stop, Verdict};
use sokoforge_tasks::Task;

use super::{Rated, rate};

/// About what a kept outcome takes beside the squares of its board.
const OUTCOME_BYTES: usize = 1000;

/// The task of [rating](rate) a level. Tasks for one level share an outcome. An exact rating or a
/// proof answers them all; anything less is made again for other leads or a larger budget.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct RateTask {
    level: Arc<Level>,
    leads: Arc<[Vec<Move>]>,
    /// A hash of the leads.
    mark: u64,
    budget: Limits,
}

/// What a [`RateTask`] found.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct RateOutcome {
    /// The verdict and the rating.
    pub rated: Rated,
    /// The leads and budgets that have had their turn.
    tried: Vec<(u64, Limits)>,
}

impl RateTask {
    /// The `leads` are moves that solve the level or once did, the likeliest first.
    pub fn new(level: Level, leads: Vec<Vec<Move>>, budget: Limits) -> Self {
        let mut hasher = DefaultHasher::new();
        leads.hash(&mut hasher);
        Self { level: Arc::new(level), leads: leads.into(), mark: hasher.finish(), budget }
    }

    /// A run that found nothing does not take away what was known.
    fn outcome(&self, known: Option<RateOutcome>, rated: Rated) -> RateOutcome {
        let mut outcome = match known {
            Some(known) if known.is_final() => known,
            Some(known) if known.rated.rating.is_some() && rated.rating.is_none() => known,
            Some(known) => RateOutcome { rated, ..known },
            None => RateOutcome { rated, tried: Vec::new() },
        };
        outcome.tried.push((self.mark, self.budget));
        outcome
    }
}

impl RateOutcome {
    fn is_final(&self) -> bool {
        matches!(self.rated.verdict, Verdict::Unsolvable(_))
            || self.rated.rating.is_some_and(|rating| rating.is_exact)
    }
}

impl Task for RateTask {
    type Key = Arc<Level>;
    type Outcome = RateOutcome;

    fn key(&self) -> Arc<Level> {
        Arc::clone(&self.level)
    }

    fn budget(&self) -> Limits {
        self.budget
    }

    fn size(&self) -> usize {
        self.level.draft().tiles().len() + OUTCOME_BYTES
    }

    fn run(
        &self,
        known: Option<RateOutcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(RateOutcome),
    ) {
        report(self.outcome(known, rate(&self.level, &self.leads, &self.budget.options(monitor))));
    }

    fn is_answered_by(&self, outcome: &RateOutcome) -> bool {
        let covers =
            |&(mark, spent): &(u64, Limits)| mark == self.mark && spent.covers(self.budget);
        outcome.is_final() || outcome.tried.iter().any(covers)
    }

    fn stopped(&self, known: Option<RateOutcome>, stop: Stop) -> RateOutcome {
        self.outcome(
            known,
            Rated { verdict: Verdict::Unknown(stop), rating: None, nodes: 0, stop: Some(stop) },
        )
    }

    fn salvaged(&self, _known: Option<RateOutcome>, late: RateOutcome) -> Option<RateOutcome> {
        late.is_final().then_some(late)
    }
}
