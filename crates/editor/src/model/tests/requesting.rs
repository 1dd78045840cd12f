//! The model alone, with the test for its host.

use sokoforge_engine::Tile;
use sokoforge_files::PackFile;

use super::ROOM;
use crate::model::{Action, Editor, FileCommand, Reading, Reply, Request, SolveCommand, Start};

#[test]
fn a_pack_is_opened_solved_and_saved_without_a_disk_or_a_thread() {
    let mut editor = Editor::new(Start { path: Some("a.xsb".into()), ..Start::default() });
    let Some(Request::Read(purpose, path)) = editor.shell.requests.pop_front() else {
        panic!("it asks for no file");
    };
    let content = PackFile::read(&path, ROOM.as_bytes(), None).map_err(Into::into);
    let reading = Reading { path, content, settings: Ok(Box::default()), orphans: Vec::new() };
    editor.apply(Action::Reply(Reply::Read(purpose, Box::new(reading))));
    editor.apply(Action::Type(Tile::Floor));

    assert!(editor.checks.verdicts.solution().is_none());
    while let Some(assignment) = editor.checks.scheduler().assign() {
        assignment.run(|| ());
    }
    for action in [Action::Poll, SolveCommand::KeepSolver.into(), FileCommand::Save.into()] {
        editor.apply(action);
    }
    let Some(Request::Save(save)) = editor.shell.requests.pop_back() else {
        panic!("it asks for no save");
    };
    assert_eq!(*save.text, ROOM.replacen('#', " ", 1) + "\nSolution 2/2 (solver)\nRR\n");
    assert!(editor.document.is_dirty());
    editor.apply(Action::Reply(Reply::Saved(Ok((save, Ok(Box::default()))))));
    assert!(!editor.document.is_dirty());
}
