//! Reading messages. lsp-server's own reader stops for good at a malformed one, and allocates
//! whatever length a header claims.

use std::io::{self, BufRead, BufReader, Read};

use lsp_server::Message;
use serde_json::Value;

/// A pack at the limit, with every line end escaped.
const MAX_MESSAGE: u64 = 2 * sokoforge_format::MAX_FILE_BYTES;
const MAX_HEADER: u64 = 4096;

pub(crate) enum Event {
    Message(Message),
    /// With its id, if one could be read, and whether it was JSON at all.
    Malformed {
        id: Value,
        is_json: bool,
    },
    Verdict,
    Closed,
}

/// Returns when the input ends, or nobody listens.
pub(crate) fn read(input: impl Read, send: impl Fn(Event) -> bool) {
    let mut input = BufReader::new(input);
    while let Ok(Some(body)) = body(&mut input) {
        let event = serde_json::from_slice(&body).map_or_else(|_| malformed(&body), Event::Message);
        if !send(event) {
            return;
        }
    }
    send(Event::Closed);
}

fn malformed(body: &[u8]) -> Event {
    let json = serde_json::from_slice::<Value>(body).ok();
    Event::Malformed {
        is_json: json.is_some(),
        id: json.and_then(|json| json.get("id").cloned()).unwrap_or_default(),
    }
}

/// Passes over all that comes before a header with a length, which finds the next message after a
/// broken one.
fn body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok().filter(|&length| length <= MAX_MESSAGE);
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}
