//! The solver's work: handing it out, showing how far a long search is, and stopping it.

use lsp_server::{RequestId, Response};
use serde_json::{Value, json};
use sokoforge_solver::{Job, Worker};

use crate::client::Client;
use crate::document::Document;

/// The command that stops the solver, for clients that cannot cancel from their progress display.
pub(crate) const STOP: &str = "sokoforge.stopSolver";

pub(crate) struct Searches {
    pub(crate) worker: Worker,
    /// The jobs without a verdict, each with its level's index.
    open: Vec<(usize, Job)>,
    /// The job that was running at the last look.
    watched: Option<(Job, Display)>,
    tokens: u64,
}

enum Display {
    /// Most searches end before a second look, and are never shown.
    None,
    /// The client has been asked for a token, by this request.
    Asked(RequestId),
    Granted,
    Refused,
    Begun,
}

impl Searches {
    pub(crate) fn new(worker: Worker) -> Self {
        Self { worker, open: Vec::new(), watched: None, tokens: 0 }
    }

    pub(crate) fn assign(&mut self, documents: &[Document]) {
        self.open = documents.iter().flat_map(Document::jobs).collect();
        self.worker.request(self.open.iter().map(|(_, job)| job.clone()).collect());
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.open.iter().any(|(_, job)| self.worker.verdict(job).is_none())
    }

    pub(crate) fn needs_reports(&self) -> bool {
        self.watched.is_some() || self.is_busy()
    }

    /// The levels that were waiting are "unknown" until they change.
    pub(crate) fn stop(&mut self) {
        self.open.drain(..).rev().for_each(|(_, job)| self.worker.give_up(&job));
    }

    pub(crate) fn is_shown_by(&self, token: &Value) -> bool {
        self.watched.is_some() && *token == self.token()
    }

    pub(crate) fn hear(&mut self, response: &Response) {
        if let Some((_, display)) = &mut self.watched
            && matches!(display, Display::Asked(request) if *request == response.id)
        {
            *display =
                if response.response_result.is_ok() { Display::Granted } else { Display::Refused };
        }
    }

    /// Brings the client's progress display up to date. It is to be called a few times a second.
    pub(crate) fn report(&mut self, client: &mut Client) {
        let token = self.token();
        let has_ended = |(job, _): &mut (Job, Display)| self.worker.progress(job).is_none();
        if let Some((_, Display::Begun)) = self.watched.take_if(has_ended) {
            client.notify("$/progress", json!({ "token": token, "value": { "kind": "end" } }));
        }
        let running = self
            .open
            .iter()
            .find_map(|(index, job)| Some((index, job, self.worker.progress(job)?)));
        let Some((index, job, share)) = running else { return };
        let Some((_, display)) = &mut self.watched else {
            (self.watched, self.tokens) = (Some((job.clone(), Display::None)), self.tokens + 1);
            return;
        };
        let mut value =
            json!({ "kind": "report", "cancellable": true, "percentage": (share * 100.0) as u8 });
        match display {
            Display::None if client.can("/window/workDoneProgress") => {
                *display = Display::Asked(
                    client.request("window/workDoneProgress/create", json!({ "token": token })),
                );
                return;
            }
            Display::None | Display::Asked(_) | Display::Refused => return,
            Display::Granted => {
                *display = Display::Begun;
                (value["kind"], value["title"]) =
                    ("begin".into(), format!("Solving level {}", index + 1).into());
            }
            Display::Begun => {}
        }
        client.notify("$/progress", json!({ "token": token, "value": value }));
    }

    fn token(&self) -> Value {
        format!("sokoforge/search/{}", self.tokens).into()
    }
}
