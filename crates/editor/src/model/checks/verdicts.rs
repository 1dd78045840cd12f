//! The solver's verdict on the level in view, and the searches for it.

use std::collections::HashMap;

use sokoforge_assistant::tasks::{Agenda, Search};
use sokoforge_engine::{Move, Symmetry};
use sokoforge_format::{Entry, LevelId};
use sokoforge_lint::Standing;
use sokoforge_solutions::{Solutions, Source};
use sokoforge_solver::{Limits, Metric, Verdict};
use sokoforge_tasks::Job;

use crate::model::Document;

/// By how much each "Search longer" raises the node limit.
const LONGER_SEARCH_FACTOR: u64 = 10;

#[derive(Default)]
pub(crate) struct Verdicts {
    /// For the level in view, as it is now.
    pub(crate) current: Option<Verdict>,
    pub(super) live: Option<Job>,
    /// For the fixes of its findings: the mends of stale solutions, and requirements without a ruling.
    fixes: Vec<Search>,
    /// The job that improves its solution.
    pub(super) improving: Option<Job>,
    /// Whether there is a solution to improve, and that job has not had its turn.
    pub(in crate::model) can_improve: bool,
    /// What its searches start from. They change only with the level.
    leads: Vec<Vec<Move>>,
    /// The best solution that each level last had while in view. It outlasts drafts that have none.
    pub(super) last_shown: HashMap<LevelId, Vec<Vec<Move>>>,
    /// How often "Search longer" was chosen for it.
    extensions: u32,
}

impl Verdicts {
    /// For a level that was edited, or has come into view.
    pub(super) fn begin(&mut self, document: &Document) {
        self.extensions = 0;
        self.leads = document.entry().map(|entry| self.leads_for(entry)).unwrap_or_default();
    }

    pub(super) fn update(
        &mut self,
        standing: Option<&Standing>,
        document: &Document,
        agenda: &Agenda,
    ) {
        let usual = document.settings.node_limit;
        let limit = usual.saturating_mul(LONGER_SEARCH_FACTOR.saturating_pow(self.extensions));
        let job = standing.and_then(|it| Some(it.job.clone()?.with_leads(self.leads.clone())));
        self.live = job.clone().map(|job| job.with_node_limit(limit).polished());
        let mends: Vec<&Job> = standing.into_iter().flat_map(Standing::mending_jobs).collect();
        self.current = self.best_verdict(&mends, agenda);
        if let Some((id, best)) = document.level_id().zip(self.best(document)) {
            self.last_shown.insert(id, vec![best.into()]);
        }
        self.improving = job.map(|job| job.optimised(Metric::Pushes, Limits::nodes(usual)));
        self.can_improve = self.solution().is_some()
            && self.improving.as_ref().is_some_and(|job| !agenda.is_answered(job));
        // While no stored solution works, the verdict's is the fix of a stale one.
        let has_stored = document.current().is_some_and(|current| current.stored.best().is_some());
        let mends = mends.into_iter().filter(|_| has_stored).cloned().map(Search::from);
        let claims = standing.into_iter().flat_map(Standing::open_claims).cloned();
        self.fixes = mends.chain(claims.map(Search::from)).collect();
    }

    /// The verdict goes first.
    pub(in crate::model) fn searches(&self) -> impl Iterator<Item = Search> {
        self.live.clone().map(Search::from).into_iter().chain(self.fixes.iter().cloned())
    }

    /// That of the level in view, unless the mend of one of its lists has done better.
    fn best_verdict(&self, mends: &[&Job], agenda: &Agenda) -> Option<Verdict> {
        let rank = |verdict: &Verdict| match verdict {
            Verdict::Solved(found) => (false, Some(found.score())),
            Verdict::Unsolvable(_) => (false, None),
            Verdict::Unknown(_) => (true, None),
        };
        let own = self.live.as_ref().and_then(|job| agenda.verdict(job));
        let mended = mends.iter().filter_map(|job| agenda.verdict(job));
        let solved = mended.filter(|verdict| matches!(verdict, Verdict::Solved(_)));
        own.into_iter().chain(solved).min_by_key(rank)
    }

    /// What a search can start from: the solution last shown for a level, and the stored ones.
    pub(in crate::model) fn leads_for(&self, entry: &Entry) -> Vec<Vec<Move>> {
        let mut leads = self.last_shown.get(&entry.id()).cloned().unwrap_or_default();
        leads.extend(Solutions::leads(entry));
        leads
    }

    /// After a turn of a level, or of a part of it. Either the old moves or the turned ones may fit.
    pub(in crate::model) fn turn_last_shown(&mut self, symmetry: Symmetry, id: LevelId) {
        let Some(shown) = self.last_shown.get_mut(&id) else { return };
        let turned = shown.last().map(|moves| symmetry.moves(moves));
        shown.truncate(1);
        shown.extend(turned);
    }

    /// Whether the level in view is fit to be searched.
    pub(in crate::model) fn has_question(&self) -> bool {
        self.live.is_some()
    }

    /// Those of the level in view: the stored ones, and the solver's.
    pub(crate) fn solutions(&self, document: &Document) -> Solutions {
        let stored = document.current().map(|current| current.stored.clone());
        stored.unwrap_or_default().with_verdict(self.current.as_ref())
    }

    /// The moves of the best of them.
    pub(crate) fn best<'a>(&'a self, document: &'a Document) -> Option<&'a [Move]> {
        match self.solutions(document).best()?.source {
            Source::Stored(list) => document.current()?.moves(list),
            Source::Search(_) => self.solution(),
        }
    }

    /// Whether the best of them comes from one that an edit had broken.
    pub(crate) fn is_mended(&self, document: &Document) -> bool {
        matches!(
            self.solutions(document).best().map(|best| &best.source),
            Some(Source::Search(found)) if found.is_mended
        )
    }

    /// The solver's moves for the level in view.
    pub(crate) fn solution(&self) -> Option<&[Move]> {
        match &self.current {
            Some(Verdict::Solved(solution)) => Some(&solution.moves),
            _ => None,
        }
    }

    pub(in crate::model) fn is_undecided(&self) -> bool {
        matches!(self.current, Some(Verdict::Unknown(_)))
    }

    pub(in crate::model) fn search_longer(&mut self) {
        self.extensions = self.extensions.saturating_add(1);
    }
}
