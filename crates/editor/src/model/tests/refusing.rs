//! An action that is refused halfway leaves no trace.

use sokoforge_engine::{MAX_SIDE, Tile};

use super::{ROOM, Rig};
use crate::model::{Action, Answer, Brush, Dialog, EditCommand, PlayCommand, Tool};

const SLC: &str = "<SokobanLevels><LevelCollection><Level Id='A'><L>#######</L><L>#@$ . #</L>\
    <L>#######</L></Level></LevelCollection></SokobanLevels>";

#[test]
fn a_start_that_slc_cannot_hold_leaves_the_board_the_pulls_and_the_history() {
    let mut rig = Rig::new(SLC);
    let drawn = rig.click(5, 1).text().to_owned();
    let pulled =
        rig.send(EditCommand::Undo).send(PlayCommand::TogglePull).click(3, 1).arrows("l").board();
    assert_eq!(rig.row(1), "# @$. #");

    rig.send(PlayCommand::UseAsStart);
    assert!(matches!(rig.editor.shell.dialog, Some(Dialog::NeedsSok(_))));
    assert_eq!((rig.text(), rig.board()), (SLC, pulled));
    assert!(rig.editor.playing.has_pulled() && !rig.editor.document.is_dirty());

    rig.send(Action::Answer(Answer::Cancel)).send(PlayCommand::Draw);
    assert!(!rig.editor.is_enabled(EditCommand::Undo));
    assert_eq!(rig.send(EditCommand::Redo).text(), drawn);
}

#[test]
fn the_pulls_outlast_the_save_as_sok_that_they_need() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(SLC);
    rig.send(PlayCommand::TogglePull).click(3, 1).arrows("l").send(PlayCommand::UseAsStart);
    rig.send(Action::Answer(Answer::Yes)).send(Action::Choose(folder.path().join("a.sok")));
    let text = rig.send(PlayCommand::UseAsStart).text();
    assert!(text.contains("# @$. #") && text.ends_with("Solution 1/1\nR\n"), "{text}");
}

#[test]
fn a_refused_paste_stays_in_play() {
    let mut rig = Rig::new("######\n#@O..#\n######\n\n>>\n");
    let played = rig.send(PlayCommand::TogglePlay).send(Action::Seek(1)).board();
    rig.send(Action::Paste("*.".into()));
    assert!(matches!(rig.editor.shell.dialog, Some(Dialog::NeedsSok(_))));
    assert_eq!((rig.board(), rig.editor.drawing.tool), (played, Tool::Brush));
    assert_eq!(rig.editor.playing.play().unwrap().step(), 1);
}

#[test]
fn a_wide_box_that_does_not_fit_leaves_the_rules() {
    let mut rig = Rig::new(ROOM);
    rig.send(EditCommand::Brush(Brush::WideBox)).click(MAX_SIDE.into(), 1);
    assert!(rig.editor.shell.notice.as_ref().unwrap().text.starts_with("Not done"));
    assert!(rig.text() == ROOM && !rig.editor.is_enabled(EditCommand::Undo));
    assert_eq!(rig.send(Action::Type(Tile::Floor)).text(), ROOM);
}

#[test]
fn a_refused_drag_keeps_the_rest_of_its_gesture() {
    let mut rig = Rig::new(ROOM);
    rig.drag(false, &[(1, 1), (2, 1), (2, MAX_SIDE.into())]);
    assert_eq!((rig.row(1), rig.row(2)), ("###   #".into(), "#@$ . #".into()));
    assert_eq!(rig.send(EditCommand::Undo).text(), ROOM);
}
