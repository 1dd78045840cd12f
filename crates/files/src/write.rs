//! Replacing a file in one step: lock it, write a new one beside it, and rename that over it.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use same_file::Handle;
use sokoforge_format::{MAX_FILE_BYTES, has_map_extension, is_map, is_sealed};
use tempfile::{NamedTempFile, TempPath};

use crate::error::explained;
use crate::system::{self, Turn};
use crate::{Error, PackFile, Problem, attributes};

/// How long a save waits for other programs to be done with the file.
const MAX_WAIT: Duration = Duration::from_secs(10);
/// Each pause is up to this long, so that two saves that hold each other up fall out of step.
const RETRY_PAUSE_MICROS: u64 = 10_000;
const MAX_LINKS: usize = 64;

/// Held for reading by each save while it may have a temporary file.
static WRITING: RwLock<()> = RwLock::new(());

/// Waits for the saves that are under way, and holds up all others while the result lives. A program
/// that ends meanwhile leaves no temporary file.
pub fn finish_writing() -> impl Drop {
    WRITING.write().unwrap_or_else(PoisonError::into_inner)
}

/// Tells one content of a file from another, within one run of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes))
    }

    fn of_file(mut file: &File) -> io::Result<Self> {
        file.rewind()?;
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(Self::of(&bytes))
    }
}

enum Attempt {
    Written,
    /// Another program holds the file, or has just put a new one in its place.
    Contended,
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole. It writes
/// through symbolic links, and parts hard links. On Unix it keeps the file's mode, owner, group and
/// extended attributes. It refuses where it cannot keep who may use the file, and where the user may
/// not write the file or its folder, or where the file is someone's Tiled map.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_over(path, None, bytes)
}

/// Writes a file of some name in the folder of another, unless that name is taken: what is there may
/// have been painted over.
pub fn add_beside(other: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    let path = other.with_file_name(name);
    if path.symlink_metadata().is_ok() { Ok(()) } else { write_atomically(&path, bytes) }
}

/// Fails if a file is a Tiled map that is not just as we wrote it.
pub fn ensure_no_foreign_map(path: &Path) -> Result<(), Error> {
    // Tiled also saves maps under the plain extensions of their syntaxes.
    let has =
        |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let is_named_as_map = has_map_extension(path);
    // One that no longer reads as a map, as in a merge conflict, is still someone's work.
    let is_foreign = |text: String| {
        (is_map(&text) || is_named_as_map && !text.trim().is_empty()) && !is_sealed(&text)
    };
    let may_be_map = (is_named_as_map || has("json") || has("xml")) && path.is_file();
    if may_be_map && PackFile::open_text(path, None).is_ok_and(is_foreign) {
        return Err(Error::new(path, Problem::ForeignMap));
    }
    Ok(())
}

/// As [`write_atomically`], but a file that is there must hold the `expected` content, if that is given. Of two
/// programs that expect the same content, only one succeeds.
pub(crate) fn write_over(path: &Path, expected: Option<Digest>, bytes: &[u8]) -> Result<(), Error> {
    ensure_no_foreign_map(path)?;
    let deadline = Instant::now() + MAX_WAIT;
    while Instant::now() < deadline {
        match attempt(path, expected, bytes) {
            Ok(Attempt::Written) => return Ok(()),
            Ok(Attempt::Contended) => {
                let random = RandomState::new().hash_one(());
                std::thread::sleep(Duration::from_micros(random % RETRY_PAUSE_MICROS));
            }
            Err(problem) => return Err(Error::new(path, problem)),
        }
    }
    let busy =
        io::Error::new(ErrorKind::ResourceBusy, "another program keeps the file locked or open");
    Err(Error::new(path, busy))
}

fn attempt(path: &Path, expected: Option<Digest>, bytes: &[u8]) -> Result<Attempt, Problem> {
    match fs::metadata(path) {
        // A device or a pipe must not be replaced by a file.
        Ok(metadata) if !metadata.is_file() => {
            fs::write(path, bytes)?;
            Ok(Attempt::Written)
        }
        // The system would let root write it.
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only").into())
        }
        Ok(_) => replace(&target(path)?, expected, bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Ok(create(&target(path)?, expected, bytes)?)
        }
        Err(error) => Err(error.into()),
    }
}

fn replace(path: &Path, expected: Option<Digest>, bytes: &[u8]) -> Result<Attempt, Problem> {
    let _writing = WRITING.read();
    // A rename asks only for the right to write the folder, so this is what asks about the file.
    let old = File::options().read(true).write(true).open(path);
    let old = old.map_err(|error| explained("the file cannot be written", &error))?;
    let turn = Turn::take(path, &old).map_err(|it| explained("the file cannot be locked", &it))?;
    let Some(_turn) = turn else { return Ok(Attempt::Contended) };
    // A save that has lost the race finds out here, and does not hold up others with its writing.
    if !is_current(&old, path, expected)? {
        return Ok(Attempt::Contended);
    }
    let new = write_beside(path, bytes, Some(&old))?;
    // A program that takes no lock may have written meanwhile.
    if !is_current(&old, path, expected)? {
        return Ok(Attempt::Contended);
    }
    // Windows does not replace a file that is open.
    drop(old);
    Ok(rename(new, path)?)
}

/// Whether `path` still names the open file: a lock on one that has been replaced guards nothing.
/// If it does, other content than expected is an error.
fn is_current(file: &File, path: &Path, expected: Option<Digest>) -> Result<bool, Problem> {
    let is_changed = match expected {
        Some(expected) => Digest::of_file(file)? != expected,
        None => false,
    };
    if Handle::from_path(path)? != Handle::from_file(file.try_clone()?)? {
        return Ok(false);
    }
    if is_changed { Err(Problem::ChangedOnDisk) } else { Ok(true) }
}

fn create(path: &Path, expected: Option<Digest>, bytes: &[u8]) -> io::Result<Attempt> {
    let _writing = WRITING.read();
    let new = write_beside(path, bytes, None)?;
    if expected.is_none() {
        return rename(new, path);
    }
    // There is no file to lock, and another program may be putting it back too.
    match new.persist_noclobber(path) {
        Ok(()) => {
            sync_folder(path);
            Ok(Attempt::Written)
        }
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(Attempt::Contended),
        Err(failure) => Err(failure.error),
    }
}

/// Writes the file that is to take the place of `old`. It is removed again when it is dropped.
fn write_beside(path: &Path, bytes: &[u8], old: Option<&File>) -> io::Result<TempPath> {
    let mut options = File::options();
    options.write(true).create_new(true);
    if old.is_some() {
        attributes::start_private(&mut options);
    }
    let (mut new, name) = tempfile::Builder::new()
        .prefix(".sokoforge-")
        .make_in(folder(path), |name| options.open(name))
        .map(NamedTempFile::into_parts)
        .map_err(|error| explained("its folder cannot be written", &error))?;
    new.write_all(bytes)?;
    if let Some(old) = old {
        attributes::copy(old, &new)?;
    }
    system::sync(&new)?;
    Ok(name)
}

/// Unlike [`TempPath::persist`], the standard rename can replace an open file on Windows.
fn rename(mut new: TempPath, path: &Path) -> io::Result<Attempt> {
    match fs::rename(&new, path) {
        Err(error) if system::is_in_use(&error) => return Ok(Attempt::Contended),
        renamed => renamed.map_err(|error| explained("the file cannot be replaced", &error))?,
    }
    new.disable_cleanup(true);
    sync_folder(path);
    Ok(Attempt::Written)
}

/// Makes a rename outlast a power cut, where the system can. The file is saved either way.
fn sync_folder(path: &Path) {
    if let Ok(folder) = File::open(folder(path)) {
        _ = folder.sync_all();
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The end of a chain of links, which need not exist yet. A loop has been refused by now.
fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder(&path).join(next);
    }
    Ok(path)
}
