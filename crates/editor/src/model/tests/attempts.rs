//! Played moves and pulls outlast whatever else is done.

use sokoforge_engine::{Move, Symmetry};

use super::{ROOM, Rig, YARD};
use crate::model::commands::all::*;
use crate::model::{Action, ListEdit};

/// The timeline, with a bar at the place on it.
fn played(rig: &Rig) -> String {
    let game = &rig.editor.playing.play().unwrap().game;
    let (made, undone) = game.timeline().split_at(game.moves().len());
    format!("{}|{}", Move::spell(made), Move::spell(undone))
}

fn pulled(rig: &Rig) -> String {
    Move::spell(rig.editor.playing.pull().unwrap().steps())
}

fn with_moves(text: &str) -> Rig {
    let mut rig = Rig::new(text);
    rig.send(TogglePlay).arrows("urrrd").send(UndoMove);
    assert_eq!(played(&rig), "urrr|d");
    rig
}

#[test]
fn watching_leaves_the_moves_and_their_undone_tail() {
    let mut rig = with_moves(&format!("{ROOM}\nSolution\nRR\n"));
    rig.send(WatchBest)
        .send(Action::Tick)
        .send(Moves(ToEnd))
        .send(Moves(Restart))
        .send(Moves(Hint))
        .send(Moves(Hint))
        .send(Moves(Draw))
        .send(Moves(TogglePlay));
    assert_eq!(played(&rig), "urrr|d");
    rig.send(Action::List(0, ListEdit::Watch)).send(Action::Tick).send(OtherAttempt);
    assert_eq!(played(&rig), "urrr|d");
}

#[test]
fn playing_on_from_a_solution_a_hint_or_a_paste_is_another_attempt() {
    let ways: [fn(&mut Rig) -> &mut Rig; 4] = [
        |rig| rig.send(WatchBest).arrows("r"),
        |rig| rig.send(Moves(Restart)).send(Moves(Hint)).send(Moves(Hint)),
        |rig| rig.send(Draw).send(Action::Paste("R".into())),
        |rig| rig.send(Moves(Restart)).send(Action::Paste("R".into())),
    ];
    for way in ways {
        let mut rig = with_moves(&format!("{ROOM}\nSolution\nRR\n"));
        assert!(played(way(&mut rig)).starts_with("R|"));
        assert_eq!(
            played(
                rig.send(Moves(OtherAttempt))
                    .send(Moves(Draw))
                    .send(Moves(TogglePlay))
                    .send(Moves(ToEnd))
            ),
            "urrrd|"
        );
        assert!(played(rig.send(OtherAttempt)).starts_with("R|"));
    }
}

#[test]
fn a_correction_replaces_the_tail_but_a_fresh_start_keeps_it() {
    let mut rig = Rig::new(ROOM);
    rig.send(TogglePlay).arrows("ru").send(UndoMove).arrows("d");
    assert!(!rig.editor.is_enabled(OtherAttempt));
    assert_eq!(played(rig.send(Restart).arrows("u").send(OtherAttempt)), "|Rd");
}

#[test]
fn moves_that_an_edit_blocks_come_back_with_undo() {
    let mut rig = with_moves(ROOM);
    assert_eq!(played(rig.send(Draw).click(3, 1).send(TogglePlay)), "ur|");
    assert_eq!(
        played(rig.arrows("l").send(Moves(Draw)).send(Edits(Undo)).send(Moves(TogglePlay))),
        "urrr|d"
    );
    assert_eq!(played(rig.send(Moves(Draw)).send(Edits(Redo)).send(Moves(TogglePlay))), "url|");
}

#[test]
fn scrubbing_keeps_the_moves_that_are_blocked() {
    let mut rig = with_moves(ROOM);
    rig.send(Draw).click(3, 1).send(Moves(TogglePlay)).send(Moves(UndoMove)).send(Moves(Draw));
    assert_eq!(played(rig.click(5, 3).drag(true, &[(3, 1)]).send(TogglePlay)), "u|rrrd");
}

#[test]
fn moves_and_pulls_turn_with_the_level_and_back() {
    let mut rig = with_moves(ROOM);
    let board = rig.send(TogglePull).click(3, 2).arrows("lU").board();
    rig.send(Moves(Draw)).send(Edits(Turn(Symmetry::Rotate90))).click(3, 5);
    assert_eq!(played(rig.send(TogglePlay)), "rddd|l");
    assert_eq!(pulled(rig.send(TogglePull)), "Ur");
    assert_eq!(
        played(rig.send(Moves(Draw)).send(Edits(Undo)).send(Edits(Undo)).send(Moves(TogglePlay))),
        "urrr|d"
    );
    assert_eq!(rig.send(TogglePull).board(), board);
}

#[test]
fn pulls_outlast_other_modes_a_restart_and_a_board_that_grows() {
    let mut rig = Rig::new(&format!("{ROOM}\n{YARD}"));
    rig.send(TogglePull)
        .click(3, 2)
        .arrows("llU")
        .send(Moves(UndoMove))
        .send(Moves(TogglePlay))
        .send(Levels(NextLevel));
    assert_eq!(pulled(rig.send(Levels(PreviousLevel)).send(Moves(TogglePull))), "LL");
    assert_eq!(
        pulled(
            rig.send(Moves(Restart)).send(Moves(Draw)).send(Moves(TogglePull)).send(Moves(ToEnd))
        ),
        "LLu"
    );
    assert_eq!(pulled(rig.send(Draw).click(-2, -1).send(TogglePull)), "LLu");
    assert_eq!(pulled(rig.send(Draw).click(1, 1).send(TogglePull)), "LL");
    assert_eq!(
        pulled(
            rig.send(Moves(Draw))
                .send(Edits(Undo))
                .send(Moves(TogglePull))
                .send(Moves(UseAsStart))
                .send(Moves(TogglePull))
        ),
        "LLu"
    );
}

#[test]
fn moves_follow_their_level_among_its_twins() {
    let board = ROOM.trim_start_matches("; Room\n");
    let mut rig = with_moves(&format!("{board}\n{board}"));
    assert_eq!(played(rig.send(MoveLevelDown)), "urrr|d");
    assert_eq!(played(rig.send(PreviousLevel)), "|");
    assert_eq!(played(rig.send(Levels(DeleteLevel)).send(Moves(TogglePlay))), "urrr|d");
    assert_eq!(
        played(
            rig.send(Levels(DeleteLevel))
                .send(Edits(Undo))
                .send(Edits(Undo))
                .send(Edits(Undo))
                .send(Moves(TogglePlay))
        ),
        "urrr|d"
    );
    assert_eq!(rig.editor.document.place().index, 0);
}

#[test]
fn moves_follow_their_level_through_a_reload_and_a_conversion() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sok");
    std::fs::write(&path, format!("{YARD}\n{ROOM}")).unwrap();
    let mut rig = Rig::open(Some(&path), None);
    rig.send(Levels(NextLevel)).send(Moves(TogglePlay)).arrows("urr");
    std::fs::write(&path, ROOM.replace(". #", ".##")).unwrap();
    assert_eq!(played(rig.send(Action::CheckDisk)), "urr|");
    rig.send(SaveAs).send(Action::Choose(path.with_extension("slc")));
    assert!(rig.text().starts_with("<?xml"));
    assert_eq!(played(rig.send(Moves(Draw)).send(Moves(TogglePlay))), "urr|");
}

#[test]
fn scrubbing_a_run_leaves_the_moves_played_in_it() {
    let mut rig = Rig::new("######\n#@O..#\n#....#\n######\n\n^>>>\n");
    rig.send(TogglePlay).arrows("dr").send(Moves(Draw)).send(Moves(TogglePlay)).send(Moves(ToEnd));
    assert_eq!(played(rig.send(OtherAttempt)), "dr|");
}
