//! The other side: what it can do, and writing to it.

use std::io::Write;

use lsp_server::{Message, Notification, Request, RequestId};
use serde_json::Value;

pub(crate) struct Client {
    output: Box<dyn Write>,
    capabilities: Value,
    requests: i32,
}

impl Client {
    pub(crate) fn new(output: impl Write + 'static) -> Self {
        Self { output: Box::new(output), capabilities: Value::Null, requests: 0 }
    }

    pub(crate) fn introduce(&mut self, capabilities: Value) {
        self.capabilities = capabilities;
    }

    /// Whether the capability at a JSON pointer is announced.
    pub(crate) fn can(&self, pointer: &str) -> bool {
        self.capabilities.pointer(pointer).is_some_and(|value| *value == true || value.is_object())
    }

    pub(crate) fn reads_markdown(&self) -> bool {
        self.capabilities["textDocument"]["hover"]["contentFormat"]
            .as_array()
            .is_some_and(|formats| formats.iter().any(|format| format == "markdown"))
    }

    /// A client that has gone shows in the input ending, so a failed write needs no handling.
    pub(crate) fn send(&mut self, message: impl Into<Message>) {
        _ = message.into().write(&mut self.output);
    }

    /// For what lsp-server's types cannot hold: a response without an id.
    pub(crate) fn send_raw(&mut self, message: &Value) {
        let text = message.to_string();
        _ = write!(self.output, "Content-Length: {}\r\n\r\n{text}", text.len())
            .and_then(|()| self.output.flush());
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> RequestId {
        self.requests = self.requests.wrapping_add(1);
        self.send(Request::new(self.requests.into(), method.into(), params));
        self.requests.into()
    }
}
