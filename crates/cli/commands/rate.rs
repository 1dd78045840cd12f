use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;
use sokoforge_assistant::{RateTask, Rated, Rating};
use sokoforge_engine::{Level, counted};
use sokoforge_format::Entry;
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Limits, Monitor, Stop};
use sokoforge_tasks::Task;

use crate::args::Format;
use crate::batch::{Batch, Outcome, Row};
use crate::console::Console;
use crate::inputs::Saving;
use crate::level_numbers::LevelNumbers;
use crate::limits::LimitFlags;

/// Tell how hard levels are for a person, from 0 to 100
#[derive(clap::Args)]
#[command(after_help = "\
A large level gets an estimate from its best solution. Scores are moves/pushes.

Examples:
  sokoforge rate pack.sok
  sokoforge rate --level 1-5,9 --format json pack.sok")]
pub(crate) struct Args {
    /// Files and directories, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Rate only these levels of each pack, such as 3 or 1-5,9
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelNumbers>,
    #[command(flatten)]
    limits: LimitFlags,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Default, Serialize)]
struct RatedRow {
    #[serde(flatten)]
    row: Row,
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
    let batch = Batch {
        paths: &args.paths,
        levels: args.level.as_ref(),
        limits: &args.limits,
        format: args.format,
        keeping: None,
        saving: &Saving::default(),
    };
    let rate = |row: Row, _: &_, entry: &Entry, level: &Level, monitor: &Monitor| {
        let (started, budget) = (Instant::now(), args.limits.budget(Limits::default()));
        let task = RateTask::new(level.clone(), Solutions::leads(entry), budget);
        let Rated { verdict, rating, nodes, stop, .. } = task.complete(monitor).rated;
        RatedRow::new(row.decided(verdict, nodes, started.elapsed()), rating, stop)
    };
    batch.run(rate, console)
}

impl RatedRow {
    fn new(row: Row, rating: Option<Rating>, stop: Option<Stop>) -> Self {
        let Some(rating) = rating else { return row.into() };
        Self {
            row,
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

impl Outcome for RatedRow {
    fn heading(&self) -> &'static str {
        match self.rating {
            Some(Rating { is_exact: true, .. }) => "rated",
            Some(_) => "estimated",
            None => self.row.verdict,
        }
    }

    fn describe(&self) -> String {
        let Some(Rating { difficulty, band, score, box_lines, box_changes, traps, .. }) =
            self.rating
        else {
            return format!("{}, so it has no rating: {}", self.row.verdict, self.row.detail());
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

    fn row(&self) -> &Row {
        &self.row
    }
}

impl From<Row> for RatedRow {
    fn from(row: Row) -> Self {
        Self { row, ..Self::default() }
    }
}

impl From<RatedRow> for Row {
    fn from(rated: RatedRow) -> Self {
        rated.row
    }
}
