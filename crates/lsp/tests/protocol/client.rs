use std::io::{BufReader, PipeReader, PipeWriter, Write};
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

use serde_json::{Value, json};

pub(crate) const URI: &str = "untitled:Pack%201";

/// Speaks to a server through pipes, as an editor does.
pub(crate) struct Client {
    input: PipeWriter,
    output: Receiver<Value>,
    server: JoinHandle<bool>,
    last_id: u32,
}

fn listen(output: PipeReader) -> Receiver<Value> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let (mut output, mut header) = (BufReader::new(output), String::new());
        while std::io::BufRead::read_line(&mut output, &mut header).unwrap() > 0 {
            let mut body =
                vec![0; 2 + header["Content-Length:".len()..].trim().parse::<usize>().unwrap()];
            std::io::Read::read_exact(&mut output, &mut body).unwrap();
            _ = sender.send(serde_json::from_slice(&body).unwrap());
            header.clear();
        }
    });
    receiver
}

pub(crate) fn framed(message: &Value) -> String {
    format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len())
}

pub(crate) fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({ "start": { "line": start.0, "character": start.1 }, "end": { "line": end.0, "character": end.1 } })
}

impl Client {
    pub(crate) fn connect() -> Self {
        let ((their_input, input), (output, their_output)) =
            (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        Self {
            input,
            output: listen(output),
            server: std::thread::spawn(|| sokoforge_lsp::serve(their_input, their_output)),
            last_id: 0,
        }
    }

    pub(crate) fn with(capabilities: Value) -> Self {
        let mut client = Self::connect();
        client.request("initialize", json!({ "capabilities": capabilities }));
        client.notify("initialized", json!({}));
        client
    }

    pub(crate) fn capable() -> Self {
        Self::with(json!({ "textDocument": {
            "codeAction": { "codeActionLiteralSupport": {} },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "hover": { "contentFormat": ["markdown"] },
            "publishDiagnostics": { "relatedInformation": true },
        }, "workspace": { "inlayHint": { "refreshSupport": true } } }))
    }

    pub(crate) fn write(&mut self, text: &str) {
        self.input.write_all(text.as_bytes()).unwrap();
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.write(&framed(&json!({ "jsonrpc": "2.0", "method": method, "params": params })));
    }

    /// The time-out only keeps a failure from hanging.
    pub(crate) fn wait(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| {
            self.output.recv_timeout(std::time::Duration::from_secs(60)).unwrap()
        })
        .find(is_it)
        .unwrap()
    }

    /// Sends a request, and returns its id.
    pub(crate) fn send(&mut self, method: &str, params: Value) -> u32 {
        self.last_id += 1;
        self.write(&framed(
            &json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }),
        ));
        self.last_id
    }

    pub(crate) fn answer(&self, id: u32) -> Value {
        self.wait(|message| message["id"] == id && message["method"].is_null())
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.answer(id)
    }

    /// The next message for the user.
    pub(crate) fn shown(&self) -> String {
        let shown = self.wait(|message| message["method"] == "window/showMessage");
        shown["params"]["message"].as_str().unwrap().into()
    }

    pub(crate) fn change(&mut self, version: u32, changes: Value) {
        let document = json!({ "uri": URI, "version": version });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
    }

    pub(crate) fn findings(&self, version: u32) -> Value {
        self.wait(|message| message["params"]["version"] == version)["params"]["diagnostics"]
            .clone()
    }

    /// A request about the document, at a place in it.
    pub(crate) fn ask(&mut self, method: &str, place: (u32, u32)) -> Value {
        let params = json!({ "textDocument": { "uri": URI }, "position": range(place, place)["start"], "range": range(place, place) });
        self.request(&format!("textDocument/{method}"), params)["result"].clone()
    }

    /// Waits until the first level's verdict has these words. The client must take refreshes.
    pub(crate) fn await_verdict(&mut self, uri: &str, words: &str) {
        let params = json!({ "textDocument": { "uri": uri }, "range": range((0, 0), (2, 0)) });
        loop {
            let answer = self.request("textDocument/inlayHint", params.clone());
            if answer["result"][0]["tooltip"].as_str().is_some_and(|it| it.contains(words)) {
                return;
            }
            self.wait(|message| message["method"] == "workspace/inlayHint/refresh");
        }
    }

    pub(crate) fn published(&self) -> Value {
        self.wait(|message| message["method"] == "textDocument/publishDiagnostics")["params"]
            .clone()
    }

    pub(crate) fn open(&mut self, uri: &str, text: &str) -> Value {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "version": 1, "text": text } }),
        );
        self.published()
    }

    /// Makes a text edit, and returns the findings for the new version.
    pub(crate) fn edit(&mut self, version: u32, edit: &Value) -> Value {
        self.change(version, json!([{ "range": edit["range"], "text": edit["newText"] }]));
        self.findings(version)
    }

    pub(crate) fn exit(mut self) -> bool {
        self.notify("exit", Value::Null);
        self.server.join().unwrap()
    }
}
