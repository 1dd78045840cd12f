//! An editor's side of the protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use sokoforge_benchmarks::{Outcome, peak_kib_of};

pub(crate) struct Session {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    version: u32,
}

/// Findings are only counted. Reading them into values would take longer than making them does.
#[derive(Deserialize)]
struct Message {
    params: Option<Findings>,
}

#[derive(Deserialize)]
struct Findings {
    version: Option<u32>,
    diagnostics: Option<Vec<IgnoredAny>>,
}

impl Session {
    pub(crate) fn start(program: &Path) -> Outcome<Self> {
        let mut server = Command::new(program)
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = server.stdin.take().ok_or("no input")?;
        let output = BufReader::new(server.stdout.take().ok_or("no output")?);
        let mut session = Self { server, input, output, version: 0 };
        session.send(json!({ "id": 1, "method": "initialize", "params": {} }))?;
        session.receive()?;
        Ok(session)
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
        let mut message = json!({ "method": method });
        message["params"] = params;
        self.send(message)?;
        loop {
            if let Some(Findings { version, diagnostics: Some(found) }) = self.receive()?.params
                && version == Some(self.version)
            {
                return Ok(found.len());
            }
        }
    }

    fn send(&mut self, mut message: Value) -> Outcome {
        message["jsonrpc"] = "2.0".into();
        let body = serde_json::to_string(&message)?;
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        Ok(self.input.write_all(framed.as_bytes())?)
    }

    fn receive(&mut self) -> Outcome<Message> {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            if self.output.read_line(&mut header)? == 0 {
                return Err("the server hung up".into());
            }
        }
        let mut body = vec![0; header.trim_start_matches("Content-Length:").trim().parse()?];
        self.output.read_exact(&mut body)?;
        Ok(serde_json::from_slice(&body)?)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
