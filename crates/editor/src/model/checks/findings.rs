//! The linter's findings, and what they make of each level.

use sokoforge_assistant::tasks::Agenda;
use sokoforge_engine::Score;
use sokoforge_format::{Entry, Pack};
use sokoforge_lint::{Diagnostic, Linter, Rule, Settings, Severity, Standing};
use sokoforge_solver::Verdict;

use crate::model::{Document, Done, Drawing, Playing, Shell};

pub(crate) struct Findings {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// For each level.
    pub(crate) statuses: Vec<Status>,
    /// Goes up whenever they are made anew.
    pub(in crate::model) version: u64,
    /// The levels in which the solver's stored solution is stale, and a save will mend it.
    pub(super) outdated: Vec<usize>,
    linter: Linter,
    /// The scheduler's revision that they were made from. `None` if they are outdated anyway.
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

impl Default for Findings {
    fn default() -> Self {
        let (diagnostics, statuses, outdated) = Default::default();
        let linter = Linter::new(Settings::default());
        Self { diagnostics, statuses, version: 0, outdated, linter, made_from: None }
    }
}

impl Findings {
    pub(super) fn settings(&self) -> &Settings {
        self.linter.settings()
    }

    pub(super) fn start_afresh(&mut self, settings: &Settings) {
        (self.linter, self.made_from) = (Linter::new(settings.clone()), None);
    }

    pub(super) fn lag_behind(&self, agenda: &Agenda) -> bool {
        self.made_from != Some(agenda.scheduler.revision())
    }

    pub(super) fn lint(&mut self, pack: &Pack, will_be_saved: bool, agenda: &Agenda) {
        // It is read first, so that a verdict that comes meanwhile is news.
        self.made_from = Some(agenda.scheduler.revision());
        let mut diagnostics = self
            .linter
            .lint(pack, &(|job: &_| agenda.verdict(job), |task: &_| agenda.ruling(task)));
        let mut outdated = Vec::new();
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

    /// The finding, with its index, that a move list of a level is stale.
    pub(crate) fn staleness(&self, entry: &Entry, list: usize) -> Option<(usize, &Diagnostic)> {
        self.diagnostics.iter().enumerate().find(|(_, found)| {
            found.level == Some(entry.index())
                && found.rule == Rule::InvalidSolution
                && list_of(found, entry) == Some(list)
        })
    }

    pub(crate) fn best_score(&self, pack: &Pack, index: usize) -> Option<Score> {
        Some(self.standing(pack, index)?.solutions.best()?.score)
    }

    /// Whether a level is fit to be searched, and not known to be unsolvable.
    pub(in crate::model) fn may_be_solvable(&self, pack: &Pack, index: usize) -> bool {
        self.standing(pack, index).is_some_and(|standing| {
            standing.job.is_some() && !matches!(standing.verdict, Some(Verdict::Unsolvable(_)))
        })
    }

    pub(super) fn standing(&self, pack: &Pack, index: usize) -> Option<&Standing> {
        self.linter.standing(pack.id(index)?)
    }

    /// Goes to the finding at an index, and says how to mend it.
    pub(in crate::model) fn show(
        &self,
        index: usize,
        drawing: &mut Drawing,
        playing: &mut Playing,
        document: &mut Document,
        shell: &mut Shell,
    ) {
        let Some(found) = self.diagnostics.get(index) else { return };
        playing.stop();
        document.go_to(found.level.unwrap_or(document.place().index));
        if let Some(&square) = found.squares.first() {
            drawing.point_at(square, document, shell);
        }
        shell.tell(format!("To mend it, {}.", found.help.trim_end_matches('?')));
    }

    pub(in crate::model) fn fix(&self, index: usize, document: &mut Document) {
        let Some(found) = self.diagnostics.get(index) else { return };
        document.go_to(found.level.unwrap_or(document.place().index));
        if let Some(fix) = &found.fix {
            document.edit(&fix.edit, document.place());
        }
    }

    pub(in crate::model) fn allow(&self, index: usize, document: &mut Document) -> Done {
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
