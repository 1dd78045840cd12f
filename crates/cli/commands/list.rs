use std::path::PathBuf;

use serde::Serialize;
use sokoforge_engine::Tile;
use sokoforge_format::{Entry, Field, Listing};
use sokoforge_solutions::Solutions;

use crate::args::Format;
use crate::console::Console;
use crate::cursor::Cursor;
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
    /// That of the board's first row.
    line: usize,
    #[serde(flatten)]
    listing: Listing,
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
        let mut cursor = Cursor::new(file.pack.text());
        for entry in file.pack.entries() {
            cursor = cursor.moved_to(entry.board().span().start);
            match args.format {
                Format::Json => console.json(&Row {
                    path: &file.name,
                    line: cursor.line.number,
                    listing: file.pack.listing(&entry),
                }),
                Format::Human => console.line(line(&entry).trim_end()),
            }
        }
    }
}

fn line(entry: &Entry) -> String {
    let level = entry.move_lists().first().and_then(|_| entry.level().ok());
    let solutions = level.map(|level| Solutions::stored(entry, &level)).unwrap_or_default();
    let solved = solutions.count();
    let (number, draft) = (entry.index() + 1, entry.draft());
    let size = format!("{}x{}", draft.width(), draft.height());
    let (boxes, goals) = (draft.box_count(), draft.count(Tile::is_goal));
    let rules = entry.rules().map_or_else(Field::value, |rules| rules.name());
    let best = solutions.best().map_or(String::new(), |best| best.score.to_string());
    let author = entry.author().map_or(String::new(), |author| format!(" ({author})"));
    let title = entry.title().unwrap_or_default();
    printable(&format!(
        "{number:>5}  {size:>9}  {boxes:>5}  {goals:>5}  {rules:<9}  {solved:>9}  {best:>9}  {title}{author}"
    ))
}
