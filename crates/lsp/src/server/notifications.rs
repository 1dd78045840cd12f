//! What the client tells: above all, its documents' text.

use std::time::Duration;

use gen_lsp_types::json_rpc::Error;
use gen_lsp_types::{
    CancelParams, DidChangeWatchedFilesRegistrationOptions, FileSystemWatcher, GlobPattern,
    LspNotificationMethod as Method, MessageType, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, Registration, RegistrationParams, RegistrationRequest, Uri,
    WorkDoneProgressCancelParams,
};
use sokoforge_files::SETTINGS_FILE;

use super::{Phase, Server};
use crate::params::{Change, Changes, InDocument, Open, Versioned};
use crate::transport::Body;

impl Server {
    pub(super) fn hear(&mut self, method: &str, body: Body) {
        if self.phase != Phase::Running {
            return;
        }
        match Method::from(method) {
            Method::Initialized if self.client.can.watched_files => self.watch_settings(),
            Method::TextDocumentDidOpen => self.open(body),
            Method::TextDocumentDidChange => self.change(body),
            Method::TextDocumentDidClose => {
                if let Ok(InDocument { text_document }) = body.params() {
                    self.close(text_document.uri);
                }
            }
            Method::TextDocumentDidSave
            | Method::WorkspaceDidChangeWatchedFiles
            | Method::WorkspaceDidChangeConfiguration => self.settings.plan(Duration::ZERO),
            Method::WindowWorkDoneProgressCancel => {
                if let Ok(WorkDoneProgressCancelParams { token }) = body.params()
                    && self.searches.is_shown_by(&token)
                {
                    self.stop_solver();
                }
            }
            Method::CancelRequest => {
                if let Ok(CancelParams { id }) = body.params() {
                    let id = id.into();
                    self.cancel_hints(&id);
                    self.cancel_actions(&id);
                }
            }
            _ => {}
        }
    }

    fn watch_settings(&mut self) {
        let pattern = GlobPattern::Pattern(format!("**/{SETTINGS_FILE}"));
        let watchers = vec![FileSystemWatcher::new(pattern, None)];
        let options = DidChangeWatchedFilesRegistrationOptions { watchers };
        let registrations = vec![Registration {
            id: "settings".into(),
            method: Method::WorkspaceDidChangeWatchedFiles.into(),
            register_options: serde_json::to_value(options).ok(),
        }];
        self.client.request::<RegistrationRequest>(Some(RegistrationParams { registrations }));
    }

    fn open(&mut self, body: Body) {
        match body.params() {
            Ok(Open { text_document: opened }) => {
                drop(body);
                self.documents.open(opened.uri.clone());
                let whole = Change { range: None, text: opened.text };
                self.apply(Versioned { uri: opened.uri, version: opened.version }, vec![whole]);
            }
            Err(Error { message, .. }) => match body.params() {
                Ok(InDocument { text_document }) => {
                    self.documents.open(text_document.uri.clone());
                    self.fall_out_of_step(vec![text_document.uri], &message);
                }
                Err(_) => {
                    let message = format!("A document that was opened cannot be read: {message}");
                    self.client.show(MessageType::Error, message);
                }
            },
        }
    }

    fn change(&mut self, body: Body) {
        match body.params() {
            Ok(Changes { text_document, content_changes }) => {
                drop(body);
                self.apply(text_document, content_changes);
            }
            Err(Error { message, .. }) => {
                let uris = match body.params() {
                    Ok(InDocument { text_document }) => vec![text_document.uri],
                    Err(_) => self.documents.uris(),
                };
                self.fall_out_of_step(uris, &message);
            }
        }
    }

    fn apply(&mut self, Versioned { uri, version }: Versioned, changes: Vec<Change>) {
        self.outdate_actions(&uri);
        let Some(document) = self.documents.edit(&uri) else { return };
        document.version = version;
        for change in changes {
            document.change(change);
        }
        self.hints.restart_wait(&uri);
        self.read_settings(&[uri]);
    }

    /// A change has been missed, so any edit that the server made could land in the wrong place.
    pub(super) fn fall_out_of_step(&mut self, uris: Vec<Uri>, cause: &str) {
        let reason = format!(
            "Sokoforge is out of step with this text, as a message from the editor could not be \
             read ({cause}). Close the file and open it again"
        );
        let mut is_news = false;
        for uri in uris {
            if let Some(document) = self.documents.edit(&uri) {
                is_news |= document.loss.is_none();
                // Clients drop findings for a version that is not theirs, and theirs is not known.
                document.version = None;
                document.lose(reason.clone());
            }
        }
        if is_news {
            self.client.show(MessageType::Error, reason);
            self.refresh_hints();
        }
    }

    fn close(&mut self, uri: Uri) {
        if self.documents.close(&uri) {
            let cleared = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
            self.client.notify::<PublishDiagnosticsNotification>(cleared);
            self.assignment.plan(Duration::ZERO);
        }
    }
}
