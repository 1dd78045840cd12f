//! Ctrl-C: it ends a search with what that has found, and else the program, once its file is written.

use std::sync::OnceLock;

use sokoforge_solver::Monitor;

/// What shells report for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

static SEARCH: OnceLock<Monitor> = OnceLock::new();

pub(crate) fn listen() {
    // Without a handler, Ctrl-C still ends the program.
    _ = ctrlc::set_handler(|| match SEARCH.get() {
        Some(search) => search.cancel(),
        None => {
            let _no_more_saves = sokoforge_files::finish_writing();
            std::process::exit(INTERRUPTED);
        }
    });
}

/// The monitor that Ctrl-C cancels from now on, with the pool's number of threads.
pub(crate) fn interruptible() -> Monitor {
    let monitor = SEARCH.get_or_init(Monitor::default);
    monitor.set_threads(rayon::current_num_threads());
    monitor.clone()
}
