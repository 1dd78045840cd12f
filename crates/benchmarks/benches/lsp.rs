//! From a keystroke in a large pack to the static findings for it, through the whole protocol.

use std::io::BufReader;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use sokoforge_benchmarks::{Outcome, shared_pack, timed};
use sokoforge_format::Location;

fn main() -> Outcome {
    let pack = shared_pack("corpus/packs/Sven_1623.xsb")?;
    let ((their_input, mut input), (output, their_output)) = (std::io::pipe()?, std::io::pipe()?);
    std::thread::spawn(|| sokoforge_lsp::serve(their_input, their_output));
    let mut output = BufReader::new(output);
    Message::from(Request::new(1.into(), "initialize".into(), json!({}))).write(&mut input)?;
    let mut exchange = |method: &str, version: usize, mut params: Value| -> Outcome {
        (params["textDocument"]["uri"], params["textDocument"]["version"]) =
            ("untitled:pack".into(), version.into());
        Message::from(Notification::new(method.into(), params)).write(&mut input)?;
        while !matches!(Message::read(&mut output)?.ok_or("the server hung up")?, Message::Notification(note) if note.params["version"] == version)
        {
        }
        Ok(())
    };
    exchange("textDocument/didOpen", 0, json!({ "textDocument": { "text": pack.text() } }))?;

    let mut times = Vec::new();
    for (version, entry) in (1..).zip(pack.entries().step_by(16).take(101)) {
        let place = json!({ "line": Location::of(pack.text(), entry.board().span().start).line + 1, "character": 2 });
        let changes = json!({ "contentChanges": [{ "range": { "start": place, "end": place }, "text": "$" }] });
        let (time, outcome) = timed(|| exchange("textDocument/didChange", version, changes));
        times.push(outcome.map(|()| time)?);
    }
    times.sort_unstable();
    println!("a keystroke takes {:.1?}, and 95 in 100 at most {:.1?}", times[50], times[95]);
    Ok(())
}
