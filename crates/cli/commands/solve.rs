use std::path::PathBuf;

use sokoforge_engine::Level;
use sokoforge_format::Entry;
use sokoforge_solutions::Keeping;
use sokoforge_solver::{Limits, Monitor};
use sokoforge_tasks::{Job, Task};

use crate::args::Format;
use crate::batch::{Batch, Measure, Outcome, Row};
use crate::console::Console;
use crate::inputs::Saving;
use crate::level_numbers::LevelNumbers;
use crate::limits::LimitFlags;

/// Solve levels, or prove that they cannot be solved
#[derive(clap::Args)]
#[command(after_help = "\
Ctrl-C stops the search and keeps what was found.

Examples:
  sokoforge solve --time-limit 5 pack.xsb
  sokoforge solve --explain draft.xsb
  sokoforge solve --level 3 --optimal pushes --save pack.sok")]
pub(crate) struct Args {
    /// Files and directories, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Solve only these levels of each pack, such as 3 or 1-5,9
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelNumbers>,
    /// Find a solution that is proved to have the fewest of these; the other breaks ties
    #[arg(long, value_enum)]
    optimal: Option<Measure>,
    /// Where only a search proves a level unsolvable, name the boxes or goals that are to blame
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// Store each solution in its pack, unless one as good is there
    #[arg(long)]
    save: bool,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    saving: Saving,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let batch = Batch {
        paths: &args.paths,
        levels: args.level.as_ref(),
        limits: &args.limits,
        format: args.format,
        keeping: args.save.then(Keeping::default),
        saving: &args.saving,
    };
    let solve = |row: Row, _: &_, _: &Entry, level: &Level, monitor: &Monitor| {
        let job = Job::within(level.start(), args.limits.budget(Limits::default()));
        let job = match args.optimal {
            Some(measure) => job.optimal(measure.metric()),
            None => job,
        };
        let row = if args.explain {
            row.explained(job.explained().complete(monitor))
        } else {
            row.answered(job.complete(monitor))
        };
        if args.optimal.is_some() { row } else { row.without_proofs() }
    };
    batch.run(solve, console)
}

impl Outcome for Row {
    fn heading(&self) -> &'static str {
        self.verdict
    }

    fn describe(&self) -> String {
        let score = self.score().map_or(String::new(), |score| format!(" in {score}"));
        let claim = self.claim().map_or(String::new(), |claim| format!(", {claim}"));
        format!("{}{score}{claim}: {}", self.verdict, self.detail())
    }

    fn row(&self) -> &Row {
        self
    }
}
