//! Testers' results for the pack, and where their games on the level in view were lost.

use serde::{Deserialize, Serialize};
use sokoforge_engine::{Level, Position, counted};
use sokoforge_format::{LevelId, Pack, Refusal};
use sokoforge_playtests::{Attempt, Judge, LevelReport, Loss, Losses, Report, Results, Testers};
use sokoforge_tasks::{Job, nodes};

use super::{Checks, Dialog, Document, Done, Panel, Shell, Source};

/// The table is made between two frames. A level that needs a larger one is left to the solver.
const TABLE_POSITIONS: usize = 20_000;
/// So many positions are put to the solver at a time.
const MAX_JOBS: usize = 64;

#[derive(Default)]
pub(crate) struct Playtests {
    /// It follows the pack only while its tab is shown.
    pub(crate) report: Report,
    /// For each board of the level in view.
    pub(crate) losses: Vec<Losses>,
    /// While its dialog is open.
    pub(crate) watched: Option<Watched>,
    testers: Testers,
    unstored: Vec<StoredResults>,
    is_fresh: bool,
    /// The level that the losses are of, and the scheduler's revision then.
    judged: Option<(LevelId, u64)>,
    judges: Vec<(Level, Judge)>,
    jobs: Vec<Job>,
}

/// A tester's file as it came, so that a later release may read more from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredResults {
    file: String,
    text: String,
}

pub(crate) struct Watched {
    pub(crate) title: String,
    pub(crate) level: Level,
    pub(crate) attempt: Attempt,
    pub(crate) losses: Vec<Loss>,
}

/// What the tab asks for. The indexes are those in the report of the level in view.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PlaytestStep {
    ShowTable,
    Watch { board: usize, sitting: usize, attempt: usize },
    KeepSolution { sitting: usize },
}

impl Playtests {
    /// Whether a file is taken for results, rather than for levels. A damaged one is, to be named.
    pub(crate) fn wants(other: &Pack, document: &Document) -> bool {
        let is_foreign = |it: Results| !it.are_for(document.pack());
        Results::are_in(other) && !Results::read("", other.clone()).is_ok_and(is_foreign)
    }

    pub(crate) fn is_searching(&self) -> bool {
        !self.jobs.is_empty()
    }

    pub(crate) fn in_view(&self, document: &Document) -> Option<&LevelReport> {
        self.report.levels.get(document.place().index)
    }

    pub(super) fn jobs(&self) -> Vec<Job> {
        self.jobs.clone()
    }

    pub(super) fn has_results(&self) -> bool {
        !self.testers.is_empty()
    }

    /// `failures` are about files that came with these.
    pub(super) fn take(
        &mut self,
        sources: Vec<Source>,
        mut failures: Vec<String>,
        document: &Document,
        shell: &mut Shell,
    ) {
        let (own, mut new) = (document.pack(), 0);
        for Source { name, pack } in sources.into_iter().filter(|it| it.pack.text() != own.text()) {
            let text = pack.text().into();
            match Results::read(&name, pack) {
                Ok(results) if !results.are_for(own) => {
                    failures.push(format!("{name}: no level of it is in the pack."))
                }
                Ok(results) => {
                    if self.testers.add(results) {
                        self.unstored.push(StoredResults { file: name, text });
                        new += 1;
                    }
                }
                Err(reason) => failures.push(format!("{name}: {reason}.")),
            }
        }
        (self.is_fresh, shell.panel) = (false, Panel::Playtests);
        shell.tell(match new {
            0 => "There are no new results.".into(),
            _ => format!("Took the results of {}. The pack is unchanged.", counted(new, "file")),
        });
        if !failures.is_empty() {
            shell.fail("Some files were not read", failures.join("\n"));
        }
    }

    pub(super) fn adopt(&mut self, StoredResults { file, text }: StoredResults) {
        if let Ok(results) = Results::read(&file, Pack::parse(text)) {
            self.is_fresh &= !self.testers.add(results);
        }
    }

    pub(super) fn take_unstored(&mut self) -> Vec<StoredResults> {
        std::mem::take(&mut self.unstored)
    }

    pub(super) fn update(
        &mut self,
        is_edited: bool,
        checks: &Checks,
        document: &Document,
        shell: &mut Shell,
    ) {
        self.is_fresh &= !is_edited;
        self.watched.take_if(|_| shell.dialog != Some(Dialog::Attempt));
        shell.dialog.take_if(|dialog| *dialog == Dialog::Attempt && self.watched.is_none());
        if shell.panel != Panel::Playtests || self.testers.is_empty() {
            (self.jobs, self.judged) = Default::default();
            return;
        }
        if !std::mem::replace(&mut self.is_fresh, true) {
            (self.report, self.judged) = (self.testers.report(document.pack()), None);
        }
        let now = document.level_id().map(|level| (level, checks.scheduler().revision()));
        let before = std::mem::replace(&mut self.judged, now);
        if before.map(|it| it.0) != now.map(|it| it.0) || (before != now && self.is_searching()) {
            self.judge(checks, document);
        }
    }

    /// Goes as far as the solver's answers allow, and notes what to ask it next.
    fn judge(&mut self, checks: &Checks, document: &Document) {
        let (mut known, mut jobs) = (std::mem::take(&mut self.judges), Vec::new());
        let mut verdict = |position: &Position| {
            if jobs.len() == MAX_JOBS {
                return None;
            }
            let job = Job::new(position.clone(), nodes::OUTLOOK);
            let verdict = checks.agenda().verdict(&job);
            jobs.extend(verdict.is_none().then_some(job));
            verdict
        };
        self.losses.clear();
        for board in self.report.levels.get(document.place().index).iter().flat_map(|it| &it.boards)
        {
            let mut judge = match known.iter().position(|(level, _)| *level == board.level) {
                Some(index) => known.swap_remove(index).1,
                None => Judge::new(&board.level, TABLE_POSITIONS),
            };
            self.losses.push(Losses::on(board, &mut judge, &mut verdict));
            self.judges.push((board.level.clone(), judge));
        }
        self.jobs = jobs;
    }

    pub(super) fn act(
        &mut self,
        step: PlaytestStep,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        match step {
            PlaytestStep::ShowTable => shell.ask(Dialog::Testers),
            PlaytestStep::Watch { board, sitting, attempt } => {
                let watched = self.to_watch([board, sitting, attempt], document);
                self.watched = Some(watched.ok_or(Refusal::Missing("attempt"))?);
                shell.ask(Dialog::Attempt);
            }
            PlaytestStep::KeepSolution { sitting } => {
                let board = self.in_view(document).and_then(LevelReport::present);
                let record = board.and_then(|board| board.sittings.get(sitting)?.credited());
                let record = record.ok_or(Refusal::Missing("solution"))?;
                let mut lists = document.entry()?.move_lists().iter();
                if lists.any(|it| it.name() == record.name && it.letters() == record.moves) {
                    shell.tell("These moves are stored already.");
                    return Ok(());
                }
                document.change(|pack, entry| pack.add_list(entry, &record))?;
                shell.tell(format!("Kept as “{}”.", record.name));
            }
        }
        Ok(())
    }

    fn to_watch(
        &self,
        [board, sitting, attempt]: [usize; 3],
        document: &Document,
    ) -> Option<Watched> {
        let played = self.in_view(document)?.boards.get(board)?;
        let by = played.sittings.get(sitting)?;
        let made = by.played().attempts.get(attempt)?;
        Some(Watched {
            title: format!("{}, attempt {}: {}", by.name, attempt + 1, made.outcome()),
            level: played.level.clone(),
            attempt: made.clone(),
            losses: self.losses.get(board)?.by_attempt.get(sitting)?.get(attempt)?.clone(),
        })
    }
}
