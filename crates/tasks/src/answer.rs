//! What is known of a position, and how a new result joins it.

use std::time::Duration;

use crate::attempts::Attempts;
use sokoforge_solver::{Limits, Metric, Solution, Stop, Verdict};

use crate::Job;

/// What a [`Job`] has found.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Answer {
    /// The best verdict so far.
    pub verdict: Verdict,
    /// The work of the search that first gave a verdict, or of the latest [`Job::optimised`], as the
    /// node limit counts it.
    pub nodes: u64,
    /// The time that it took.
    pub time: Duration,
    /// For any verdict.
    pub(super) searched: Attempts,
    /// For a better solution.
    pub(super) optimised: Attempts,
    /// The budget of the job that last explained the proof.
    pub(super) explained: Option<Limits>,
}

impl Answer {
    pub(super) fn unknown(stop: Stop) -> Self {
        Self {
            verdict: Verdict::Unknown(stop),
            nodes: 0,
            time: Duration::ZERO,
            searched: Attempts::default(),
            optimised: Attempts::default(),
            explained: None,
        }
    }

    /// The verdict, unless it is an "unknown" that the job's budget or leads might turn into an answer.
    pub fn verdict_for(self, job: &Job) -> Option<Verdict> {
        job.accepts(&self).then_some(self.verdict)
    }

    pub(super) fn solution(&self) -> Option<&Solution> {
        match &self.verdict {
            Verdict::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    pub(super) fn is_decided(&self) -> bool {
        !matches!(self.verdict, Verdict::Unknown(_))
    }

    /// Takes up a verdict, and loses neither a better solution nor a proof.
    pub(super) fn learn(&mut self, verdict: Verdict, metric: Metric) {
        match (&mut self.verdict, verdict) {
            (Verdict::Unknown(_), verdict) => self.verdict = verdict,
            (Verdict::Solved(known), Verdict::Solved(mut found)) => {
                let (old, new) = (metric.order(known.score()), metric.order(found.score()));
                if new < old || (new == old && found.proved().len() > known.proved().len()) {
                    // What was least still is, in a solution that is no worse.
                    found.optimal = found.optimal.or(known.optimal);
                    found.is_mended |= known.is_mended;
                    *known = found;
                }
            }
            (Verdict::Unsolvable(known), Verdict::Unsolvable(found))
                if found.tells_more_than(known) =>
            {
                *known = found;
            }
            _ => {}
        }
    }
}
