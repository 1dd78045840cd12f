use sokoforge_picture::{RgbaImage, encode_png, scaled_crisply};
use sokoforge_render::{Skin, Theme};

use super::{ROOM, Rig};
use crate::model::{Action, Dialog, Editor, Subject, ViewCommand};
use crate::web::rig::{Storage, Tab};

/// Our own tiles, at a size that tells them from others.
fn skin(side: u32) -> Vec<u8> {
    encode_png(&scaled_crisply(&Theme::DARK.template(), 4 * side, 6 * side))
}

fn side(editor: &Editor) -> Option<u32> {
    editor.skins.shown().map(Skin::side)
}

#[test]
fn a_skin_that_is_opened_leaves_unsaved_work_alone_and_is_remembered() {
    let home = tempfile::tempdir().unwrap();
    let (pack, art) = (home.path().join("a.sok"), home.path().join("art.png"));
    std::fs::write(&pack, ROOM).unwrap();
    std::fs::write(&art, skin(24)).unwrap();
    let mut rig = Rig::open(Some(&pack), Some(home.path()));
    rig.click(1, 1).send(Action::Open(art.clone()));
    assert_eq!((side(&rig.editor), &rig.editor.shell.dialog), (Some(24), &None));
    assert!(rig.editor.document.is_dirty());

    std::fs::write(&art, skin(32)).unwrap();
    assert_eq!(side(&rig.send(Action::CheckDisk).editor), Some(32));
    assert_eq!(side(&Rig::open(None, Some(home.path())).editor), Some(32));
    std::fs::remove_file(&art).unwrap();
    let later = Rig::open(None, Some(home.path()));
    assert!(later.editor.shell.notice.unwrap().text.starts_with("The skin cannot be read"));
    assert_eq!(side(&rig.send(ViewCommand::OwnTiles).editor), None);
    assert!(Rig::open(None, Some(home.path())).editor.shell.notice.is_none());
}

#[test]
fn a_projects_skin_outranks_a_remembered_one_but_not_a_new_choice() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name);
    for (name, bytes) in [
        ("a.sok", ROOM.into()),
        ("sokoforge.toml", "skin = 'theirs.png'".into()),
        ("theirs.png", skin(24)),
        ("mine.png", skin(32)),
    ] {
        std::fs::write(path(name), bytes).unwrap();
    }
    Rig::open(None, Some(home.path())).send(Action::UseSkin(path("mine.png")));
    let mut rig = Rig::open(Some(&path("a.sok")), Some(home.path()));
    assert_eq!(side(&rig.editor), Some(24));
    rig.send(ViewCommand::ChooseSkin).send(Action::Choose(path("a.sok")));
    assert!(
        matches!(&rig.editor.shell.dialog, Some(Dialog::Failure { reason, .. }) if reason.contains("not a PNG"))
    );
    assert_eq!(side(&rig.editor), Some(24));
    assert_eq!(
        side(&rig.send(Action::UseSkin(path("mine.png"))).send(Action::CheckDisk).editor),
        Some(32)
    );
}

#[test]
fn a_browser_keeps_a_dropped_skin_and_exports_with_it() {
    let storage = &mut Storage::default();
    let (mut tab, mut editor) = Tab::new("", storage);
    tab.open(&mut editor, "a.sok", ROOM.as_bytes(), storage);
    tab.open(&mut editor, "art.png", &skin(24), storage);
    let mut editor = tab.reload(storage);
    assert_eq!(side(&editor), Some(24));
    for (subject, name, extension) in [(Subject::Map, "a", "tmx"), (Subject::Tiles, "own", "png")] {
        tab.apply(&mut editor, Action::Export(subject, extension), storage);
        tab.apply(&mut editor, Action::Submit(name.into()), storage);
    }
    let [(_, map), (tileset, _), (_, own)] = &tab.downloads[..] else { panic!("not three files") };
    let map = String::from_utf8_lossy(map);
    assert!(map.contains("tilewidth=\"24\"") && map.contains(tileset.to_str().unwrap()));
    assert_eq!(Skin::read(own).unwrap().side(), 48);

    tab.open(&mut editor, "shot.png", &encode_png(&RgbaImage::new(64, 64)), storage);
    assert_eq!(side(&editor), Some(24));
}
