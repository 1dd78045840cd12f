use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ColorChoice, Parser, Subcommand};
use sokoforge_files::Encoding;
use sokoforge_format::Legend;

use crate::commands::{
    analyse, convert, diff, explain, fmt, generate, lint, list, optimise, pick, playtests, rate,
    render, replay, simulate, solve, suggest,
};

/// Lint, solve, convert and draw Sokoban level packs.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Exit status: 0 if all is well, 1 for findings, 2 if the job could not be done.

Examples:
  sokoforge lint --solve packs/
  sokoforge solve --level 3 pack.xsb
  sokoforge convert pack.slc pack.sok"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
    /// The encoding of files that do not declare one, such as gbk or windows-1251 [default: UTF-8, or else a guess]
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) encoding: Option<Encoding>,
    /// What the tiles of Tiled maps are, by number or class, such as wall=1,box=2. convert also reads
    /// plain rows, CSV, JSON and grids in code with it
    #[arg(long, global = true, value_name = "LEGEND")]
    pub(crate) from_legend: Option<Legend>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Lint(lint::Args),
    List(list::Args),
    Replay(replay::Args),
    Solve(solve::Args),
    Optimise(optimise::Args),
    Rate(rate::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Suggest(suggest::Args),
    Simulate(simulate::Args),
    Fmt(fmt::Args),
    Convert(convert::Args),
    Pick(pick::Args),
    Playtests(playtests::Args),
    Diff(diff::Args),
    Render(render::Args),
    Generate(generate::Args),
    Explain(explain::Args),
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted for clients that always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  sokoforge completions bash > ~/.local/share/bash-completion/completions/sokoforge"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command that has no findings to report prints its results.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Human,
    /// One object a line
    Json,
}

/// Reads `WxH`.
pub(crate) fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let parsed = sides.and_then(|(width, height)| Some((side(width)?, side(height)?)));
    parsed.ok_or("expected a width and a height, such as 9x8")
}

/// A side that is too long for the type is longer than any board's.
fn side(text: &str) -> Option<u16> {
    text.trim().parse::<u64>().ok().map(|side| side.try_into().unwrap_or(u16::MAX))
}

/// Reads one of some names, which the help lists, as the value that it stands for.
pub(crate) fn choice<T: Clone + Send + Sync + 'static>(
    named: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.iter().map(|(name, _)| *name)).try_map(move |given| {
        named.iter().find(|(name, _)| *name == given).map(|it| it.1.clone()).ok_or("no such name")
    })
}
