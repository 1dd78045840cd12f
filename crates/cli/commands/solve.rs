mod store;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;

use anyhow::ensure;
use rayon::prelude::*;
use serde::Serialize;
use sokoforge_engine::{Move, Score};
use sokoforge_format::{Entry, Syntax};
use sokoforge_lint::level_name;
use sokoforge_solver::tasks::{Budget, Task};
use sokoforge_solver::{Job, Metric, Monitor, Verdict};

use self::store::{Solved, store};
use super::counted;
use crate::args::Format;
use crate::console::{Console, progress_bar};
use crate::escape::printable;
use crate::inputs::{self, Loaded, Saving, Selection};
use crate::limits::Limits;

/// Solve levels, or prove that they cannot be solved
#[derive(clap::Args)]
#[command(after_help = "\
Ctrl-C stops the search and keeps what was found.

Examples:
  sokoforge solve --time-limit 5 pack.xsb
  sokoforge solve --level 3 --optimal pushes --save pack.sok")]
pub(crate) struct Args {
    /// Files and directories, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Solve only this level of each pack
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Find a solution that is proved to have the fewest of these
    #[arg(long, value_enum)]
    optimal: Option<Optimal>,
    #[command(flatten)]
    limits: Limits,
    /// Store each solution in its pack, unless one as good is there
    #[arg(long)]
    save: bool,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    saving: Saving,
}

#[derive(Clone, Copy, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Optimal {
    Pushes,
    Moves,
}

#[derive(Default, Serialize)]
struct Row {
    path: String,
    level: usize,
    verdict: &'static str,
    solution: Option<String>,
    moves: Option<usize>,
    pushes: Option<usize>,
    optimal: Option<Optimal>,
    reason: Option<String>,
    squares: Vec<String>,
    nodes: u64,
    seconds: f64,
    #[serde(skip)]
    name: String,
    /// The file's index, and the solution to store in it.
    #[serde(skip)]
    to_store: Option<(usize, Solved)>,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    ensure!(
        !(args.save && args.paths.iter().any(|path| inputs::is_stdin(path))),
        "--save needs a file, not standard input"
    );
    args.limits.start_threads()?;
    let mut files = inputs::load(&args.paths, &Selection::default(), console);
    let tasks = tasks(args, &files, console);
    let monitor = Monitor::default();
    let interrupted = monitor.clone();
    ctrlc::set_handler(move || interrupted.cancel())?;

    let (bar, started) = (progress_bar(tasks.len()), Instant::now());
    let mut tally = BTreeMap::new();
    let mut solved: Vec<Vec<Solved>> = files.iter().map(|_| Vec::new()).collect();
    let solve_task = |&(file, index): &(usize, usize)| {
        if monitor.is_cancelled() {
            return None;
        }
        let entry = files[file].pack.entry(index)?;
        let row = attempt(args, &monitor, file, &files[file], &entry);
        bar.inc(1);
        Some(row)
    };
    in_order(&tasks, solve_task, |row| {
        let Some(row) = row else { return };
        *tally.entry(row.verdict).or_insert(0) += 1;
        bar.suspend(|| print(&row, args.format, console));
        if let Some((file, solution)) = row.to_store {
            solved[file].push(solution);
        }
        if console.is_closed() && !args.save {
            monitor.cancel();
        }
    });
    bar.finish_and_clear();

    let mut saved = 0;
    for (file, solved) in files.iter_mut().zip(solved) {
        saved += store(file, solved, &args.saving, console);
    }
    console.mark_findings(tally.get("solved").copied().unwrap_or(0) < tasks.len());
    let untried = tasks.len() - tally.values().sum::<usize>();
    let mut parts = Vec::new();
    for (outcome, count) in tally.into_iter().chain([("not tried", untried), ("saved", saved)]) {
        if count > 0 {
            parts.push(format!("{count} {outcome}"));
        }
    }
    if !tasks.is_empty() {
        console.note(format!(
            "{} in {:.2} s: {}.",
            counted(tasks.len(), "level"),
            started.elapsed().as_secs_f64(),
            parts.join(", ")
        ));
    }
    Ok(())
}

/// The index of each file and level to solve.
fn tasks(args: &Args, files: &[Loaded], console: &mut Console) -> Vec<(usize, usize)> {
    let mut tasks = Vec::new();
    for (number, Loaded { name, pack, .. }) in files.iter().enumerate() {
        if pack.is_empty() {
            console.fail(format!("{name}: the file has no level"));
        } else if let Some(level) = args.level {
            match inputs::level(pack, Path::new(name), level) {
                Ok(entry) => tasks.push((number, entry.index())),
                Err(error) => console.fail(error),
            }
        } else {
            tasks.extend((0..pack.len()).map(|index| (number, index)));
        }
        if args.save && pack.syntax() == Syntax::Slc {
            console.fail(format!(
                "{name}: SLC cannot hold solutions; convert the pack to .sok to save them"
            ));
        }
    }
    tasks
}

/// Works on all threads, and hands over each result as soon as those before it are in.
fn in_order<T: Sync, R: Send>(tasks: &[T], work: impl Fn(&T) -> R + Sync, mut take: impl FnMut(R)) {
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            // A bridge hands the tasks out in order, so few results have to wait.
            let places = tasks.iter().enumerate().par_bridge();
            places.for_each_with(sender, |sender, (place, task)| {
                _ = sender.send((place, work(task)))
            });
        });
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (place, result) in receiver {
            waiting.insert(place, result);
            while let Some(result) = waiting.remove(&next) {
                take(result);
                next += 1;
            }
        }
    });
}

fn attempt(args: &Args, monitor: &Monitor, number: usize, file: &Loaded, entry: &Entry) -> Row {
    let row = Row {
        path: file.name.clone(),
        level: entry.index() + 1,
        name: level_name(entry),
        verdict: "invalid",
        ..Row::default()
    };
    let level = match entry.certain_level() {
        Ok(level) if level.goal_count() > 0 => level,
        Ok(_) => return Row { reason: Some("there is no goal".into()), ..row },
        Err(unplayable) => return Row { reason: Some(unplayable.to_string()), ..row },
    };
    let job = Job::within(level.start(), args.limits.budget(Budget::default()));
    let answer = job.with_optimal(args.optimal.map(Optimal::metric)).complete(monitor);
    let row = Row { nodes: answer.nodes, seconds: answer.time.as_micros() as f64 / 1e6, ..row };
    match answer.verdict {
        Verdict::Solved(solution) => {
            let Score { moves, pushes } = solution.score();
            let saves = args.save && file.pack.syntax() == Syntax::Sok;
            Row {
                verdict: "solved",
                solution: Some(Move::spell(&solution.moves)),
                moves: Some(moves),
                pushes: Some(pushes),
                optimal: solution.optimal.and(args.optimal),
                to_store: saves.then_some((number, Solved { index: entry.index(), solution })),
                ..row
            }
        }
        Verdict::Unsolvable(proof) => Row {
            verdict: "unsolvable",
            squares: proof.squares.iter().map(ToString::to_string).collect(),
            reason: Some(proof.reason),
            ..row
        },
        Verdict::Unknown(stop) => Row { verdict: "unknown", reason: Some(stop.to_string()), ..row },
    }
}

fn print(row: &Row, format: Format, console: &mut Console) {
    let mut detail = String::new();
    if let (Some(moves), Some(pushes)) = (row.moves, row.pushes) {
        detail += &format!(" in {moves}/{pushes}");
    }
    if let Some(optimal) = row.optimal {
        detail += &format!(", the fewest {}", optimal.metric());
    }
    let rest = row.solution.as_ref().or(row.reason.as_ref()).map_or("", String::as_str);
    match format {
        Format::Json => console.json(row),
        Format::Human => console.line(printable(&format!(
            "{}: {}: {}{detail}: {rest}",
            row.path, row.name, row.verdict
        ))),
    }
    console.flush();
}

impl Optimal {
    fn metric(self) -> Metric {
        match self {
            Self::Pushes => Metric::Pushes,
            Self::Moves => Metric::Moves,
        }
    }
}
