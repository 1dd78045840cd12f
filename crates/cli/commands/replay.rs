use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;
use sokoforge_engine::Outcome;
use sokoforge_format::parse_moves;

use crate::args::Format;
use crate::console::Console;
use crate::inputs;

/// Play moves on a level
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sokoforge replay --level 2 pack.xsb 'ul3R'")]
pub(crate) struct Args {
    /// The pack, or - for standard input
    file: PathBuf,
    /// Moves in LURD notation, or - to read them from standard input
    moves: String,
    /// The level to play
    #[arg(long, value_name = "N", default_value = "1")]
    level: NonZeroUsize,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Result {
    status: &'static str,
    moves: usize,
    pushes: usize,
    failed_at: Option<usize>,
    board: Vec<String>,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let is_piped = args.moves == "-";
    ensure!(
        !(is_piped && inputs::is_stdin(&args.file)),
        "the pack and the moves cannot both come from standard input"
    );
    let entry = inputs::level(&inputs::open(&args.file)?.1, &args.file, args.level)?;
    let name = format!("{}: {}", args.file.display(), entry.name());
    let level = entry.level().with_context(|| format!("{name} cannot be played"))?;
    if let Err(typo) = entry.certain_level() {
        console.warn(format!("{name}: {typo}, which is read as floor"));
    }
    let moves = if is_piped { inputs::text(Path::new("-"))? } else { args.moves.clone() };
    let replay = level.start().replay(parse_moves(&moves).context("cannot read the moves")?);

    let (score, board) = (replay.end.score(), replay.end.draft());
    let failed_at = if let Outcome::Blocked(step) = replay.outcome { Some(step + 1) } else { None };
    let status = match replay.outcome {
        Outcome::Solved => "solved",
        Outcome::Unfinished => "unfinished",
        Outcome::Blocked(_) => "illegal",
    };
    match (args.format, failed_at) {
        (Format::Json, _) => console.json(&Result {
            status,
            moves: score.moves,
            pushes: score.pushes,
            failed_at,
            board: board.lines(),
        }),
        (Format::Human, None) => console.line(format!("{board}\n{status}: {score}")),
        (Format::Human, Some(step)) => {
            console.line(format!("{board}\n{status}: move {step} is blocked, after {score}"))
        }
    }
    console.mark_findings(replay.outcome != Outcome::Solved);
    Ok(())
}
