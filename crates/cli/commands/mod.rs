//! One module for each command: its arguments and what it does.

pub(crate) mod analyse;
pub(crate) mod convert;
pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod fmt;
pub(crate) mod generate;
pub(crate) mod lint;
pub(crate) mod list;
pub(crate) mod optimise;
pub(crate) mod pick;
pub(crate) mod playtests;
pub(crate) mod rate;
pub(crate) mod render;
pub(crate) mod replay;
pub(crate) mod simulate;
pub(crate) mod solve;
pub(crate) mod suggest;

use clap::CommandFactory;

use crate::args::{Args, Command};
use crate::console::Console;

pub(crate) fn run(command: Command, console: &mut Console) -> anyhow::Result<()> {
    match command {
        Command::Lint(args) => lint::run(&args, console)?,
        Command::List(args) => list::run(&args, console),
        Command::Replay(args) => replay::run(&args, console)?,
        Command::Solve(args) => solve::run(&args, console)?,
        Command::Optimise(args) => optimise::run(&args, console)?,
        Command::Analyse(args) => analyse::run(&args, console)?,
        Command::Rate(args) => rate::run(&args, console)?,
        Command::Suggest(args) => suggest::run(&args, console)?,
        Command::Simulate(args) => simulate::run(&args, console)?,
        Command::Fmt(args) => fmt::run(&args, console),
        Command::Convert(args) => convert::run(&args, console)?,
        Command::Pick(args) => pick::run(&args, console)?,
        Command::Playtests(args) => playtests::run(&args, console)?,
        Command::Diff(args) => diff::run(&args, console)?,
        Command::Render(args) => render::run(&args, console)?,
        Command::Generate(args) => generate::run(&args, console)?,
        Command::Explain(args) => explain::run(&args, console),
        Command::Lsp { .. } => {
            let was_shut_down = sokoforge_lsp::serve(std::io::stdin(), std::io::stdout());
            console.mark_findings(!was_shut_down);
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "sokoforge", &mut script);
            console.write(script);
        }
    }
    Ok(())
}
