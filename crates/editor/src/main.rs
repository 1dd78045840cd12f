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
    /// Draw with this skin from now on, a picture in the format of YASC and JSoko
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Args { path, skin } = Args::parse();
    match sokoforge_editor::run(path, skin) {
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
