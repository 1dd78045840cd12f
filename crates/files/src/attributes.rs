//! Giving a new file all that the one it replaces has besides its content.

#[cfg(not(unix))]
pub(crate) use self::other::{copy, start_private};
#[cfg(unix)]
pub(crate) use self::unix::{copy, start_private};

#[cfg(unix)]
mod unix {
    use std::collections::BTreeMap;
    use std::ffi::{OsStr, OsString};
    use std::fs::{File, OpenOptions};
    use std::io::{self, ErrorKind};
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};

    use xattr::FileExt;

    use crate::error::explained;

    /// Linux keeps a file's ACL in this extended attribute.
    const ACL: &str = "system.posix_acl_access";
    /// The kernel works these out from the content, so the old values would be wrong.
    const CHECKSUMS: [&str; 2] = ["security.evm", "security.ima"];

    /// Keeps others from opening the new file before it has the old one's permissions.
    pub(crate) fn start_private(options: &mut OpenOptions) {
        options.mode(0o600);
    }

    /// It sets only what differs, since a file system such as FAT refuses to set any of it.
    pub(crate) fn copy(old: &File, new: &File) -> io::Result<()> {
        let (wanted, given) = (old.metadata()?, new.metadata()?);
        if given.uid() != wanted.uid() {
            fchown(new, Some(wanted.uid()), None).map_err(|error| {
                explained("the file belongs to another user, and a save cannot keep that", &error)
            })?;
        }
        if given.gid() != wanted.gid() {
            fchown(new, None, Some(wanted.gid()))
                .map_err(|error| explained("a save cannot keep the file's group", &error))?;
        }
        copy_extended(old, new)?;
        // The mode comes last, since a new owner or ACL changes it.
        if new.metadata()?.mode() != wanted.mode() {
            new.set_permissions(wanted.permissions())
                .map_err(|error| explained("a save cannot keep the file's permissions", &error))?;
        }
        Ok(())
    }

    fn copy_extended(old: &File, new: &File) -> io::Result<()> {
        let (wanted, given) = (extended(old)?, extended(new)?);
        let acl = OsStr::new(ACL);
        // The folder's default ACL would give rights that the old file did not.
        if given.contains_key(acl) && !wanted.contains_key(acl) {
            new.remove_xattr(acl).map_err(|error| not_kept(acl, &error))?;
        }
        for (name, value) in &wanted {
            // Some are the system's own, as on macOS. Only the ACL says who may use the file.
            if given.get(name) != Some(value)
                && let Err(error) = new.set_xattr(name, value)
                && (name == acl || !is_refusal(&error))
            {
                return Err(not_kept(name, &error));
            }
        }
        Ok(())
    }

    fn extended(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
        let mut attributes = BTreeMap::new();
        let names = match file.list_xattr() {
            Ok(names) => names,
            Err(error) if is_refusal(&error) => return Ok(attributes),
            Err(error) => return Err(explained("the file's attributes cannot be read", &error)),
        };
        for name in names.filter(|name| CHECKSUMS.iter().all(|checksum| name != checksum)) {
            match file.get_xattr(&name) {
                Ok(value) => attributes.extend(value.map(|value| (name, value))),
                Err(error) if name != ACL && is_refusal(&error) => {}
                Err(error) => return Err(not_kept(&name, &error)),
            }
        }
        Ok(attributes)
    }

    fn is_refusal(error: &io::Error) -> bool {
        error.kind() == ErrorKind::PermissionDenied || crate::system::is_unsupported(error)
    }

    fn not_kept(name: &OsStr, error: &io::Error) -> io::Error {
        let what = if name == ACL { "ACL".into() } else { format!("attribute {}", name.display()) };
        explained(&format!("a save cannot keep the file's {what}"), error)
    }
}

/// Here a new file takes its rights from its folder.
#[cfg(not(unix))]
mod other {
    use std::fs::{File, OpenOptions};
    use std::io;

    pub(crate) fn start_private(_: &mut OpenOptions) {}

    pub(crate) fn copy(old: &File, new: &File) -> io::Result<()> {
        new.set_permissions(old.metadata()?.permissions())
    }
}
