//! The loop that serves a client, and the work that it does between messages.

mod actions;
mod commands;
mod hints;
mod notifications;
mod optimising;
mod requests;

use std::collections::{BTreeSet, HashMap};
use std::io::{Read, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use gen_lsp_types::json_rpc::Id;
use gen_lsp_types::{
    ExitNotification, InlayHintRefreshRequest, MessageType, Notification,
    PublishDiagnosticsNotification, Uri,
};
use serde::de::IgnoredAny;
use sokoforge_files::Projects;

use self::actions::HeldActions;
use self::hints::Hints;
use self::optimising::Optimising;
use crate::client::Client;
use crate::documents::Documents;
use crate::features;
use crate::inbox::Inbox;
use crate::searches::Searches;
use crate::transport::{self, Event};

/// Not every client watches files, so the settings are also looked at this often.
const SETTINGS_INTERVAL: Duration = Duration::from_secs(1);
/// Verdicts can come by the thousand, and are taken up in batches.
const VERDICT_INTERVAL: Duration = Duration::from_millis(50);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// After a chore, the server leaves it alone for this many times as long as it took. So the chores
/// take a fixed share of the time, however much is open.
const REST: u32 = 4;

struct Server {
    client: Client,
    documents: Documents,
    projects: Projects,
    searches: Searches,
    hints: Hints,
    held_actions: Option<HeldActions>,
    optimising: Vec<Optimising>,
    phase: Phase,
    /// The titles of the edits that the client has been asked to make, by request.
    asked_edits: HashMap<Id, String>,
    settings: Chore,
    verdicts: Chore,
    progress: Chore,
    assignment: Chore,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

/// Work that visits every document, and so is not done for each message.
#[derive(Default)]
struct Chore {
    due: Option<Instant>,
    rest: Duration,
}

impl Chore {
    fn plan(&mut self, delay: Duration) {
        let due = Instant::now() + delay.max(self.rest);
        self.due = Some(self.due.map_or(due, |planned| planned.min(due)));
    }
}

/// Serves one client until it exits or hangs up. Returns whether it asked for a shutdown first.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + 'static) -> bool {
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    std::thread::spawn(move || transport::read(input, |event| sender.send(event).is_ok()));
    let mut inbox = Inbox::new(events);
    let mut server = Server {
        client: Client::new(output),
        documents: Documents::default(),
        projects: Projects::default(),
        searches: Searches::new(move || _ = waker.send(Event::Verdict)),
        hints: Hints::default(),
        held_actions: None,
        optimising: Vec::new(),
        phase: Phase::Starting,
        asked_edits: HashMap::new(),
        settings: Chore::default(),
        verdicts: Chore::default(),
        progress: Chore::default(),
        assignment: Chore::default(),
    };
    loop {
        let mut event = inbox.take();
        if event.is_none() {
            server.catch_up();
            event = inbox.wait(server.next_deadline());
        }
        match event {
            Some(Event::Closed) => break,
            Some(Event::Notification { method, .. })
                if method == ExitNotification::METHOD.as_str() =>
            {
                break;
            }
            Some(Event::Notification { method, body }) => server.hear(&method, body),
            Some(Event::Request { id, method, body }) => {
                server.respond(&id, &method, &body, inbox.was_cancelled(&id));
            }
            Some(Event::Response { id, body }) => {
                server.searches.hear(&id, body.result::<IgnoredAny>().is_ok());
                server.hear_of_edit(&id, &body);
            }
            Some(Event::Malformed { id, error, may_be_change }) => {
                if may_be_change {
                    server.fall_out_of_step(server.documents.uris(), &error.message);
                }
                server.client.refuse(&id, error);
            }
            Some(Event::Verdict) => server.verdicts.plan(VERDICT_INTERVAL),
            None => {}
        }
        server.do_if_due(|server| &mut server.settings, Server::read_all_settings);
        server.do_if_due(|server| &mut server.verdicts, Server::take_up_verdicts);
        server.do_if_due(|server| &mut server.assignment, Server::assign_jobs);
        server.do_if_due(|server| &mut server.progress, Server::report_progress);
    }
    server.phase == Phase::ShutDown
}

impl Server {
    /// What waits until no message does, so that edits that came in a burst are linted once.
    fn catch_up(&mut self) {
        for uri in self.documents.take_unpublished() {
            self.publish(&uri);
        }
        self.release_hints();
        self.release_actions();
        self.finish_optimising();
        self.settings.plan(SETTINGS_INTERVAL);
        if self.searches.needs_reports() {
            self.progress.plan(PROGRESS_INTERVAL);
        }
    }

    fn next_deadline(&self) -> Instant {
        let chores = [&self.settings, &self.verdicts, &self.progress, &self.assignment];
        let deadlines = chores.into_iter().filter_map(|chore| chore.due);
        let held = self.held_actions.as_ref().map(|held| held.deadline);
        deadlines.chain(self.hints.deadline()).chain(held).min().unwrap_or_else(Instant::now)
    }

    fn do_if_due(&mut self, chore: fn(&mut Self) -> &mut Chore, work: fn(&mut Self)) {
        let started = Instant::now();
        if chore(self).due.take_if(|due| *due <= started).is_some() {
            work(self);
            chore(self).rest = started.elapsed() * REST;
        }
    }

    /// Lints a document, sends its findings, and sets the solver to work on it.
    fn publish(&mut self, uri: &Uri) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        document.lint(&self.searches.agenda);
        let findings = features::diagnostics(document, self.client.can);
        self.client.notify::<PublishDiagnosticsNotification>(findings);
        self.hurry(uri);
    }

    fn hurry(&mut self, uri: &Uri) {
        if let Some(document) = self.documents.get(uri) {
            self.searches.hurry(document);
            self.assignment.plan(VERDICT_INTERVAL);
        }
    }

    fn assign_jobs(&mut self) {
        self.searches.assign(self.documents.all());
    }

    fn report_progress(&mut self) {
        self.searches.report(&mut self.client);
    }

    fn stop_solver(&mut self) {
        self.catch_up();
        self.assign_jobs();
        self.searches.stop(&mut self.client);
        self.stop_optimising();
        self.take_up_verdicts();
    }

    fn take_up_verdicts(&mut self) {
        let mut has_news = false;
        for uri in self.documents.uris() {
            has_news |= self.take_up_verdicts_of(&uri);
        }
        if has_news {
            self.refresh_hints();
        }
    }

    /// Returns whether there were any.
    fn take_up_verdicts_of(&mut self, uri: &Uri) -> bool {
        let agenda = &self.searches.agenda;
        let Some(document) = self.documents.get_mut(uri).filter(|open| open.has_news(agenda))
        else {
            return false;
        };
        if document.lint(agenda) {
            let findings = features::diagnostics(document, self.client.can);
            self.client.notify::<PublishDiagnosticsNotification>(findings);
        }
        self.tell_late_verdict(uri);
        // A verdict calls for repairs or a rating.
        self.assignment.plan(Duration::ZERO);
        true
    }

    fn refresh_hints(&mut self) {
        if self.client.can.hint_refresh {
            self.client.request::<InlayHintRefreshRequest>(None);
        }
    }

    fn read_all_settings(&mut self) {
        if self.read_settings(&self.documents.uris()) {
            self.refresh_hints();
        }
    }

    /// Returns whether any have changed.
    fn read_settings(&mut self, uris: &[Uri]) -> bool {
        self.projects.forget_settings();
        let (mut errors, mut have_changed) = (BTreeSet::new(), false);
        for uri in uris {
            let Some(document) = self.documents.get_mut(uri) else { continue };
            match document.read_settings(&mut self.projects) {
                Ok(false) => {}
                Ok(true) => {
                    self.documents.mark_unpublished(uri);
                    have_changed = true;
                }
                Err(error) => _ = errors.insert(error),
            }
        }
        for error in errors {
            self.client.show(MessageType::Error, error);
        }
        have_changed
    }
}
