//! Records on disk: a folder for each log, with a file for each editor that has added to it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::recovery::resolved;
use crate::model::{Addition, Found, Log, Notebook, RECORDS_FORMAT, Sought};

const NOTEBOOKS: &str = "notebooks";
const NOTEBOOK_NAME_CHARS: usize = 40;

pub(super) struct Logs {
    home: PathBuf,
    /// That of this editor's files.
    name: String,
    /// What could not be written yet. It goes first, as later records build on it.
    unwritten: HashMap<Log, String>,
}

impl Logs {
    pub(super) fn new(home: &Path, seed: u64) -> Self {
        Self { home: home.into(), name: format!("{seed:016x}.jsonl"), unwritten: HashMap::new() }
    }

    fn folder(&self, log: Log) -> PathBuf {
        self.home.join(format!("records-{RECORDS_FORMAT}")).join(log.to_string())
    }

    pub(super) fn find(&self, sought: &Sought) -> Result<Found, String> {
        let notebook = sought.path.as_deref().and_then(|pack| fs::read(self.notebook(pack)).ok());
        sought.find(Notebook::parse(&notebook.unwrap_or_default()), |log| {
            let folder = self.folder(log);
            let mut parts = read(&folder).map_err(|error| explain(&folder, &error))?;
            parts.extend(self.unwritten.get(&log).cloned());
            Ok(parts)
        })
    }

    pub(super) fn add(&mut self, addition: Addition) -> Result<(), String> {
        self.unwritten.entry(addition.log).or_default().push_str(&addition.lines);
        let mut outcome = Ok(());
        for (log, lines) in std::mem::take(&mut self.unwritten) {
            let folder = self.folder(log);
            if let Err(error) = append(&folder, &self.name, &lines, addition.is_hurried) {
                // The line end closes whatever part of a line was written.
                self.unwritten.insert(log, format!("\n{}", lines.trim_start()));
                outcome = Err(explain(&folder, &error));
            }
        }
        outcome
    }

    /// Where notebook 1 of a pack is, if it has one.
    fn notebook(&self, pack: &Path) -> PathBuf {
        let pack = resolved(pack);
        let name = pack.file_name().unwrap_or_default().to_string_lossy();
        let name: String = name.chars().take(NOTEBOOK_NAME_CHARS).collect();
        let hash = crc32fast::hash(pack.as_os_str().as_encoded_bytes());
        self.home.join(NOTEBOOKS).join(format!("{name}-{hash:08x}.json"))
    }
}

fn read(folder: &Path) -> io::Result<Vec<String>> {
    let files = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        files => files?,
    };
    files.map(|file| Ok(String::from_utf8_lossy(&fs::read(file?.path())?).into())).collect()
}

fn append(folder: &Path, name: &str, lines: &str, is_hurried: bool) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = File::options().append(true).create(true).open(folder.join(name))?;
    file.write_all(lines.as_bytes())?;
    if !is_hurried {
        // Not every file system can, and the lines outlast a kill without it.
        _ = file.sync_data();
    }
    Ok(())
}

fn explain(folder: &Path, error: &io::Error) -> String {
    format!("{}: {error}", folder.display())
}
