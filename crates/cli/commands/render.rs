use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, bail};
use sokoforge_engine::{Direction, Level};
use sokoforge_format::{Entry, Pack, Syntax};
use sokoforge_lint::level_name;
use sokoforge_render::{Picture, Theme, animation};
use sokoforge_solver::{Options, Verdict, solve};

use crate::inputs;

/// Draw a level, a contact sheet of a pack, or a solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoforge render pack.sok sheet.png
  sokoforge render --level 3 pack.sok solution.gif")]
pub(crate) struct Args {
    /// The pack, or - for standard input
    file: PathBuf,
    /// An .svg, .png or .gif file. A GIF shows the stored solution with the fewest pushes, or else the solver's
    out: PathBuf,
    /// Draw this level only [default for a GIF: 1]
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Use the dark colours
    #[arg(long)]
    dark: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let (_, pack) = inputs::open(&args.file)?;
    let theme = if args.dark { &Theme::DARK } else { &Theme::LIGHT };
    let entry = inputs::level(&pack, &args.file, args.level.unwrap_or(NonZeroUsize::MIN))?;
    let name = args.file.file_stem().unwrap_or_default().to_string_lossy();
    let picture = || match args.level {
        Some(_) => Ok(Picture::level(entry.draft(), entry.title(), theme)),
        None => Picture::sheet(
            pack.header().title().unwrap_or(&name),
            pack.entries().map(|entry| (entry.draft().clone(), entry.caption())),
            theme,
        ),
    };
    let bytes = match super::convert::extension(&args.out).as_str() {
        "svg" => picture()?.svg().into_bytes(),
        "png" => picture()?.png()?,
        "gif" => {
            let play = entry
                .level()
                .map_err(anyhow::Error::from)
                .and_then(|level| Ok((steps(&pack, &entry, &level)?, level)));
            let (steps, level) = play.with_context(|| {
                format!("{}: {} has no solution to show", args.file.display(), level_name(&entry))
            })?;
            animation(&level, &steps, theme)?
        }
        _ => bail!(
            "{}: the format is not known; end the name in .svg, .png or .gif",
            args.out.display()
        ),
    };
    Ok(sokoforge_files::write_atomically(&args.out, &bytes)?)
}

fn steps(pack: &Pack, entry: &Entry, level: &Level) -> anyhow::Result<Vec<Direction>> {
    let solutions = entry.move_lists().iter().filter_map(|list| Some((list.solves(level)?, list)));
    match solutions.min_by_key(|&(score, _)| score) {
        _ if pack.syntax() == Syntax::Run => Ok(pack.run_steps()),
        Some((_, stored)) => Ok(stored.steps()),
        None => match solve(&level.start(), &Options::default()).verdict {
            Verdict::Solved(solution) => {
                Ok(solution.moves.iter().map(|made| made.direction).collect())
            }
            verdict => bail!("{verdict}"),
        },
    }
}
