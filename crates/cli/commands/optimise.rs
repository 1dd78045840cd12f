use serde::{Serialize, Serializer};
use sokoforge_engine::{Level, Score};
use sokoforge_format::Entry;
use sokoforge_solutions::{Keeping, Solutions};
use sokoforge_solver::{Monitor, Verdict};
use sokoforge_tasks::{Job, Task};

use crate::batch::{Batch, Measure, Outcome, Row};
use crate::console::Console;
use crate::inputs::Saving;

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
    #[command(flatten)]
    batch: Batch,
    /// What to have few of; the other breaks ties
    #[arg(long = "for", value_enum, default_value = "pushes")]
    measure: Measure,
    /// Store each gain in its pack
    #[arg(long)]
    save: bool,
    /// With --save, delete stored solutions that are stale or beaten; saved games, named solutions and all notes stay
    #[arg(long, requires = "save")]
    prune: bool,
    #[command(flatten)]
    saving: Saving,
}

#[derive(Default, Serialize)]
struct Optimised {
    /// That of the best stored solution that works.
    #[serde(serialize_with = "moves_and_pushes")]
    before: Option<Score>,
    #[serde(skip)]
    is_mended: bool,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let metric = args.measure.metric();
    let optimise = |row: Row, _: &_, entry: &Entry, level: &Level, monitor: &Monitor| {
        let before = Solutions::stored(entry, level).best_by(metric).map(|best| best.score);
        let budget = args.batch.budget();
        let job = Job::within(level.start(), budget).with_leads(Solutions::leads(entry));
        let answer = job.optimised(metric, budget).complete(monitor);
        let is_mended = matches!(&answer.verdict, Verdict::Solved(found) if found.is_mended);
        (row.answered(answer), Optimised { before, is_mended })
    };
    let keeping = Keeping { prune: args.prune };
    args.batch.run(args.save.then_some((keeping, &args.saving)), optimise, console)
}

impl Outcome for Optimised {
    fn heading(&self, row: &Row) -> &'static str {
        match (self.before, row.score()) {
            (Some(before), Some(after)) if before == after => "unchanged",
            (Some(_), Some(_)) => "improved",
            (None, Some(_)) if self.is_mended => "mended",
            _ => row.verdict,
        }
    }

    fn describe(&self, row: &Row) -> String {
        let (heading, detail) = (self.heading(row), row.detail());
        let Some(after) = row.score() else {
            return format!("{heading}, so it is left alone: {detail}");
        };
        let change = match self.before {
            Some(before) if before == after => format!("at {after}"),
            Some(before) => format!("{before} → {after}"),
            None if self.is_mended => format!("to {after}"),
            None => format!("in {after}"),
        };
        let claim = row.claim().unwrap_or_else(|| "not proved best".into());
        format!("{heading} {change}, {claim}: {detail}")
    }
}

fn moves_and_pushes<S: Serializer>(score: &Option<Score>, out: S) -> Result<S::Ok, S::Error> {
    let object = |Score { moves, pushes }| serde_json::json!({ "moves": moves, "pushes": pushes });
    score.map(object).serialize(out)
}
