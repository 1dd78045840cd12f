//! Hints for clients that cannot be told to ask again, such as Helix. They ask once after an edit
//! and show that answer until the next, so the answer is held back until the verdicts are in.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gen_lsp_types::json_rpc::Id;
use gen_lsp_types::{InlayHintRequest, LspErrorCodes, MessageType, Range, Uri};

use super::Server;
use crate::client::error;
use crate::document::Document;
use crate::features;

/// Meanwhile the client still shows the hints from before the edit, which may be wrong by now.
const MAX_WAIT: Duration = Duration::from_secs(3);
/// More than a screen has views. It keeps a look at the held requests cheap.
const MAX_HELD: usize = 16;

#[derive(Default)]
pub(super) struct Hints {
    held: Vec<Held>,
    /// By document, the level in focus whose hint had to be left out.
    owed: HashMap<Uri, usize>,
}

struct Held {
    id: Id,
    uri: Uri,
    range: Range,
    version: Option<i32>,
    deadline: Instant,
}

impl Hints {
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.held.iter().map(|held| held.deadline).min()
    }

    /// A request stays held across an edit, since the client will take its answer for the new text.
    pub(super) fn restart_wait(&mut self, uri: &Uri) {
        self.owed.remove(uri);
        for held in self.held.iter_mut().filter(|held| held.uri == *uri) {
            held.deadline = Instant::now() + MAX_WAIT;
        }
    }
}

impl Server {
    pub(super) fn hold_hints(&mut self, id: &Id, uri: Uri, range: Range) {
        let version = self.documents.get(&uri).and_then(|document| document.version);
        let is_outdated = |held: &mut Held| held.uri == uri && held.version != version;
        let mut displaced: Vec<Held> = self.hints.held.extract_if(.., is_outdated).collect();
        if self.hints.held.len() == MAX_HELD {
            displaced.push(self.hints.held.remove(0));
        }
        for held in displaced {
            self.send_hints(&held);
        }

        self.bring_up_to_date(&uri);
        let deadline = Instant::now() + MAX_WAIT;
        let held = Held { id: id.clone(), uri, range, version, deadline };
        if !self.lacks_verdicts(&held) {
            return self.send_hints(&held);
        }
        if let Some(document) = self.documents.get_mut(&held.uri) {
            document.awaited = levels(document, &held);
        }
        self.hurry(&held.uri);
        self.hints.held.push(held);
    }

    pub(super) fn cancel_hints(&mut self, id: &Id) {
        if let Some(place) = self.hints.held.iter().position(|held| held.id == *id) {
            let held = self.hints.held.remove(place);
            self.stop_awaiting(&held.uri);
            self.client.refuse(id, error(LspErrorCodes::RequestCancelled, "cancelled"));
        }
    }

    /// Answers the requests that need wait no longer. The documents must be up to date.
    pub(super) fn release_hints(&mut self) {
        for held in std::mem::take(&mut self.hints.held) {
            if held.deadline > Instant::now() && self.lacks_verdicts(&held) {
                self.hints.held.push(held);
                continue;
            }
            self.send_hints(&held);
            if let Some(document) = self.documents.get(&held.uri) {
                let focus = document.focused_level();
                if levels(document, &held).contains(&focus) && self.lacks_verdict(document, focus) {
                    self.hints.owed.insert(held.uri, focus);
                }
            }
        }
    }

    /// Shows as a message what came too late to be a hint.
    pub(super) fn tell_late_verdict(&mut self, uri: &Uri) {
        if let Some(&index) = self.hints.owed.get(uri)
            && let Some(document) = self.documents.get(uri)
            && let Some(verdict) = features::verdict(document, index)
        {
            self.hints.owed.remove(uri);
            // Helix wipes its status line when a progress ends, so that must come first.
            self.report_progress();
            self.client.show(MessageType::Info, format!("Level {}: {}", index + 1, verdict.full));
        }
    }

    fn lacks_verdicts(&self, held: &Held) -> bool {
        self.documents.get(&held.uri).is_some_and(|document| {
            levels(document, held).any(|index| self.lacks_verdict(document, index))
        })
    }

    fn lacks_verdict(&self, document: &Document, index: usize) -> bool {
        document.standing(index).is_some_and(|standing| standing.stored.is_none())
            && document.job(index).is_some_and(|job| self.searches.agenda.verdict(&job).is_none())
    }

    fn send_hints(&mut self, held: &Held) {
        self.take_up_verdicts_of(&held.uri);
        self.answer::<InlayHintRequest, _>(&held.id, &held.uri, Some(held.range), features::hints);
        self.stop_awaiting(&held.uri);
    }

    fn stop_awaiting(&mut self, uri: &Uri) {
        if let Some(document) = self.documents.get_mut(uri)
            && !std::mem::take(&mut document.awaited).is_empty()
        {
            self.hurry(uri);
        }
    }
}

fn levels(document: &Document, held: &Held) -> std::ops::Range<usize> {
    let (asked, reach) = (document.levels_in(document.text.span(held.range)), document.reach());
    asked.start.max(reach.start)..asked.end.min(reach.end)
}
