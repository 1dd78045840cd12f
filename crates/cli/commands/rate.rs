use std::time::Instant;

use serde::Serialize;
use sokoforge_assistant::{RateTask, Rated, Rating};
use sokoforge_engine::{Level, counted};
use sokoforge_format::Entry;
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Monitor, Stop};
use sokoforge_tasks::Task;

use crate::batch::{Batch, Outcome, Row};
use crate::console::Console;

/// Tell how hard levels are for a person, from 0 to 100
#[derive(clap::Args)]
#[command(after_help = "\
A large level gets an estimate from its best solution. Scores are moves/pushes.

Examples:
  sokoforge rate pack.sok
  sokoforge rate --level 1-5,9 --format json pack.sok")]
pub(crate) struct Args {
    #[command(flatten)]
    batch: Batch,
}

#[derive(Default, Serialize)]
struct Measured {
    difficulty: Option<u8>,
    band: Option<String>,
    exact: bool,
    box_lines: Option<usize>,
    box_changes: Option<usize>,
    traps: Option<usize>,
    positions: Option<usize>,
    winnable: Option<usize>,
    chance: Option<f64>,
    /// The limit that cut the rating short.
    stopped: Option<String>,
    #[serde(skip)]
    rating: Option<Rating>,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let rate = |row: Row, _: &_, entry: &Entry, level: &Level, monitor: &Monitor| {
        let (started, budget) = (Instant::now(), args.batch.budget());
        let task = RateTask::new(level.clone(), Solutions::leads(entry), budget);
        let Rated { verdict, rating, nodes, stop, .. } = task.complete(monitor).rated;
        (row.decided(verdict, nodes, started.elapsed()), Measured::new(rating, stop))
    };
    args.batch.run(None, rate, console)
}

impl Measured {
    fn new(rating: Option<Rating>, stop: Option<Stop>) -> Self {
        let Some(rating) = rating else { return Self::default() };
        Self {
            difficulty: Some(rating.difficulty),
            band: Some(rating.band.to_string()),
            exact: rating.is_exact,
            box_lines: Some(rating.box_lines),
            box_changes: Some(rating.box_changes),
            traps: rating.traps,
            positions: rating.survey.map(|survey| survey.positions),
            winnable: rating.survey.map(|survey| survey.winnable),
            chance: rating.survey.map(|survey| survey.chance),
            stopped: stop.map(|stop| stop.to_string()),
            rating: Some(rating),
        }
    }
}

impl Outcome for Measured {
    fn heading(&self, row: &Row) -> &'static str {
        match self.rating {
            Some(Rating { is_exact: true, .. }) => "rated",
            Some(_) => "estimated",
            None => row.verdict,
        }
    }

    fn describe(&self, row: &Row) -> String {
        let Some(Rating { difficulty, band, score, box_lines, box_changes, traps, .. }) =
            self.rating
        else {
            return format!("{}, so it has no rating: {}", row.verdict, row.detail());
        };
        let changes = counted(box_changes, "box change");
        let measures = format!("{score}, {}, {changes}", counted(box_lines, "box line"));
        match (traps, &self.stopped) {
            (Some(traps), _) => {
                format!("{difficulty}, {band}: {measures}, {}", counted(traps, "trap"))
            }
            (None, Some(stop)) => {
                format!("about {difficulty}, {band} (an estimate; {stop}): {measures}")
            }
            (None, None) => format!("about {difficulty}, {band} (an estimate): {measures}"),
        }
    }
}
