mod candidates;
mod searching;

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use sokoforge_collection::{Choice, Order};
use sokoforge_engine::counted;
use sokoforge_format::{Holder, Pack, Pick};

use self::candidates::Candidate;
use self::searching::Searching;
use crate::args::choice;
use crate::args::size;
use crate::console::Console;
use crate::inputs::{self, Loaded, Selection};
use crate::level_numbers::LevelNumbers;
use crate::limits::LimitFlags;
use crate::output::Output;
use crate::skin::SkinChoice;
use crate::split;

/// Make a pack from the levels of others
#[derive(clap::Args)]
#[command(after_help = "\
Levels are filtered, sorted, reversed, limited and retitled, in that order. Each keeps its credits,
notes, rules and solutions.

Examples:
  sokoforge pick packs/ --unique --solvable --max-size 12x10 --sort difficulty --limit 60 -o set.sok
  sokoforge pick pack.xsb --solutions-from solved/ -o pack.sok
  sokoforge pick set.sok --retitle \"Level {number}\" --split levels/")]
pub(crate) struct Args {
    /// Files and directories, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Take only these levels of each pack, such as 3 or 1-5,9
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelNumbers>,
    /// Only levels whose title holds this text, in any case
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Only levels that fit this size, walls included
    #[arg(long, value_name = "WxH", value_parser = size)]
    max_size: Option<(u16, u16)>,
    /// Only levels with at least so many boxes
    #[arg(long, value_name = "N")]
    min_boxes: Option<usize>,
    /// Only levels with at most so many boxes
    #[arg(long, value_name = "N")]
    max_boxes: Option<usize>,
    /// Only levels that a stored solution or the solver solves
    #[arg(long)]
    solvable: bool,
    /// Only the first of levels that are the same puzzle, however turned; it gains what the others say
    #[arg(long)]
    unique: bool,
    /// Sort them, the least first; levels without the value go last
    #[arg(long, value_parser = choice(ORDERS))]
    sort: Option<Order>,
    /// Turn the order round
    #[arg(long)]
    reverse: bool,
    /// Keep only the first so many
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// Give each level this title, with {number} for its new number and {title} for its old title
    #[arg(long, value_name = "TEMPLATE")]
    retitle: Option<String>,
    /// Add the solutions and attempts that these packs or files of moves have, turned to fit
    #[arg(long, value_name = "PATH")]
    solutions_from: Vec<PathBuf>,
    /// The pack to write, in the format of its extension, or - for XSB on standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Let players of an .html page watch each level's best solution
    #[arg(long, conflicts_with = "split")]
    with_solutions: bool,
    /// Write one file for each level into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    split: Option<PathBuf>,
    /// The format of the files of --split [default: sok]
    #[arg(long, requires = "split", value_parser = ["sok", "xsb", "txt", "slc", "json", "html", "tmx", "tmj"])]
    extension: Option<String>,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    skin: SkinChoice,
    #[command(flatten)]
    limits: LimitFlags,
}

const ORDERS: &[(&str, Order)] = &[
    ("difficulty", Order::Difficulty),
    ("pushes", Order::Pushes),
    ("size", Order::Size),
    ("boxes", Order::Boxes),
    ("title", Order::Title),
];

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    if let Some((least, most)) = args.min_boxes.zip(args.max_boxes) {
        ensure!(least <= most, "--min-boxes {least} is more than --max-boxes {most}");
    }
    let (any_file, source) = (Path::new("level").with_extension(args.extension()), &args.paths[0]);
    let output = match args.split {
        Some(_) => Output::of_kind(&any_file, &args.skin, source)?,
        None => Output::drawn(&args.output, args.force, &args.skin, source)?,
    };
    let output = output.with_solutions(args.with_solutions)?;
    args.limits.start_threads()?;
    let files = inputs::load(&args.paths, &Selection::default(), console);
    files.iter().try_for_each(|file| inputs::ensure_clear(&file.name, &file.pack))?;
    let mut donors = Vec::new();
    if !args.solutions_from.is_empty() {
        donors = inputs::load(&args.solutions_from, &Selection::default(), console);
    }
    let mut chosen = candidates::read(args, &files, console);
    // A set that silently lacks a pack would look whole.
    ensure!(!console.has_failed(), "nothing was written");
    candidates::add_solutions(&mut chosen, &files, &donors, console);
    arrange(args, &mut chosen, console);
    if chosen.is_empty() {
        console.note("No level meets the conditions, so nothing was written.");
        console.mark_findings(true);
        return Ok(());
    }

    let mut picks: Vec<Pick<'_>> = chosen.iter().map(|level| level.pick.clone()).collect();
    if let Some(template) = &args.retitle {
        for (pick, number) in picks.iter_mut().zip(1..) {
            pick.retitle(&retitled(template, number, pick));
        }
    }
    let (losses, holder) = match (&args.split, &files[..]) {
        (Some(folder), _) => {
            (write_each(args, folder, &output, &picks, console)?, Holder::OtherPack)
        }
        // A part of one pack is still that pack, with its header.
        (None, [only]) => {
            (output.write_text_pack(&only.pack.with_levels(&picks)?, console)?, Holder::Text)
        }
        (None, _) => (
            output.write_text_pack(&Pack::default().with_levels(&picks)?, console)?,
            Holder::OtherPack,
        ),
    };
    console.warn_of_all(chosen.iter().flat_map(|level| &level.warnings));
    console.warn_of_all(losses_by_file(&chosen, &files, holder));
    console.warn_of_all(losses);
    if args.split.is_some() || !output.is_piped() || !donors.is_empty() {
        summarise(&chosen, &files, console);
    }
    Ok(())
}

/// What stays behind in each pack that levels are taken from.
fn losses_by_file(chosen: &[Candidate<'_>], files: &[Loaded], holder: Holder) -> Vec<String> {
    let mut taken: HashMap<*const Pack, Vec<usize>> = HashMap::new();
    for pick in chosen.iter().flat_map(|level| level.copies.iter().chain([&level.pick])) {
        taken.entry(pick.pack).or_default().push(pick.index);
    }
    let mut losses = Vec::new();
    for Loaded { name, pack, .. } in files {
        let of_file =
            taken.get(&std::ptr::from_ref(pack)).map(|indexes| pack.losses(indexes, holder));
        losses.extend(of_file.into_iter().flatten().map(|loss| format!("{name}: {loss}")));
    }
    losses
}

/// Sorts and limits the levels, and drops the unsolved if asked to. Only those are searched whose
/// results can matter.
fn arrange(args: &Args, levels: &mut Vec<Candidate<'_>>, console: &mut Console) {
    let limit = args.limit.map_or(usize::MAX, NonZeroUsize::get);
    let sorts_by_search = matches!(args.sort, Some(Order::Difficulty | Order::Pushes));
    if sorts_by_search {
        Searching::new(args).measure(levels, usize::MAX, console);
    }
    match args.sort {
        Some(order) if args.reverse => levels.sort_by_cached_key(|level| {
            (!order.is_known(&level.facts), std::cmp::Reverse(order.key(&level.facts)))
        }),
        Some(order) => levels.sort_by_cached_key(|level| order.key(&level.facts)),
        None if args.reverse => levels.reverse(),
        None => {}
    }
    if args.solvable && !sorts_by_search {
        Searching::new(args).measure(levels, limit, console);
    }
    levels.truncate(limit);
}

fn retitled(template: &str, number: usize, pick: &Pick<'_>) -> String {
    // The help can show only the long spelling, since clap takes the short one for a line break.
    let numbered = template.replace("{number}", "{n}").replace("{n}", &number.to_string());
    if !numbered.contains("{title}") {
        return numbered;
    }
    numbered.replace("{title}", &pick.title().unwrap_or_default())
}

/// Returns what each file does not hold.
fn write_each(
    args: &Args,
    folder: &Path,
    output: &Output<'_>,
    picks: &[Pick<'_>],
    console: &mut Console,
) -> anyhow::Result<Vec<String>> {
    let titles: Vec<Option<String>> = picks.iter().map(Pick::title).collect();
    let levels: Vec<_> = (1..).zip(titles.iter().map(Option::as_deref)).collect();
    let (extension, mut losses) = (args.extension(), Vec::new());
    for (path, pick) in
        split::files(folder, &levels, extension, args.force, console)?.iter().zip(picks)
    {
        let pack = Pack::default().with_levels(std::slice::from_ref(pick))?;
        let of_file = output.at(path).write_text_pack(&pack, console)?;
        losses.extend(of_file.into_iter().map(|loss| format!("{}: {loss}", path.display())));
    }
    Ok(losses)
}

fn summarise(chosen: &[Candidate<'_>], files: &[Loaded], console: &mut Console) {
    const SHOWN: usize = 20;
    let gainers = (1..).zip(chosen).filter(|(_, level)| !level.added.is_empty());
    for (number, level) in gainers.take(SHOWN) {
        console.note(format!("Added to level {number}: {}.", level.added.join(", ")));
    }
    let all = counted(files.iter().map(|file| file.pack.len()).sum(), "level");
    let added = match chosen.iter().map(|level| level.added.len()).sum() {
        0 => String::new(),
        count => format!(", and added {}", counted(count, "move list")),
    };
    console.note(format!("Picked {} of {all}{added}.", chosen.len()));
}

impl Args {
    fn extension(&self) -> &str {
        self.extension.as_deref().unwrap_or("sok")
    }

    fn choice(&self) -> Choice {
        let mut choice = Choice::default();
        choice.title.clone_from(&self.title);
        choice.max_size = self.max_size;
        (choice.min_boxes, choice.max_boxes) = (self.min_boxes, self.max_boxes);
        choice
    }
}
