mod store;

use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::ensure;
use rayon::prelude::*;
use serde::Serialize;
use sokoforge_engine::{Move, Score};
use sokoforge_format::{Entry, Syntax};
use sokoforge_lint::level_name;
use sokoforge_solver::{Metric, Options, Verdict, solve};

use self::store::{Solved, store};
use super::counted;
use crate::args::Format;
use crate::console::{Console, progress_bar};
use crate::escape::printable;
use crate::inputs::{self, Loaded, Saving, Selection};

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
    /// The most time for each level; lifts the default node limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The most work for each level [default: 10000000]
    #[arg(long, value_name = "N")]
    node_limit: Option<NonZeroU64>,
    /// The most memory for each level
    #[arg(long, value_name = "MIB", default_value = "1024")]
    memory_limit: NonZeroUsize,
    /// The number of levels to solve at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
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
    inputs::use_threads(args.jobs)?;
    let mut files = inputs::load(&args.paths, &Selection::default(), console);
    let tasks = tasks(args, &files, console);
    let options = args.options();
    let monitor = options.monitor.clone();
    ctrlc::set_handler(move || monitor.cancel())?;

    let (bar, started) = (progress_bar(tasks.len()), Instant::now());
    let mut tally = BTreeMap::new();
    let mut solved: Vec<Vec<Solved>> = files.iter().map(|_| Vec::new()).collect();
    let solve_task = |&(file, index): &(usize, usize)| {
        let entry = files[file].pack.entry(index).filter(|_| !options.monitor.is_cancelled());
        entry
            .map(|entry| attempt(args, &options, (file, &files[file]), &entry))
            .inspect(|_| bar.inc(1))
    };
    in_order(&tasks, solve_task, |row| {
        let Some(row) = row else { return };
        *tally.entry(row.verdict).or_insert(0) += 1;
        bar.suspend(|| print(&row, args.format, console));
        if let Some((file, solution)) = row.to_store {
            solved[file].push(solution);
        }
        if console.is_closed() && !args.save {
            options.monitor.cancel();
        }
    });
    bar.finish_and_clear();

    let mut saved = 0;
    for (file, solved) in files.iter_mut().zip(solved) {
        saved += store(file, solved, &args.saving, console);
    }
    console.mark_findings(tally.get("solved").copied().unwrap_or(0) < tasks.len());
    let untried = tasks.len() - tally.values().sum::<usize>();
    let parts = tally
        .into_iter()
        .chain([("not tried", untried), ("saved", saved)])
        .filter(|&(_, count)| count > 0);
    let parts: Vec<String> = parts.map(|(verdict, count)| format!("{count} {verdict}")).collect();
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
        match args.level.map(|level| inputs::level(pack, Path::new(name), level)) {
            _ if pack.is_empty() => console.fail(format!("{name}: the file has no level")),
            Some(Ok(entry)) => tasks.push((number, entry.index())),
            Some(Err(error)) => console.fail(error),
            None => tasks.extend((0..pack.len()).map(|index| (number, index))),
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
            tasks
                .iter()
                .enumerate()
                .par_bridge()
                .for_each_with(sender, |sender, (place, task)| _ = sender.send((place, work(task))))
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

fn attempt(args: &Args, options: &Options, (number, file): (usize, &Loaded), entry: &Entry) -> Row {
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
    let started = Instant::now();
    let report = solve(&level.start(), options);
    let row =
        Row { nodes: report.nodes, seconds: started.elapsed().as_micros() as f64 / 1e6, ..row };
    match report.verdict {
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
    let detail = match (row.moves.zip(row.pushes), row.optimal) {
        (Some((moves, pushes)), None) => format!(" in {moves}/{pushes}"),
        (Some((moves, pushes)), Some(Optimal::Pushes)) => {
            format!(" in {moves}/{pushes}, the fewest pushes")
        }
        (Some((moves, pushes)), Some(Optimal::Moves)) => {
            format!(" in {moves}/{pushes}, the fewest moves")
        }
        (None, _) => String::new(),
    };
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

impl Args {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.optimal = self.optimal.map(|optimal| match optimal {
            Optimal::Pushes => Metric::Pushes,
            Optimal::Moves => Metric::Moves,
        });
        options.node_limit = self
            .node_limit
            .map(NonZeroU64::get)
            .or(options.node_limit.filter(|_| self.time_limit.is_none()));
        (options.time_limit, options.memory_limit) =
            (self.time_limit, self.memory_limit.get().saturating_mul(1 << 20));
        options
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}
