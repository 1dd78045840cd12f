//! An editor's side of the protocol.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use sokoforge_benchmarks::{Outcome, peak_kib_of};

pub(crate) struct Session {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    version: u32,
}

impl Session {
    pub(crate) fn start(program: &Path) -> Outcome<Self> {
        let mut server = Command::new(program)
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut input = server.stdin.take().ok_or("no input")?;
        let mut output = BufReader::new(server.stdout.take().ok_or("no output")?);
        Message::from(Request::new(1.into(), "initialize".into(), json!({}))).write(&mut input)?;
        Message::read(&mut output)?;
        Ok(Self { server, input, output, version: 0 })
    }

    /// Returns the number of findings, once they have come.
    pub(crate) fn open(&mut self, uri: &str, text: &str) -> Outcome<usize> {
        self.exchange("textDocument/didOpen", uri, json!({ "textDocument": { "text": text } }))
    }

    /// Returns the number of findings, once they have come.
    pub(crate) fn change(&mut self, uri: &str, changes: Vec<Value>) -> Outcome<usize> {
        let mut params = json!({});
        params["contentChanges"] = changes.into();
        self.exchange("textDocument/didChange", uri, params)
    }

    pub(crate) fn peak_kib(&self) -> Outcome<u64> {
        peak_kib_of(self.server.id())
    }

    fn exchange(&mut self, method: &str, uri: &str, mut params: Value) -> Outcome<usize> {
        self.version += 1;
        params["textDocument"]["uri"] = uri.into();
        params["textDocument"]["version"] = self.version.into();
        Message::from(Notification { method: method.into(), params }).write(&mut self.input)?;
        loop {
            let message = Message::read(&mut self.output)?.ok_or("the server hung up")?;
            if let Message::Notification(note) = message
                && note.params["version"] == self.version
            {
                return Ok(note.params["diagnostics"].as_array().ok_or("no findings")?.len());
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
