//! Framing messages. A broken one is reported and passed over, and no length is taken on trust.

use std::io::{self, BufRead, BufReader, Read, Write};

use gen_lsp_types::json_rpc::{Error, Id};
use gen_lsp_types::{DidChangeTextDocumentNotification, ErrorCodes, Notification};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::client::error;

/// Any file that Sokoforge reads, with every line end escaped.
const MAX_MESSAGE: u64 = 2 * sokoforge_format::MAX_FILE_BYTES;
const MAX_HEADER: u64 = 4096;

pub(crate) enum Event {
    Request { id: Id, method: String, body: Body },
    Notification { method: String, body: Body },
    Response { id: Id, body: Body },
    Malformed { id: Id, error: Error, may_be_change: bool },
    Verdict,
    Closed,
}

/// A whole message, to be read once its method has told its type.
pub(crate) struct Body(Vec<u8>);

impl Body {
    pub(crate) fn params<P: DeserializeOwned>(&self) -> Result<P, Error> {
        #[derive(Deserialize)]
        struct Call<P> {
            params: P,
        }
        match serde_json::from_slice::<Call<P>>(&self.0) {
            Ok(call) => Ok(call.params),
            Err(cause) => Err(error(ErrorCodes::InvalidParams, cause.to_string())),
        }
    }

    /// A response's result, or the reason why there is none.
    pub(crate) fn result<R: DeserializeOwned>(&self) -> Result<Option<R>, String> {
        #[derive(Deserialize)]
        struct Response<R> {
            result: Option<R>,
            error: Option<Error>,
        }
        match serde_json::from_slice::<Response<R>>(&self.0) {
            Ok(Response { error: Some(error), .. }) => Err(error.message),
            Ok(Response { result, .. }) => Ok(result),
            Err(cause) => Err(format!("the reply cannot be read: {cause}")),
        }
    }
}

pub(crate) fn write(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    output.write_all(format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes())?;
    output.write_all(&body)?;
    output.flush()
}

/// Returns when the input ends, or nobody listens.
pub(crate) fn read(input: impl Read, send: impl Fn(Event) -> bool) {
    let mut input = BufReader::new(input);
    while let Ok(Some(event)) = next(&mut input) {
        if !send(event) {
            return;
        }
    }
    send(Event::Closed);
}

/// Passes over all that comes before a header with a length, which finds the next message after a
/// broken one.
fn next(input: &mut impl BufRead) -> io::Result<Option<Event>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok().filter(|&length| length <= MAX_MESSAGE);
            if length.is_none() {
                let cause = format!("a message's length must be at most {MAX_MESSAGE} bytes");
                let error = error(ErrorCodes::ParseError, cause);
                return Ok(Some(Event::Malformed { id: Id::Null, error, may_be_change: true }));
            }
        } else if let Some(length) = length
            && line.trim().is_empty()
        {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(classify(Body(body))));
        }
    }
}

fn classify(body: Body) -> Event {
    #[derive(Deserialize)]
    struct Head {
        id: Option<Id>,
        method: Option<String>,
        params: Option<IgnoredAny>,
    }
    match serde_json::from_slice(&body.0) {
        Ok(Head { id: Some(id), method: Some(method), .. }) => Event::Request { id, method, body },
        Ok(Head { id: None, method: Some(method), .. }) => Event::Notification { method, body },
        Ok(Head { id: Some(id), method: None, params: None }) => Event::Response { id, body },
        _ => malformed(&body),
    }
}

fn malformed(body: &Body) -> Event {
    #[derive(Deserialize)]
    struct Identified {
        id: Id,
    }
    let id = serde_json::from_slice::<Identified>(&body.0).map_or(Id::Null, |message| message.id);
    let error = match serde_json::from_slice::<IgnoredAny>(&body.0) {
        Ok(_) => error(ErrorCodes::InvalidRequest, "malformed message"),
        Err(cause) => error(ErrorCodes::ParseError, format!("malformed message: {cause}")),
    };
    let method = DidChangeTextDocumentNotification::METHOD.as_str();
    Event::Malformed { id, error, may_be_change: String::from_utf8_lossy(&body.0).contains(method) }
}
