//! Searching many levels on all threads, printing the results in order, and storing the solutions.

mod row;
mod store;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;

use anyhow::ensure;
use rayon::prelude::*;
use serde::Serialize;
use sokoforge_engine::{Level, counted};
use sokoforge_format::{Entry, Pack, Syntax};
use sokoforge_solutions::Keeping;
use sokoforge_solver::{Limits, Monitor};

pub(crate) use self::row::{Measure, Row};
use self::store::{Solved, store};
use crate::args::Format;
use crate::console::{Console, progress_bar};
use crate::escape::printable;
use crate::inputs::{self, Loaded, Saving, Selection};
use crate::interrupt::interruptible;
use crate::level_numbers::LevelNumbers;
use crate::limits::LimitFlags;

// The flags that all batches have.
#[derive(clap::Args)]
pub(crate) struct Batch {
    /// Files and directories, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Only these levels of each pack, such as 3 or 1-5,9
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelNumbers>,
    #[command(flatten)]
    limits: LimitFlags,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// What a command adds to a level's row, in JSON too. An invalid level gets the default.
pub(crate) trait Outcome: Serialize + Default + Send {
    /// What the summary counts it as.
    fn heading(&self, row: &Row) -> &'static str {
        row.verdict
    }

    /// For people, after the level's name.
    fn describe(&self, row: &Row) -> String;

    /// The lines that follow that, each after its line end.
    fn details(&self) -> &str {
        ""
    }

    /// Whether it fails the run, though its level may be solved.
    fn is_finding(&self) -> bool {
        false
    }
}

#[derive(Serialize)]
struct Joined<'a, O> {
    #[serde(flatten)]
    row: &'a Row,
    #[serde(flatten)]
    outcome: &'a O,
}

impl Batch {
    /// For each level.
    pub(crate) fn budget(&self) -> Limits {
        self.limits.budget(Limits::default())
    }

    /// Calls `search` for each level that can be solved at all, with a row to fill in. Ctrl-C cancels
    /// the monitor. `storing` is how solutions are stored, if they are.
    pub(crate) fn run<O: Outcome>(
        &self,
        storing: Option<(Keeping, &Saving)>,
        search: impl Fn(Row, &Pack, &Entry, &Level, &Monitor) -> (Row, O) + Sync,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        let saves = storing.is_some();
        ensure!(
            !(saves && self.paths.iter().any(|path| inputs::is_stdin(path))),
            "--save needs a file, not standard input"
        );
        self.limits.start_threads()?;
        let mut files = inputs::load(&self.paths, &Selection::default(), console);
        let tasks = self.tasks(&files, saves, console);
        let monitor = interruptible();

        let (bar, started) = (progress_bar(tasks.len()), Instant::now());
        let (mut tally, mut unsolved) = (BTreeMap::new(), tasks.len());
        let mut solved: Vec<Vec<Solved>> = files.iter().map(|_| Vec::new()).collect();
        let attempt = |&(file, index): &(usize, usize)| {
            if monitor.is_cancelled() {
                return None;
            }
            let entry = files[file].pack.entry(index)?;
            let row = Row::new(&files[file].name, &entry);
            let outcome = match entry.certain_level() {
                Ok(level) if level.goal_count() > 0 => {
                    search(row, &files[file].pack, &entry, &level, &monitor)
                }
                Ok(_) => (row.invalid("there is no goal"), O::default()),
                Err(unplayable) => (row.invalid(unplayable), O::default()),
            };
            bar.inc(1);
            Some((file, index, outcome))
        };
        in_order(&tasks, attempt, |attempted| {
            let Some((file, index, (row, outcome))) = attempted else { return };
            *tally.entry(outcome.heading(&row)).or_insert(0) += 1;
            bar.suspend(|| self.print(&row, &outcome, console));
            if let Some(moves) = row.found {
                unsolved -= usize::from(!outcome.is_finding());
                if saves && files[file].pack.syntax() == Syntax::Sok {
                    solved[file].push(Solved { index, moves });
                }
            }
            if console.is_closed() && !saves {
                monitor.cancel();
            }
        });
        bar.finish_and_clear();

        let (mut saved, mut pruned) = (0, 0);
        for (file, solved) in files.iter_mut().zip(solved) {
            let Some((keeping, saving)) = storing else { break };
            let counts = store(file, solved, keeping, saving, console);
            (saved, pruned) = (saved + counts.saved, pruned + counts.pruned);
        }
        console.mark_findings(unsolved > 0);
        let untried = tasks.len() - tally.values().sum::<usize>();
        let others = [("not tried", untried), ("saved", saved), ("pruned", pruned)];
        summarise(tasks.len(), tally.into_iter().chain(others), started, console);
        Ok(())
    }

    /// The index of each file and level to search.
    fn tasks(&self, files: &[Loaded], saves: bool, console: &mut Console) -> Vec<(usize, usize)> {
        let mut tasks = Vec::new();
        for (number, Loaded { name, pack, .. }) in files.iter().enumerate() {
            if pack.is_empty() {
                console.fail(format!("{name}: the file has no level"));
            } else if let Some(levels) = &self.level {
                match levels.indices(pack, Path::new(name)) {
                    Ok(indices) => tasks.extend(indices.into_iter().map(|index| (number, index))),
                    Err(error) => console.fail(error),
                }
            } else {
                tasks.extend((0..pack.len()).map(|index| (number, index)));
            }
            let obstacle = match pack.syntax() {
                Syntax::Slc => Some("SLC cannot hold solutions"),
                Syntax::Json => Some("a JSON pack takes no new solutions"),
                Syntax::Map => Some("a Tiled map is never rewritten"),
                _ => None,
            };
            if let Some(obstacle) = obstacle.filter(|_| saves) {
                console.fail(format!("{name}: {obstacle}; convert the pack to .sok to save them"));
            }
        }
        tasks
    }

    fn print(&self, row: &Row, outcome: &impl Outcome, console: &mut Console) {
        let Row { path, name, .. } = row;
        match self.format {
            Format::Json => console.json(&Joined { row, outcome }),
            Format::Human => {
                console.line(printable(&format!("{path}: {name}: {}", outcome.describe(row))));
                for line in outcome.details().lines().skip(1) {
                    console.line(printable(line));
                }
            }
        }
        console.flush();
    }
}

fn summarise(
    levels: usize,
    counts: impl Iterator<Item = (&'static str, usize)>,
    started: Instant,
    console: &mut Console,
) {
    let mut parts = Vec::new();
    for (heading, count) in counts {
        if count > 0 {
            parts.push(format!("{count} {heading}"));
        }
    }
    if levels > 0 {
        console.note(format!(
            "{} in {:.2} s: {}.",
            counted(levels, "level"),
            started.elapsed().as_secs_f64(),
            parts.join(", ")
        ));
    }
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
