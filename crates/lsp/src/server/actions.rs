//! Code actions on an unsolvable level. A client cannot be told to ask again, so the answer is held
//! back a moment for the repairs. Other requests are served meanwhile.

use std::time::{Duration, Instant};

use gen_lsp_types::json_rpc::Id;
use gen_lsp_types::{CodeActionKind, CodeActionRequest, LspErrorCodes, Range, Uri};
use sokoforge_assistant::SuggestTask;

use super::Server;
use crate::client::error;
use crate::features;

/// The user is waiting for a menu. After this it has the repairs that are found so far.
const MAX_WAIT: Duration = Duration::from_millis(500);

pub(super) struct HeldActions {
    id: Id,
    uri: Uri,
    range: Range,
    only: Option<Vec<CodeActionKind>>,
    /// What it waits for, if anything.
    repairs: Option<SuggestTask>,
    pub(super) deadline: Instant,
}

impl Server {
    /// The level in `range` must be in focus.
    pub(super) fn ask_for_actions(
        &mut self,
        id: &Id,
        uri: Uri,
        range: Range,
        only: Option<Vec<CodeActionKind>>,
    ) {
        if let Some(earlier) = self.held_actions.take() {
            self.send_actions(earlier);
        }
        let mut repairs = None;
        if features::wants_fixes(self.client.can, only.as_deref())
            && let Some(document) = self.documents.get_mut(&uri)
        {
            let task = document.repairs(document.focused_level());
            repairs = task.filter(|task| !self.searches.agenda.is_answered(task));
            document.wants_repairs |= repairs.is_some();
        }
        if repairs.is_some() {
            self.hurry(&uri);
        }
        let (id, deadline) = (id.clone(), Instant::now() + MAX_WAIT);
        self.held_actions = Some(HeldActions { id, uri, range, only, repairs, deadline });
        self.release_actions();
    }

    /// Answers the request, if it need wait no longer.
    pub(super) fn release_actions(&mut self) {
        let is_ready = |held: &mut HeldActions| {
            held.repairs.as_ref().is_none_or(|task| self.searches.agenda.is_answered(task))
                || held.deadline <= Instant::now()
                || self.documents.get(&held.uri).is_none()
        };
        if let Some(held) = self.held_actions.take_if(is_ready) {
            self.send_actions(held);
        }
    }

    pub(super) fn cancel_actions(&mut self, id: &Id) {
        if self.held_actions.take_if(|held| held.id == *id).is_some() {
            self.client.refuse(id, error(LspErrorCodes::RequestCancelled, "cancelled"));
        }
    }

    /// The text is about to change, and no answer would fit both the question and the new text.
    pub(super) fn outdate_actions(&mut self, uri: &Uri) {
        if let Some(held) = self.held_actions.take_if(|held| held.uri == *uri) {
            self.client
                .refuse(&held.id, error(LspErrorCodes::ContentModified, "the text has changed"));
        }
    }

    fn send_actions(&mut self, HeldActions { id, uri, range, only, .. }: HeldActions) {
        let is_solving = self.searches.is_busy();
        self.answer::<CodeActionRequest, _>(&id, &uri, Some(range), |query| {
            Some(features::actions(query, only.as_deref(), is_solving))
        });
    }
}
