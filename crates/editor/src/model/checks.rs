//! The linter's findings and the background solver's verdicts.

use std::collections::HashMap;

use sokoforge_assistant::tasks::{Agenda, Search};
use sokoforge_engine::{Claim, Move, Score, Symmetry};
use sokoforge_format::{Entry, LevelId, Pack};
use sokoforge_ideas::{ClaimTask, Ruling};
use sokoforge_lint::{Diagnostic, Linter, Rule, Settings, Severity, Standing};
use sokoforge_solutions::{Solutions, Source};
use sokoforge_solver::{Analysis, Limits, Metric, Verdict};
use sokoforge_tasks::{Job, Scheduler, Task};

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
    /// The levels in which the solver's stored solution is stale, and a save will mend it.
    outdated: Vec<usize>,
    linter: Linter,
    live: Option<Job>,
    /// Those that mend the stale solutions of the level in view.
    mends: Vec<Job>,
    /// Those that are left, while the whole pack is being verified.
    open: Vec<Job>,
    /// The requirements without a ruling: of the level in view, and then of all that are being verified.
    claims: [Vec<ClaimTask>; 2],
    /// The job that improves the solution of the level in view.
    improving: Option<Job>,
    /// Whether there is a solution for it to improve, and it has not had its turn.
    can_improve: bool,
    /// What the searches for the level in view start from. They change only with the level.
    leads: Vec<Vec<Move>>,
    /// The best solution that each level last had while in view. It outlasts drafts that have none.
    last_shown: HashMap<LevelId, Vec<Vec<Move>>>,
    /// Goes up with each edit and each change of level.
    changes: u64,
    /// Whether the user has paused since.
    is_paused: bool,
    index: usize,
    /// How many times its usual budget the level in view gets.
    budget_factor: u64,
    agenda: Agenda,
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
            outdated: Vec::new(),
            linter: Linter::new(Settings::default()),
            live: None,
            mends: Vec::new(),
            open: Vec::new(),
            claims: Default::default(),
            improving: None,
            can_improve: false,
            leads: Vec::new(),
            last_shown: HashMap::new(),
            changes: 0,
            is_paused: false,
            index: 0,
            budget_factor: 1,
            agenda: Agenda::default(),
            made_from: None,
        }
    }
}

impl Checks {
    /// The searches that are wanted. None runs unless the host drives this.
    pub(crate) fn scheduler(&self) -> &Scheduler<Search> {
        &self.agenda.scheduler
    }

    pub(super) fn agenda(&self) -> &Agenda {
        &self.agenda
    }

    pub(super) fn change_pack(&mut self, document: &Document) {
        self.last_shown.clear();
        self.start_afresh(document);
    }

    /// For another pack or other settings.
    fn start_afresh(&mut self, document: &Document) {
        (self.linter, self.verified, self.made_from) =
            (Linter::new(document.settings.clone()), None, None);
    }

    pub(crate) fn has_news(&self) -> bool {
        self.made_from != Some(self.agenda.scheduler.revision())
    }

    pub(super) fn update(&mut self, is_edited: bool, document: &Document) {
        let (pack, index) = (document.pack(), document.place().index);
        if *self.linter.settings() != document.settings {
            self.start_afresh(document);
        }
        if is_edited || self.has_news() {
            self.lint(pack, document.is_dirty());
        }
        debug_assert_eq!(self.statuses.len(), pack.len(), "the findings are of this pack");
        if is_edited || index != self.index {
            (self.index, self.budget_factor) = (index, 1);
            self.end_pause();
            self.leads = document.entry().map(|entry| self.leads_for(entry)).unwrap_or_default();
        }
        let limit = document.settings.node_limit.saturating_mul(self.budget_factor);
        let job = self.standing(pack, index).and_then(|standing| standing.job.clone());
        let job = job.map(|job| job.with_leads(self.leads.clone()));
        self.live = job.clone().map(|job| job.with_node_limit(limit).polished());
        let mends: Vec<Job> = self
            .standing(pack, index)
            .into_iter()
            .flat_map(Standing::mending_jobs)
            .cloned()
            .collect();
        self.verdict = self.best_verdict(&mends);
        if let Some((id, best)) = document.level_id().zip(self.best(document)) {
            self.last_shown.insert(id, vec![best.into()]);
        }
        let budget = Limits::nodes(document.settings.node_limit);
        self.improving = job.map(|job| job.optimised(Metric::Pushes, budget));
        self.can_improve = self.solution().is_some()
            && self.improving.as_ref().is_some_and(|job| !self.agenda.is_answered(job));

        self.open = if self.verified.is_some() { self.open_jobs(pack) } else { Vec::new() };
        let claims = |levels: std::ops::Range<usize>| -> Vec<ClaimTask> {
            let standings = levels.filter_map(|index| self.standing(pack, index));
            standings.flat_map(Standing::open_claims).cloned().collect()
        };
        self.claims =
            [claims(index..index + 1), claims(0..self.verified.map_or(0, |_| pack.len()))];
        let left = self.open.len().max(self.claims[1].len());
        self.verified = (left > 0).then(|| pack.len().saturating_sub(left));
        // While no stored solution works, the verdict's is the fix of a stale one.
        let has_stored = document.current().is_some_and(|current| current.stored.best().is_some());
        self.mends = if has_stored { mends } else { Vec::new() };
    }

    /// For the verdict on the level in view, and then for the fixes of its findings.
    pub(super) fn live_searches(&self) -> impl Iterator<Item = Search> {
        let jobs = self.live.iter().chain(&self.mends).cloned().map(Search::from);
        jobs.chain(self.claims[0].iter().cloned().map(Search::from))
    }

    pub(super) fn verifying_searches(&self) -> impl Iterator<Item = Search> {
        let jobs = self.open.iter().cloned().map(Search::from);
        jobs.chain(self.claims[1].iter().cloned().map(Search::from))
    }

    /// On a requirement of the level in view. The outer `None` is for one that is not being checked.
    pub(crate) fn ruling(&self, claim: &Claim, pack: &Pack) -> Option<Option<&Ruling>> {
        let requirements = &self.standing(pack, self.index)?.requirements;
        requirements.iter().find(|(task, _)| task.question.1 == *claim).map(|(_, it)| it.as_ref())
    }

    pub(super) fn improving_job(&self) -> Option<Job> {
        self.improving.clone().filter(|_| self.is_improving())
    }

    /// That of the level in view, unless the mend of one of its lists has done better.
    fn best_verdict(&self, mends: &[Job]) -> Option<Verdict> {
        let rank = |verdict: &Verdict| match verdict {
            Verdict::Solved(found) => (false, Some(found.score())),
            Verdict::Unsolvable(_) => (false, None),
            Verdict::Unknown(_) => (true, None),
        };
        let own = self.live.as_ref().and_then(|job| self.verdict_of(job));
        let mended = mends.iter().filter_map(|job| self.verdict_of(job));
        let solved = mended.filter(|verdict| matches!(verdict, Verdict::Solved(_)));
        own.into_iter().chain(solved).min_by_key(rank)
    }

    /// What a search can start from: the solution last shown for a level, and the stored ones.
    pub(super) fn leads_for(&self, entry: &Entry) -> Vec<Vec<Move>> {
        let mut leads = self.last_shown.get(&entry.id()).cloned().unwrap_or_default();
        leads.extend(Solutions::leads(entry));
        leads
    }

    /// After a turn of a level, or of a part of it. Either the old moves or the turned ones may fit.
    pub(super) fn turn_last_shown(&mut self, symmetry: Symmetry, id: LevelId) {
        let Some(shown) = self.last_shown.get_mut(&id) else { return };
        let turn = |made: &Move| Move { direction: symmetry.direction(made.direction), ..*made };
        let turned = shown.last().map(|moves| moves.iter().map(turn).collect());
        shown.truncate(1);
        shown.extend(turned);
    }

    /// While a solution can be improved, or other work `is_waiting`: a number that each edit changes.
    pub(super) fn awaited_pause(&self, is_waiting: bool) -> Option<u64> {
        ((self.can_improve || is_waiting) && !self.is_paused).then_some(self.changes)
    }

    pub(super) fn pause(&mut self) {
        self.is_paused = true;
    }

    pub(super) fn end_pause(&mut self) {
        (self.changes, self.is_paused) = (self.changes + 1, false);
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether a shorter solution of the level in view is being sought, unasked.
    pub(crate) fn is_improving(&self) -> bool {
        self.can_improve && self.is_paused
    }

    /// Whether the level in view is fit to be searched.
    pub(super) fn has_question(&self) -> bool {
        self.live.is_some()
    }

    fn lint(&mut self, pack: &Pack, will_be_saved: bool) {
        // It is read first, so that a verdict that comes meanwhile is news.
        self.made_from = Some(self.agenda.scheduler.revision());
        let agenda = &self.agenda;
        self.diagnostics = self
            .linter
            .lint(pack, &(|job: &_| agenda.verdict(job), |task: &_| agenda.ruling(task)));
        let (mut diagnostics, mut outdated) = (std::mem::take(&mut self.diagnostics), Vec::new());
        if will_be_saved {
            let mended = diagnostics.extract_if(.., |found| self.is_mended_by_saving(found, pack));
            outdated.extend(mended.filter_map(|found| found.level));
            outdated.dedup();
        }
        (self.diagnostics, self.outdated) = (diagnostics, outdated);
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

    fn is_mended_by_saving(&self, found: &Diagnostic, pack: &Pack) -> bool {
        let is_solvers = |index| {
            let entry = pack.entry(index)?;
            let list = &entry.move_lists()[list_of(found, &entry)?];
            Some(
                list.is_solvers()
                    && list.typo(pack.text()).is_none()
                    && !entry.shares_notes_with(list),
            )
        };
        found.rule == Rule::InvalidSolution
            && found.level.is_some_and(|index| {
                self.best_score(pack, index).is_some() && is_solvers(index) == Some(true)
            })
    }

    /// The levels in which the solver's stored solution may be stale, or beaten by one that was shown.
    pub(super) fn outdated(&self, pack: &Pack) -> Vec<usize> {
        let is_due = |(index, id): &(usize, LevelId)| {
            self.outdated.contains(index) || self.last_shown.contains_key(id)
        };
        pack.ids().enumerate().filter(is_due).map(|(index, _)| index).collect()
    }

    /// The finding, with its index, that a move list of a level is stale.
    pub(crate) fn staleness(&self, entry: &Entry, list: usize) -> Option<(usize, &Diagnostic)> {
        self.diagnostics.iter().enumerate().find(|(_, found)| {
            found.level == Some(entry.index())
                && found.rule == Rule::InvalidSolution
                && list_of(found, entry) == Some(list)
        })
    }

    /// Those whose answer a rule still waits for.
    fn open_jobs(&self, pack: &Pack) -> Vec<Job> {
        (0..pack.len())
            .filter_map(|index| self.standing(pack, index))
            .filter(|standing| standing.matters && self.is_open(standing))
            .filter_map(|standing| standing.job.clone())
            .collect()
    }

    /// A search for a shortcut goes on after its first verdict. One that the scheduler has forgotten
    /// is not begun again.
    fn is_open(&self, standing: &Standing) -> bool {
        let is_under_way =
            |job: &Job| self.agenda.outcome(job).is_some_and(|so_far| !job.is_answered_by(&so_far));
        standing.verdict.is_none() || standing.job.as_ref().is_some_and(is_under_way)
    }

    pub(super) fn verdict_of(&self, job: &Job) -> Option<Verdict> {
        self.agenda.verdict(job)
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

    pub(crate) fn best_score(&self, pack: &Pack, index: usize) -> Option<Score> {
        Some(self.standing(pack, index)?.solutions.best()?.score)
    }

    /// The moves that the solver has found for a level.
    pub(super) fn found(&self, pack: &Pack, index: usize) -> Option<&[Move]> {
        match &self.standing(pack, index)?.verdict {
            _ if index == self.index && self.solution().is_some() => self.solution(),
            Some(Verdict::Solved(solution)) => Some(&solution.moves),
            _ => None,
        }
    }

    /// Whether a level is fit to be searched, and not known to be unsolvable.
    pub(super) fn may_be_solvable(&self, pack: &Pack, index: usize) -> bool {
        self.standing(pack, index).is_some_and(|standing| {
            standing.job.is_some() && !matches!(standing.verdict, Some(Verdict::Unsolvable(_)))
        })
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
            .map(|job| self.agenda.scheduler.progress(&job.clone().into()).unwrap_or(0.0))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.verified.is_some() || self.progress().is_some() || self.is_improving()
    }

    pub(super) fn is_undecided(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Unknown(_)))
    }

    pub(super) fn verify(&mut self) {
        self.verified = Some(0);
    }

    pub(super) fn stop(&mut self) {
        self.verified = None;
        let improving = self.improving.as_ref().filter(|_| self.solution().is_some());
        for job in self.live.iter().chain(improving) {
            self.agenda.scheduler.give_up(&job.clone().into());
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

/// The index of the move list that a finding points at, or at whose label.
fn list_of(found: &Diagnostic, entry: &Entry) -> Option<usize> {
    entry.move_lists().iter().position(|list| found.span.start <= list.span().end)
}

fn status(standing: &Standing) -> Status {
    match standing.verdict {
        _ if standing.solutions.best().is_some() => Status::Solvable,
        Some(Verdict::Unsolvable(_)) => Status::Error,
        Some(Verdict::Unknown(_)) => Status::Undecided,
        _ => Status::Unchecked,
    }
}
