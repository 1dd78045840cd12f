use sokoforge_engine::Level;
use sokoforge_format::Entry;
use sokoforge_solutions::Keeping;
use sokoforge_solver::Monitor;
use sokoforge_tasks::{Job, Task};

use crate::batch::{Batch, Measure, Outcome, Row};
use crate::console::Console;
use crate::inputs::Saving;

/// Solve levels, or prove that they cannot be solved
#[derive(clap::Args)]
#[command(after_help = "\
Ctrl-C stops the search and keeps what was found.

Examples:
  sokoforge solve --time-limit 5 pack.xsb
  sokoforge solve --explain draft.xsb
  sokoforge solve --level 3 --optimal pushes --save pack.sok")]
pub(crate) struct Args {
    #[command(flatten)]
    batch: Batch,
    /// Find a solution that is proved to have the fewest of these; the other breaks ties
    #[arg(long, value_enum)]
    optimal: Option<Measure>,
    /// Where only a search proves a level unsolvable, name the boxes or goals that are to blame
    #[arg(long)]
    explain: bool,
    /// Store each solution in its pack, unless one as good is there
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    saving: Saving,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let solve = |row: Row, _: &_, _: &Entry, level: &Level, monitor: &Monitor| {
        let job = Job::within(level.start(), args.batch.budget());
        let job = match args.optimal {
            Some(measure) => job.optimal(measure.metric()),
            None => job,
        };
        let row = if args.explain {
            row.explained(job.explained().complete(monitor))
        } else {
            row.answered(job.complete(monitor))
        };
        (if args.optimal.is_some() { row } else { row.without_proofs() }, ())
    };
    args.batch.run(args.save.then(|| (Keeping::default(), &args.saving)), solve, console)
}

impl Outcome for () {
    fn describe(&self, row: &Row) -> String {
        let score = row.score().map_or(String::new(), |score| format!(" in {score}"));
        let claim = row.claim().map_or(String::new(), |claim| format!(", {claim}"));
        format!("{}{score}{claim}: {}", row.verdict, row.detail())
    }
}
