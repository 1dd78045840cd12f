//! Attempts and versions outlast the window.

use std::fs;
use std::path::PathBuf;

use sokoforge_engine::{Move, Score, Symmetry};

use super::{ROOM, Rig, YARD};
use crate::model::Command::*;
use crate::model::{Action, Answer, Standing};

struct Home(tempfile::TempDir);

impl Home {
    fn with(text: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::write(home.pack(), text).unwrap();
        home
    }

    fn pack(&self) -> PathBuf {
        self.0.path().join("a.sok")
    }

    fn open(&self) -> Rig {
        Rig::open(Some(&self.pack()), Some(self.0.path()))
    }

    fn notebook(&self) -> Option<PathBuf> {
        Some(fs::read_dir(self.0.path().join("notebooks")).ok()?.next()?.unwrap().path())
    }

    /// A notebook in which `Room` has two versions, and the moves `urr`.
    fn worked_in(text: &str) -> Self {
        let home = Self::with(text);
        home.open().click(1, 3).send(TogglePlay).arrows("urr").run(&[Save, Quit]);
        home
    }
}

fn kept(rig: &mut Rig) -> (usize, String) {
    let editor = &rig.run(&[Draw, TogglePlay]).editor;
    let moves = Move::spell(editor.playing.play().unwrap().game.moves());
    (editor.versions.of(&editor.document).len(), moves)
}

#[test]
fn a_pack_that_was_only_looked_at_gets_no_notebook() {
    let home = Home::with(&format!("{ROOM}\n{YARD}"));
    home.open().run(&[NextLevel, Save, Quit]);
    assert_eq!(home.notebook(), None);
}

#[test]
fn work_that_was_not_saved_is_a_version_when_the_pack_is_opened_again() {
    // A symmetric room would not tell which way it was turned.
    let room = ROOM.replacen("#     #", "#    ##", 1);
    let home = Home::with(&room);
    let mut rig = home.open();
    rig.click(1, 3).run(&[Turn(Symmetry::Rotate90), TogglePlay]).arrows("rdd").send(TogglePull);
    rig.click(2, 3).arrows("u").send(Quit).send(Action::Answer(Answer::No));
    drop(rig);
    let mut rig = home.open();
    assert_eq!(rig.send(TogglePull).row(2), "# @$. #");
    assert_eq!(kept(&mut rig), (2, "urr".into()));
    assert_eq!(rig.text(), room);
}

#[test]
fn a_page_finds_its_level_after_another_program_has_moved_and_edited_it() {
    let home = Home::worked_in(&format!("{ROOM}\n{YARD}"));
    fs::write(home.pack(), format!("{YARD}\n{}", ROOM.replace(". #", ".##"))).unwrap();
    let mut rig = home.open();
    assert_eq!(kept(&mut rig), (1, String::new()));
    assert_eq!(kept(rig.send(NextLevel)), (3, "urr".into()));
}

#[test]
fn a_page_waits_for_its_level_and_goes_to_no_namesake() {
    let home = Home::worked_in(ROOM);
    let saved = fs::read(home.pack()).unwrap();
    fs::write(home.pack(), YARD.replace("Yard", "Room")).unwrap();
    assert_eq!(kept(home.open().click(1, 1).send(KeepVersion).send(Undo)), (2, String::new()));
    fs::write(home.pack(), saved).unwrap();
    assert_eq!(kept(&mut home.open()), (2, "urr".into()));
}

#[test]
fn a_notebook_of_format_1_opens() {
    let home = Home::worked_in("#####\n#@$.#\n#   #\n#   #\n#####\n");
    let json = r########"{"version":1,"pages":[{"index":0,"title":null,"board":"######\n#@$ .#\n######",
        "versions":[{"moment":"by-hand","text":"#####\n#@$.#\n#####\n","best":"R"}],
        "attempts":{"board":"######\n#@$ .#\n######","lines":[
        {"board":"######\n#@$ .#\n######","start":null,"steps":"RR","made":1},
        {"board":"######\n#@$ .#\n######","start":[3,1],"steps":"L","made":1}]}}]}"########;
    fs::write(home.notebook().unwrap(), json).unwrap();
    fs::write(home.pack(), "######\n#@$ .#\n######\n").unwrap();
    let mut rig = home.open();
    assert_eq!(kept(&mut rig), (2, "R".into()));
    let first = &rig.editor.versions.of(&rig.editor.document)[0];
    assert_eq!(first.standing(), Standing::Solvable(Score { moves: 1, pushes: 1 }));
    assert_eq!(rig.send(TogglePull).row(1), "# @$.#");
}

#[test]
fn a_later_notebook_is_left_alone_and_a_damaged_one_is_replaced() {
    let home = Home::worked_in(ROOM);
    let (file, later) = (home.notebook().unwrap(), r#"{"version":2}"#);
    fs::write(&file, later).unwrap();
    let mut rig = home.open();
    assert!(rig.editor.shell.notice.as_ref().unwrap().text.contains("a later release"));
    rig.click(1, 1).run(&[KeepVersion, Undo]);
    drop(rig);
    assert_eq!(fs::read_to_string(&file).unwrap(), later);

    fs::write(&file, "{").unwrap();
    home.open().click(5, 1).run(&[KeepVersion, Undo]);
    assert_eq!(kept(&mut home.open()).0, 2);
}
