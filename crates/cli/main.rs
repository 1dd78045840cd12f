//! The `sokoforge` command.

mod args;
mod batch;
mod commands;
mod console;
mod cursor;
mod escape;
mod failure;
mod inputs;
mod interrupt;
mod level_numbers;
mod limits;
mod output;
mod report;
mod screenshot;
mod skin;
mod split;

use std::process::ExitCode;

use clap::Parser;

use crate::console::Console;

fn main() -> ExitCode {
    // Windows' shells leave it to each program to expand `*.sok`.
    let args = args::Args::parse_from(wild::args_os());
    let mut console = Console::new(args.color);
    inputs::name(args.encoding, args.from_legend);
    interrupt::listen();
    if let Err(error) = commands::run(args.command, &mut console) {
        console.fail(format!("{error:#}"));
    }
    console.finish()
}
