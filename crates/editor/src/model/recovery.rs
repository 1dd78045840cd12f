//! Keeping unsaved work on disk, and finding it again after a kill.
//!
//! Each running editor holds a lock on `recovery/<id>.lock`. A `<id>.json` beside a lock that nobody
//! holds is an orphan.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use sokoforge_files::PackFile;
use sokoforge_format::Pack;

use super::opening::is_missing;
use super::{Document, Editor};

const FOLDER: &str = "recovery";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    path: Option<PathBuf>,
    /// The CRC-32 of the saved text that the work started from. If it differs, the user is asked first.
    base: u32,
    text: String,
}

pub(crate) struct Orphan {
    file: PathBuf,
    record: Record,
    _lock: File,
}

/// A record with the saved text that it started from, or `None` if there is nothing unsaved.
type Work = Option<(Record, Arc<str>)>;

pub(crate) struct Recovery {
    writer: Option<(mpsc::Sender<Work>, JoinHandle<()>)>,
    file: PathBuf,
    lock: Option<File>,
}

impl Recovery {
    pub(super) fn start(home: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(home.join(FOLDER))?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let file = home.join(FOLDER).join(format!("{now}-{}.json", std::process::id()));
        let lock = File::create(file.with_extension("lock"))?;
        lock.lock()?;
        let (sender, receiver) = mpsc::channel::<Work>();
        let target = file.clone();
        let thread = std::thread::spawn(move || {
            while let Ok(first) = receiver.recv() {
                let latest = receiver.try_iter().last().unwrap_or(first);
                match latest.and_then(|(record, saved)| {
                    serde_json::to_vec(&Record { base: hash(&saved), ..record }).ok()
                }) {
                    Some(json) => _ = sokoforge_files::write_atomically(&target, &json),
                    None => _ = fs::remove_file(&target),
                }
                // A drag makes many edits, and only its last state matters.
                std::thread::sleep(Duration::from_millis(100));
            }
        });
        Ok(Self { writer: Some((sender, thread)), file, lock: Some(lock) })
    }

    pub(super) fn record(&self, document: &Document) {
        let path = document.path().filter(|path| path.to_str().is_some()).map(Into::into);
        let work = || {
            (
                Record { version: VERSION, path, base: 0, text: document.pack().text().into() },
                Arc::clone(document.saved()),
            )
        };
        if let Some((sender, _)) = &self.writer {
            _ = sender.send(document.is_dirty().then(work));
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            _ = thread.join();
        }
        self.lock = None;
        _ = fs::remove_file(self.file.with_extension("lock"));
    }
}

/// The newest first.
pub(super) fn orphans(home: &Path) -> Vec<Orphan> {
    let mut files: Vec<PathBuf> = fs::read_dir(home.join(FOLDER))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path().with_extension("json"))
        .collect();
    files.sort_unstable_by(|a, b| b.cmp(a));
    files.dedup();
    let adopt = |file: PathBuf| {
        let lock = File::create(file.with_extension("lock"))
            .ok()
            .filter(|lock| lock.try_lock().is_ok())?;
        let bytes = fs::read(&file)
            .inspect_err(|_| _ = fs::remove_file(file.with_extension("lock")))
            .ok()?;
        // The work of a later release is left for that release.
        let record = serde_json::from_slice(&bytes)
            .ok()
            .filter(|record: &Record| record.version <= VERSION)?;
        Some(Orphan { record, file, _lock: lock })
    };
    files.into_iter().filter_map(adopt).collect()
}

/// It is stored, so it must not change with the compiler, as the standard hasher may.
fn hash(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

impl Drop for Orphan {
    fn drop(&mut self) {
        if !self.file.exists() {
            _ = fs::remove_file(self.file.with_extension("lock"));
        }
    }
}

/// One spelling for all paths to a file, which need not exist any more, nor its folder.
fn resolved(path: &Path) -> PathBuf {
    let through = |part: &Path| Some(part.canonicalize().ok()?.join(path.strip_prefix(part).ok()?));
    path.ancestors().find_map(through).unwrap_or_else(|| path.into())
}

impl Orphan {
    /// `None` stands for a pack that was never saved.
    fn is_of(&self, path: Option<&Path>) -> bool {
        self.record.path.as_deref().map(resolved) == path.map(resolved)
    }

    pub(crate) fn name(&self) -> String {
        self.record
            .path
            .as_ref()
            .map_or("a pack that was never saved".into(), |path| path.display().to_string())
    }
}

impl Editor {
    /// Takes up the unsaved work on the pack that was just opened, if the pack is as that work left it.
    pub(super) fn adopt_orphan(&mut self) {
        let own = self.document.path();
        let is_ours = |orphan: &Orphan| {
            orphan.is_of(own)
                && (own.is_none() || orphan.record.base == hash(self.document.saved()))
        };
        if let Some(orphan) =
            self.orphans.iter().position(is_ours).map(|index| self.orphans.remove(index))
        {
            self.restore(orphan);
        }
    }

    pub(super) fn take_orphan_of(&mut self, path: &Path) -> Option<Orphan> {
        let index = self.orphans.iter().position(|orphan| orphan.is_of(Some(path)))?;
        Some(self.orphans.remove(index))
    }

    pub(super) fn recover(&mut self, is_wanted: bool) {
        if self.orphans.is_empty() {
            return;
        }
        let orphan = self.orphans.remove(0);
        if !is_wanted {
            _ = fs::remove_file(&orphan.file);
            return;
        }
        let (file, pack) = match orphan.record.path.as_deref().map(PackFile::open) {
            Some(Ok((file, pack))) => (Some(file), Some(pack)),
            Some(Err(error)) if is_missing(&error) => {
                let path = orphan.record.path.clone().unwrap_or_default();
                return self.restore_deleted(orphan, &path);
            }
            _ => (None, None),
        };
        // Work on an older state of the file must not replace the newer one unasked.
        let is_current = pack.as_ref().is_some_and(|pack| hash(pack.text()) == orphan.record.base);
        self.load(file.filter(|_| is_current), pack.unwrap_or_else(Pack::default));
        self.restore(orphan);
    }

    /// The work keeps its path, so that a save makes the file again.
    pub(super) fn restore_deleted(&mut self, orphan: Orphan, path: &Path) {
        // The file is taken to be empty, so one that turns up there is not replaced unasked.
        let file = PackFile::read(path, std::io::empty()).ok().map(|(file, _)| file);
        self.load(file, Pack::default());
        self.document.set_gone(true);
        self.restore(orphan);
        self.document.forget_history();
        self.tell("Recovered your unsaved work. Its file is gone, and saving makes it again.");
    }

    fn restore(&mut self, orphan: Orphan) {
        self.place.index = self
            .document
            .pack()
            .index_at(
                sokoforge_format::TextEdit::between(self.document.saved(), &orphan.record.text)
                    .span
                    .start,
            )
            .unwrap_or(0);
        self.replace_text(&orphan.record.text);
        self.tell("Recovered your unsaved changes. Undo drops them.");
        // It becomes this editor's record in one step, so that a second kill loses nothing.
        _ = self.recovery.as_ref().map(|recovery| fs::rename(&orphan.file, &recovery.file));
    }
}
