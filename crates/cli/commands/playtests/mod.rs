mod json;
mod text;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;
use sokoforge_assistant::RateTask;
use sokoforge_engine::Position;
use sokoforge_export::{Findings, is_page, playtest_report};
use sokoforge_files::{has_pack_extension, write_atomically};
use sokoforge_format::{Entry, Pack};
use sokoforge_playtests::{Judge, LevelReport, Losses, Results, Testers};
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Limits, Monitor, solve};
use sokoforge_tasks::{Task, nodes};

use crate::args::Format;
use crate::console::Console;
use crate::inputs;
use crate::limits::LimitFlags;
use crate::output::ensure_free;
use crate::skin::SkinChoice;

/// Report what testers did on a playable page, and where their games were lost
#[derive(clap::Args)]
#[command(after_help = "\
A limit is for each search: a level's rating [1000000 nodes], or one position of a game [100000].
The status is 2 if a file cannot be read. The others are still reported.

Examples:
  sokoforge playtests pack.sok results/
  sokoforge playtests pack.sok ann.sok ben.sok --output report.html")]
pub(crate) struct Args {
    /// The pack as it is now
    pack: PathBuf,
    /// Testers' results: files, folders of them, or - for standard input
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// Also write the report as one page, on which each attempt can be watched
    #[arg(long, short, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// Overwrite that page if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    skin: SkinChoice,
    #[command(flatten)]
    limits: LimitFlags,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let mut skin = None;
    if let Some(path) = &args.output {
        skin = args.skin.load(&args.pack)?;
        ensure!(is_page(path), "{}: the report's name must end in .html", path.display());
        ensure_free(path, args.force)?;
    }
    args.limits.start_threads()?;
    let (_, pack) = inputs::open(&args.pack)?;
    let testers = read_testers(args, &pack, console);
    ensure!(!testers.is_empty(), "there are no results for {}", args.pack.display());
    let (report, entries) = (testers.report(&pack), pack.entries().collect::<Vec<_>>());
    console.warn_of_all(&report.strays);
    let searched = entries.par_iter().zip(&report.levels);
    let findings: Vec<Findings<'_>> =
        searched.map(|(entry, level)| search(entry, level, &args.limits)).collect();
    match args.format {
        Format::Json => findings.iter().for_each(|level| console.json(&json::Row::new(level))),
        Format::Human => text::print(&report.testers, &findings, console),
    }
    if let Some(path) = &args.output {
        let name = args.pack.file_stem().unwrap_or_default().to_string_lossy();
        let title = pack.header().title().unwrap_or(&name);
        let page = playtest_report(title, &report.testers, &findings, skin.as_ref());
        write_atomically(path, page.as_bytes())?;
    }
    Ok(())
}

fn read_testers(args: &Args, pack: &Pack, console: &mut Console) -> Testers {
    let mut testers = Testers::default();
    for path in args.results.iter().flat_map(|path| files_in(path, console)).collect::<Vec<_>>() {
        if same_file::is_same_file(&path, &args.pack).unwrap_or(false) {
            continue;
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match inputs::read(&path).map(|(_, pack)| Results::read(&name, pack)) {
            Ok(Ok(results)) if results.are_for(pack) => _ = testers.add(results),
            Ok(Ok(_)) => console.warn(format!("{}: no level of it is in the pack", path.display())),
            Ok(Err(reason)) => console.fail(format!("{}: {reason}", path.display())),
            Err(error) => console.fail(error),
        }
    }
    testers
}

/// Unlike a search for packs, this heeds no ignore file and passes over no damaged file.
fn files_in(path: &Path, console: &mut Console) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let listed = std::fs::read_dir(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let listed = listed.inspect_err(|error| console.fail(format!("{}: {error}", path.display())));
    let mut paths: Vec<PathBuf> = listed.iter().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.retain(|it| {
        let is_hidden = it.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        let is_text = it.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
        !is_hidden && if it.is_dir() { !it.is_symlink() } else { is_text || has_pack_extension(it) }
    });
    paths.iter().flat_map(|path| files_in(path, console)).collect()
}

fn search<'a>(entry: &'a Entry, report: &'a LevelReport, limits: &LimitFlags) -> Findings<'a> {
    let rating = entry.level().ok().and_then(|level| {
        let budget = limits.budget(Limits::nodes(nodes::RATE));
        let task = RateTask::new(level, Solutions::leads(entry), budget);
        task.complete(&Monitor::default()).rated.rating
    });
    let budget = limits.budget(Limits::nodes(nodes::OUTLOOK));
    let mut verdict = |it: &Position| Some(solve(it, &budget.options(&Monitor::default())).verdict);
    let losses = report.boards.iter().map(|board| {
        Losses::on(board, &mut Judge::new(&board.level, Judge::TABLE_POSITIONS), &mut verdict)
    });
    Findings { entry, report, difficulty: rating.map(|it| it.difficulty), losses: losses.collect() }
}
