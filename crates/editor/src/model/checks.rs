//! The linter's findings and the background solver's verdicts.

use sokoforge_engine::Move;
use sokoforge_format::Pack;
use sokoforge_lint::{Diagnostic, Linter, Settings, Severity, Solutions, Standing};
use sokoforge_solver::tasks::Scheduler;
use sokoforge_solver::{Analysis, Job, Verdict};

use super::{Document, Done, Drawing, Playing, Shell};

/// By how much each "Search longer" raises the node limit.
const LONGER_SEARCH_FACTOR: u64 = 10;

pub(crate) struct Checks {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// For each level.
    pub(crate) statuses: Vec<Status>,
    /// For the level in view, as it is now.
    pub(crate) verdict: Option<Verdict>,
    /// How many levels are done, while the whole pack is being verified.
    pub(crate) verified: Option<usize>,
    /// Goes up whenever the findings are made anew.
    pub(super) version: u64,
    linter: Linter,
    live: Option<Job>,
    index: usize,
    /// How many times its usual budget the level in view gets.
    budget_factor: u64,
    scheduler: Scheduler<Job>,
    /// The scheduler's revision that the findings were made from. `None` if they are outdated anyway.
    made_from: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Unchecked,
    Undecided,
    Solvable,
    Warning,
    Error,
}

impl Status {
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Unchecked => "No findings; not solved yet.",
            Self::Undecided => "The solver reached its limit.",
            Self::Solvable => "Solvable, with no findings.",
            Self::Warning => "It has a warning.",
            Self::Error => "It has an error.",
        }
    }
}

impl From<Severity> for Status {
    fn from(severity: Severity) -> Self {
        if severity == Severity::Error { Self::Error } else { Self::Warning }
    }
}

impl Default for Checks {
    fn default() -> Self {
        Self {
            diagnostics: Vec::new(),
            statuses: Vec::new(),
            verdict: None,
            verified: None,
            version: 0,
            linter: Linter::new(Settings::default()),
            live: None,
            index: 0,
            budget_factor: 1,
            scheduler: Scheduler::default(),
            made_from: None,
        }
    }
}

impl Checks {
    /// The searches that are wanted. None runs unless the host drives this.
    pub(crate) fn scheduler(&self) -> &Scheduler<Job> {
        &self.scheduler
    }

    /// For another pack or other settings.
    pub(super) fn start_afresh(&mut self, document: &Document) {
        (self.linter, self.verified, self.made_from) =
            (Linter::new(document.settings.clone()), None, None);
    }

    pub(crate) fn has_news(&self) -> bool {
        self.made_from != Some(self.scheduler.revision())
    }

    /// `urgent` jobs go before that of the level in view.
    pub(super) fn update(&mut self, is_edited: bool, urgent: Vec<Job>, document: &Document) {
        let (pack, index) = (document.pack(), document.place().index);
        if *self.linter.settings() != document.settings {
            self.start_afresh(document);
        }
        if is_edited || self.has_news() {
            self.lint(pack);
        }
        debug_assert_eq!(self.statuses.len(), pack.len(), "the findings are of this pack");
        if is_edited || index != self.index {
            (self.index, self.budget_factor) = (index, 1);
        }
        let limit = document.settings.node_limit.saturating_mul(self.budget_factor);
        let job = self.standing(pack, index).and_then(|standing| standing.job.clone());
        self.live = job.map(|job| job.with_node_limit(limit).polished());
        self.verdict = self.live.as_ref().and_then(|job| self.verdict_of(job));

        let open = if self.verified.is_some() { self.open_jobs(pack) } else { Vec::new() };
        self.verified = (!open.is_empty()).then(|| pack.len() - open.len());
        self.scheduler.request(urgent.into_iter().chain(self.live.clone()).chain(open).collect());
    }

    fn lint(&mut self, pack: &Pack) {
        // It is read first, so that a verdict that comes meanwhile is news.
        self.made_from = Some(self.scheduler.revision());
        self.diagnostics = self.linter.lint(pack, |job| self.scheduler.verdict(job));
        self.statuses = (0..pack.len())
            .map(|index| self.standing(pack, index).map_or(Status::Unchecked, status))
            .collect();
        for found in &self.diagnostics {
            if let Some(level) = found.level {
                self.statuses[level] = self.statuses[level].max(found.severity.into());
            }
        }
        self.version += 1;
    }

    /// Those whose answer a rule still waits for.
    fn open_jobs(&self, pack: &Pack) -> Vec<Job> {
        (0..pack.len())
            .filter_map(|index| self.standing(pack, index))
            .filter(|standing| standing.matters && standing.verdict.is_none())
            .filter_map(|standing| standing.job.clone())
            .collect()
    }

    pub(super) fn verdict_of(&self, job: &Job) -> Option<Verdict> {
        self.scheduler.verdict(job)
    }

    /// That of the level in view. The linter has nearly always made it already.
    pub(crate) fn analysis<'a>(&'a self, document: &'a Document) -> Option<&'a Analysis> {
        let standing = self.standing(document.pack(), self.index);
        let linted = standing.and_then(|standing| standing.analysis.as_deref());
        linted.or_else(|| document.current()?.own_analysis())
    }

    /// Those of the level in view: the stored ones, and the solver's.
    pub(crate) fn solutions(&self, document: &Document) -> Solutions {
        let stored = document.current().map(|current| current.stored.clone());
        stored.unwrap_or_default().with_verdict(self.verdict.as_ref())
    }

    /// The pushes of a level's best known solution.
    pub(crate) fn pushes(&self, pack: &Pack, index: usize) -> Option<usize> {
        Some(self.standing(pack, index)?.solutions.best()?.score.pushes)
    }

    fn standing(&self, pack: &Pack, index: usize) -> Option<&Standing> {
        self.linter.standing(pack.id(index)?)
    }

    /// The solver's moves for the level in view.
    pub(crate) fn solution(&self) -> Option<&[Move]> {
        if let Some(Verdict::Solved(solution)) = &self.verdict {
            Some(&solution.moves)
        } else {
            None
        }
    }

    /// How far the search for the level in view has come, from 0 to 1, while it has no verdict.
    pub(crate) fn progress(&self) -> Option<f32> {
        self.live
            .as_ref()
            .filter(|_| self.verdict.is_none())
            .map(|job| self.scheduler.progress(job).unwrap_or(0.0))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.verified.is_some() || self.progress().is_some()
    }

    pub(super) fn is_undecided(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Unknown(_)))
    }

    pub(super) fn verify(&mut self) {
        self.verified = Some(0);
    }

    pub(super) fn stop(&mut self) {
        self.verified = None;
        if let Some(job) = &self.live {
            self.scheduler.give_up(job);
        }
    }

    pub(super) fn search_longer(&mut self) {
        self.budget_factor = self.budget_factor.saturating_mul(LONGER_SEARCH_FACTOR);
    }

    /// Goes to the finding at an index, and says how to mend it.
    pub(super) fn show(
        &self,
        index: usize,
        drawing: &mut Drawing,
        playing: &mut Playing,
        document: &mut Document,
        shell: &mut Shell,
    ) {
        let Some(found) = self.diagnostics.get(index) else { return };
        playing.stop();
        document.go_to(found.level.unwrap_or(self.index));
        if let Some(&square) = found.squares.first() {
            drawing.point_at(square, document, shell);
        }
        shell.tell(format!("To mend it, {}.", found.help.trim_end_matches('?')));
    }

    pub(super) fn fix(&self, index: usize, document: &mut Document) {
        let Some(found) = self.diagnostics.get(index) else { return };
        document.go_to(found.level.unwrap_or(self.index));
        if let Some(fix) = &found.fix {
            document.edit(&fix.edit, document.place());
        }
    }

    pub(super) fn allow(&self, index: usize, document: &mut Document) -> Done {
        let Some(Diagnostic { level: Some(level), rule, .. }) = self.diagnostics.get(index) else {
            return Ok(());
        };
        document.go_to(*level);
        document.change(|pack, entry| pack.add_directive(entry, &format!("allow({rule})")))
    }
}

fn status(standing: &Standing) -> Status {
    match standing.verdict {
        _ if standing.solutions.best().is_some() => Status::Solvable,
        Some(Verdict::Unsolvable(_)) => Status::Error,
        Some(Verdict::Unknown(_)) => Status::Undecided,
        _ => Status::Unchecked,
    }
}
