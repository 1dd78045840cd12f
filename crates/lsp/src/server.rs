//! The protocol's life cycle, and the loop that serves it.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use sokoforge_files::SETTINGS_FILE;
use sokoforge_solver::Worker;

use crate::client::Client;
use crate::document::Document;
use crate::features::{self, Failure};
use crate::searches::{self, Searches};
use crate::transport::{self, Event};

/// Not every client watches files, so the settings are also looked at this often.
const SETTINGS_INTERVAL: Duration = Duration::from_secs(1);
/// Verdicts can come by the thousand, and are taken up in batches.
const VERDICT_INTERVAL: Duration = Duration::from_millis(50);

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

struct Server {
    client: Client,
    /// The one that was last used comes first.
    documents: Vec<Document>,
    searches: Searches,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

/// Serves one client until it exits or hangs up. Returns whether it asked for a shutdown first.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + 'static) -> bool {
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    std::thread::spawn(move || transport::read(input, |event| sender.send(event).is_ok()));
    let worker = Worker::new(move || _ = waker.send(Event::Verdict));
    let mut server = Server {
        client: Client::new(output),
        documents: Vec::new(),
        searches: Searches::new(worker),
        phase: Phase::Starting,
    };

    let (mut queue, mut verdicts_due, mut settings_due) = (VecDeque::new(), None, Instant::now());
    let mut progress_due = None;
    loop {
        if queue.is_empty() {
            server.publish();
            if progress_due.is_none() && server.searches.needs_reports() {
                progress_due = Some(Instant::now() + PROGRESS_INTERVAL);
            }
            let due =
                [verdicts_due, progress_due].into_iter().flatten().fold(settings_due, Instant::min);
            match events.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Disconnected) => queue.push_back(Event::Closed),
                event => queue.extend(event),
            }
        }
        queue.extend(events.try_iter());
        match queue.pop_front() {
            Some(Event::Closed) => return server.phase == Phase::ShutDown,
            Some(Event::Message(Message::Notification(note))) if note.method == "exit" => {
                return server.phase == Phase::ShutDown;
            }
            Some(Event::Message(Message::Notification(note))) => server.hear(note),
            Some(Event::Message(Message::Request(request))) => {
                let is_cancelled = queue.iter().any(|later| cancels(later, &request));
                server.respond(request, is_cancelled);
            }
            Some(Event::Malformed { id, is_json }) => {
                let code = if is_json { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
                server.client.send_raw(&json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": "malformed message" } }));
            }
            Some(Event::Verdict) => {
                verdicts_due = verdicts_due.or(Some(Instant::now() + VERDICT_INTERVAL))
            }
            Some(Event::Message(Message::Response(response))) => server.searches.hear(&response),
            None => {}
        }
        if progress_due.take_if(|due| *due <= Instant::now()).is_some() {
            server.searches.report(&mut server.client);
        }
        if verdicts_due.take_if(|due| *due <= Instant::now()).is_some() {
            server.take_up_verdicts();
        }
        if settings_due <= Instant::now() {
            settings_due = Instant::now() + SETTINGS_INTERVAL;
            server.read_settings();
        }
    }
}

fn cancels(event: &Event, request: &Request) -> bool {
    matches!(event, Event::Message(Message::Notification(note)) if note.method == "$/cancelRequest" && note.params["id"] == json!(request.id))
}

impl Server {
    fn respond(&mut self, request: Request, is_cancelled: bool) {
        let Request { id, method, params } = request;
        let answer = match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => {
                self.client.introduce(params["capabilities"].clone());
                self.phase = Phase::Running;
                Ok(
                    json!({ "capabilities": features::capabilities(), "serverInfo": { "name": "sokoforge", "version": env!("CARGO_PKG_VERSION") } }),
                )
            }
            (Phase::Starting, _) => {
                Err(Failure(ErrorCode::ServerNotInitialized, "initialize comes first".into()))
            }
            (Phase::ShutDown, _) | (_, "initialize") => {
                Err(Failure(ErrorCode::InvalidRequest, format!("{method} comes too late")))
            }
            (_, "shutdown") => {
                (self.phase, self.documents) = (Phase::ShutDown, Vec::new());
                self.assign_jobs();
                Ok(Value::Null)
            }
            _ if is_cancelled => Err(Failure(ErrorCode::RequestCanceled, "cancelled".into())),
            (_, "workspace/executeCommand") if params["command"] == searches::STOP => {
                self.stop_solver();
                Ok(Value::Null)
            }
            _ => {
                self.publish();
                let is_solving = self.searches.is_busy();
                let document = self
                    .documents
                    .iter_mut()
                    .find(|document| params["textDocument"]["uri"] == document.uri);
                let answer =
                    features::answer(&method, &params, document, &mut self.client, is_solving);
                self.assign_jobs();
                answer
            }
        };
        self.client.send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(Failure(code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    fn hear(&mut self, mut note: Notification) {
        let mut take =
            |pointer: &str| note.params.pointer_mut(pointer).map(Value::take).unwrap_or_default();
        let (uri, version, text, changes) = (
            take("/textDocument/uri"),
            take("/textDocument/version"),
            take("/textDocument/text"),
            take("/contentChanges"),
        );
        let (place, version) = (
            self.documents.iter().position(|document| uri == document.uri),
            version.as_i64().unwrap_or(0),
        );
        match (note.method.as_str(), place, uri, text) {
            _ if self.phase != Phase::Running => {}
            ("initialized", ..)
                if self.client.can("/workspace/didChangeWatchedFiles/dynamicRegistration") =>
            {
                let options =
                    json!({ "watchers": [{ "globPattern": format!("**/{SETTINGS_FILE}") }] });
                let registration = json!({ "id": "settings", "method": "workspace/didChangeWatchedFiles", "registerOptions": options });
                self.client.request(
                    "client/registerCapability",
                    json!({ "registrations": [registration] }),
                );
            }
            ("textDocument/didOpen", _, Value::String(uri), Value::String(text)) => {
                place.map(|place| self.documents.remove(place));
                self.documents.insert(0, Document::new(uri, version, text));
                self.read_settings();
            }
            ("textDocument/didChange", Some(place), ..) => {
                self.documents[..=place].rotate_right(1);
                self.documents[0]
                    .change(version, serde_json::from_value(changes).unwrap_or_default());
                self.read_settings();
            }
            ("textDocument/didClose", Some(place), uri, _) => {
                self.documents.remove(place);
                self.client.notify(
                    "textDocument/publishDiagnostics",
                    json!({ "uri": uri, "diagnostics": [] }),
                );
                self.assign_jobs();
            }
            (
                "workspace/didChangeWatchedFiles"
                | "workspace/didChangeConfiguration"
                | "textDocument/didSave",
                ..,
            ) => self.read_settings(),
            ("window/workDoneProgress/cancel", ..)
                if self.searches.is_shown_by(&note.params["token"]) =>
            {
                self.stop_solver()
            }
            _ => {}
        }
    }

    fn read_settings(&mut self) {
        for error in self.documents.iter_mut().filter_map(Document::read_settings) {
            self.client.notify("window/showMessage", json!({ "type": 1, "message": error }));
        }
    }

    fn stop_solver(&mut self) {
        self.searches.stop();
        self.take_up_verdicts();
    }

    fn take_up_verdicts(&mut self) {
        self.documents.iter_mut().for_each(|document| document.lint(&self.searches.worker));
        if !self.documents.is_empty() && self.client.can("/workspace/inlayHint/refreshSupport") {
            self.client.request("workspace/inlayHint/refresh", Value::Null);
        }
    }

    /// Sends the findings that the client lacks. Edits that came in a burst are linted once.
    fn publish(&mut self) {
        let mut has_changed = false;
        for document in self.documents.iter_mut().filter(|document| document.is_unpublished) {
            document.lint(&self.searches.worker);
            let diagnostics = features::diagnostics(document, &self.client);
            self.client.notify("textDocument/publishDiagnostics", json!({ "uri": document.uri, "version": document.version, "diagnostics": diagnostics }));
            (document.is_unpublished, has_changed) = (false, true);
        }
        if has_changed {
            self.assign_jobs();
        }
    }

    fn assign_jobs(&mut self) {
        self.searches.assign(&self.documents);
    }
}
