//! The solver in the browser's worker beside the same here, on Microban under a node limit. It needs
//! `target/web`, Chromium, and `npm ci` in `tests/browser`.

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use sokoforge_assistant::tasks::Outcome;
use sokoforge_benchmarks::shared_pack;
use sokoforge_editor::{Errand, News};
use sokoforge_solver::Monitor;
use sokoforge_tasks::{Answer, Job, Task};

const NODE_LIMIT: u64 = 10_000_000;
const ROUNDS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let pack = shared_pack("corpus/packs/Microban_155.xsb")?;
    let levels = pack.entries().filter_map(|entry| entry.level().ok());
    let jobs: Vec<Job> = levels.map(|level| Job::new(level.start(), NODE_LIMIT)).collect();
    for _ in 0..ROUNDS {
        let started = Instant::now();
        let own: Vec<Answer> = jobs.iter().map(|job| job.complete(&Monitor::default())).collect();
        let (here, (there, answers)) = (started.elapsed(), in_browser(&jobs)?);
        let is_same = |(a, b): &(&Answer, &Answer)| (&a.verdict, a.nodes) == (&b.verdict, b.nodes);
        let (same, all) = (own.iter().zip(&answers).filter(is_same).count(), jobs.len());
        let ratio = there.div_duration_f64(here);
        println!("{here:.2?} here, {there:.2?} in Chromium: {ratio:.2}; {same} of {all} the same");
    }
    Ok(())
}

/// The time is that from the first message to the last.
fn in_browser(jobs: &[Job]) -> Result<(Duration, Vec<Answer>), Box<dyn Error>> {
    let errand = |job: &Job| Errand::Search(Box::new(job.clone().into()), None).bytes();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/browser/run-errands.js");
    let mut node =
        Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let errands = serde_json::to_vec(&jobs.iter().map(errand).collect::<Vec<_>>())?;
    node.stdin.take().ok_or("no input")?.write_all(&errands)?;
    let (seconds, news): (f64, Vec<Vec<u8>>) =
        serde_json::from_slice(&node.wait_with_output()?.stdout)?;
    let answer = |bytes: &Vec<u8>| match News::read(bytes)? {
        News::Outcome(outcome) => match *outcome {
            Outcome::Solve(answer) => Some(answer),
            _ => None,
        },
        _ => None,
    };
    Ok((Duration::from_secs_f64(seconds), news.iter().filter_map(answer).collect()))
}
