use std::path::PathBuf;

use serde::{Serialize, Serializer};
use sokoforge_engine::{Level, Score};
use sokoforge_format::Entry;
use sokoforge_solutions::{Keeping, Solutions};
use sokoforge_solver::{Limits, Monitor, Verdict};
use sokoforge_tasks::{Job, Task};

use crate::args::Format;
use crate::batch::{Batch, Measure, Outcome, Row};
use crate::console::Console;
use crate::inputs::Saving;
use crate::level_numbers::LevelNumbers;
use crate::limits::LimitFlags;

/// Shorten the solutions of levels, and mend those that are stale
#[derive(clap::Args)]
#[command(
    visible_alias = "optimize",
    after_help = "\
It starts from the stored solutions, or else from the solver's. Scores are moves/pushes.
Ctrl-C stops the search and keeps the best that was found.

Examples:
  sokoforge optimise --time-limit 5 pack.sok
  sokoforge optimise --level 1-5,9 --for moves --save --prune pack.sok"
)]
pub(crate) struct Args {
    /// Files and directories, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Optimise only these levels of each pack, such as 3 or 1-5,9
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelNumbers>,
    /// What to have few of; the other breaks ties
    #[arg(long = "for", value_enum, default_value = "pushes")]
    measure: Measure,
    #[command(flatten)]
    limits: LimitFlags,
    /// Store each gain in its pack
    #[arg(long)]
    save: bool,
    /// With --save, delete stored solutions that are stale or beaten; saved games, named solutions and all notes stay
    #[arg(long, requires = "save")]
    prune: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    saving: Saving,
}

#[derive(Serialize)]
struct Optimised {
    #[serde(flatten)]
    row: Row,
    /// That of the best stored solution that works.
    #[serde(serialize_with = "moves_and_pushes")]
    before: Option<Score>,
    #[serde(skip)]
    is_mended: bool,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let batch = Batch {
        paths: &args.paths,
        levels: args.level.as_ref(),
        limits: &args.limits,
        format: args.format,
        keeping: args.save.then(|| Keeping::default().with_prune(args.prune)),
        saving: &args.saving,
    };
    let metric = args.measure.metric();
    let optimise = |row: Row, _: &_, entry: &Entry, level: &Level, monitor: &Monitor| {
        let before = Solutions::stored(entry, level).best_by(metric).map(|best| best.score);
        let budget = args.limits.budget(Limits::default());
        let job = Job::within(level.start(), budget).with_leads(Solutions::leads(entry));
        let answer = job.optimised(metric, budget).complete(monitor);
        let is_mended = matches!(&answer.verdict, Verdict::Solved(found) if found.is_mended);
        Optimised { row: row.answered(answer), before, is_mended }
    };
    batch.run(optimise, console)
}

impl Outcome for Optimised {
    fn heading(&self) -> &'static str {
        match (self.before, self.row.score()) {
            (Some(before), Some(after)) if before == after => "unchanged",
            (Some(_), Some(_)) => "improved",
            (None, Some(_)) if self.is_mended => "mended",
            _ => self.row.verdict,
        }
    }

    fn describe(&self) -> String {
        let (heading, detail) = (self.heading(), self.row.detail());
        let Some(after) = self.row.score() else {
            return format!("{heading}, so it is left alone: {detail}");
        };
        let change = match self.before {
            Some(before) if before == after => format!("at {after}"),
            Some(before) => format!("{before} → {after}"),
            None if self.is_mended => format!("to {after}"),
            None => format!("in {after}"),
        };
        let claim = self.row.claim().unwrap_or_else(|| "not proved best".into());
        format!("{heading} {change}, {claim}: {detail}")
    }

    fn row(&self) -> &Row {
        &self.row
    }
}

impl From<Row> for Optimised {
    fn from(row: Row) -> Self {
        Self { row, before: None, is_mended: false }
    }
}

impl From<Optimised> for Row {
    fn from(optimised: Optimised) -> Self {
        optimised.row
    }
}

fn moves_and_pushes<S: Serializer>(score: &Option<Score>, out: S) -> Result<S::Ok, S::Error> {
    let object = |Score { moves, pushes }| serde_json::json!({ "moves": moves, "pushes": pushes });
    score.map(object).serialize(out)
}
