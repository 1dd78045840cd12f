use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::Error;

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole. It keeps
/// the file's permissions, writes through symbolic links, and refuses a read-only file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write(path, bytes).map_err(|error| Error::new(path, error))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match std::fs::metadata(path) {
        // A device or a pipe must not be replaced by a file.
        Ok(metadata) if !metadata.is_file() => return std::fs::write(path, bytes),
        Ok(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut file = AtomicWriteFile::open(target(path))?;
    file.write_all(bytes)?;
    file.commit()
}

/// The end of a chain of links, which need not exist yet. A loop has been refused by now.
fn target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(std::fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(64).last().unwrap_or_default()
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn links_and_permissions_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        std::os::unix::fs::symlink("real", &link).unwrap();

        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            (fs::read(&real).unwrap(), fs::metadata(&real).unwrap().permissions().mode() & 0o777),
            (b"new".into(), 0o640)
        );

        fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(write_atomically(&link, b"newer").unwrap_err().to_string().ends_with("read-only"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
