//! Time and memory at two sizes, each run in a new server.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use sokoforge_benchmarks::{Outcome, timed};

use crate::session::Session;

const RUNS: usize = 5;
const URI: &str = "untitled:pack";
const LINES_PER_LEVEL: usize = 7;

/// Returns the time that the work under test took.
type Case = fn(&mut Session, usize) -> Outcome<Duration>;

const CASES: [(&str, Case, usize); 5] = [
    ("edits in one change, one a level", edits_across_levels, 1_000),
    ("edits in one change, all in one line", edits_in_a_line, 3_000),
    ("documents opened and edited", documents, 200),
    ("levels with a finding each", findings, 400),
    ("levels with a finding each", findings, 10_000),
];

#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
    mib: f64,
}

pub(crate) fn measure(program: &Path) -> Outcome {
    for (name, case, size) in CASES {
        let (mut smalls, mut larges) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            smalls.push(run(program, case, size)?);
            larges.push(run(program, case, 10 * size)?);
        }
        let (small, large) = (median(smalls), median(larges));
        println!("{name}");
        for (size, Cost { time, mib }) in [(size, small), (10 * size, large)] {
            println!("{size:>10}: {time:.1?}, {mib:.1} MiB");
        }
        let (time, memory) = (large.time.div_duration_f64(small.time), large.mib / small.mib);
        println!("     ratio: {time:.1} in time, {memory:.1} in memory");
    }
    Ok(())
}

/// The memory is what the server's peak has grown by since it started.
fn run(program: &Path, case: Case, size: usize) -> Outcome<Cost> {
    let mut session = Session::start(program)?;
    let idle = session.peak_kib()?;
    let time = case(&mut session, size)?;
    Ok(Cost { time, mib: (session.peak_kib()? - idle) as f64 / 1024.0 })
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by_key(|cost| cost.time);
    costs[costs.len() / 2]
}

fn edits_across_levels(session: &mut Session, count: usize) -> Outcome<Duration> {
    session.open(URI, &(0..count).map(level).collect::<String>())?;
    // From the last to the first, as editors send a replacement of every match.
    let mut changes: Vec<Value> = (0..count).rev().map(retitle).collect();
    changes.push(breach(count - 1));
    let (time, found) = timed(|| session.change(URI, changes));
    assert_eq!(found?, 1, "only the breach should be found");
    Ok(time)
}

fn edits_in_a_line(session: &mut Session, count: usize) -> Outcome<Duration> {
    session.open(URI, &format!("{}Author: {}\n", level(0), "é".repeat(count)))?;
    let mut changes: Vec<Value> =
        (0..count).map(|index| overwrite(LINES_PER_LEVEL, "Author: ".len() + index, "e")).collect();
    changes.push(breach(0));
    let (time, found) = timed(|| session.change(URI, changes));
    assert_eq!(found?, 1, "only the breach should be found");
    Ok(time)
}

fn documents(session: &mut Session, count: usize) -> Outcome<Duration> {
    // Files, so that the server looks for their settings.
    let uri = |number: usize| format!("file:///levels/{number}.xsb");
    let (time, outcome) = timed(|| -> Outcome {
        for number in 0..count {
            assert_eq!(session.open(&uri(number), &level(number))?, 0);
        }
        for number in 0..count {
            assert_eq!(session.change(&uri(number), vec![breach(0)])?, 1);
        }
        Ok(())
    });
    outcome.map(|()| time)
}

fn findings(session: &mut Session, count: usize) -> Outcome<Duration> {
    let text: String = (0..count).map(|number| level(number).replacen("\n##", "\n# ", 1)).collect();
    let (time, found) = timed(|| session.open(URI, &text));
    assert!(found? >= count.min(5000));
    Ok(time)
}

/// A sound level, which has its number in binary as a row of walls and so is like no other.
fn level(number: usize) -> String {
    let (wall, floor) = ("#".repeat(22), " ".repeat(20));
    let digits = format!("{number:020b}").replace('0', " ").replace('1', "#");
    format!("; Level {number}\n{wall}\n#@$.{}#\n#{floor}#\n#{digits}#\n{wall}\n\n", &floor[3..])
}

fn retitle(level: usize) -> Value {
    overwrite(level * LINES_PER_LEVEL, "; ".len(), "Old l")
}

/// Takes away the wall above the player.
fn breach(level: usize) -> Value {
    overwrite(level * LINES_PER_LEVEL + 1, 1, " ")
}

/// Replaces one character.
fn overwrite(line: usize, column: usize, text: &str) -> Value {
    let place = |column: usize| json!({ "line": line, "character": column });
    json!({ "range": { "start": place(column), "end": place(column + 1) }, "text": text })
}
