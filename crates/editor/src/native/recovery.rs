//! Keeping unsaved work on disk, and finding it again after a kill.
//!
//! Each running editor holds a lock on `recovery/<id>.lock`. A `<id>.json` beside a lock that nobody
//! holds is an orphan.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use crate::model::{Orphan, OrphanId, Record, Work};

const FOLDER: &str = "recovery";
/// A drag makes many edits, and only its last state matters.
const PAUSE_BETWEEN_WRITES: Duration = Duration::from_millis(100);

/// Writes this editor's record, on a thread of its own.
pub(super) struct Keeper {
    writer: Option<(Sender<Order>, JoinHandle<()>)>,
    file: PathBuf,
    lock: Option<File>,
}

enum Order {
    Keep(Option<Work>),
    Adopt(OrphanFile),
}

/// The orphans' files, by their ids. They stay locked, so that no other editor offers them.
#[derive(Default)]
pub(super) struct Orphanage(Vec<Option<OrphanFile>>);

pub(super) struct OrphanFile {
    file: PathBuf,
    /// The pack that it is work on.
    pack: Option<PathBuf>,
    _lock: File,
}

impl Keeper {
    pub(super) fn start(home: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(home.join(FOLDER))?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let file = home.join(FOLDER).join(format!("{now}-{}.json", std::process::id()));
        let lock = File::create(file.with_extension("lock"))?;
        // Without locks, another editor may offer this one's work too, which loses nothing.
        _ = lock.lock();
        let ((sender, orders), target) = (mpsc::channel(), file.clone());
        let thread = std::thread::spawn(move || write_records(&orders, &target));
        Ok(Self { writer: Some((sender, thread)), file, lock: Some(lock) })
    }

    pub(super) fn keep(&self, work: Option<Work>) {
        self.send(Order::Keep(work));
    }

    /// It goes through the writer, or an earlier order could still remove what was adopted.
    pub(super) fn adopt(&self, orphan: OrphanFile) {
        self.send(Order::Adopt(orphan));
    }

    fn send(&self, order: Order) {
        if let Some((sender, _)) = &self.writer {
            _ = sender.send(order);
        }
    }
}

fn write_records(orders: &Receiver<Order>, file: &Path) {
    while let Ok(first) = orders.recv() {
        let mut latest = None;
        for order in std::iter::once(first).chain(orders.try_iter()) {
            match order {
                Order::Keep(work) => latest = Some(work),
                Order::Adopt(orphan) => {
                    latest = None;
                    _ = fs::rename(&orphan.file, file);
                }
            }
        }
        match latest {
            Some(Some(work)) => {
                if let Ok(json) = serde_json::to_vec(&Record::from(work)) {
                    _ = sokoforge_files::write_atomically(file, &json);
                }
            }
            Some(None) => _ = fs::remove_file(file),
            None => {}
        }
        std::thread::sleep(PAUSE_BETWEEN_WRITES);
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            _ = thread.join();
        }
        self.lock = None;
        _ = fs::remove_file(self.file.with_extension("lock"));
    }
}

impl Orphanage {
    /// With the orphans for the model, the newest first.
    pub(super) fn find(home: &Path) -> (Self, Vec<Orphan>) {
        let entries = fs::read_dir(home.join(FOLDER)).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> =
            entries.map(|entry| entry.path().with_extension("json")).collect();
        files.sort_unstable_by(|a, b| b.cmp(a));
        files.dedup();
        let (mut orphanage, mut orphans) = (Self::default(), Vec::new());
        for file in files {
            if let Some((file, record)) = OrphanFile::claim(file) {
                orphans.push(Orphan::new(OrphanId(orphanage.0.len()), record));
                orphanage.0.push(Some(file));
            }
        }
        (orphanage, orphans)
    }

    /// Those that are work on the pack at a path.
    pub(super) fn of(&self, pack: &Path) -> Vec<OrphanId> {
        let mut ids = Vec::new();
        for (id, orphan) in self.0.iter().enumerate() {
            if let Some(OrphanFile { pack: Some(own), .. }) = orphan
                && resolved(own) == resolved(pack)
            {
                ids.push(OrphanId(id));
            }
        }
        ids
    }

    pub(super) fn take(&mut self, id: OrphanId) -> Option<OrphanFile> {
        let orphan = self.0.get_mut(id.0).and_then(Option::take);
        debug_assert!(orphan.is_some(), "an orphan is adopted or discarded once");
        orphan
    }
}

impl OrphanFile {
    /// `None` if its editor still runs, or it cannot be read.
    fn claim(file: PathBuf) -> Option<(Self, Record)> {
        let lock = File::create(file.with_extension("lock")).ok()?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return None;
        }
        let Ok(json) = fs::read(&file) else {
            _ = fs::remove_file(file.with_extension("lock"));
            return None;
        };
        let record = Record::parse(&json)?;
        Some((Self { file, pack: record.path.clone(), _lock: lock }, record))
    }

    pub(super) fn discard(self) {
        _ = fs::remove_file(&self.file);
    }
}

impl Drop for OrphanFile {
    fn drop(&mut self) {
        if !self.file.exists() {
            _ = fs::remove_file(self.file.with_extension("lock"));
        }
    }
}

/// One spelling for all paths to a file, which need not exist any more, nor its folder.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let through = |part: &Path| Some(part.canonicalize().ok()?.join(path.strip_prefix(part).ok()?));
    path.ancestors().find_map(through).unwrap_or_else(|| path.into())
}
