//! Unsaved work whose file has been deleted. Dropping a rig stands for a kill.

use std::fs;
use std::path::PathBuf;

use super::{ROOM, Rig};
use crate::model::{Action, Answer, Dialog, EditCommand, FileCommand};

struct Disk {
    root: tempfile::TempDir,
    pack: PathBuf,
}

impl Disk {
    fn with(name: &str, text: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        let pack = root.path().join("packs").join(name);
        fs::create_dir(root.path().join("packs")).unwrap();
        fs::write(&pack, text).unwrap();
        Self { root, pack }
    }

    fn start(&self, path: Option<&str>) -> Rig {
        let path = path.map(|path| self.root.path().join(path));
        Rig::open(path.as_deref(), Some(&self.root.path().join("home")))
    }

    /// Leaves an edit behind, deletes its file, and returns the edited text.
    fn orphan(&self) -> String {
        let work = self.start(self.pack.to_str()).click(1, 1).text().to_owned();
        assert_ne!(work, fs::read_to_string(&self.pack).unwrap());
        fs::remove_file(&self.pack).unwrap();
        work
    }
}

#[test]
fn opening_a_deleted_pack_brings_its_work_back_in_every_syntax() {
    let slc = "<SokobanLevels><LevelCollection><Level Id='A'><L>#####</L><L># @$.</L></Level></LevelCollection></SokobanLevels>";
    for (name, text) in [("a.xsb", ROOM), ("a.slc", slc), ("a.txt", "#####\n#.@O#\n#####\n\n<>\n")]
    {
        let disk = Disk::with(name, text);
        let work = disk.orphan();
        // The second start shows that a second kill loses nothing either.
        drop(disk.start(disk.pack.to_str()));
        let mut rig = disk.start(disk.pack.to_str());
        assert_eq!((rig.text(), &rig.editor.shell.dialog), (&work[..], &None));
        let pack = rig.editor.document.pack();
        assert_eq!((pack.len(), pack.syntax()), (1, sokoforge_format::Pack::parse(text).syntax()));
        rig.send(EditCommand::Undo).send(FileCommand::Save);
        assert_eq!(fs::read_to_string(&disk.pack).unwrap(), work);
    }
}

#[test]
fn the_work_is_found_without_its_folder_and_by_another_spelling() {
    let disk = Disk::with("a.xsb", ROOM);
    let work = disk.orphan();
    fs::remove_dir(disk.root.path().join("packs")).unwrap();
    assert_eq!(disk.start(Some("home/../packs/a.xsb")).text(), work);
}

#[test]
fn the_offer_keeps_the_path_and_another_missing_pack_takes_nothing() {
    let disk = Disk::with("a.xsb", ROOM);
    let work = disk.orphan();
    let mut rig = disk.start(Some("packs/b.xsb"));
    assert!(matches!(rig.editor.shell.dialog, Some(Dialog::Failure { .. })));
    rig.send(Action::Answer(Answer::Yes)).send(Action::Recover(true)).send(FileCommand::Save);
    assert_eq!(fs::read_to_string(&disk.pack).unwrap(), work);
}

#[test]
fn a_file_that_turns_up_again_is_not_replaced_unasked() {
    let disk = Disk::with("a.xsb", ROOM);
    let work = disk.orphan();
    let mut rig = disk.start(Some("packs/a.xsb"));
    fs::write(&disk.pack, ROOM).unwrap();
    for action in [Action::CheckDisk, FileCommand::Save.into()] {
        assert_eq!(rig.send(action).editor.shell.dialog, Some(Dialog::ChangedOnDisk));
        rig.send(Action::Answer(Answer::Cancel));
    }
    assert_eq!((rig.text(), &fs::read_to_string(&disk.pack).unwrap()[..]), (&work[..], ROOM));
}

#[test]
fn an_unedited_pack_is_kept_for_as_long_as_its_file_is_gone() {
    let disk = Disk::with("a.xsb", ROOM);
    let mut rig = disk.start(Some("packs/a.xsb"));
    fs::remove_file(&disk.pack).unwrap();
    rig.send(Action::CheckDisk);
    drop(rig);
    assert_eq!(disk.start(Some("packs/a.xsb")).text(), ROOM);

    let disk = Disk::with("a.xsb", ROOM);
    let mut rig = disk.start(Some("packs/a.xsb"));
    fs::remove_file(&disk.pack).unwrap();
    rig.send(Action::CheckDisk);
    fs::write(&disk.pack, ROOM).unwrap();
    rig.send(Action::CheckDisk);
    drop(rig);
    assert!(disk.start(None).editor.files.recovery.first_orphan().is_none());
}
