//! What the rules ask the solver about a level, and what they get back.

use std::sync::LazyLock;

use sokoforge_engine::{Claim, Level, Score};
use sokoforge_format::Entry;
use sokoforge_ideas::{ClaimTask, Claimed, Ruling, with_key_events};
use sokoforge_solver::{Analysis, Metric, Monitor, Solution, Verdict, explain};
use sokoforge_tasks::{Job, Task};

use crate::Settings;
use sokoforge_solutions::Solutions;

/// A level that the solver could say more about.
pub(crate) struct Question<'a> {
    pub(crate) entry: &'a Entry,
    pub(crate) level: &'a Level,
    pub(crate) analysis: &'a Analysis,
    /// Those that the pack holds.
    pub(crate) solutions: Solutions,
    /// Whether any rule would use the level's verdict.
    pub(crate) matters: bool,
    /// The indices of the move lists that a rule would offer to mend.
    pub(crate) stale: Vec<usize>,
    /// Those of the requirements that a rule would report on.
    pub(crate) claims: Vec<&'a Claim>,
}

/// What the solver has said so far.
#[derive(Default)]
pub(crate) struct Reply {
    pub(crate) verdict: Option<Verdict>,
    /// For stale move lists, by their index.
    pub(crate) mends: Vec<(usize, Verdict)>,
    pub(crate) rulings: Vec<(Claim, Ruling)>,
}

impl Question<'_> {
    /// The score of the best stored solution.
    pub(crate) fn stored(&self) -> Option<Score> {
        self.solutions.best_stored().map(|best| best.score)
    }

    /// The job for the level's verdict, and for why if it is unsolvable.
    pub(crate) fn job(&self, settings: &Settings) -> Job {
        let job = Job::within(self.level.start(), settings.budget()).explained();
        if !self.matters {
            return job;
        }
        let job = job.with_leads(Solutions::leads(self.entry));
        // With a stored solution, what is left to ask is whether there is a shortcut.
        if self.stored().is_some() { job.optimised(Metric::Pushes, settings.budget()) } else { job }
    }

    /// The job for each stale list.
    pub(crate) fn mending_jobs(&self, settings: &Settings) -> impl Iterator<Item = (usize, Job)> {
        self.stale.iter().map(|&list| {
            let job = Job::within(self.level.start(), settings.budget());
            (list, job.mending(self.entry.move_lists()[list].moves()))
        })
    }

    /// The task for each requirement.
    pub(crate) fn claim_tasks(&self, settings: &Settings) -> impl Iterator<Item = ClaimTask> {
        self.claims.iter().map(|&claim| {
            let question = Claimed(self.level.clone(), claim.clone());
            ClaimTask::new(question, Solutions::leads(self.entry), settings.budget())
        })
    }

    /// The mend of a list. That of the intended solution keeps its trick, if it can.
    pub(crate) fn faithful(&self, list: usize, mend: Verdict) -> Verdict {
        let stale = &self.entry.move_lists()[list];
        let Verdict::Solved(mended) = &mend else { return mend };
        if !stale.is_intended() {
            return mend;
        }
        let moves = with_key_events(self.level, &stale.moves(), mended.moves.clone());
        Solution::replayed(self.level.start(), moves.iter().map(|it| it.direction))
            .map_or(mend, Verdict::Solved)
    }

    /// Mends the stale lists.
    pub(crate) fn mend(&self, settings: &Settings) -> Vec<(usize, Verdict)> {
        let mut mends = Vec::new();
        for (list, job) in self.mending_jobs(settings) {
            mends.push((list, self.faithful(list, job.complete(&pooled()).verdict)));
            if let Some((_, Verdict::Unsolvable(_))) = mends.last() {
                break;
            }
        }
        mends
    }

    /// Makes all searches that a rule would use.
    pub(crate) fn answer(&self, settings: &Settings) -> Reply {
        let mends = self.mend(settings);
        let verdict = match mends.first() {
            _ if !self.matters => None,
            Some((_, Verdict::Unsolvable(proof))) => {
                let options = settings.budget().options(&pooled());
                Some(Verdict::Unsolvable(explain(self.level, proof.clone(), &options)))
            }
            // Each mend has given the solver its turn.
            Some((_, verdict)) if self.stored().is_none() => Some(verdict.clone()),
            _ => Some(self.job(settings).complete(&pooled()).verdict),
        };
        let rule = |task: ClaimTask| (task.question.1.clone(), task.complete(&pooled()).found);
        Reply::new(verdict, mends, self.claim_tasks(settings).map(rule).collect())
    }
}

/// A monitor under which a hard level gets those of rayon's threads that have nothing to search.
fn pooled() -> Monitor {
    static POOL: LazyLock<Monitor> = LazyLock::new(Monitor::default);
    POOL.set_threads(rayon::current_num_threads());
    Monitor::part_of(&POOL)
}

impl Reply {
    /// A mend that decides the level stands in for a verdict that does not.
    pub(crate) fn new(
        verdict: Option<Verdict>,
        mends: Vec<(usize, Verdict)>,
        rulings: Vec<(Claim, Ruling)>,
    ) -> Self {
        let decides = |verdict: &&Verdict| !matches!(verdict, Verdict::Unknown(_));
        let decided = verdict.iter().chain(mends.iter().map(|(_, mend)| mend)).find(decides);
        Self { verdict: decided.cloned().or(verdict), mends, rulings }
    }

    pub(crate) fn ruling_on(&self, claim: &Claim) -> Option<&Ruling> {
        self.rulings.iter().find(|(own, _)| own == claim).map(|(_, ruling)| ruling)
    }

    /// The stored solutions, and all that were found.
    pub(crate) fn added_to(&self, stored: Solutions) -> Solutions {
        let mut solutions = stored.with_verdict(self.verdict.as_ref());
        for (_, mend) in &self.mends {
            solutions = solutions.with_verdict(Some(mend));
        }
        solutions
    }
}
