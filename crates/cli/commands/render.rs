use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail};
use sokoforge_export::{ExportError, Still};
use sokoforge_format::{Entry, Pack};
use sokoforge_lint::{Solutions, level_name};
use sokoforge_render::Theme;
use sokoforge_solver::tasks::{Answer, Budget, Task};
use sokoforge_solver::{Job, Metric, Monitor, Verdict};

use crate::inputs;
use crate::limits::Limits;

/// Draw a level, a contact sheet of a pack, or a solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoforge render pack.sok sheet.png
  sokoforge render --level 3 pack.sok solution.gif")]
pub(crate) struct Args {
    /// The pack, or - for standard input
    file: PathBuf,
    /// An .svg, .png or .gif file. A GIF shows the best stored solution, or else a mended one or the solver's
    out: PathBuf,
    /// Draw this level only [default for a GIF: 1]
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Use the dark colours
    #[arg(long)]
    dark: bool,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let (_, pack) = inputs::open(&args.file)?;
    let theme = if args.dark { &Theme::DARK } else { &Theme::LIGHT };
    let entry = inputs::level(&pack, &args.file, args.level.unwrap_or(NonZeroUsize::MIN))?;
    let name = args.file.file_stem().unwrap_or_default().to_string_lossy();
    let bytes = match Still::of(&args.out) {
        Some(format) if args.level.is_some() => sokoforge_export::level(&entry, format, theme)?,
        Some(format) => sokoforge_export::sheet(&pack, &name, format, theme)?,
        None if crate::output::extension(&args.out) == "gif" => {
            animation(args, &pack, &entry, theme)?
        }
        None => bail!(
            "{}: the format is not known; end the name in .svg, .png or .gif",
            args.out.display()
        ),
    };
    Ok(sokoforge_files::write_atomically(&args.out, &bytes)?)
}

/// Searches only if the pack holds nothing to show.
fn animation(args: &Args, pack: &Pack, entry: &Entry, theme: &Theme) -> anyhow::Result<Vec<u8>> {
    let unshown =
        || format!("{}: {} has no solution to show", args.file.display(), level_name(entry));
    let level = entry.level().with_context(unshown)?;
    match sokoforge_export::solution(pack, entry, None, theme) {
        Err(ExportError::NoSolution) => {}
        drawn => return Ok(drawn?),
    }
    let (mut budget, monitor) = (args.limits.budget(Budget::default()), Monitor::default());
    let job = Job::within(level.start(), budget).with_leads(Solutions::leads(entry));
    let Answer { mut verdict, nodes, time, .. } = job.complete(&monitor);
    if let Verdict::Solved(found) = &verdict {
        let left = budget.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        budget.node_limit = Some(left.min(Budget::POLISH_NODES));
        budget.time_limit = budget.time_limit.map(|limit| limit.saturating_sub(time));
        let job = job.with_leads(vec![found.moves.clone()]).optimised(Metric::Pushes, budget);
        verdict = job.complete(&monitor).verdict;
    }
    match sokoforge_export::solution(pack, entry, Some(&verdict), theme) {
        Err(ExportError::NoSolution) => Err(anyhow!("{verdict}").context(unshown())),
        drawn => Ok(drawn?),
    }
}
