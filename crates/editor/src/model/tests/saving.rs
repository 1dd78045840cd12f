use std::fs;
use std::path::PathBuf;

use super::{ROOM, Rig};
use crate::model::{
    Action, Answer, Dialog, EditCommand, Field, FileCommand, ImportStep, PlayCommand, WindowRequest,
};

fn on_disk(name: &str, bytes: impl AsRef<[u8]>) -> (Rig, PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (Rig::open(Some(&path), Some(&folder.path().join("home"))), path, folder)
}

fn submit(path: &std::path::Path) -> Action {
    Action::Submit(path.display().to_string())
}

#[test]
fn unsaved_work_is_not_dropped_unasked() {
    let (mut rig, path, _folder) = on_disk("a.xsb", ROOM);
    rig.click(1, 1)
        .send(FileCommand::NewPack)
        .send(Action::Answer(Answer::Cancel))
        .send(FileCommand::Quit);
    assert!(
        matches!(rig.editor.shell.dialog, Some(Dialog::Unsaved(_)))
            && !rig.editor.shell.window_requests.contains(&WindowRequest::Close)
    );
    assert!(
        rig.send(Action::Answer(Answer::Yes))
            .editor
            .shell
            .window_requests
            .contains(&WindowRequest::Close)
    );
    assert_eq!(fs::read_to_string(path).unwrap(), ROOM.replacen("#  ", "## ", 1));
}

#[test]
fn a_change_on_disk_reloads_or_asks() {
    let (mut rig, path, _folder) = on_disk("a.xsb", ROOM);
    fs::write(&path, ROOM.replace("Room", "Theirs")).unwrap();
    assert!(
        rig.send(Action::CheckDisk).text().contains("Theirs") && !rig.editor.document.is_dirty()
    );

    fs::write(&path, ROOM).unwrap();
    assert_eq!(
        rig.click(1, 1).send(FileCommand::Save).editor.shell.dialog,
        Some(Dialog::ChangedOnDisk)
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), ROOM);
    rig.send(Action::Answer(Answer::Overwrite));
    assert_eq!(fs::read_to_string(&path).unwrap(), rig.text());
}

#[test]
fn the_only_copy_of_a_deleted_file_counts_as_unsaved() {
    let (mut rig, path, _folder) = on_disk("a.xsb", ROOM);
    fs::remove_file(&path).unwrap();
    rig.send(Action::CheckDisk).send(FileCommand::Quit).send(Action::Answer(Answer::Yes));
    assert_eq!(fs::read_to_string(path).unwrap(), ROOM);
}

#[test]
fn exports_get_their_extension_and_replace_nothing_unasked() {
    use crate::model::Subject;
    let (mut rig, path, _folder) = on_disk("a.xsb", format!("{ROOM}Solution: RR"));
    rig.send(Action::Export(Subject::Solution, "gif")).send(submit(&path));
    assert!(fs::read(path.with_file_name("a.xsb.gif")).unwrap().starts_with(b"GIF"));
    rig.send(Action::Export(Subject::Sheet, "png")).send(submit(&path.with_extension("svg")));
    rig.send(Action::Export(Subject::Level, "png")).send(submit(&path.with_extension("svg")));
    assert!(fs::read_to_string(path.with_extension("svg")).unwrap().contains(">1. Room<"));
    rig.send(Action::Answer(Answer::Yes));
    assert!(fs::read_to_string(path.with_extension("svg")).unwrap().contains(">Room<"));
}

#[test]
fn a_failed_save_says_why_and_keeps_everything() {
    let (mut rig, path, _folder) = on_disk("a.xsb", ROOM);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    rig.click(1, 1).send(FileCommand::Quit).send(Action::Answer(Answer::Yes));
    assert!(
        matches!(&rig.editor.shell.dialog, Some(Dialog::Failure { reason, .. }) if reason.contains("read-only"))
    );
    assert!(
        rig.editor.document.is_dirty()
            && !rig.editor.shell.window_requests.contains(&WindowRequest::Close)
    );
}

#[test]
fn utf8_is_offered_for_what_the_encoding_lacks() {
    let (mut rig, path, _folder) =
        on_disk("a.xsb", [b"Author: Fran\xe7ois\n\n", ROOM.as_bytes()].concat());
    assert!(matches!(
        rig.send(Action::Set(Field::Title, "红".into()))
            .send(FileCommand::Save)
            .editor
            .shell
            .dialog,
        Some(Dialog::OfferUtf8(_))
    ));
    rig.send(Action::Answer(Answer::Yes));
    assert!(fs::read_to_string(path).unwrap().starts_with("Author: François\n\n; 红"));
}

#[test]
fn slc_offers_sok_for_a_solution() {
    let (mut rig, path, _folder) = on_disk(
        "a.slc",
        "<SokobanLevels><LevelCollection><Level Id='A'><L>@$.</L></Level></LevelCollection></SokobanLevels>",
    );
    assert!(matches!(
        rig.send(PlayCommand::TogglePlay)
            .arrows("r")
            .send(PlayCommand::KeepMoves)
            .editor
            .shell
            .dialog,
        Some(Dialog::NeedsSok(_))
    ));
    rig.send(Action::Answer(Answer::Yes))
        .send(submit(&path.with_extension("sok")))
        .send(PlayCommand::KeepMoves)
        .send(FileCommand::Save);
    assert_eq!(
        fs::read_to_string(path.with_extension("sok")).unwrap(),
        "; sokoforge: board 3x1\n@$.\nTitle: A\n\nSolution 1/1 (by hand)\nR\n"
    );
}

#[test]
fn save_as_asks_before_it_replaces_and_import_takes_a_folder() {
    let (mut rig, path, folder) = on_disk("a.xsb", ROOM);
    fs::write(path.with_file_name("b.xsb"), ROOM.repeat(2)).unwrap();
    assert!(matches!(
        rig.send(FileCommand::SaveAs)
            .send(submit(&path.with_file_name("b.xsb")))
            .editor
            .shell
            .dialog,
        Some(Dialog::ConfirmSaveAs(..))
    ));
    rig.send(Action::Answer(Answer::Cancel)).send(FileCommand::Import).send(submit(folder.path()));
    rig.send(ImportStep::ChooseAll).send(ImportStep::AddLevels);
    assert_eq!((rig.editor.document.pack().len(), rig.send(EditCommand::Undo).text()), (4, ROOM));
}

#[test]
fn work_outlives_an_editor_that_never_quit() {
    let (mut rig, path, folder) = on_disk("a.xsb", ROOM);
    let (home, work) = (folder.path().join("home"), rig.click(1, 1).text().to_owned());
    assert_eq!(
        Rig::open(Some(&path), Some(&home)).text(),
        ROOM,
        "a running editor's work is its own"
    );
    drop(rig);
    assert_eq!(Rig::open(Some(&path), Some(&home)).text(), work);

    fs::write(&path, "changed since").unwrap();
    let mut rig = Rig::open(Some(&path), Some(&home));
    assert_eq!((rig.text(), &rig.editor.preferences.recent[..]), ("changed since", &[path][..]));
    assert_eq!(
        (rig.send(Action::Recover(true)).editor.document.path().is_none(), rig.text()),
        (true, &work[..])
    );
    rig.send(FileCommand::Quit).send(Action::Answer(Answer::No));
    drop(rig);
    assert_eq!(fs::read_dir(home.join("recovery")).unwrap().count(), 0);
}

/// These are files as version 1 of their formats has them. Every later release has to open them.
#[test]
fn stored_work_and_preferences_of_version_1_open() {
    let folder = tempfile::tempdir().unwrap();
    let (home, path) = (folder.path(), folder.path().join("a.xsb"));
    fs::write(&path, "123456789").unwrap();
    fs::create_dir(home.join("recovery")).unwrap();
    let work =
        serde_json::json!({"version": 1, "path": path, "base": 0xcbf4_3926_u32, "text": ROOM});
    fs::write(home.join("recovery/1-1.json"), work.to_string()).unwrap();
    let preferences = r#"{"appearance": "dark", "shows_dead": true, "shows_traffic": true, "shows_unused": true, "recent": ["b.sok"]}"#;
    fs::write(home.join("preferences.json"), preferences).unwrap();

    let rig = Rig::open(Some(&path), Some(home));
    let kept = &rig.editor.preferences;
    assert_eq!(rig.text(), ROOM);
    assert_eq!(kept.appearance, crate::model::Appearance::Dark);
    assert!(kept.shows_dead && kept.shows_traffic && kept.shows_unused);
    assert_eq!(kept.recent, [path, "b.sok".into()]);
}

#[test]
fn a_name_never_hides_what_a_saved_file_holds() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(ROOM);
    for name in ["page.html", "pic.PNG", "My pack v1.2"] {
        rig.send(FileCommand::SaveAs).send(submit(&folder.path().join(name)));
        rig.send(Action::Answer(Answer::Cancel));
    }
    let names: Vec<_> =
        fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!(names, ["My pack v1.2.sok"]);
}

#[test]
fn a_text_without_a_level_does_not_replace_the_pack() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("letter.txt");
    fs::write(&path, "Dear Ada,\nthe levels will follow.\n").unwrap();
    let mut rig = Rig::new(ROOM);
    assert_eq!(rig.send(Action::Open(path)).text(), ROOM);
    assert!(matches!(rig.editor.shell.dialog, Some(Dialog::Failure { .. })));
}
