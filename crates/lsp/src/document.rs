//! An open document. Its text comes from the client, never from disk.

use std::ops::Range;
use std::path::PathBuf;

use gen_lsp_types::Uri;
use sokoforge_assistant::tasks::Agenda;
use sokoforge_assistant::{Aim, RateTask, SuggestTask, Wish, Wished};
use sokoforge_files::Projects;
use sokoforge_format::{Pack, Span, TextEdit};
use sokoforge_lint::{Diagnostic, NearbyLinter, Rule, Settings, Standing};
use sokoforge_solutions::{Solutions, Source, intent};
use sokoforge_solver::{Limits, Verdict};
use sokoforge_tasks::{Job, nodes};

use crate::params::Change;
use crate::searches::{LevelJob, Purpose};
use crate::text::Text;

/// For the repairs of an unsolvable level, unasked.
const REPAIR_NODES: u64 = 1_000_000;

/// A change of the whole text holds about ten copies of it at once.
const MAX_TEXT_MIB: usize = 64;
/// They share a menu with the other code actions.
const MAX_REPAIRS: usize = 5;

pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) version: Option<i32>,
    pub(crate) text: Text,
    /// Behind the text until the next [`Document::lint`], as are the findings.
    pub(crate) pack: Pack,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// A byte of the level that was last edited or asked about.
    pub(crate) focus: usize,
    /// The levels whose hints a client is waiting for.
    pub(crate) awaited: Range<usize>,
    /// Whether the client has asked for repairs since the last change.
    pub(crate) wants_repairs: bool,
    /// Why the server does not have the client's text. It then has none, and offers nothing.
    pub(crate) loss: Option<String>,
    path: Option<PathBuf>,
    linter: NearbyLinter,
    settings_error: Option<String>,
}

fn answers(agenda: &Agenda) -> impl sokoforge_lint::Answers {
    (|job: &_| agenda.verdict(job), |task: &_| agenda.ruling(task))
}

impl Document {
    pub(crate) fn new(uri: Uri) -> Self {
        let url = url::Url::parse(uri.as_ref()).ok().filter(|url| url.scheme() == "file");
        Self {
            uri,
            version: None,
            text: Text::default(),
            pack: Pack::default(),
            diagnostics: Vec::new(),
            focus: 0,
            awaited: 0..0,
            wants_repairs: false,
            loss: None,
            path: url.and_then(|url| url.to_file_path().ok()),
            linter: NearbyLinter::new(Settings::default()),
            settings_error: None,
        }
    }

    pub(crate) fn change(&mut self, Change { range, text }: Change) {
        self.wants_repairs = false;
        let span = range.map(|range| self.text.span(range));
        let kept = span.map_or(0, |span| self.text.len() - span.len());
        if kept + text.len() > MAX_TEXT_MIB << 20 {
            return self.lose(format!(
                "this text is not checked: the language server's limit is {MAX_TEXT_MIB} MiB. \
                 Use `sokoforge lint`, or shorten it and open it again"
            ));
        }
        match span {
            Some(_) if self.loss.is_some() => {}
            Some(span) => {
                self.text.replace(span, &text);
                self.focus = span.start;
            }
            None => self.replace_all(text),
        }
    }

    fn replace_all(&mut self, text: String) {
        self.loss = None;
        self.text = Text::new(&text);
        if self.pack.text().is_empty() {
            self.pack = Pack::parse(text);
            self.linter = NearbyLinter::new(self.linter.settings().clone());
        } else {
            let edit = TextEdit::between(self.pack.text(), &text);
            drop(text);
            self.pack.apply(&edit);
            self.focus = edit.span.start;
        }
    }

    /// Gives the text up, until a whole one comes.
    pub(crate) fn lose(&mut self, reason: String) {
        self.pack = Pack::default();
        self.replace_all(String::new());
        self.focus = 0;
        self.loss = Some(reason);
    }

    /// Takes up the nearest settings. Returns whether they have changed, or else what is wrong with
    /// them, the first time.
    pub(crate) fn read_settings(&mut self, projects: &mut Projects) -> Result<bool, String> {
        let Some(path) = &self.path else { return Ok(false) };
        let known_error = self.settings_error.take();
        match projects.settings_of(path) {
            Ok(settings) if settings == *self.linter.settings() => Ok(false),
            Ok(settings) => {
                self.linter = NearbyLinter::new(settings);
                Ok(true)
            }
            Err(error) => {
                self.settings_error = Some(error.to_string());
                if self.settings_error == known_error { Ok(false) } else { Err(error.to_string()) }
            }
        }
    }

    /// Brings the pack and the findings up to date. Returns whether the findings have changed.
    pub(crate) fn lint(&mut self, agenda: &Agenda) -> bool {
        self.text.update(&mut self.pack);
        let diagnostics = match self.loss {
            Some(_) => Vec::new(),
            None => self.linter.lint(&self.pack, self.focused_level(), &answers(agenda)),
        };
        let has_changed = diagnostics != self.diagnostics;
        self.diagnostics = diagnostics;
        has_changed
    }

    pub(crate) fn focused_level(&self) -> usize {
        self.pack.index_at(self.focus).unwrap_or(0)
    }

    /// The levels that are checked: all, unless the pack is huge.
    pub(crate) fn reach(&self) -> Range<usize> {
        self.linter.reach()
    }

    /// The levels that a span touches.
    pub(crate) fn levels_in(&self, span: Span) -> Range<usize> {
        let end = self.pack.index_at(span.end).map_or(0, |last| last + 1);
        self.pack.index_at(span.start).unwrap_or(0)..end
    }

    pub(crate) fn standing(&self, index: usize) -> Option<&Standing> {
        self.linter.standing(self.pack.id(index)?)
    }

    /// Whether the solver has a verdict that the findings and hints do not show yet.
    pub(crate) fn has_news(&self, agenda: &Agenda) -> bool {
        let mut standings = self.reach().filter_map(|index| self.standing(index));
        standings.any(|standing| standing.is_outdated(&answers(agenda)))
    }

    /// What the solver has yet to answer, most wanted first. That is the level in focus, but its
    /// search can be long, so the others whose hints are awaited go before it. Repairs wait for
    /// all verdicts, unless they have been asked for.
    pub(crate) fn jobs(&self) -> impl Iterator<Item = LevelJob> {
        let (focus, reach) = (self.focused_level(), self.reach());
        let awaited = self.awaited.clone().filter(move |&index| index != focus);
        let rest = (focus..reach.end).chain(reach.start..focus);
        let rest = rest.filter(move |index| *index == focus || !self.awaited.contains(index));
        let is_urgent = self.wants_repairs;
        let wanted =
            |search, purpose, is_urgent| LevelJob { index: focus, search, purpose, is_urgent };
        let mut repairs =
            self.repairs(focus).map(|task| wanted(task.into(), Purpose::Repairs, is_urgent));
        let rating = self.rating(focus).map(|task| wanted(task.into(), Purpose::Rating, false));
        let first = repairs.take_if(|_| is_urgent).into_iter();
        let checks = awaited.chain(rest).flat_map(|index| self.jobs_of(index));
        first.chain(checks).chain(repairs).chain(self.polish()).chain(rating)
    }

    /// For a level's verdict, and then for each of its stale solutions.
    fn jobs_of(&self, index: usize) -> Vec<LevelJob> {
        let Some(standing) = self.standing(index) else { return Vec::new() };
        let is_urgent = index == self.focused_level() || self.awaited.contains(&index);
        let wanted = |job: Job, purpose| LevelJob { index, search: job.into(), purpose, is_urgent };
        let purpose = match standing.stored {
            Some(_) => Purpose::Shortcut,
            None if standing.invites_explanation() => Purpose::Explanation,
            None => Purpose::Verdict,
        };
        let mut jobs = Vec::from_iter(self.job(index).map(|job| wanted(job, purpose)));
        for job in standing.mending_jobs() {
            jobs.push(wanted(self.limited(job.clone(), index), Purpose::Mend));
        }
        let check =
            |task| LevelJob { index, search: task, purpose: Purpose::Requirement, is_urgent };
        jobs.extend(standing.open_claims().cloned().map(Into::into).map(check));
        jobs
    }

    /// The job for a level's verdict, while a rule waits for it.
    pub(crate) fn job(&self, index: usize) -> Option<Job> {
        let standing = self.standing(index)?;
        let is_open = standing.verdict.is_none()
            || standing.stored.is_some()
            || standing.invites_explanation();
        if self.linter.settings().solve == Some(false) || !standing.matters || !is_open {
            return None;
        }
        Some(self.limited(standing.job.clone()?, index))
    }

    /// Unless the settings ask for solving, the levels that are not being edited get only a glance.
    fn limited(&self, job: Job, index: usize) -> Job {
        let settings = self.linter.settings();
        if settings.solve == Some(true) || index == self.focused_level() {
            return job;
        }
        job.with_node_limit(nodes::GLANCE.min(settings.node_limit))
    }

    /// A brief search for a better solution of the level in focus, as the editor makes it.
    fn polish(&self) -> Option<LevelJob> {
        let index = self.focused_level();
        let standing = self.standing(index)?;
        let is_known_lost = !standing.matters && standing.stored.is_none();
        if self.linter.settings().solve == Some(false) || is_known_lost {
            return None;
        }
        let leads = Solutions::leads(&self.pack.entry(index)?);
        let job = standing.job.clone()?.with_leads(leads).polished();
        Some(LevelJob { index, search: job.into(), purpose: Purpose::Polish, is_urgent: false })
    }

    /// The finding that shows a level to be unsolvable or bypassed, which a repair answers.
    pub(crate) fn fatal_finding(&self, index: usize) -> Option<&Diagnostic> {
        let standing = self.standing(index)?;
        let analysis = standing.analysis.as_ref()?;
        let rule = match standing.verdict {
            Some(Verdict::Unsolvable(_)) if standing.matters => Rule::Unsolvable,
            _ if analysis.has_too_many_stuck() => Rule::DeadBox,
            _ if !analysis.unreachable_goals().is_empty() => Rule::UnreachableGoal,
            _ => Rule::Bypass,
        };
        self.diagnostics.iter().find(|found| found.level == Some(index) && found.rule == rule)
    }

    /// The search for single edits that would make an unsolvable level solvable, or close a bypass.
    pub(crate) fn repairs(&self, index: usize) -> Option<SuggestTask> {
        let aim =
            if self.fatal_finding(index)?.rule == Rule::Bypass { Aim::Idea } else { Aim::Solvable };
        let (entry, budget) = (self.pack.entry(index)?, self.budget(REPAIR_NODES)?);
        let intent = intent(&self.pack, &entry);
        let wish = Wish { aim: Some(aim), count: MAX_REPAIRS, intent, ..Wish::default() };
        Some(SuggestTask::new(
            Wished(entry.certain_level().ok()?, wish),
            Solutions::leads(&entry),
            budget,
        ))
    }

    /// The task of rating a level that has a solution.
    pub(crate) fn rating(&self, index: usize) -> Option<RateTask> {
        let best = self.standing(index)?.solutions.best()?;
        let (entry, budget) = (self.pack.entry(index)?, self.budget(nodes::RATE)?);
        let mut leads = Solutions::leads(&entry);
        if let Source::Search(found) = &best.source {
            leads.insert(0, found.moves.clone());
        }
        Some(RateTask::new(entry.certain_level().ok()?, leads, budget))
    }

    /// So many nodes, unless the settings allow fewer. `None` if they switch the solver off.
    fn budget(&self, nodes: u64) -> Option<Limits> {
        let settings = self.linter.settings();
        (settings.solve != Some(false)).then(|| Limits::nodes(nodes.min(settings.node_limit)))
    }
}
