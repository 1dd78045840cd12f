//! What is known about the pack. The [`Searches`] bring outcomes, the [`Findings`] are made from those,
//! and the [`Verdicts`] from both.

mod findings;
mod searches;
mod verdicts;

use sokoforge_assistant::tasks::{Agenda, Search};
use sokoforge_engine::{Claim, Move};
use sokoforge_format::{LevelId, Pack};
use sokoforge_ideas::Ruling;
use sokoforge_lint::Standing;
use sokoforge_solver::{Analysis, Verdict};
use sokoforge_tasks::{Job, Scheduler, Task};

use self::findings::Findings;
pub(crate) use self::findings::Status;
use self::searches::Searches;
use self::verdicts::Verdicts;
use super::Document;

#[derive(Default)]
pub(crate) struct Checks {
    pub(crate) searches: Searches,
    pub(crate) findings: Findings,
    pub(crate) verdicts: Verdicts,
    /// How many levels are done, while the whole pack is being verified.
    pub(crate) verified: Option<usize>,
    /// The searches that are left for that.
    pub(super) verifying: Vec<Search>,
    /// That of the level in view.
    index: usize,
}

impl Checks {
    pub(crate) fn scheduler(&self) -> &Scheduler<Search> {
        &self.agenda().scheduler
    }

    pub(super) fn agenda(&self) -> &Agenda {
        &self.searches.agenda
    }

    pub(super) fn change_pack(&mut self, document: &Document) {
        self.verdicts.last_shown.clear();
        self.start_afresh(document);
    }

    /// For another pack or other settings.
    fn start_afresh(&mut self, document: &Document) {
        self.findings.start_afresh(&document.settings);
        self.verified = None;
    }

    pub(crate) fn has_news(&self) -> bool {
        self.findings.lag_behind(self.agenda())
    }

    pub(super) fn update(&mut self, is_edited: bool, document: &Document) {
        let (pack, index) = (document.pack(), document.place().index);
        if *self.findings.settings() != document.settings {
            self.start_afresh(document);
        }
        if is_edited || self.has_news() {
            self.findings.lint(pack, document.is_dirty(), &self.searches.agenda);
        }
        debug_assert_eq!(self.findings.statuses.len(), pack.len(), "the findings are of this pack");
        if std::mem::replace(&mut self.index, index) != index || is_edited {
            self.searches.end_pause();
            self.verdicts.begin(document);
        }
        self.verdicts.update(self.findings.standing(pack, index), document, &self.searches.agenda);
        self.follow_verifying(pack);
    }

    fn follow_verifying(&mut self, pack: &Pack) {
        let levels = 0..self.verified.map_or(0, |_| pack.len());
        let standings = levels.filter_map(|index| self.findings.standing(pack, index));
        let open = standings.clone().filter(|standing| standing.matters && self.is_open(standing));
        let jobs: Vec<Search> = open.filter_map(|it| Some(it.job.clone()?.into())).collect();
        let claims: Vec<Search> =
            standings.flat_map(Standing::open_claims).cloned().map(Search::from).collect();
        let left = jobs.len().max(claims.len());
        self.verified = (left > 0).then(|| pack.len().saturating_sub(left));
        self.verifying = jobs.into_iter().chain(claims).collect();
    }

    /// A search for a shortcut goes on after its first verdict. One that the scheduler has forgotten
    /// is not begun again.
    fn is_open(&self, standing: &Standing) -> bool {
        let is_under_way = |job: &Job| {
            self.agenda().outcome(job).is_some_and(|so_far| !job.is_answered_by(&so_far))
        };
        standing.verdict.is_none() || standing.job.as_ref().is_some_and(is_under_way)
    }

    /// On a requirement of the level in view. The outer `None` is for one that is not being checked.
    pub(crate) fn ruling(&self, claim: &Claim, pack: &Pack) -> Option<Option<&Ruling>> {
        let requirements = &self.findings.standing(pack, self.index)?.requirements;
        requirements.iter().find(|(task, _)| task.question.1 == *claim).map(|(_, it)| it.as_ref())
    }

    pub(super) fn improving_job(&self) -> Option<Job> {
        self.verdicts.improving.clone().filter(|_| self.is_improving())
    }

    /// Whether a shorter solution of the level in view is being sought, unasked.
    pub(crate) fn is_improving(&self) -> bool {
        self.verdicts.can_improve && self.searches.is_paused
    }

    /// The levels in which the solver's stored solution may be stale, or beaten by one that was shown.
    pub(super) fn outdated(&self, pack: &Pack) -> Vec<usize> {
        let is_due = |(index, id): &(usize, LevelId)| {
            self.findings.outdated.contains(index) || self.verdicts.last_shown.contains_key(id)
        };
        pack.ids().enumerate().filter(is_due).map(|(index, _)| index).collect()
    }

    /// That of the level in view. The linter has nearly always made it already.
    pub(crate) fn analysis<'a>(&'a self, document: &'a Document) -> Option<&'a Analysis> {
        let standing = self.findings.standing(document.pack(), self.index);
        let linted = standing.and_then(|standing| standing.analysis.as_deref());
        linted.or_else(|| document.current()?.own_analysis())
    }

    /// The moves that the solver has found for a level.
    pub(super) fn found(&self, pack: &Pack, index: usize) -> Option<&[Move]> {
        match &self.findings.standing(pack, index)?.verdict {
            _ if index == self.index && self.verdicts.solution().is_some() => {
                self.verdicts.solution()
            }
            Some(Verdict::Solved(solution)) => Some(&solution.moves),
            _ => None,
        }
    }

    /// How far the search for the level in view has come, from 0 to 1, while it has no verdict.
    pub(crate) fn progress(&self) -> Option<f32> {
        self.verdicts
            .live
            .as_ref()
            .filter(|_| self.verdicts.current.is_none())
            .map(|job| self.scheduler().progress(&job.clone().into()).unwrap_or(0.0))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.verified.is_some() || self.progress().is_some() || self.is_improving()
    }

    pub(super) fn verify(&mut self) {
        self.verified = Some(0);
    }

    pub(super) fn stop(&mut self) {
        self.verified = None;
        let improving =
            self.verdicts.improving.as_ref().filter(|_| self.verdicts.solution().is_some());
        for job in self.verdicts.live.iter().chain(improving) {
            self.scheduler().give_up(&job.clone().into());
        }
    }
}
