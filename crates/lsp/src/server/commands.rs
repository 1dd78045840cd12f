//! The commands that a client can run, and its replies to the edits that they ask for.

use gen_lsp_types::json_rpc::{Error, Id};
use gen_lsp_types::{
    ApplyWorkspaceEditParams, ApplyWorkspaceEditRequest, ApplyWorkspaceEditResult, ErrorCodes,
    ExecuteCommandParams, LspErrorCodes, MessageType, WorkspaceEdit,
};
use serde::Deserialize;
use serde_json::Value;

use super::Server;
use crate::client::error;
use crate::features::{APPLY, OPTIMISE, Offer};
use crate::searches::STOP;
use crate::transport::Body;

/// The arguments of [`APPLY`].
#[derive(Deserialize)]
struct Arguments(WorkspaceEdit, #[serde(default)] Option<Offer>);

impl Server {
    pub(super) fn execute(&mut self, params: ExecuteCommandParams) -> Result<(), Error> {
        match params.command.as_str() {
            STOP => {
                self.stop_solver();
                Ok(())
            }
            APPLY => match serde_json::from_value(Value::from(params.arguments)) {
                Ok(Arguments(edit, offer)) => self.ask_for_edit(edit, offer),
                Err(cause) => Err(error(ErrorCodes::InvalidParams, cause.to_string())),
            },
            OPTIMISE => match serde_json::from_value(Value::from(params.arguments)) {
                Ok((document, level)) => self.optimise(&document, level),
                Err(cause) => Err(error(ErrorCodes::InvalidParams, cause.to_string())),
            },
            other => Err(error(ErrorCodes::MethodNotFound, format!("{other} is not known"))),
        }
    }

    pub(super) fn ask_for_edit(
        &mut self,
        edit: WorkspaceEdit,
        offer: Option<Offer>,
    ) -> Result<(), Error> {
        let title = offer.as_ref().map_or("Edit", |offer| &offer.title).to_owned();
        let obstacle = if !self.client.can.apply_edit {
            "this editor does not offer workspace/applyEdit"
        } else if offer.is_some_and(|offer| !self.still_stands(&offer)) {
            "the text has changed since it was offered"
        } else {
            let params = ApplyWorkspaceEditParams::new(Some(title.clone()), edit, None);
            let id = self.client.request::<ApplyWorkspaceEditRequest>(Some(params));
            self.asked_edits.insert(id, title);
            return Ok(());
        };
        Err(self.fail(not_applied(&title, obstacle)))
    }

    /// Many clients only log a command's error, so it is also shown.
    pub(super) fn fail(&mut self, message: String) -> Error {
        self.client.show(MessageType::Error, message.clone());
        error(LspErrorCodes::RequestFailed, message)
    }

    fn still_stands(&self, Offer { document: offered, .. }: &Offer) -> bool {
        let document = self.documents.get(&offered.uri);
        document.is_some_and(|now| now.version == offered.version && now.loss.is_none())
    }

    pub(super) fn hear_of_edit(&mut self, id: &Id, reply: &Body) {
        let Some(title) = self.asked_edits.remove(id) else { return };
        let reason = match reply.result() {
            Ok(Some(ApplyWorkspaceEditResult { applied: true, .. })) => return,
            Ok(Some(ApplyWorkspaceEditResult { failure_reason: Some(reason), .. }))
            | Err(reason) => reason,
            Ok(_) => "the editor gave no reason".into(),
        };
        self.client.show(MessageType::Error, not_applied(&title, &reason));
    }
}

fn not_applied(title: &str, reason: &str) -> String {
    format!("\"{title}\" was not applied: {reason}")
}
