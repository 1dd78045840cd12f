//! Looking for better solutions of a level, while its pack may be edited.

use sokoforge_engine::{Level, Move};
use sokoforge_format::{Entry, LevelId, Pack, Unplayable};
use sokoforge_solver::{Limits, Metric};
use sokoforge_tasks::Job;

/// The searches for one level, and the way back to it.
#[derive(Clone)]
pub struct Optimisation {
    /// The level's.
    pub id: LevelId,
    /// Where it stood when the work began.
    pub index: usize,
    /// One for the fewest pushes, and one for the fewest moves.
    pub jobs: Vec<(Metric, Job)>,
    level: Level,
}

impl Optimisation {
    /// Each search has the budget, and starts from the old solutions in `leads`.
    pub fn new(entry: &Entry, leads: Vec<Vec<Move>>, budget: Limits) -> Result<Self, Unplayable> {
        let level = entry.certain_level()?;
        let job = Job::within(level.start(), budget).with_leads(leads);
        let jobs =
            [Metric::Pushes, Metric::Moves].map(|it| (it, job.clone().optimised(it, budget)));
        Ok(Self { id: entry.id(), index: entry.index(), jobs: jobs.into(), level })
    }

    /// The level where it is now, unless its board has changed.
    pub fn entry(&self, pack: &Pack) -> Option<Entry> {
        let is_in_place = pack.id(self.index) == Some(self.id);
        let entry = pack.entry(if is_in_place { self.index } else { pack.index_of(self.id)? })?;
        (entry.certain_level().ok()? == self.level).then_some(entry)
    }
}
