use std::fs;

use super::{ROOM, Rig};
use crate::model::{Action, DesignCommand, Dialog, EditCommand, FileCommand, PlaytestStep};

/// Ann loses by `D3 down`, and then wins.
pub(crate) fn results_for(board: &str) -> String {
    let head = r#"{"version":2,"tester":"0f","name":"Ann: #1","saved":5,"levels":1}"#;
    let log = r#"{"attempts":["RurDl","RR"]}"#;
    format!(
        "; playtest-results: {head}\nTitle: A (a tester's results)\n\n{board}; playtest: {log}\n"
    )
}

fn losing_pushes(rig: &Rig) -> Vec<String> {
    rig.editor.playtests.losses.iter().flat_map(|it| &it.pushes).map(|it| it.name()).collect()
}

#[test]
fn results_stay_beside_the_pack_and_follow_a_change_of_their_level() {
    let home = tempfile::tempdir().unwrap();
    let (pack, inbox) = (home.path().join("a.sok"), home.path().join("inbox"));
    fs::write(&pack, ROOM).unwrap();
    fs::create_dir(&inbox).unwrap();
    fs::write(inbox.join("ann.sok"), results_for(ROOM)).unwrap();
    fs::write(inbox.join("bad.sok"), results_for(ROOM).replace("RR", "LL")).unwrap();
    let mut rig = Rig::open(Some(&pack), Some(home.path()));
    rig.send(FileCommand::Import).send(Action::Choose(inbox));
    let dialog = &rig.editor.shell.dialog;
    assert!(
        matches!(dialog, Some(Dialog::Failure { reason, .. }) if reason.starts_with("bad.sok"))
    );
    assert_eq!((rig.text(), losing_pushes(&rig)), (ROOM, vec!["D3 down".into()]));
    drop(rig);

    Rig::open(Some(&pack), Some(home.path())).click(1, 1).send(FileCommand::Save);
    let mut rig = Rig::open(Some(&pack), Some(home.path()));
    rig.send(DesignCommand::ShowPlaytests);
    assert_eq!(rig.editor.playtests.report.levels[0].cells(1), ["✓ 2× 0:00 *"]);
    rig.send(PlaytestStep::Watch { board: 0, sitting: 0, attempt: 0 });
    assert_eq!(rig.editor.playtests.watched.as_ref().unwrap().losses[0].event, 3);
}

#[test]
fn a_solution_enters_the_pack_when_asked_and_with_its_credit() {
    let mut rig = Rig::new(ROOM);
    rig.send(Action::Paste(results_for(ROOM)));
    let keep = PlaytestStep::KeepSolution { sitting: 0 };
    assert!(rig.send(keep).send(keep).text().ends_with("Solved by Ann 1 (solution)\nRR\n"));
    assert_eq!(rig.send(EditCommand::Undo).text(), ROOM);
}

#[test]
fn the_solver_judges_a_level_that_has_no_table() {
    let chains = format!("{ROOM}Rules: warehouse\n");
    let mut rig = Rig::new(&chains);
    rig.send(Action::Paste(results_for(&chains))).until(|editor| !editor.playtests.is_searching());
    assert_eq!(losing_pushes(&rig), ["D3 down"]);
}
