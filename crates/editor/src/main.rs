//! The `sokoforge-editor` program.
#![cfg_attr(all(windows, not(debug_assertions)), windows_subsystem = "windows")]

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Draw, play-test and check Sokoban levels.
#[derive(Parser)]
#[command(
    version,
    after_help = "Press F1 in the window for the keys.\n\nExamples:\n  sokoforge-editor\n  sokoforge-editor pack.sok"
)]
struct Args {
    /// A pack, or a folder of packs [default: a welcome screen]
    path: Option<PathBuf>,
}

fn main() -> ExitCode {
    match sokoforge_editor::run(Args::parse().path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let message = format!("cannot open a window: {error}");
            eprintln!("error: {message}");
            // There the program has no console to print to.
            if cfg!(windows) {
                rfd::MessageDialog::new().set_title("Sokoforge").set_description(message).show();
            }
            ExitCode::from(2)
        }
    }
}
