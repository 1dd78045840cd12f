//! A picture where a pack is expected: the level that it shows.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use sokoforge_capture::Screenshot;
use sokoforge_format::Pack;
use sokoforge_render::Skin;
use sokoforge_solver::Monitor;

use crate::console::Console;
use crate::inputs::is_stdin;

/// Goes by the name, or by the first bytes where looking does not use them up.
pub(crate) fn is_picture(path: &Path) -> bool {
    let mut start = Vec::new();
    if is_stdin(path) {
        start.extend(std::io::stdin().lock().fill_buf().unwrap_or_default());
    } else if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(32).read_to_end(&mut start));
    }
    sokoforge_picture::is_picture(path, &start)
}

/// A pack of that one level. Each doubt is a warning.
pub(crate) fn read(path: &Path, console: &mut Console) -> anyhow::Result<Pack> {
    let bytes = if is_stdin(path) {
        sokoforge_files::read_stream(path, std::io::stdin().lock(), 0)?
    } else {
        sokoforge_files::read_file(path)?
    };
    let name = || path.display().to_string();
    let pixels = sokoforge_picture::decode(&bytes).with_context(name)?;
    let reading = sokoforge_capture::read(&Screenshot::new(&pixels), &Monitor::default());
    ensure!(
        reading.is_ok() || Skin::recognise(&pixels).is_none(),
        "{}: no board was found: it is a skin, so pass it as --skin",
        name()
    );
    let reading = reading.with_context(name)?;
    for doubt in reading.doubts() {
        console.warn(format!("{}: {doubt}", name()));
    }
    let mut pack = Pack::default();
    pack.apply(&pack.add_level(0, &reading.draft()).with_context(name)?);
    Ok(pack)
}
