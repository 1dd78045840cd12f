//! The language server, through the whole protocol: a keystroke in a large pack or, with `growth`,
//! what ten times the size costs. A last argument `PROGRAM` measures another build's `PROGRAM lsp`.

mod growth;
mod session;

use std::path::Path;

use serde_json::json;
use sokoforge_benchmarks::{Outcome, arguments, shared_pack, timed};
use sokoforge_format::Location;

use crate::session::Session;

fn main() -> Outcome {
    let arguments = arguments();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => keystrokes(&std::env::current_exe()?),
        ["growth"] => growth::measure(&std::env::current_exe()?),
        ["growth", program] => growth::measure(program.as_ref()),
        // A server in a process of its own has a peak memory of its own.
        ["lsp"] => {
            sokoforge_lsp::serve(std::io::stdin(), std::io::stdout());
            Ok(())
        }
        [program] => keystrokes(program.as_ref()),
        _ => Err("expected: [growth] [PROGRAM]".into()),
    }
}

fn keystrokes(program: &Path) -> Outcome {
    const URI: &str = "untitled:pack";
    let pack = shared_pack("corpus/packs/Sven_1623.xsb")?;
    let mut session = Session::start(program)?;
    session.open(URI, pack.text())?;

    let mut times = Vec::new();
    for entry in pack.entries().step_by(16).take(101) {
        let line = Location::of(pack.text(), entry.board().span().start).line + 1;
        let place = json!({ "line": line, "character": 2 });
        let changes = vec![json!({ "range": { "start": place, "end": place }, "text": "$" })];
        let (time, outcome) = timed(|| session.change(URI, changes));
        outcome?;
        times.push(time);
    }
    println!("a keystroke takes {}", sokoforge_benchmarks::Times::from_iter(times));
    Ok(())
}
