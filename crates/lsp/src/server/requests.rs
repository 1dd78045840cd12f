//! What the client asks. Every request is answered, in every phase.

use gen_lsp_types::json_rpc::{Error, Id};
use gen_lsp_types::{
    CompletionRequest, DocumentFormattingRequest, DocumentSymbolRequest, ErrorCodes,
    ExecuteCommandRequest, FoldingRangeRequest, HoverRequest, InitializeRequest, InitializeResult,
    InlayHintRequest, LspErrorCodes, LspRequestMethod as Method, Range, Request,
    SemanticTokensRangeRequest, SemanticTokensRequest, ServerInfo, ShutdownRequest, Uri,
};
use sokoforge_format::Span;

use super::{Phase, Server};
use crate::capabilities::Capabilities;
use crate::client::error;
use crate::documents::Documents;
use crate::features::{self, Query};
use crate::params::{Actions, AtPosition, InDocument, InRange, Initialize};
use crate::transport::Body;

impl Server {
    pub(super) fn respond(&mut self, id: &Id, method: &str, body: &Body, is_cancelled: bool) {
        let outcome = match (self.phase, Method::from(method)) {
            (Phase::Starting, Method::Initialize) => {
                self.initialize(id, body);
                Ok(())
            }
            (Phase::Starting, _) => {
                Err(error(ErrorCodes::ServerNotInitialized, "initialize comes first"))
            }
            (Phase::ShutDown, _) | (_, Method::Initialize) => {
                Err(error(ErrorCodes::InvalidRequest, format!("{method} comes too late")))
            }
            (_, Method::Shutdown) => {
                self.shut_down(id);
                Ok(())
            }
            _ if is_cancelled => Err(error(LspErrorCodes::RequestCancelled, "cancelled")),
            (_, method) => self.serve_feature(id, method, body),
        };
        if let Err(error) = outcome {
            self.client.refuse(id, error);
        }
    }

    fn initialize(&mut self, id: &Id, body: &Body) {
        if let Ok(Initialize { capabilities }) = body.params() {
            self.client.can = Capabilities::read(&capabilities);
        }
        self.phase = Phase::Running;
        let info = ServerInfo::new("sokoforge".into(), Some(env!("CARGO_PKG_VERSION").into()));
        let result = InitializeResult::new(features::capabilities(), Some(info));
        self.client.answer::<InitializeRequest>(id, result);
    }

    fn shut_down(&mut self, id: &Id) {
        self.phase = Phase::ShutDown;
        self.documents = Documents::default();
        self.release_hints();
        self.release_actions();
        self.assign_jobs();
        self.client.answer::<ShutdownRequest>(id, ());
    }

    fn serve_feature(&mut self, id: &Id, method: Method<'_>, body: &Body) -> Result<(), Error> {
        let uri = || body.params().map(|InDocument { text_document }| text_document.uri);
        let range = || body.params().map(|InRange { range }| range);
        let point = || body.params().map(|AtPosition { position }| Range::new(position, position));
        match method {
            Method::TextDocumentCodeAction => {
                let (uri, range) = (uri()?, range()?);
                let only = body.params::<Actions>()?.context.and_then(|context| context.only);
                self.focus(&uri, range);
                self.ask_for_actions(id, uri, range, only);
            }
            Method::TextDocumentHover => {
                let (uri, point) = (uri()?, point()?);
                self.focus(&uri, point);
                self.answer::<HoverRequest, _>(id, &uri, Some(point), features::hover);
            }
            Method::TextDocumentCompletion => {
                self.answer::<CompletionRequest, _>(
                    id,
                    &uri()?,
                    Some(point()?),
                    features::complete,
                );
            }
            Method::TextDocumentInlayHint if self.client.can.hint_refresh => {
                self.answer::<InlayHintRequest, _>(id, &uri()?, Some(range()?), features::hints);
            }
            Method::TextDocumentInlayHint => self.hold_hints(id, uri()?, range()?),
            Method::TextDocumentDocumentSymbol => {
                self.answer::<DocumentSymbolRequest, _>(id, &uri()?, None, features::symbols);
            }
            Method::TextDocumentFoldingRange => {
                self.answer::<FoldingRangeRequest, _>(id, &uri()?, None, features::folds);
            }
            Method::TextDocumentFormatting => {
                let uri = uri()?;
                // No edits would say that the text is tidy.
                if let Some(loss) = self.documents.get(&uri).and_then(|open| open.loss.as_ref()) {
                    return Err(error(LspErrorCodes::RequestFailed, loss));
                }
                self.answer::<DocumentFormattingRequest, _>(id, &uri, None, features::format);
            }
            Method::TextDocumentSemanticTokensFull => {
                self.answer::<SemanticTokensRequest, _>(id, &uri()?, None, features::tokens);
            }
            Method::TextDocumentSemanticTokensRange => {
                let range = Some(range()?);
                self.answer::<SemanticTokensRangeRequest, _>(id, &uri()?, range, features::tokens);
            }
            Method::WorkspaceExecuteCommand => {
                self.execute(body.params()?)?;
                self.client.answer::<ExecuteCommandRequest>(id, None);
            }
            _ => return Err(error(ErrorCodes::MethodNotFound, format!("{method} is not known"))),
        }
        Ok(())
    }

    /// Answers about a range or the whole text, or with null if the server does not have the text.
    pub(super) fn answer<R: Request<Result = Option<T>>, T>(
        &mut self,
        id: &Id,
        uri: &Uri,
        range: Option<Range>,
        feature: impl FnOnce(&Query<'_>) -> Option<T>,
    ) {
        self.bring_up_to_date(uri);
        let result = match self.documents.get(uri) {
            Some(document) if document.loss.is_none() => {
                let whole = Span::new(0, document.text.len());
                let span = range.map_or(whole, |range| document.text.span(range));
                feature(&Query {
                    document,
                    agenda: &self.searches.agenda,
                    can: self.client.can,
                    span,
                })
            }
            _ => None,
        };
        self.client.answer::<R>(id, result);
    }

    pub(super) fn bring_up_to_date(&mut self, uri: &Uri) {
        if self.documents.mark_published(uri) {
            self.publish(uri);
        }
    }

    /// Turns to the level that the user is at.
    fn focus(&mut self, uri: &Uri, range: Range) {
        self.bring_up_to_date(uri);
        let Some(document) = self.documents.get_mut(uri) else { return };
        let before = document.focused_level();
        document.focus = document.text.span(range).start;
        if document.focused_level() == before {
            return;
        }
        if features::shows_all_findings(document) { self.hurry(uri) } else { self.publish(uri) }
    }
}
