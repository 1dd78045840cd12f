//! The solver's work: handing it out, showing how far a long search is, and stopping it.

use gen_lsp_types::json_rpc::Id;
use gen_lsp_types::{
    ProgressNotification, ProgressParams, ProgressToken, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressCreateRequest, WorkDoneProgressEnd,
    WorkDoneProgressReport,
};
use serde::Serialize;
use sokoforge_assistant::tasks::{Agenda, Search};
use sokoforge_solver::Metric;
use sokoforge_tasks::Threads;

use crate::client::Client;
use crate::document::Document;

/// The command that stops the solver, for clients that cannot cancel from their progress display.
pub(crate) const STOP: &str = "sokoforge.stopSolver";

pub(crate) struct Searches {
    pub(crate) agenda: Agenda,
    _thread: Threads<Search>,
    /// What the user has asked for by name.
    asked: Vec<LevelJob>,
    /// The jobs that were not done at the last look, the most wanted last.
    open: Vec<LevelJob>,
    /// The job that was running at the last look.
    watched: Option<(LevelJob, Display)>,
    tokens: u64,
}

/// A question for the solver or the assistant.
#[derive(Clone)]
pub(crate) struct LevelJob {
    pub(crate) index: usize,
    pub(crate) search: Search,
    pub(crate) purpose: Purpose,
    /// Whether it goes before what was asked for by name.
    pub(crate) is_urgent: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Verdict,
    Mend,
    Requirement,
    Shortcut,
    Polish,
    Optimise(Metric),
    Explanation,
    Repairs,
    Rating,
}

impl LevelJob {
    /// Whether there is nothing more to wait for. Nobody waits for a polish or a rating.
    pub(crate) fn is_done(&self, agenda: &Agenda) -> bool {
        matches!(self.purpose, Purpose::Polish | Purpose::Rating)
            || agenda.scheduler.is_answered(&self.search)
    }

    fn progress(&self, agenda: &Agenda) -> Option<f32> {
        agenda.scheduler.progress(&self.search).filter(|_| !self.is_done(agenda))
    }

    fn title(&self) -> String {
        let level = self.index + 1;
        match self.purpose {
            Purpose::Verdict => format!("Solving level {level}"),
            Purpose::Requirement => format!("Checking a requirement of level {level}"),
            Purpose::Mend => format!("Mending a solution of level {level}"),
            Purpose::Shortcut | Purpose::Polish => format!("Seeking a shortcut in level {level}"),
            Purpose::Optimise(metric) => format!("Optimising level {level} for {metric}"),
            Purpose::Explanation => format!("Finding why level {level} cannot be solved"),
            Purpose::Repairs => format!("Seeking repairs of level {level}"),
            Purpose::Rating => format!("Rating level {level}"),
        }
    }
}

enum Display {
    /// Most searches end before a second look, and are never shown.
    None,
    /// The client has been asked for a token, by this request.
    Asked(Id),
    Granted,
    Refused,
    Begun,
}

impl Searches {
    /// Starts the thread. It calls `wake` after each outcome.
    pub(crate) fn new(wake: impl Fn() + Send + 'static) -> Self {
        let agenda = Agenda::default();
        let _thread = Threads::start(&agenda.scheduler, wake);
        Self { agenda, _thread, asked: Vec::new(), open: Vec::new(), watched: None, tokens: 0 }
    }

    /// Replaces the jobs that were asked for by name. They start with the next [`Searches::assign`].
    pub(crate) fn ask(&mut self, jobs: Vec<LevelJob>) {
        self.asked = jobs;
    }

    /// Hands out the work of all documents.
    pub(crate) fn assign<'a>(&mut self, documents: impl Iterator<Item = &'a Document>) {
        self.request(documents.flat_map(Document::jobs).collect());
    }

    /// Starts on one document at once, if it lacks a verdict. The others wait for
    /// [`Searches::assign`], whose cost grows with their number.
    pub(crate) fn hurry(&mut self, document: &Document) {
        let jobs: Vec<LevelJob> = document.jobs().collect();
        if jobs.iter().any(|open| !open.is_done(&self.agenda)) {
            self.request(jobs);
        }
    }

    fn request(&mut self, mut jobs: Vec<LevelJob>) {
        let urgent = jobs.iter().take_while(|open| open.is_urgent).count();
        jobs.splice(urgent..urgent, self.asked.iter().cloned());
        self.agenda.scheduler.request(jobs.iter().map(|open| open.search.clone()).collect());
        jobs.reverse();
        self.open = jobs;
    }

    pub(crate) fn is_busy(&mut self) -> bool {
        while let Some(open) = self.open.last()
            && open.is_done(&self.agenda)
        {
            self.open.pop();
        }
        !self.open.is_empty()
    }

    pub(crate) fn needs_reports(&mut self) -> bool {
        self.is_busy() || self.watched.is_some()
    }

    /// The levels that were waiting are "unknown" until they change. What was asked for by name is only
    /// withdrawn, so that it can be asked for again.
    pub(crate) fn stop(&mut self, client: &mut Client) {
        for open in self.open.drain(..).filter(|open| !matches!(open.purpose, Purpose::Optimise(_)))
        {
            self.agenda.scheduler.give_up(&open.search);
        }
        if let Some((_, Display::Begun)) = self.watched.take() {
            show(client, &self.token(), WorkDoneProgressEnd::default());
        }
    }

    pub(crate) fn is_shown_by(&self, token: &ProgressToken) -> bool {
        self.watched.is_some() && *token == self.token()
    }

    pub(crate) fn hear(&mut self, id: &Id, is_granted: bool) {
        if let Some((_, display)) = &mut self.watched
            && matches!(display, Display::Asked(request) if request == id)
        {
            *display = if is_granted { Display::Granted } else { Display::Refused };
        }
    }

    /// Brings the client's progress display up to date. It is to be called a few times a second.
    pub(crate) fn report(&mut self, client: &mut Client) {
        let token = self.token();
        let has_ended = |(open, _): &mut (LevelJob, Display)| open.progress(&self.agenda).is_none();
        if let Some((_, Display::Begun)) = self.watched.take_if(has_ended) {
            show(client, &token, WorkDoneProgressEnd::default());
        }
        let running =
            self.open.iter().rev().find_map(|open| Some((open, open.progress(&self.agenda)?)));
        let Some((open, share)) = running else { return };
        let Some((watched, display)) = &mut self.watched else {
            self.watched = Some((open.clone(), Display::None));
            self.tokens += 1;
            return;
        };
        let (cancellable, percentage) = (Some(true), Some((share.min(1.0) * 100.0) as u32));
        match display {
            Display::None if client.can.progress => {
                let params = Some(WorkDoneProgressCreateParams { token });
                *display = Display::Asked(client.request::<WorkDoneProgressCreateRequest>(params));
            }
            Display::None | Display::Asked(_) | Display::Refused => {}
            Display::Granted => {
                *display = Display::Begun;
                let title = watched.title();
                let begin = WorkDoneProgressBegin { title, cancellable, message: None, percentage };
                show(client, &token, begin);
            }
            Display::Begun => {
                let report = WorkDoneProgressReport { cancellable, message: None, percentage };
                show(client, &token, report);
            }
        }
    }

    fn token(&self) -> ProgressToken {
        format!("sokoforge/search/{}", self.tokens).into()
    }
}

fn show(client: &mut Client, token: &ProgressToken, progress: impl Serialize) {
    let value = serde_json::json!(progress);
    client.notify::<ProgressNotification>(ProgressParams { token: token.clone(), value });
}
