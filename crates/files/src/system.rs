//! What differs between systems and file systems when a file is replaced.

use std::fs::File;
use std::io::{self, ErrorKind};

#[cfg(unix)]
pub(crate) use self::unix::{Turn, is_in_use};
#[cfg(unix)]
use self::unix::{UNSUPPORTED, sync_plainly};
#[cfg(not(unix))]
pub(crate) use self::windows::{Turn, is_in_use};
#[cfg(not(unix))]
use self::windows::{UNSUPPORTED, sync_plainly};

/// Whether the file system lacks what was asked for. Each has its own way to say so.
pub(crate) fn is_unsupported(error: &io::Error) -> bool {
    error.kind() == ErrorKind::Unsupported
        || error.raw_os_error().is_some_and(|code| UNSUPPORTED.contains(&code))
}

/// Writes a file through to the disk, as far as its file system can.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let unless_unsupported = |error| if is_unsupported(&error) { Ok(()) } else { Err(error) };
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => sync_plainly(file).or_else(unless_unsupported),
        outcome => outcome,
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{File, TryLockError};
    use std::io;
    use std::path::Path;

    use rustix::io::Errno;

    pub(super) const UNSUPPORTED: [i32; 5] = [
        Errno::NOTSUP.raw_os_error(),
        Errno::OPNOTSUPP.raw_os_error(),
        Errno::NOLCK.raw_os_error(),
        Errno::INVAL.raw_os_error(),
        Errno::NOTTY.raw_os_error(),
    ];

    /// One save's turn at a file: a lock on the file itself.
    pub(crate) struct Turn {
        _lock: File,
    }

    impl Turn {
        /// `None` while it is another's.
        pub(crate) fn take(_: &Path, file: &File) -> io::Result<Option<Self>> {
            let lock = file.try_clone()?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) if !super::is_unsupported(&error) => Err(error),
                // Without locks, comparing the content is the only guard.
                _ => Ok(Some(Self { _lock: lock })),
            }
        }
    }

    /// Here no program keeps another from opening or replacing a file.
    pub(crate) fn is_in_use(_: &io::Error) -> bool {
        false
    }

    /// On macOS, `sync_all` asks for more than a network share has.
    pub(super) fn sync_plainly(file: &File) -> io::Result<()> {
        Ok(rustix::fs::fsync(file)?)
    }
}

#[cfg(not(unix))]
mod windows {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    const INVALID_FUNCTION: i32 = 1;
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const NOT_SUPPORTED: i32 = 50;
    pub(super) const UNSUPPORTED: [i32; 2] = [INVALID_FUNCTION, NOT_SUPPORTED];

    /// One save's turn at a file. That cannot be replaced while it is open, so the lock is a second
    /// file beside it, which the system removes even if the program is killed.
    pub(crate) struct Turn {
        _lock: File,
    }

    impl Turn {
        /// `None` while it is another's.
        pub(crate) fn take(path: &Path, _: &File) -> io::Result<Option<Self>> {
            let mut options = File::options();
            #[cfg(windows)]
            {
                use std::os::windows::fs::OpenOptionsExt;
                const DELETE_ON_CLOSE: u32 = 0x0400_0000;
                options.share_mode(0).custom_flags(DELETE_ON_CLOSE);
            }
            let name = path.with_added_extension("sokoforge-lock");
            match options.write(true).create(true).truncate(false).open(name) {
                Ok(lock) => Ok(Some(Self { _lock: lock })),
                // A lock that is just being removed is denied like a folder that cannot be written.
                Err(error) if is_in_use(&error) && is_writable(path.parent()) => Ok(None),
                Err(error) => Err(error),
            }
        }
    }

    fn is_writable(folder: Option<&Path>) -> bool {
        folder.is_some_and(|folder| tempfile::tempfile_in(folder).is_ok())
    }

    /// Whether another program has the file open, as a virus scanner does for a moment.
    pub(crate) fn is_in_use(error: &io::Error) -> bool {
        matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    }

    pub(super) fn sync_plainly(_: &File) -> io::Result<()> {
        Ok(())
    }
}
