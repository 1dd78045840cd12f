//! Generating in the background.

use sokoforge_solver::{Limits, Monitor, Stop};
use sokoforge_tasks::Task;

use super::{Brief, Gallery, Generated, generate, tuning};

/// About what a kept level takes.
const LEVEL_BYTES: usize = 2_000;

/// A [`Brief`] to be met.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct GenerateTask {
    brief: Brief,
    each: Limits,
}

/// What a [`GenerateTask`] has found.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct GenerateOutcome {
    /// The best first.
    pub levels: Vec<Generated>,
    /// Whether they will get no better.
    pub is_done: bool,
    budget: Limits,
}

impl GenerateTask {
    /// `budget` is for each level that is wanted.
    pub fn new(brief: Brief, budget: Limits) -> Self {
        Self { brief, each: budget }
    }
}

impl Task for GenerateTask {
    type Key = Brief;
    type Outcome = GenerateOutcome;

    fn key(&self) -> Brief {
        self.brief.clone()
    }

    fn budget(&self) -> Limits {
        let (mut whole, count) = (self.each, u32::try_from(self.brief.count).unwrap_or(u32::MAX));
        whole.node_limit = whole.node_limit.map(|limit| limit.saturating_mul(count.into()));
        whole.time_limit = whole.time_limit.map(|limit| limit.saturating_mul(count));
        whole
    }

    fn size(&self) -> usize {
        self.brief.count.saturating_mul(LEVEL_BYTES)
    }

    fn run(
        &self,
        known: Option<GenerateOutcome>,
        monitor: &Monitor,
        report: &mut dyn FnMut(GenerateOutcome),
    ) {
        let mut gallery = Gallery::new(&self.brief);
        for level in known.unwrap_or_default().levels {
            gallery.offer(level);
        }
        let outcome = |gallery: &Gallery, is_done| GenerateOutcome {
            levels: gallery.levels().to_vec(),
            is_done,
            budget: self.each,
        };
        let mut show = |level| {
            if gallery.offer(level) {
                report(outcome(&gallery, false));
            }
        };
        let count = if self.brief.check().is_ok() { self.brief.count } else { 0 };
        // Brief tries fill the gallery at once, and the full runs then better it.
        for run in 0..count {
            let brief_try = self.each.at_most(tuning::FIRST_TRY_NODES);
            _ = generate(
                &self.brief,
                run,
                &brief_try.options(&Monitor::part_of(monitor)),
                &mut show,
            );
        }
        for run in 0..count {
            monitor.set_nodes(self.each.node_limit.unwrap_or(0).saturating_mul(run as u64));
            _ = generate(
                &self.brief,
                run,
                &self.each.options(&Monitor::part_of(monitor)),
                &mut show,
            );
        }
        report(outcome(&gallery, !monitor.is_cancelled()));
    }

    fn is_answered_by(&self, outcome: &GenerateOutcome) -> bool {
        outcome.is_done && outcome.budget.covers(self.each)
    }

    fn stopped(&self, known: Option<GenerateOutcome>, _: Stop) -> GenerateOutcome {
        GenerateOutcome { is_done: true, budget: self.each, ..known.unwrap_or_default() }
    }
}
