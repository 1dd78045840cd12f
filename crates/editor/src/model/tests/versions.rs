//! Keeping, comparing and restoring versions.

use sokoforge_engine::{Score, Square, Symmetry};

use super::desk::Desk;
use super::{ROOM, Rig, YARD};
use crate::model::commands::all::*;
use crate::model::versions::Moment;
use crate::model::{Action, Answer, Choice, Dialog, Editor, ListEdit, Recall, Standing, Version};

fn versions(editor: &Editor) -> &[Version] {
    editor.versions.of(&editor.document)
}

fn moments(editor: &Editor) -> Vec<Moment> {
    versions(editor).iter().map(|version| version.moment).collect()
}

#[test]
fn versions_are_kept_at_their_moments_and_stay_out_of_the_pack() {
    let mut desk = Desk::new(YARD);
    desk.stroke(1, 1, false).rest();
    assert_eq!(moments(&desk.0), [Moment::Opened]);
    desk.stroke(2, 1, false)
        .rest()
        .stroke(3, 1, false)
        .send(Design(KeepVersion))
        .send(Design(KeepVersion));
    assert_eq!(desk.notice(), "This is kept already, as version 3.");
    desk.stroke(4, 1, false).send(TogglePlay).send(Action::Paste("u".into())).send(Draw);
    desk.stroke(5, 1, false).send(ShowAssistant).rest().send(TakeSuggestion);
    use Moment::*;
    assert_eq!(moments(&desk.0), [Opened, Paused, ByHand, Played, BeforeSuggestion]);
    (0..6).for_each(|_| _ = desk.send(Undo));
    assert_eq!(desk.text(), YARD);
    assert_eq!((versions(&desk.0).len(), desk.0.versions.present), (5, Some(0)));
}

#[test]
fn pauses_keep_ever_fewer_versions() {
    let wall = "#".repeat(22);
    let floor = format!("#{:20}#\n", "").repeat(5);
    let mut desk = Desk::new(&format!("{wall}\n{:21}#\n{floor}{wall}\n", "#@$."));
    for square in 0..100 {
        desk.stroke(1 + square % 20, 6 - square / 20, false).rest();
    }
    // Two for each distance from 2 to 9, and one for 10.
    assert_eq!(versions(&desk.0).len(), 1 + 17);
}

#[test]
fn each_version_gets_its_own_verdict_score_and_difficulty() {
    let mut desk = Desk::new(ROOM);
    desk.stroke(3, 2, false).send(KeepVersion).stroke(1, 2, true).send(KeepVersion);
    let standings =
        |desk: &Desk| versions(&desk.0).iter().map(Version::standing).collect::<Vec<_>>();
    assert_eq!(standings(desk.settle())[..2], [Standing::Solving; 2]);
    let solvable = Standing::Solvable(Score { moves: 2, pushes: 2 });
    assert_eq!(
        standings(desk.send(ShowVersions).settle()),
        [solvable, Standing::Unsolvable, Standing::Unplayable]
    );
    let is_rated: Vec<bool> = versions(&desk.0).iter().map(|it| it.rating.is_some()).collect();
    assert_eq!(is_rated, [true, false, false]);
}

#[test]
fn restoring_brings_back_the_solutions_in_one_step_and_keeps_what_it_replaces() {
    let text = format!("{YARD}\n{ROOM}\nSolution/Moves\nRR\n\nSolver: a program\n");
    let mut desk = Desk::new(&text);
    desk.send(NextLevel).send(Turn(Symmetry::Rotate90)).send(Action::GoTo(0)).stroke(1, 1, false);
    let turned = desk.text().to_owned();
    desk.send(NextLevel).send(Recall::Restore(0));
    assert_eq!(desk.text(), text.replacen("#       #", "##      #", 1));
    assert_eq!(moments(&desk.0), [Moment::Opened, Moment::BeforeRestoring]);
    assert_eq!(desk.send(Undo).text(), turned);
    assert_eq!(desk.send(Redo).send(Recall::Restore(1)).text(), turned);
}

#[test]
fn a_version_gains_solutions_and_loses_none() {
    let mut desk = Desk::new(ROOM);
    desk.settle().send(KeepSolver).send(Action::List(0, ListEdit::Delete));
    assert!(desk.0.versions.can_restore(0, &desk.0.document));
    assert_eq!(desk.send(Recall::Restore(0)).labels(0), ["Solution 2/2 (solver)"]);
    assert!(!desk.0.versions.can_restore(0, &desk.0.document));
    assert_eq!(moments(&desk.0), [Moment::Opened]);
}

#[test]
fn a_version_has_its_rules_and_can_be_added_as_a_level() {
    let mut desk = Desk::new(ROOM);
    let wide = desk.send(Widen).text().to_owned();
    desk.send(Recall::AddAsLevel(0));
    assert_eq!(desk.text(), format!("{wide}\n{}", ROOM.replace("Room", "Room (version 1)")));
    assert_eq!(moments(&desk.0), [Moment::Added]);
    assert_eq!(desk.send(Undo).text(), wide);
    assert_eq!(desk.send(Recall::Restore(0)).text(), ROOM);
}

#[test]
fn a_comparison_marks_the_squares_that_differ_on_a_board_that_has_grown() {
    let mut desk = Desk::new(ROOM);
    desk.stroke(-1, 2, false).stroke(5, 1, false);
    desk.send(Recall::Compare([Choice::Kept(0), Choice::Now]));
    let comparison = &desk.0.versions.comparing.as_ref().unwrap().comparison;
    assert_eq!(comparison.old, [Square::new(5, 1)]);
    assert_eq!(comparison.new, [Square::new(6, 1), Square::new(0, 2)]);
    assert_eq!(desk.0.shell.dialog, Some(Dialog::Compare));
    assert_eq!(desk.send(Recall::Restore(0)).text(), ROOM);
    assert!(desk.0.shell.dialog.is_none() && desk.0.versions.comparing.is_none());
    desk.send(Recall::Compare([Choice::Kept(7), Choice::Now]));
    assert_eq!(desk.notice(), "Not done: there is no such version.");
}

#[test]
fn versions_follow_their_level_through_moves_deletion_a_reload_and_a_conversion() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sok");
    std::fs::write(&path, format!("{ROOM}\nSolution\nRR\n\n{YARD}")).unwrap();
    let mut rig = Rig::open(Some(&path), None);
    rig.click(1, 1)
        .send(Levels(MoveLevelDown))
        .send(Levels(DeleteLevel))
        .send(Edits(Undo))
        .send(Files(Save));
    assert_eq!(moments(&rig.editor), [Moment::Opened, Moment::BeforeDeleting]);
    std::fs::write(&path, ROOM.replace(". #", ".##")).unwrap();
    rig.send(Action::CheckDisk).send(SaveAs).send(Action::Choose(path.with_extension("slc")));
    rig.send(Action::Answer(Answer::Yes)).send(Recall::Restore(0));
    assert!(rig.text().starts_with("<?xml"));
    assert_eq!(rig.row(2), "#@$ . #");
    assert_eq!(rig.send(Recall::AddAsLevel(1)).row(1), "##    #");
}
