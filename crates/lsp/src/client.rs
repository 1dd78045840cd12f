//! Writing to the other side. Messages go straight from their types to bytes: as a tree of JSON
//! values, a long answer would take many times the memory.

use std::io::Write;

use gen_lsp_types::json_rpc::{Error, Id};
use gen_lsp_types::{
    ErrorCodes, MessageType, Notification, Request, ShowMessageNotification, ShowMessageParams,
};
use serde::Serialize;

use crate::capabilities::Capabilities;
use crate::transport;

pub(crate) struct Client {
    pub(crate) can: Capabilities,
    output: Box<dyn Write>,
    requests: i32,
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    jsonrpc: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<&'static str>,
    #[serde(flatten)]
    content: Option<Content<T>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Content<T> {
    Params(T),
    Result(T),
    Error(T),
}

pub(crate) fn error(code: impl Into<i32>, message: impl Into<String>) -> Error {
    Error { code: ErrorCodes::from(code.into()), message: message.into(), data: None }
}

impl Client {
    pub(crate) fn new(output: impl Write + 'static) -> Self {
        Self { can: Capabilities::default(), output: Box::new(output), requests: 0 }
    }

    pub(crate) fn notify<N: Notification>(&mut self, params: N::Params) {
        self.send(None, Some(N::METHOD.as_str()), Some(Content::Params(params)));
    }

    /// `None` is for a request without parameters, which must leave them out rather than be null.
    pub(crate) fn request<R: Request>(&mut self, params: Option<R::Params>) -> Id {
        self.requests = self.requests.wrapping_add(1);
        let id = self.requests.into();
        self.send(Some(&id), Some(R::METHOD.as_str()), params.map(Content::Params));
        id
    }

    pub(crate) fn answer<R: Request>(&mut self, id: &Id, result: R::Result) {
        self.send(Some(id), None, Some(Content::Result(result)));
    }

    pub(crate) fn refuse(&mut self, id: &Id, error: Error) {
        self.send(Some(id), None, Some(Content::Error(error)));
    }

    pub(crate) fn show(&mut self, kind: MessageType, message: String) {
        self.notify::<ShowMessageNotification>(ShowMessageParams { kind, message });
    }

    /// A client that has gone shows in the input ending, so a failed write needs no handling.
    fn send(
        &mut self,
        id: Option<&Id>,
        method: Option<&'static str>,
        content: Option<Content<impl Serialize>>,
    ) {
        _ = transport::write(&mut self.output, &Envelope { jsonrpc: "2.0", id, method, content });
    }
}
