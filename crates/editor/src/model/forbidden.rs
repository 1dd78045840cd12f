//! One of each kind of call that the model must not make. Only Clippy compiles this, and it fails
//! if one goes unnoticed, as all would if the crate's `.clippy.toml` were no longer read.

use std::path::Path;

#[expect(dead_code, reason = "it is there to be linted")]
fn each_is_noticed(path: &Path) {
    #[expect(clippy::disallowed_methods)]
    let _ = std::fs::read(path);
    #[expect(clippy::disallowed_methods)]
    let _ = path.exists();
    #[expect(clippy::disallowed_methods)]
    let _ = sokoforge_files::PackFile::open(path, None);
    #[expect(clippy::disallowed_methods)]
    let _ = std::thread::spawn(|| ());
    #[expect(clippy::disallowed_types)]
    let _ = std::time::Instant::now();
}
