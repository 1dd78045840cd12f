//! The solver's work: handing it out, showing how far a long search is, and stopping it.

use gen_lsp_types::json_rpc::Id;
use gen_lsp_types::{
    ProgressNotification, ProgressParams, ProgressToken, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressCreateRequest, WorkDoneProgressEnd,
    WorkDoneProgressReport,
};
use serde::Serialize;
use sokoforge_solver::{Job, Metric, Worker};

use crate::client::Client;
use crate::document::Document;

/// The command that stops the solver, for clients that cannot cancel from their progress display.
pub(crate) const STOP: &str = "sokoforge.stopSolver";

pub(crate) struct Searches {
    pub(crate) worker: Worker,
    /// What the user has asked for by name.
    asked: Vec<LevelJob>,
    /// The jobs that were not done at the last look, the most wanted last.
    open: Vec<LevelJob>,
    /// The job that was running at the last look.
    watched: Option<(LevelJob, Display)>,
    tokens: u64,
}

/// A question for the solver.
#[derive(Clone)]
pub(crate) struct LevelJob {
    pub(crate) index: usize,
    pub(crate) job: Job,
    pub(crate) purpose: Purpose,
    /// Whether it goes before what was asked for by name.
    pub(crate) is_urgent: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Verdict,
    Mend,
    Shortcut,
    Polish,
    Optimise(Metric),
}

impl LevelJob {
    /// Whether there is nothing more to wait for. Nobody waits for a polish.
    pub(crate) fn is_done(&self, worker: &Worker) -> bool {
        matches!(self.purpose, Purpose::Polish) || worker.scheduler().is_answered(&self.job)
    }

    fn progress(&self, worker: &Worker) -> Option<f32> {
        worker.scheduler().progress(&self.job).filter(|_| !self.is_done(worker))
    }

    fn title(&self) -> String {
        let level = self.index + 1;
        match self.purpose {
            Purpose::Verdict => format!("Solving level {level}"),
            Purpose::Mend => format!("Mending a solution of level {level}"),
            Purpose::Shortcut | Purpose::Polish => format!("Seeking a shortcut in level {level}"),
            Purpose::Optimise(metric) => format!("Optimising level {level} for {metric}"),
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
    pub(crate) fn new(worker: Worker) -> Self {
        Self { worker, asked: Vec::new(), open: Vec::new(), watched: None, tokens: 0 }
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
        if jobs.iter().any(|open| !open.is_done(&self.worker)) {
            self.request(jobs);
        }
    }

    fn request(&mut self, mut jobs: Vec<LevelJob>) {
        let urgent = jobs.iter().take_while(|open| open.is_urgent).count();
        jobs.splice(urgent..urgent, self.asked.iter().cloned());
        self.worker.request(jobs.iter().map(|open| open.job.clone()).collect());
        jobs.reverse();
        self.open = jobs;
    }

    pub(crate) fn is_busy(&mut self) -> bool {
        while let Some(open) = self.open.last()
            && open.is_done(&self.worker)
        {
            self.open.pop();
        }
        !self.open.is_empty()
    }

    pub(crate) fn needs_reports(&mut self) -> bool {
        self.is_busy() || self.watched.is_some()
    }

    /// The levels that were waiting are "unknown" until they change.
    pub(crate) fn stop(&mut self) {
        for open in self.open.drain(..) {
            self.worker.give_up(&open.job);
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
        let has_ended = |(open, _): &mut (LevelJob, Display)| open.progress(&self.worker).is_none();
        if let Some((_, Display::Begun)) = self.watched.take_if(has_ended) {
            show(client, &token, WorkDoneProgressEnd::default());
        }
        let running =
            self.open.iter().rev().find_map(|open| Some((open, open.progress(&self.worker)?)));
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
