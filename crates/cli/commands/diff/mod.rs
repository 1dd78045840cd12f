mod boards;
mod json;
mod review;
mod text;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;
use sokoforge_collection::{Aspect, changes, header_changes};
use sokoforge_format::Pack;
use sokoforge_solver::Limits;

use self::review::{Reviewed, Reviewer};
use crate::console::{Console, progress_bar};
use crate::inputs;
use crate::interrupt::interruptible;
use crate::limits::LimitFlags;

/// Show what changed between two packs, level by level
#[derive(clap::Args)]
#[command(after_help = "\
Levels are matched by content. Those that changed are solved, to tell whether an edit made one
unsolvable, broke a solution or opened a shortcut. The status is 1 if anything changed.

Examples:
  sokoforge diff old.sok new.sok
  git show main:pack.sok | sokoforge diff --format markdown - pack.sok
  git difftool --no-prompt --extcmd 'sokoforge diff' -- '*.sok'")]
pub(crate) struct Args {
    /// The pack as it was, or - for standard input
    old: PathBuf,
    /// The pack as it is, or - for standard input
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Human,
    /// One object a line
    Json,
    /// For a comment on a pull request
    Markdown,
}

/// All that there is to print.
struct Diff<'a> {
    old: &'a Pack,
    new: &'a Pack,
    header: Vec<Aspect>,
    levels: Vec<Reviewed>,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    ensure!(
        !(inputs::is_stdin(&args.old) && inputs::is_stdin(&args.new)),
        "only one of the packs can be standard input"
    );
    args.limits.start_threads()?;
    let (old, new) = rayon::join(|| open(&args.old), || open(&args.new));
    let (old, new) = (&old?, &new?);
    let changes = changes(old, new);
    let reviewer = Reviewer {
        old,
        new,
        budget: args.limits.budget(Limits::default()),
        judges_all: args.format == Format::Json,
        monitor: interruptible(),
    };
    let bar = progress_bar(changes.len());
    let levels = changes.into_par_iter().with_max_len(1).map(|change| {
        let reviewed = reviewer.review(change);
        bar.inc(1);
        reviewed
    });
    // A file that comes or goes has no header to compare.
    let header =
        if old.is_empty() || new.is_empty() { Vec::new() } else { header_changes(old, new) };
    let diff = Diff { old, new, header, levels: levels.collect() };
    bar.finish_and_clear();

    match args.format {
        Format::Human => text::human(&diff, console),
        Format::Json => json::print(&diff, console),
        Format::Markdown => text::markdown(&diff, console),
    }
    console.mark_findings(!diff.is_empty());
    Ok(())
}

/// For a pack that is added or deleted, git names an empty file, or one that may not be there.
fn open(path: &Path) -> anyhow::Result<Pack> {
    if path == Path::new("/dev/null") || (cfg!(windows) && path == Path::new("nul")) {
        return Ok(Pack::default());
    }
    let (_, pack) = inputs::read(path)?;
    let is_named_as_pack = path.extension().is_some_and(|it| it == "sok" || it == "xsb");
    let is_emptied = pack.text().trim().is_empty() || is_named_as_pack;
    ensure!(is_emptied || !pack.is_empty(), "{}: the file has no level", path.display());
    Ok(pack)
}

impl Diff<'_> {
    fn is_empty(&self) -> bool {
        self.header.is_empty() && self.levels.is_empty()
    }
}
