//! What a save keeps, and what it does when others save too.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::PathBuf;
use std::sync::Barrier;

use sokoforge_files::{PackFile, Problem, write_atomically};

fn file_in_a_folder() -> (PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.xsb");
    fs::write(&path, "old").unwrap();
    (path, folder)
}

#[test]
fn of_saves_at_once_only_one_succeeds() {
    const SAVERS: usize = 6;
    for round in 0..20 {
        let (path, folder) = file_in_a_folder();
        let (file, start) = (PackFile::open(&path, None).unwrap().0, Barrier::new(SAVERS));
        if round % 2 == 1 {
            fs::remove_file(&path).unwrap();
        }
        let save = |text: String| {
            start.wait();
            match file.clone().save(&text) {
                Ok(()) => Some(text),
                Err(error) if matches!(error.problem, Problem::ChangedOnDisk) => None,
                Err(error) => panic!("{error}"),
            }
        };
        let saved: Vec<String> = std::thread::scope(|scope| {
            let savers: Vec<_> =
                (0..SAVERS).map(|saver| scope.spawn(move || save(saver.to_string()))).collect();
            savers.into_iter().filter_map(|saver| saver.join().unwrap()).collect()
        });
        assert_eq!(saved, [fs::read_to_string(&path).unwrap()]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn the_longest_name_can_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a".repeat(255));
    for text in ["old", "new"] {
        write_atomically(&path, text.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_hard_link_keeps_the_old_text() {
    let (path, _folder) = file_in_a_folder();
    fs::hard_link(&path, path.with_extension("sok")).unwrap();
    write_atomically(&path, b"new").unwrap();
    assert_eq!(fs::read(path.with_extension("sok")).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn symbolic_links_and_permissions_are_kept() {
    use std::os::unix::fs::PermissionsExt;

    let (real, folder) = file_in_a_folder();
    let link = folder.path().join("link");
    let mode = |path: &PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    std::os::unix::fs::symlink("a.xsb", &link).unwrap();

    let usual = mode(&real);
    fs::remove_file(&real).unwrap();
    write_atomically(&link, b"old").unwrap();
    assert_eq!(mode(&real), usual);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read(&real).unwrap(), mode(&real)), (b"new".into(), 0o640));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write_atomically(&link, b"newer").unwrap_err().to_string().ends_with("read-only"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::MetadataExt;

    use super::*;

    const ACL: &str = "system.posix_acl_access";

    /// `user::rw- user:1234:rw- group::r-- mask::rw- other::---`, as the kernel stores it. The mode
    /// shows the mask in the group's place, so without the ACL the group could write.
    fn acl() -> Vec<u8> {
        let entries: [(u16, u16, u32); 5] =
            [(0x01, 6, !0), (0x02, 6, 1234), (0x04, 4, !0), (0x10, 6, !0), (0x20, 0, !0)];
        let mut bytes = 2u32.to_le_bytes().to_vec();
        for (tag, rights, id) in entries {
            bytes.extend([tag.to_le_bytes(), rights.to_le_bytes()].concat());
            bytes.extend(id.to_le_bytes());
        }
        bytes
    }

    #[test]
    fn the_owner_the_acl_and_extended_attributes_are_kept() {
        let (path, _folder) = file_in_a_folder();
        if fs::metadata(&path).unwrap().uid() == 0 {
            std::os::unix::fs::chown(&path, Some(1234), Some(5678)).unwrap();
        }
        xattr::set(&path, ACL, &acl()).unwrap();
        xattr::set(&path, "user.origin", b"a friend").unwrap();
        let rights = || fs::metadata(&path).map(|of| (of.uid(), of.gid(), of.mode())).unwrap();
        let before = rights();

        write_atomically(&path, b"new").unwrap();
        assert_eq!(rights(), before);
        assert_eq!(xattr::get(&path, ACL).unwrap(), Some(acl()));
        assert_eq!(xattr::get(&path, "user.origin").unwrap().unwrap(), b"a friend");
    }

    #[test]
    fn only_a_new_file_gets_the_default_acl_of_its_folder() {
        let (path, folder) = file_in_a_folder();
        xattr::set(folder.path(), "system.posix_acl_default", &acl()).unwrap();
        for (path, expected) in [(path.clone(), None), (path.with_extension("sok"), Some(acl()))] {
            write_atomically(&path, b"new").unwrap();
            assert_eq!(xattr::get(&path, ACL).unwrap(), expected);
        }
    }
}
