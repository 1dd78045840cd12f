use std::path::PathBuf;

use sokoforge_engine::counted;
use sokoforge_format::Pack;

use crate::console::Console;
use crate::escape::printable;
use crate::inputs::{self, Filters, Saving, Selection};

/// Tidy the boards and spacing of packs, in place
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sokoforge fmt\n  sokoforge fmt --check packs/")]
pub(crate) struct Args {
    /// Files and directories, or - to filter standard input [default: .]
    paths: Vec<PathBuf>,
    /// Name the files that would change, and write nothing
    #[arg(long)]
    check: bool,
    /// Print the changes as a diff, and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    saving: Saving,
}

pub(crate) fn run(args: &Args, console: &mut Console) {
    let mut files = inputs::load(
        &args.paths,
        &Selection {
            filters: args.filters,
            is_filter: !args.check && !args.diff,
            stdin_name: None,
        },
        console,
    );
    let mut saved = 0;
    for file in &mut files {
        let tidy = file.pack.tidied();
        let is_changed = tidy != file.pack.text();
        if args.diff {
            console.write(file.diff(&tidy));
        } else if args.check && is_changed {
            console.line(format!("Would tidy {}", printable(&file.name)));
        } else if !args.check && (is_changed || file.is_stdin) {
            file.pack = Pack::parse(tidy);
            let is_saved = file.save(&args.saving, console);
            if is_saved && !file.is_stdin {
                saved += 1;
            }
        }
        console.mark_findings(is_changed && (args.check || args.diff));
    }
    if saved > 0 {
        console.note(format!("Tidied {} of {}.", saved, counted(files.len(), "file")));
    }
}
