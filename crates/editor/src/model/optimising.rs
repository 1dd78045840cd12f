//! Optimising on request: one stored solution, a level or the pack. What is gained is stored at the
//! end, as one undo step.

use std::collections::{HashMap, VecDeque};

use sokoforge_assistant::tasks::Agenda;
use sokoforge_engine::{Direction, Level, Move, Score};
use sokoforge_format::{Entry, LevelId, Pack, Refusal, Syntax};
use sokoforge_lint::{Keeping, Kept, NotKept, keep, level_name};
use sokoforge_solver::tasks::{Budget, Task};
use sokoforge_solver::{Job, Metric, Verdict};

use super::levels::counted;
use super::{Checks, Document, Done, Shell};

/// How many levels wait with their jobs made, so that the search need not wait for the window.
const LEVELS_AHEAD: usize = 16;
const METRICS: [Metric; 2] = [Metric::Pushes, Metric::Moves];

/// What is optimised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// The move list at an index, of the level in view.
    List(usize),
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
    /// The steps of the one list that is optimised. They find it again, wherever it stands by then.
    list: Option<Vec<Direction>>,
    /// For each level and measure.
    budget: Budget,
    levels: usize,
    /// With the index at which each was last seen.
    waiting: VecDeque<(LevelId, usize)>,
    searching: VecDeque<Search>,
    finished: Vec<Search>,
    /// The scheduler's revision that was last looked at.
    seen: Option<u64>,
}

/// The work on one level.
struct Search {
    id: LevelId,
    /// As it was when the work began.
    level: Level,
    /// Those that are not answered yet.
    jobs: Vec<Job>,
    found: Vec<Vec<Move>>,
}

/// What became of the finished searches.
#[derive(Default)]
struct Tally {
    improved: usize,
    stored: Vec<Score>,
    unsolved: usize,
    changed: usize,
    refusal: Option<String>,
}

impl Optimising {
    pub(crate) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn start(&mut self, extent: Extent, document: &Document) -> Done {
        let (pack, entry) = (document.pack(), document.entry()?);
        if pack.syntax() != Syntax::Sok {
            // The pack says why it holds no solutions, and better now than after the search.
            pack.add_solution(entry, &[])?;
        }
        let (mut indices, mut list) = (entry.index()..entry.index() + 1, None);
        let mut budget = Budget::default();
        match extent {
            Extent::List(index) => {
                let stored = entry.move_lists().get(index).ok_or(Refusal::Missing("move list"))?;
                list = Some(stored.steps());
            }
            Extent::Level => {}
            Extent::Pack => {
                (indices, budget) = (0..pack.len(), Budget::nodes(document.settings.node_limit))
            }
        }
        self.run = Some(Run {
            list,
            budget,
            levels: indices.len(),
            waiting: indices.filter_map(|index| Some((pack.id(index)?, index))).collect(),
            searching: VecDeque::new(),
            finished: Vec::new(),
            seen: None,
        });
        Ok(())
    }

    /// What it wants from the solver.
    pub(super) fn jobs(&self) -> Vec<Job> {
        let searches = self.run.iter().flat_map(|run| &run.searching);
        searches.flat_map(|search| search.jobs.clone()).collect()
    }

    pub(super) fn has_news(&self, checks: &Checks) -> bool {
        self.run.as_ref().is_some_and(|run| run.seen != Some(checks.scheduler().revision()))
    }

    pub(crate) fn progress(&self, checks: &Checks) -> Option<Progress> {
        let run = self.run.as_ref()?;
        let done = run.levels - run.waiting.len() - run.searching.len();
        let jobs = run.searching.front().map_or(&[][..], |search| &search.jobs);
        let begun = jobs.first().map_or(0.0, |job| {
            let answered = (METRICS.len() - jobs.len()) as f32;
            (answered + checks.scheduler().progress(&job.clone().into()).unwrap_or(0.0))
                / METRICS.len() as f32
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
            run.collect(checks.agenda());
            if run.waiting.is_empty() || run.searching.len() == LEVELS_AHEAD {
                break;
            }
            run.begin_more(checks, document.pack());
        }
        if run.searching.is_empty() {
            self.end(checks, document, shell);
        }
    }

    /// Stores what has been gained, also by searches that are cut short.
    pub(super) fn end(&mut self, checks: &Checks, document: &mut Document, shell: &mut Shell) {
        let Some(mut run) = self.run.take() else { return };
        run.collect(checks.agenda());
        let is_stopped = !(run.searching.is_empty() && run.waiting.is_empty());
        for mut search in std::mem::take(&mut run.searching) {
            for job in std::mem::take(&mut search.jobs) {
                search.take(checks.verdict_of(&job));
            }
            if !search.found.is_empty() {
                run.finished.push(search);
            }
        }
        document.seal();
        let tally = run.store(document);
        document.seal();
        let summary =
            format!("{}{}", if is_stopped { "Stopped. " } else { "" }, tally.summary(run.levels));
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
            let Ok(level) = entry.certain_level() else { continue };
            let leads = match self.list_in(&entry) {
                Some(list) => vec![entry.move_lists()[list].moves()],
                None => checks.leads_for(&entry),
            };
            let job = Job::within(level.start(), self.budget).with_leads(leads);
            let jobs = METRICS.map(|metric| job.clone().optimised(metric, self.budget)).into();
            self.searching.push_back(Search { id, level, jobs, found: Vec::new() });
        }
    }

    /// The scheduler may forget an answer, so each is taken as it comes.
    fn collect(&mut self, agenda: &Agenda) {
        for mut search in std::mem::take(&mut self.searching) {
            for job in std::mem::take(&mut search.jobs) {
                match agenda.outcome(&job) {
                    Some(answer) if job.is_answered_by(&answer) => {
                        search.take(answer.verdict_for(&job))
                    }
                    _ => search.jobs.push(job),
                }
            }
            if search.jobs.is_empty() {
                self.finished.push(search);
            } else {
                self.searching.push_back(search);
            }
        }
    }

    fn list_in(&self, entry: &Entry) -> Option<usize> {
        let steps = self.list.as_ref()?;
        entry.move_lists().iter().position(|list| !list.is_reverse() && list.steps() == *steps)
    }

    fn store(&self, document: &mut Document) -> Tally {
        let pack = document.pack();
        let indices: HashMap<LevelId, usize> =
            (0..pack.len()).filter_map(|index| Some((pack.id(index)?, index))).collect();
        let mut tally = Tally::default();
        for search in &self.finished {
            let entry = indices.get(&search.id).and_then(|&index| document.pack().entry(index));
            let is_same = |entry: &Entry| entry.certain_level().as_ref() == Ok(&search.level);
            let Some(entry) = entry.filter(is_same) else {
                tally.changed += 1;
                continue;
            };
            match self.plan(document.pack(), &entry, &search.found) {
                Ok(_) if search.found.is_empty() => tally.unsolved += 1,
                Ok(kept) => {
                    document.edit(&kept.edit, document.place());
                    tally.improved += usize::from(!kept.stored.is_empty());
                    tally.stored.extend(kept.stored);
                }
                Err(reason) => tally.refusal = Some(format!("{}: {reason}", level_name(&entry))),
            }
        }
        tally
    }

    /// The one list gives way if it may. Otherwise a gain is stored beside it.
    fn plan(&self, pack: &Pack, entry: &Entry, found: &[Vec<Move>]) -> Result<Kept, NotKept> {
        if let Some(list) = self.list_in(entry)
            && let Ok(kept) = keep(pack, entry, found, Keeping::replacing(list))
        {
            return Ok(kept);
        }
        keep(pack, entry, found, Keeping::default())
    }
}

impl Search {
    fn take(&mut self, verdict: Option<Verdict>) {
        if let Some(Verdict::Solved(solution)) = verdict {
            self.found.push(solution.moves);
        }
    }
}

impl Tally {
    fn summary(&self, levels: usize) -> String {
        if levels > 1 {
            let mut summary = format!("Improved {} of {levels} levels.", self.improved);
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
            [first, second, ..] => {
                let [first, second] = [first, second].map(Score::in_words);
                format!(
                    "Stored one solution for fewer pushes ({first}), and one for fewer moves ({second})."
                )
            }
            [] if self.changed > 0 => "The level changed meanwhile, so nothing was stored.".into(),
            [] if self.unsolved > 0 => "No solution was found, so the level is left alone.".into(),
            [] => "Nothing better was found than what is stored.".into(),
        }
    }
}
