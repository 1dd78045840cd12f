use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use sokoforge_export::{ExportError, Still, Tileset};
use sokoforge_files::write_atomically;
use sokoforge_format::{Entry, Pack};
use sokoforge_render::{Style, Theme};
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Limits, Metric, Monitor, Verdict};
use sokoforge_tasks::{Answer, Job, Task, nodes};

use crate::console::Console;
use crate::level_numbers::LevelNumbers;
use crate::limits::LimitFlags;
use crate::skin::SkinChoice;
use crate::{inputs, output, split};

/// Draw a level, a contact sheet of a pack, thumbnails or a solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoforge render pack.sok sheet.png
  sokoforge render --level 3 pack.sok solution.gif
  sokoforge render --skin tiles.png pack.sok sheet.png
  sokoforge render pack.sok --split thumbnails/ --square 8 --no-caption")]
pub(crate) struct Args {
    /// The pack, or - for standard input
    file: PathBuf,
    /// An .svg, .png or .gif file. A GIF shows the best stored solution, or else a mended one or the solver's
    #[arg(required_unless_present = "split", conflicts_with = "split")]
    out: Option<PathBuf>,
    /// Draw only these levels, such as 3 or 1-5,9 [default for a GIF: 1]
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelNumbers>,
    /// Use the dark colours
    #[arg(long)]
    dark: bool,
    /// The side of one square [default: one that suits the boards]
    #[arg(long, value_name = "PIXELS")]
    square: Option<NonZeroU16>,
    /// Leave out titles, and the margin around a single level
    #[arg(long)]
    no_caption: bool,
    /// Write one picture for each level into this folder
    #[arg(long, value_name = "DIR")]
    split: Option<PathBuf>,
    /// The format of the pictures of --split [default: png]
    #[arg(long, requires = "split", conflicts_with = "out", value_parser = ["png", "svg", "gif"])]
    extension: Option<String>,
    /// Overwrite the pictures of --split if they exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    skin: SkinChoice,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let (_, pack) = inputs::open(&args.file)?;
    let first = inputs::level(&pack, &args.file, NonZeroUsize::MIN)?;
    console.warn_of_all(first.board().doubts());
    let style = &args.style()?;
    let chosen = args.level.as_ref().map(|levels| levels.indices(&pack, &args.file)).transpose()?;
    let indices = chosen.clone().unwrap_or_else(|| (0..pack.len()).collect());
    if let Some(folder) = &args.split {
        return write_each(args, style, &pack, &indices, folder, console);
    }
    let out = args.out.as_deref().context("name a picture to write, or pass --split")?;
    if let Some(what) = own_work(args, out)?.filter(|_| !args.force) {
        bail!("{}: that is {what}; pass --force to overwrite it", out.display());
    }
    let name = args.file.file_stem().unwrap_or_default().to_string_lossy();
    let bytes = match (chosen.as_deref(), Still::of(out)) {
        (_, None) if output::extension(out) != "gif" => {
            bail!("{}: the format is not known; end the name in .svg, .png or .gif", out.display())
        }
        (Some(&[index]), format) => {
            one(args, style, &pack, &pack.entry(index).unwrap_or(first), format)?
        }
        (_, Some(format)) => sokoforge_export::sheet(&pack, indices, &name, format, style)?,
        (None, None) => animation(args, style, &pack, &first)?,
        (Some(_), None) => bail!("a GIF shows one level; pass --split to get one for each"),
    };
    Ok(write_atomically(out, &bytes)?)
}

/// What a file is, if it holds the designer's work. Any other picture can be drawn again.
fn own_work(args: &Args, out: &Path) -> anyhow::Result<Option<&'static str>> {
    let is = |path: &Path| same_file::is_same_file(out, path).unwrap_or(false);
    let skins =
        [args.skin.path(&args.file)?, SkinChoice::default().path(&args.file).ok().flatten()];
    Ok(if is(&args.file) {
        Some("the pack")
    } else if skins.iter().flatten().any(|skin| is(skin)) {
        Some("the skin")
    } else {
        (out.exists() && Tileset::is_name_of_one(out)).then_some("a map's tileset")
    })
}

/// A level that cannot be drawn is an error, and the others are drawn all the same.
fn write_each(
    args: &Args,
    style: &Style,
    pack: &Pack,
    indices: &[usize],
    folder: &Path,
    console: &mut Console,
) -> anyhow::Result<()> {
    let entries = || indices.iter().filter_map(|&index| pack.entry(index));
    let titles: Vec<Option<String>> = entries().map(|it| it.title().map(Into::into)).collect();
    let numbers = indices.iter().map(|index| index + 1);
    let levels: Vec<_> = numbers.zip(titles.iter().map(Option::as_deref)).collect();
    let extension = args.extension.as_deref().unwrap_or("png");
    for (path, entry) in
        split::files(folder, &levels, extension, args.force, console)?.iter().zip(entries())
    {
        match one(args, style, pack, &entry, Still::of(path)) {
            Ok(bytes) => write_atomically(path, &bytes)?,
            Err(error) => console.fail(format!("{}: {error:#}", path.display())),
        }
    }
    Ok(())
}

fn one(
    args: &Args,
    style: &Style,
    pack: &Pack,
    entry: &Entry,
    format: Option<Still>,
) -> anyhow::Result<Vec<u8>> {
    match format {
        Some(format) => Ok(sokoforge_export::level(entry, format, style)?),
        None => animation(args, style, pack, entry),
    }
}

impl Args {
    fn style(&self) -> anyhow::Result<Style> {
        let theme = if self.dark { Theme::DARK } else { Theme::LIGHT };
        let mut style = Style::new(&theme.with_skin(self.skin.load(&self.file)?));
        (style.square, style.has_captions) = (self.square, !self.no_caption);
        Ok(style)
    }
}

/// Searches only if the pack holds nothing to show.
fn animation(args: &Args, style: &Style, pack: &Pack, entry: &Entry) -> anyhow::Result<Vec<u8>> {
    let unshown = || format!("{}: {} has no solution to show", args.file.display(), entry.name());
    let level = entry.level().with_context(unshown)?;
    match sokoforge_export::solution(pack, entry, None, style) {
        Err(ExportError::NoSolution) => {}
        drawn => return Ok(drawn?),
    }
    let (budget, monitor) = (args.limits.budget(Limits::default()), Monitor::default());
    let job = Job::within(level.start(), budget).with_leads(Solutions::leads(entry));
    let Answer { mut verdict, nodes, time, .. } = job.complete(&monitor);
    if let Verdict::Solved(found) = &verdict {
        let budget = budget.less(nodes, time).at_most(nodes::POLISH);
        let job = job.with_leads(vec![found.moves.clone()]).optimised(Metric::Pushes, budget);
        verdict = job.complete(&monitor).verdict;
    }
    match sokoforge_export::solution(pack, entry, Some(&verdict), style) {
        Err(ExportError::NoSolution) => Err(anyhow!("{verdict}").context(unshown())),
        drawn => Ok(drawn?),
    }
}
