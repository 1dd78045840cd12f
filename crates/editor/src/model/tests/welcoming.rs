//! The welcome screen.

use sokoforge_engine::{Point, Tile};

use super::desk::Desk;
use crate::model::{
    Action, Answer, BuiltIn, Command, DesignCommand, Dialog, EditCommand, Editor, FileCommand,
    LevelCommand, PlayCommand, Start, ViewCommand,
};

fn welcomed() -> Desk {
    let desk = Desk(Editor::new(Start::default()));
    assert!(desk.0.welcome.is_shown());
    desk
}

#[test]
fn nothing_changes_the_pack_behind_it() {
    let press = Action::Press { point: Point::default(), erase: true };
    let actions = Command::all().map(Action::from).chain([Action::Type(Tile::Box), press]);
    for action in actions {
        let mut desk = welcomed();
        desk.send(action.clone());
        let is_untouched = desk.text() == sokoforge_levels::STARTER;
        assert!(is_untouched || !desk.0.welcome.is_shown(), "{action:?}");
    }
    assert!(welcomed().send(Action::Type(Tile::Box)).0.welcome.is_shown());
}

#[test]
fn it_waits_behind_a_dialog_that_is_cancelled() {
    for command in [Command::Files(FileCommand::Open), Command::Looks(ViewCommand::Keys)] {
        let mut desk = welcomed();
        desk.send(command).send(Action::Answer(Answer::Cancel)).settle();
        assert!(desk.0.welcome.is_shown());
    }
}

#[test]
fn keys_that_need_a_pack_get_the_starter_pack() {
    for command in [
        Command::Files(FileCommand::OpenBuiltIn(BuiltIn::Starter)),
        Command::Edits(EditCommand::Deselect),
        Command::Moves(PlayCommand::TogglePlay),
    ] {
        let mut desk = welcomed();
        assert_eq!(desk.send(command).text(), sokoforge_levels::STARTER);
        assert!(!desk.0.welcome.is_shown());
    }
}

#[test]
fn new_levels_get_a_pack_of_their_own() {
    let mut desk = welcomed();
    assert_eq!(desk.send(DesignCommand::Generate).0.shell.dialog, Some(Dialog::Generate));
    assert_eq!(desk.text(), "");
    for action in [LevelCommand::NewLevel.into(), Action::Paste(super::ROOM.into())] {
        assert_eq!(welcomed().send(action).0.document.pack().len(), 1);
    }
}
