use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use sokoforge_engine::Symmetry;
use sokoforge_files::{Encoding, Hints, PackFile};
use sokoforge_format::{Conversion, Holder, Legend, LegendError, Location, Pack, Target, is_map};

use crate::console::Console;
use crate::inputs;
use crate::level_numbers::LevelNumbers;
use crate::output::Output;
use crate::screenshot;
use crate::skin::SkinChoice;

/// Write a pack in another format or notation, turned, or cut down to some levels
#[derive(clap::Args)]
#[command(after_help = "\
A legend names the symbols of wall, floor, goal, box, box-on-goal, player and player-on-goal. What it
does not name stays as in XSB.

Examples:
  sokoforge convert pack.slc pack.sok
  sokoforge convert pack.sok pack.html
  sokoforge convert --level 3 --skin tiles.png pack.sok level.tmx
  sokoforge convert screenshot.png level.sok
  sokoforge convert --level 7 --transform rotate-90 pack.xsb -
  sokoforge convert --from-legend wall=X,box=B,player=P levels.txt pack.sok")]
pub(crate) struct Args {
    /// The pack, a screenshot of a level in any game, or - for standard input
    input: PathBuf,
    /// An .xsb, .sok, .txt, .slc or .json file, an .html page that plays it, a .tmx or .tmj map, or - for XSB on standard output
    output: PathBuf,
    /// Overwrite the output if it exists
    #[arg(long)]
    force: bool,
    /// Let players of an .html page watch each level's best solution
    #[arg(long)]
    with_solutions: bool,
    /// Keep only these levels, such as 3 or 1-5,9
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelNumbers>,
    /// Write boards and moves with run-length counts
    #[arg(long)]
    rle: bool,
    /// Turn (clockwise) or mirror every level, with its solutions
    #[arg(long, value_enum)]
    transform: Option<Transform>,
    /// Write boards in these symbols, as plain text of any extension
    #[arg(long, value_name = "LEGEND", conflicts_with_all = ["rle", "skin"])]
    to_legend: Option<Legend>,
    /// What --to-legend writes between tiles
    #[arg(long, value_enum, requires = "to_legend")]
    separator: Option<Separator>,
    #[command(flatten)]
    skin: SkinChoice,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Separator {
    Space,
    Comma,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Transform {
    #[value(name = "rotate-90")]
    Rotate90,
    #[value(name = "rotate-180")]
    Rotate180,
    #[value(name = "rotate-270")]
    Rotate270,
    FlipHorizontal,
    FlipVertical,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let output = match args.to_legend {
        Some(_) => Output::plain_text(&args.output, args.force)?,
        None => Output::drawn(&args.output, args.force, &args.skin, &args.input)?,
    };
    let output = output.with_solutions(args.with_solutions)?;
    let source = read(args, console)?;
    let indices = args.level.as_ref().map(|levels| levels.indices(&source, &args.input));
    let indices = indices.transpose()?;
    let converted = convert(args, &source, indices.as_deref(), output.target, console)?;
    let Some(legend) = &args.to_legend else {
        let losses = output.write(converted.text(), console)?;
        console.warn_of_all(losses);
        return Ok(());
    };

    let separator = args.separator.map(|separator| match separator {
        Separator::Space => sokoforge_format::Separator::Space,
        Separator::Comma => sokoforge_format::Separator::Comma,
    });
    let text = legend.write(&converted, separator).map_err(|mut error| {
        // A line of a text that has been rewritten would mislead.
        let is_as_read = inputs::legend().is_none() && converted.text() == source.text();
        error.location = error.location.filter(|_| is_as_read);
        placed(&args.input, &error)
    })?;
    output.write(&text, console).map(drop)
}

fn read(args: &Args, console: &mut Console) -> anyhow::Result<Pack> {
    if screenshot::is_picture(&args.input) {
        return screenshot::read(&args.input, console);
    }
    let (file, pack) = match inputs::legend() {
        Some(legend) => match inputs::text(&args.input)? {
            text if is_map(&text) => PackFile::read(
                &args.input,
                text.as_bytes(),
                Hints { encoding: Some(Encoding::UTF_8), legend: Some(legend), companions: None },
            )?,
            text => return legend.read(&text).map_err(|error| placed(&args.input, &error)),
        },
        None => inputs::open(&args.input)?,
    };
    inputs::ensure_clear(args.input.display(), &pack)?;
    if file.encode(pack.text()).is_err() {
        console.warn(format!(
            "{}: some bytes are not valid {}, and may have been replaced",
            args.input.display(),
            file.encoding().name()
        ));
    }
    Ok(pack)
}

fn convert(
    args: &Args,
    source: &Pack,
    indices: Option<&[usize]>,
    target: Target,
    console: &mut Console,
) -> anyhow::Result<Pack> {
    let symmetry = args.transform.map(Transform::symmetry);
    let conversion = Conversion { target, run_length: args.rle, symmetry };
    let mut part = None;
    if let Some(indices) = indices {
        // One level stands alone, but SLC always has a header.
        let (levels, holder) = match indices {
            [_] if target != Target::Slc => (source.extract(indices), Holder::OtherPack),
            _ => (source.part(indices), Holder::Text),
        };
        part = Some(levels.with_context(|| args.input.display().to_string())?);
        console.warn_of_all(source.losses(indices, holder));
    }
    let converted = part.as_ref().unwrap_or(source).convert(conversion).map_err(|error| {
        let index = match indices {
            Some(indices) => error.level.and_then(|place| indices.get(place).copied()),
            None => error.level,
        };
        let entry = index.and_then(|index| source.entry(index));
        let level = entry.map_or(String::new(), |entry| format!("{}: ", entry.name()));
        anyhow!("{}: {level}{error}", args.input.display())
    })?;
    console.warn_of_all(converted.warnings);
    Ok(converted.pack)
}

fn placed(path: &Path, error: &LegendError) -> anyhow::Error {
    match error.location {
        Some(Location { line, column }) => anyhow!("{}:{line}:{column}: {error}", path.display()),
        None => anyhow!("{}: {error}", path.display()),
    }
}

impl Transform {
    fn symmetry(self) -> Symmetry {
        match self {
            Self::Rotate90 => Symmetry::Rotate90,
            Self::Rotate180 => Symmetry::Rotate180,
            Self::Rotate270 => Symmetry::Rotate270,
            Self::FlipHorizontal => Symmetry::FlipHorizontal,
            Self::FlipVertical => Symmetry::FlipVertical,
        }
    }
}
