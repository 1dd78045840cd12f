//! Optimising on request: a level or the pack. Each gain is stored as it comes, and those that follow
//! each other are one undo step.

use std::collections::{HashSet, VecDeque};

use sokoforge_engine::{Move, Score, counted};
use sokoforge_format::{LevelId, Pack, Syntax};
use sokoforge_solutions::Optimisation;
use sokoforge_solver::{Limits, Verdict};
use sokoforge_tasks::{Job, Task};

use super::document::Series;
use super::{Checks, Document, Done, Shell, solutions};

/// How many levels wait with their jobs made, so that the search need not wait for the window.
const LEVELS_AHEAD: usize = 16;
const JOBS_PER_LEVEL: usize = 2;

/// What is optimised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Level,
    Pack,
}

#[derive(Default)]
pub(crate) struct Optimising {
    run: Option<Run>,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Progress {
    pub(crate) done: usize,
    pub(crate) levels: usize,
    /// From 0 to 1.
    pub(crate) share: f32,
}

struct Run {
    /// For each level and measure.
    budget: Limits,
    levels: usize,
    /// With the index at which each was last seen.
    waiting: VecDeque<(LevelId, usize)>,
    searching: VecDeque<Search>,
    /// Those whose last gains are still to be stored.
    finished: Vec<Search>,
    tally: Tally,
    /// The scheduler's revision that was last looked at.
    seen: Option<u64>,
}

/// The work on one level.
struct Search {
    /// Its jobs go as they are answered.
    level: Optimisation,
    /// The scores of all solutions that have come.
    scores: Vec<Score>,
    unstored: Vec<Vec<Move>>,
}

/// What became of the finished searches.
#[derive(Default)]
struct Tally {
    improved: HashSet<LevelId>,
    /// For the last level, as far as nothing has beaten them.
    stored: Vec<Score>,
    solved: usize,
    unsolved: usize,
    changed: usize,
    refusal: Option<String>,
}

impl Optimising {
    pub(crate) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn start(&mut self, extent: Extent, document: &mut Document) -> Done {
        document.begin_series();
        let (pack, entry) = (document.pack(), document.entry()?);
        if pack.syntax() != Syntax::Sok {
            // The pack says why it holds no solutions, and better now than after the search.
            pack.add_solution(entry, &[])?;
        }
        let (indices, budget) = match extent {
            Extent::Level => (entry.index()..entry.index() + 1, Limits::default()),
            Extent::Pack => (0..pack.len(), Limits::nodes(document.settings.node_limit)),
        };
        self.run = Some(Run {
            budget,
            levels: indices.len(),
            waiting: indices.filter_map(|index| Some((pack.id(index)?, index))).collect(),
            searching: VecDeque::new(),
            finished: Vec::new(),
            tally: Tally::default(),
            seen: None,
        });
        Ok(())
    }

    /// What it wants from the solver.
    pub(super) fn jobs(&self) -> Vec<Job> {
        let searches = self.run.iter().flat_map(|run| &run.searching);
        searches.flat_map(|search| &search.level.jobs).map(|(_, job)| job.clone()).collect()
    }

    pub(super) fn has_news(&self, checks: &Checks) -> bool {
        self.run.as_ref().is_some_and(|run| run.seen != Some(checks.scheduler().revision()))
    }

    pub(crate) fn progress(&self, checks: &Checks) -> Option<Progress> {
        let run = self.run.as_ref()?;
        let done = run.levels - run.waiting.len() - run.searching.len();
        let jobs = run.searching.front().map_or(&[][..], |search| &search.level.jobs);
        let begun = jobs.first().map_or(0.0, |(_, job)| {
            let answered = (JOBS_PER_LEVEL - jobs.len()) as f32;
            (answered + checks.scheduler().progress(&job.clone().into()).unwrap_or(0.0))
                / JOBS_PER_LEVEL as f32
        });
        Some(Progress {
            done,
            levels: run.levels,
            share: (done as f32 + begun) / run.levels as f32,
        })
    }

    /// Takes the solver's news, and ends the run once all is answered.
    pub(super) fn advance(&mut self, checks: &Checks, document: &mut Document, shell: &mut Shell) {
        let Some(run) = &mut self.run else { return };
        // It is read first, so that an answer that comes meanwhile is news.
        run.seen = Some(checks.scheduler().revision());
        loop {
            run.collect(checks);
            if run.waiting.is_empty() || run.searching.len() == LEVELS_AHEAD {
                break;
            }
            run.begin_more(checks, document.pack());
        }
        if run.searching.is_empty() {
            self.end(checks, document, shell);
        } else if !document.can_redo() {
            // Otherwise the edit would take away what the user may be about to redo.
            run.store(document);
        }
    }

    /// Stores what has been gained so far, as the pack is about to be saved or left.
    pub(super) fn store_gains(&mut self, checks: &Checks, document: &mut Document) {
        if let Some(run) = &mut self.run {
            run.collect(checks);
            run.store(document);
        }
    }

    pub(super) fn end(&mut self, checks: &Checks, document: &mut Document, shell: &mut Shell) {
        self.store_gains(checks, document);
        let Some(Run { searching, waiting, mut tally, levels, .. }) = self.run.take() else {
            return;
        };
        tally.solved += searching.iter().filter(|search| !search.scores.is_empty()).count();
        let stopped = if searching.is_empty() && waiting.is_empty() { "" } else { "Stopped. " };
        let has_stored = document.current().is_some_and(|current| current.stored.best().is_some());
        let summary = format!("{stopped}{}", tally.summary(levels, has_stored));
        match tally.refusal {
            Some(refusal) => shell.complain(format!("{summary} Not stored in {refusal}.")),
            None => shell.tell(summary),
        }
    }
}

impl Run {
    /// Makes the jobs of the next levels, from the pack as it is now.
    fn begin_more(&mut self, checks: &Checks, pack: &Pack) {
        while self.searching.len() < LEVELS_AHEAD
            && let Some((id, index)) = self.waiting.pop_front()
        {
            let index = if pack.id(index) == Some(id) { Some(index) } else { pack.index_of(id) };
            let Some(entry) = index.and_then(|index| pack.entry(index)) else { continue };
            if let Ok(level) =
                Optimisation::new(&entry, checks.verdicts.leads_for(&entry), self.budget)
            {
                self.searching.push_back(Search {
                    level,
                    scores: Vec::new(),
                    unstored: Vec::new(),
                });
            }
        }
    }

    /// The scheduler may forget an answer, so each is taken as it comes.
    fn collect(&mut self, checks: &Checks) {
        for mut search in std::mem::take(&mut self.searching) {
            for (metric, job) in std::mem::take(&mut search.level.jobs) {
                let so_far = checks.agenda().outcome(&job);
                let is_answered = so_far.as_ref().is_some_and(|answer| job.is_answered_by(answer));
                search.take(so_far.and_then(|answer| answer.verdict_for(&job)));
                if !is_answered {
                    search.level.jobs.push((metric, job));
                }
            }
            if search.level.jobs.is_empty() {
                self.finished.push(search);
            } else {
                self.searching.push_back(search);
            }
        }
    }

    fn store(&mut self, document: &mut Document) {
        let Self { searching, finished, tally, .. } = self;
        _ = document.in_series(Series::Optimising, |document| {
            for mut search in finished.drain(..) {
                let count = match search.store(tally, document) {
                    false => &mut tally.changed,
                    true if search.scores.is_empty() => &mut tally.unsolved,
                    true => &mut tally.solved,
                };
                *count += 1;
            }
            for search in searching.iter_mut().filter(|search| !search.unstored.is_empty()) {
                search.store(tally, document);
            }
            Ok(())
        });
    }
}

impl Search {
    fn take(&mut self, verdict: Option<Verdict>) {
        if let Some(Verdict::Solved(solution)) = verdict
            && !self.scores.contains(&solution.score())
        {
            self.scores.push(solution.score());
            self.unstored.push(solution.moves);
        }
    }

    /// Returns whether the level is still as it was.
    fn store(&mut self, tally: &mut Tally, document: &mut Document) -> bool {
        let Some(entry) = self.level.entry(document.pack()) else { return false };
        match solutions::store_best(&entry, &std::mem::take(&mut self.unstored), document) {
            Ok(kept) if kept.stored.is_empty() => {}
            Ok(kept) => {
                if tally.improved.insert(self.level.id) {
                    tally.stored.clear();
                }
                tally.stored.retain(|&old| !kept.stored.iter().any(|new| new.beats(old)));
                tally.stored.extend(kept.stored);
                tally.stored.sort_unstable();
            }
            Err(reason) => tally.refusal = Some(format!("{}: {reason}", entry.name())),
        }
        true
    }
}

impl Tally {
    fn summary(&self, levels: usize, has_stored: bool) -> String {
        if levels > 1 {
            let mut summary = format!("Improved {} of {levels} levels.", self.improved.len());
            if self.unsolved > 0 {
                summary += &format!(" No solution was found for {}.", self.unsolved);
            }
            if self.changed > 0 {
                summary += &format!(" {} changed meanwhile.", counted(self.changed, "level"));
            }
            return summary;
        }
        match self.stored[..] {
            [only] => format!("Stored a solution in {}.", only.in_words()),
            [first, .., second] => {
                let [first, second] = [first, second].map(Score::in_words);
                format!(
                    "Stored one solution for fewer pushes ({first}), and one for fewer moves ({second})."
                )
            }
            [] if self.changed > 0 => "The level changed meanwhile, so nothing was stored.".into(),
            [] if self.solved == 0 && !has_stored => {
                "No solution was found, so the level is left alone.".into()
            }
            [] => "Nothing better was found than what is stored.".into(),
        }
    }
}
