//! The linter's findings and the background solver's verdicts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sokoforge_engine::Move;
use sokoforge_format::Pack;
use sokoforge_lint::{Diagnostic, Linter, Settings, Severity, Standing};
use sokoforge_solver::{Job, Verdict, Worker};

pub(crate) struct Checks {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// For each level.
    pub(crate) statuses: Vec<Status>,
    /// For the level in view, as it is now.
    pub(crate) verdict: Option<Verdict>,
    /// How many levels are done, while the whole pack is being verified.
    pub(crate) verified: Option<usize>,
    pub(super) worker: Worker,
    /// Goes up whenever the findings are made anew.
    pub(super) version: u64,
    linter: Linter,
    live: Option<Job>,
    index: usize,
    /// How many times its usual budget the level in view gets.
    patience: u64,
    has_news: Arc<AtomicBool>,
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

impl Checks {
    pub(super) fn new(wake: impl Fn() + Send + 'static) -> Self {
        let has_news = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_news);
        let worker = Worker::new(move || {
            flag.store(true, Ordering::Relaxed);
            wake();
        });
        let linter = Linter::new(Settings::default());
        Self {
            diagnostics: Vec::new(),
            statuses: Vec::new(),
            verdict: None,
            verified: None,
            worker,
            version: 0,
            linter,
            live: None,
            index: 0,
            patience: 1,
            has_news,
        }
    }

    /// Starts afresh, for another pack or other settings.
    pub(super) fn reset(&mut self, settings: Settings) {
        (self.linter, self.verified) = (Linter::new(settings), None);
        self.has_news.store(true, Ordering::Relaxed);
    }

    pub(super) fn settings(&self) -> &Settings {
        self.linter.settings()
    }

    pub(crate) fn has_news(&self) -> bool {
        self.has_news.load(Ordering::Relaxed)
    }

    /// `urgent` jobs go before that of the level in view.
    pub(super) fn update(&mut self, pack: &Pack, is_edited: bool, index: usize, urgent: Vec<Job>) {
        let is_stale = self.has_news.swap(false, Ordering::Relaxed) || is_edited;
        if is_stale {
            self.diagnostics = self.linter.lint(pack, |job| self.worker.verdict(job));
            self.statuses = (0..pack.len())
                .map(|index| self.standing(pack, index).map_or(Status::Unchecked, status))
                .collect();
            for (level, severity) in
                self.diagnostics.iter().filter_map(|found| Some((found.level?, found.severity)))
            {
                self.statuses[level] = self.statuses[level].max(severity.into());
            }
            self.version += 1;
        }
        if is_edited || index != self.index {
            (self.index, self.patience) = (index, 1);
        }
        let limit = self.settings().node_limit.saturating_mul(self.patience);
        self.live = self
            .standing(pack, index)
            .and_then(|standing| standing.job.clone())
            .map(|job| job.with_node_limit(limit).polished());
        self.verdict = self.live.as_ref().and_then(|job| self.worker.verdict(job));

        let standings = (0..pack.len())
            .take_while(|_| self.verified.is_some())
            .filter_map(|index| self.standing(pack, index));
        let open: Vec<Job> = standings
            .filter(|standing| standing.matters && standing.verdict.is_none())
            .filter_map(|standing| standing.job.clone())
            .collect();
        self.verified = (!open.is_empty()).then(|| pack.len() - open.len());
        self.worker.request(urgent.into_iter().chain(self.live.clone()).chain(open).collect());
    }

    pub(super) fn standing(&self, pack: &Pack, index: usize) -> Option<&Standing> {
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
            .map(|job| self.worker.progress(job).unwrap_or(0.0))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.verified.is_some() || self.progress().is_some()
    }

    pub(super) fn verify(&mut self) {
        self.verified = Some(0);
    }

    pub(super) fn stop(&mut self) {
        self.verified = None;
        self.live.iter().for_each(|job| self.worker.give_up(job));
    }

    pub(super) fn search_longer(&mut self) {
        self.patience = self.patience.saturating_mul(10);
    }
}

fn status(standing: &Standing) -> Status {
    match standing.verdict {
        _ if standing.stored.is_some() => Status::Solvable,
        Some(Verdict::Solved(_)) => Status::Solvable,
        Some(Verdict::Unsolvable(_)) => Status::Error,
        Some(Verdict::Unknown(_)) => Status::Undecided,
        None => Status::Unchecked,
    }
}
