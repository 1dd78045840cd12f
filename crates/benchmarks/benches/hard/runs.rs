//! Running two builds of `sokoforge solve` on the same levels.

use std::process::{Command, Stdio};

use serde::Deserialize;
use sokoforge_benchmarks::Outcome;
use sokoforge_engine::{Draft, Rules};

/// A level that takes longer than this is one for which a second thread should count.
const SLOW_SECONDS: f64 = 1.0;
const MOST_SLOW_LEVELS: usize = 20;

#[derive(Clone, Deserialize)]
pub(crate) struct Row {
    verdict: String,
    pub(crate) seconds: f64,
}

pub(crate) struct Builds<'a> {
    programs: [&'a str; 2],
    /// The levels that the first has decided slowly, with their times.
    slow: Vec<(Draft, Rules, f64)>,
}

impl<'a> Builds<'a> {
    pub(crate) fn new(programs: [&'a str; 2]) -> Self {
        Self { programs, slow: Vec::new() }
    }

    /// The two run at the same time, on one thread each.
    pub(crate) fn compare(
        &mut self,
        name: &str,
        drafts: &[Draft],
        rules: Rules,
        seconds: f64,
    ) -> Outcome<[Vec<Row>; 2]> {
        let run = |program| solve(program, drafts, rules, seconds, 1).map_err(|it| it.to_string());
        let (ours, theirs) = std::thread::scope(|scope| {
            let theirs = scope.spawn(|| run(self.programs[1]));
            (run(self.programs[0]), theirs.join())
        });
        let (ours, theirs) = (ours?, theirs.map_err(|_| "the other build's thread failed")??);
        let pairs = || ours.iter().zip(&theirs);
        if pairs().any(|(one, other)| {
            one.is_decided() && other.is_decided() && one.verdict != other.verdict
        }) {
            return Err(format!("the builds disagree on a level of {name}").into());
        }
        let gained =
            pairs().filter(|(ours, theirs)| ours.is_decided() && !theirs.is_decided()).count();
        let lost =
            pairs().filter(|(ours, theirs)| !ours.is_decided() && theirs.is_decided()).count();
        println!(
            "{name}, {seconds} s\n  this build: {}\n  the other: {}",
            summary(&ours),
            summary(&theirs)
        );
        println!("  gained {gained}, lost {lost}");
        let slow = drafts
            .iter()
            .zip(&ours)
            .filter(|(_, row)| row.is_decided() && row.seconds > SLOW_SECONDS);
        self.slow.extend(slow.map(|(draft, row)| (draft.clone(), rules, row.seconds)));
        Ok([ours, theirs])
    }

    /// The first slow levels of the parts that have run, each alone, on one thread and then on two.
    pub(crate) fn compare_threads(&self) -> Outcome {
        let (slow, mut totals) = (&self.slow[..self.slow.len().min(MOST_SLOW_LEVELS)], [0.0; 2]);
        for (draft, rules, seconds) in slow {
            for (total, jobs) in totals.iter_mut().zip(1..) {
                *total += solve(
                    self.programs[0],
                    std::slice::from_ref(draft),
                    *rules,
                    3.0 * seconds,
                    jobs,
                )?[0]
                    .seconds;
            }
        }
        let [one, two] = totals;
        println!(
            "{} slow levels: {one:.1} s on one thread, {two:.1} s on two, {:.2} times as fast",
            slow.len(),
            one / two
        );
        Ok(())
    }
}

impl Row {
    pub(crate) fn is_decided(&self) -> bool {
        ["solved", "unsolvable"].contains(&&*self.verdict)
    }
}

fn solve(
    program: &str,
    drafts: &[Draft],
    rules: Rules,
    seconds: f64,
    jobs: usize,
) -> Outcome<Vec<Row>> {
    let pack = tempfile::Builder::new().suffix(".xsb").tempfile()?;
    let level =
        |draft: &Draft| format!("{}\nRules: {}\n\n", draft.to_string().trim_end(), rules.name());
    std::fs::write(&pack, drafts.iter().map(level).collect::<String>())?;
    let limits = ["--time-limit".into(), seconds.to_string(), "--jobs".into(), jobs.to_string()];
    let mut command = Command::new(program);
    command.args(["solve", "--format", "json"]).args(limits).arg(pack.path()).stderr(Stdio::null());
    let rows = serde_json::Deserializer::from_slice(&command.output()?.stdout)
        .into_iter()
        .collect::<Result<Vec<Row>, _>>()?;
    if rows.len() != drafts.len() || rows.iter().any(|row| row.verdict == "invalid") {
        return Err(format!("{program} did not take every level").into());
    }
    Ok(rows)
}

fn summary(rows: &[Row]) -> String {
    let count = |verdict: &str| rows.iter().filter(|row| row.verdict == verdict).count();
    let total: f64 = rows.iter().map(|row| row.seconds).sum();
    format!(
        "{} solved, {} unsolvable and {} unknown, in {total:.1} s",
        count("solved"),
        count("unsolvable"),
        count("unknown")
    )
}
