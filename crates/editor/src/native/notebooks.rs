//! One file for each pack that has versions or attempts, named after the pack's path.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::recovery::resolved;
use crate::model::Notebook;

const FOLDER: &str = "notebooks";
/// The rest of a pack's name is left out, so that the notebook's is never too long.
const MAX_NAME_CHARS: usize = 40;

pub(super) fn read(home: &Path, pack: &Path) -> Result<Notebook, String> {
    let file = file_for(home, pack);
    match std::fs::read(&file) {
        Ok(json) => Ok(Notebook::parse(&json)?),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Notebook::default()),
        Err(error) => Err(format!("{}: {error}", file.display())),
    }
}

pub(super) fn store(home: &Path, pack: &Path, notebook: &Notebook) -> Result<(), String> {
    if read(home, pack)?.is_empty() && notebook.is_empty() {
        return Ok(());
    }
    let folder = home.join(FOLDER);
    std::fs::create_dir_all(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let json = serde_json::to_vec(notebook).map_err(|error| error.to_string())?;
    sokoforge_files::write_atomically(&file_for(home, pack), &json).map_err(|it| it.to_string())
}

fn file_for(home: &Path, pack: &Path) -> PathBuf {
    let pack = resolved(pack);
    let name = pack.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().take(MAX_NAME_CHARS).collect();
    let hash = crc32fast::hash(pack.as_os_str().as_encoded_bytes());
    home.join(FOLDER).join(format!("{name}-{hash:08x}.json"))
}
