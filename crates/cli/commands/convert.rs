use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::anyhow;
use sokoforge_engine::Symmetry;
use sokoforge_format::Conversion;
use sokoforge_lint::level_name;

use crate::console::Console;
use crate::inputs;
use crate::output::Output;

/// Write a pack in another format, turned, or cut down to one level
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoforge convert pack.slc pack.sok
  sokoforge convert --level 7 --transform rotate-90 pack.xsb -")]
pub(crate) struct Args {
    /// The pack, or - for standard input
    input: PathBuf,
    /// An .xsb, .sok, .txt or .slc file, or - for XSB on standard output
    output: PathBuf,
    /// Overwrite the output if it exists
    #[arg(long)]
    force: bool,
    /// Keep only this level
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Write boards and moves with run-length counts
    #[arg(long)]
    rle: bool,
    /// Turn (clockwise) or mirror every level, with its solutions
    #[arg(long, value_enum)]
    transform: Option<Transform>,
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
    let output = Output::new(&args.output, args.force)?;
    let mut conversion = Conversion::default();
    conversion.target = output.target;

    let (source, pack) = inputs::open(&args.input)?;
    if let Some(number) = args.level {
        conversion.level = Some(inputs::level(&pack, &args.input, number)?.index());
    }
    conversion.run_length = args.rle;
    conversion.symmetry = args.transform.map(Transform::symmetry);
    let converted = pack.convert(conversion).map_err(|error| {
        let level = error
            .level
            .and_then(|index| pack.entry(index))
            .map_or(String::new(), |entry| format!("{}: ", level_name(&entry)));
        anyhow!("{}: {level}{error}", args.input.display())
    })?;
    for warning in &converted.warnings {
        console.warn(warning);
    }
    if source.encode(pack.text()).is_err() {
        console.warn(format!(
            "{}: some bytes are not valid {}, and may have been replaced",
            args.input.display(),
            source.encoding().name()
        ));
    }

    output.write(&converted.pack, console)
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
