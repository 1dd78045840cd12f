//! Attempts and versions outlast the window.

use std::fs;
use std::path::PathBuf;

use sokoforge_engine::{Move, Score, Symmetry};

use super::{ROOM, Rig, YARD};
use crate::model::commands::all::*;
use crate::model::{Action, Answer, Recall, Standing};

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

    /// The bytes of all records.
    fn size(&self) -> usize {
        let logs = fs::read_dir(self.0.path().join("records-1")).into_iter().flatten();
        let files = logs.flat_map(|log| fs::read_dir(log.unwrap().path()).unwrap());
        files.map(|file| fs::read(file.unwrap().path()).unwrap().len()).sum()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// One in which `Room` has two versions, and the moves `urr`.
    fn worked_in(text: &str) -> Self {
        let home = Self::with(text);
        home.open().click(1, 3).send(TogglePlay).arrows("urr").send(Files(Save)).send(Files(Quit));
        home
    }
}

fn kept(rig: &mut Rig) -> (usize, String) {
    let editor = &rig.send(Moves(Draw)).send(Moves(TogglePlay)).editor;
    let moves = Move::spell(editor.playing.play().unwrap().game.moves());
    (editor.versions.of(&editor.document).len(), moves)
}

#[test]
fn a_pack_that_was_only_looked_at_gets_no_records() {
    let home = Home::with(&format!("{ROOM}\n{YARD}"));
    home.open().send(Levels(NextLevel)).send(Files(Save)).send(Files(Quit));
    assert_eq!(home.size(), 0);
}

#[test]
fn work_that_was_not_saved_is_a_version_when_the_pack_is_opened_again() {
    // A symmetric room would not tell which way it was turned.
    let room = ROOM.replacen("#     #", "#    ##", 1);
    let home = Home::with(&room);
    let mut rig = home.open();
    rig.click(1, 3)
        .send(Edits(Turn(Symmetry::Rotate90)))
        .send(Moves(TogglePlay))
        .arrows("rdd")
        .send(TogglePull);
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
    let home = Home::with("######\n#@$ .#\n######\n");
    let json = r########"{"version":1,"pages":[{"index":0,"title":null,"board":"######\n#@$ .#\n######",
        "versions":[{"moment":"by-hand","text":"#####\n#@$.#\n#####\n","best":"R"}],
        "attempts":{"board":"######\n#@$ .#\n######","lines":[
        {"board":"######\n#@$ .#\n######","start":null,"steps":"RR","made":1},
        {"board":"######\n#@$ .#\n######","start":[3,1],"steps":"L","made":1}]}}]}"########;
    let spelt = home.pack().canonicalize().unwrap().join("");
    let hash = crc32fast::hash(spelt.as_os_str().as_encoded_bytes());
    home.write(&format!("notebooks/a.sok-{hash:08x}.json"), json);
    assert_eq!(kept(&mut home.open()), (2, "R".into()));
    let size = home.open().send(Files(Quit)).text().len() + home.size();
    assert_eq!(home.open().text().len() + home.size(), size, "it is copied once");
    let moved = home.0.path().join("b.sok");
    fs::rename(home.pack(), &moved).unwrap();
    let mut rig = Rig::open(Some(&moved), Some(home.0.path()));
    assert_eq!(kept(&mut rig), (2, "R".into()));
    let first = &rig.editor.versions.of(&rig.editor.document)[0];
    assert_eq!(first.standing(), Standing::Solvable(Score { moves: 1, pushes: 1 }));
    assert_eq!(rig.send(TogglePull).row(1), "# @$.#");
}

#[test]
fn records_of_format_1_open_past_a_line_that_was_cut_short() {
    let home = Home::with("######\n#@$ .#\n######\n");
    let path = serde_json::to_string(&home.pack()).unwrap();
    let sighting =
        format!(r#"{{"at":1,"packs":[255],"text":0,"arrangement":5,"path":{path},"boards":[]}}"#);
    home.write("records-1/packs/1.jsonl", &sighting);
    let lines = r########"{"at":2,"level":7,"placed":[5,0]}
        {"at":3,"level":7,"version":{"moment":"by-hand","name":"Short","text":"#####\n#@$.#\n#####\n"}}
        {"at":4,"level":7,"attempt":{"board":"######\n#@$ .#\n######","shared":0,"steps":"R","made":1}}
        {"at":5,"level":7,"attempt":{"after":4,"shared":1,"steps":"l","made":2}}
        {"at":6,"level":7,"attempt":{"after":5,"sha"########;
    home.write("records-1/00000000000000ff/1.jsonl", lines);
    let mut rig = home.open();
    assert_eq!(kept(&mut rig), (2, "Rl".into()));
    assert_eq!(rig.editor.versions.of(&rig.editor.document)[0].name, "Short");
}

#[test]
fn two_windows_keep_each_others_versions_and_names() {
    let home = Home::with(&format!("{ROOM}\n{YARD}"));
    let (mut first, mut second) = (home.open(), home.open());
    first
        .click(1, 1)
        .send(Design(KeepVersion))
        .send(Edits(Undo))
        .send(Recall::Name(1))
        .send(Action::Submit("Nook".into()));
    second
        .click(2, 1)
        .send(Design(KeepVersion))
        .send(Edits(Undo))
        .send(Levels(NextLevel))
        .click(1, 1)
        .send(Design(KeepVersion))
        .send(Edits(Undo));
    let mut third = home.open();
    let versions = third.editor.versions.of(&third.editor.document);
    assert_eq!((versions.len(), versions.iter().filter(|it| it.name == "Nook").count()), (3, 1));
    assert_eq!(kept(third.send(NextLevel)).0, 2);
}

#[test]
fn a_pack_finds_its_records_after_it_is_moved_and_rewritten() {
    let home = Home::worked_in(&format!("{ROOM}\n{YARD}"));
    let text = fs::read_to_string(home.pack()).unwrap();
    home.write("elsewhere/b.xsb", &text.replace('\n', "\r\n"));
    let mut rig = Rig::open(Some(&home.0.path().join("elsewhere/b.xsb")), Some(home.0.path()));
    assert_eq!(kept(&mut rig), (2, "urr".into()));
}

#[test]
fn a_level_that_was_deleted_and_saved_away_can_be_brought_back() {
    let home = Home::worked_in(&format!("{ROOM}\n{YARD}"));
    let board = home.open().click(2, 1).send(Design(KeepVersion)).send(Edits(Undo)).board();
    home.open()
        .send(Action::Set(crate::model::Field::Title, "Nook".into()))
        .send(Levels(DeleteLevel))
        .send(Files(Save));
    let mut rig = home.open();
    let (action, _) = rig.editor.departed().remove(0);
    assert_eq!(rig.send(action).send(Save).board(), board);
    assert!(rig.text().contains("Nook"));
    assert_eq!(kept(home.open().send(NextLevel)), (4, "urr".into()));
    assert!(home.open().editor.departed().is_empty());
}

#[test]
fn the_store_grows_no_faster_than_the_work() {
    let size_after = |rounds| {
        let home = Home::with(&format!(
            "Title: Long\n{}\n{ROOM}",
            "; A line of the licence.\n".repeat(200)
        ));
        let mut rig = home.open();
        for _ in 0..rounds {
            rig.send(TogglePlay)
                .arrows("ud")
                .send(Moves(Draw))
                .send(Design(KeepVersion))
                .send(Files(Save));
        }
        home.size()
    };
    let (few, many) = (size_after(10), size_after(100));
    assert!(many < 10 * few && few < 4_000, "{few} and {many}");
}
