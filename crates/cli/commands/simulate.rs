use std::path::PathBuf;

use sokoforge_files::Error;
use sokoforge_format::Run;

use crate::console::Console;
use crate::inputs;

/// Play a warehouse run and print its coordinate sum
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sokoforge simulate --wide --show run.txt")]
pub(crate) struct Args {
    /// A map, a blank line and moves (<>^v), or - for standard input
    file: PathBuf,
    /// Double the map sideways first, unless it has wide boxes already
    #[arg(long)]
    wide: bool,
    /// Print the final map before the sum
    #[arg(long)]
    show: bool,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let path = &args.file;
    let text = inputs::text(path)?;
    let run = Run::parse(&text, args.wide).map_err(|fault| Error::of_fault(path, &text, &fault))?;
    let mut position = run.level.start();
    position.run(&run.steps);
    if args.show {
        console.write(Run::map(&position.draft()));
    }
    console.line(position.coordinate_sum());
    Ok(())
}
