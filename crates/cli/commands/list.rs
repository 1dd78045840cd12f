use std::path::PathBuf;

use serde::Serialize;
use sokoforge_engine::{Outcome, Score, Tile};
use sokoforge_format::{Entry, LineIndex};
use sokoforge_lint::Solutions;

use crate::args::Format;
use crate::console::Console;
use crate::escape::printable;
use crate::inputs::{self, Selection};

/// Show a table of levels
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sokoforge list --format json pack.sok")]
pub(crate) struct Args {
    /// Files and directories, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// How to print the levels
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Row<'a> {
    path: &'a str,
    level: usize,
    /// That of the board's first row.
    line: usize,
    title: Option<&'a str>,
    author: Option<&'a str>,
    rules: &'a str,
    width: u16,
    height: u16,
    boxes: usize,
    goals: usize,
    board: Vec<String>,
    solutions: Vec<Solution<'a>>,
    #[serde(skip)]
    best: Option<Score>,
}

#[derive(Serialize)]
struct Solution<'a> {
    name: &'a str,
    moves: String,
    status: &'static str,
    /// `None` unless it solves the level.
    score: Option<Counts>,
}

#[derive(Serialize)]
struct Counts {
    moves: usize,
    pushes: usize,
}

pub(crate) fn run(args: &Args, console: &mut Console) {
    let files = inputs::load(&args.paths, &Selection::default(), console);
    for (index, file) in files.iter().enumerate() {
        if file.pack.is_empty() {
            console.fail(format!("{}: the file has no level", file.name));
        } else if args.format == Format::Human {
            console.line(format!(
                "{}{}",
                if index == 0 { "" } else { "\n" },
                printable(&file.name)
            ));
            console.line("Level       Size  Boxes  Goals  Rules      Solutions       Best  Title");
        }
        let lines = LineIndex::new(file.pack.text());
        for entry in file.pack.entries() {
            let row = row(&file.name, &entry, &lines);
            match args.format {
                Format::Json => console.json(&row),
                Format::Human => console.line(line(&row).trim_end()),
            }
        }
    }
}

fn row<'a>(path: &'a str, entry: &'a Entry, lines: &LineIndex<'_>) -> Row<'a> {
    let draft = entry.draft();
    let level = entry.move_lists().first().and_then(|_| entry.level().ok());
    let (mut lists, mut solutions) = (Vec::new(), Solutions::default());
    for (index, list) in entry.move_lists().iter().enumerate() {
        let mut score = None;
        let status = match level.as_ref().and_then(|level| list.replay(level)) {
            Some(replay) => {
                if replay.outcome == Outcome::Solved {
                    solutions.add_stored(index, replay.end.score());
                    let Score { moves, pushes } = replay.end.score();
                    score = Some(Counts { moves, pushes });
                }
                outcome_name(replay.outcome)
            }
            None if list.is_reverse() => "reverse",
            None => "illegal",
        };
        lists.push(Solution { name: list.name(), moves: list.letters(), status, score });
    }
    Row {
        path,
        level: entry.index() + 1,
        line: lines.line_of(entry.board().span().start),
        title: entry.title(),
        author: entry.author(),
        rules: entry.rules().map_or_else(|unknown| unknown.value(), |rules| rules.name()),
        width: draft.width(),
        height: draft.height(),
        boxes: draft.box_count(),
        goals: draft.count(Tile::is_goal),
        board: super::rows(draft),
        solutions: lists,
        best: solutions.best().map(|best| best.score),
    }
}

pub(super) fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Solved => "solved",
        Outcome::Unfinished => "unfinished",
        Outcome::Blocked(_) => "illegal",
    }
}

fn line(row: &Row<'_>) -> String {
    let size = format!("{}x{}", row.width, row.height);
    let solved = row.solutions.iter().filter(|solution| solution.status == "solved").count();
    let best = row.best.map_or(String::new(), |score| score.to_string());
    let author = row.author.map_or(String::new(), |author| format!(" ({author})"));
    let title = row.title.unwrap_or_default();
    printable(&format!(
        "{:>5}  {size:>9}  {:>5}  {:>5}  {:<9}  {solved:>9}  {best:>9}  {title}{author}",
        row.level, row.boxes, row.goals, row.rules
    ))
}
