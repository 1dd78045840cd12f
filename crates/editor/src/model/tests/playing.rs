use sokoforge_engine::{Score, Symmetry, Tile};
use sokoforge_solver::Verdict;

use super::{ROOM, Rig};
use crate::model::{Action, EditCommand, Editor, ListEdit, ListState, Play, PlayCommand};

fn play(editor: &Editor) -> &Play {
    editor.playing.play().unwrap()
}

fn lists(rig: &Rig) -> &[ListState] {
    &rig.editor.document.current().unwrap().lists
}

#[test]
fn a_win_is_kept_once_and_leaves_the_draft_alone() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(
        rig.send(PlayCommand::TogglePlay).arrows("r").send(PlayCommand::KeepMoves).text(),
        ROOM
    );
    assert_eq!(
        rig.arrows("r").send(PlayCommand::KeepMoves).send(PlayCommand::KeepMoves).text(),
        format!("{ROOM}\nSolution 2/2 (by hand)\nRR\n")
    );
    assert!(play(&rig.editor).is_solved());
}

#[test]
fn play_resumes_as_far_as_the_moves_are_still_legal() {
    let mut rig = Rig::new(ROOM);
    rig.send(PlayCommand::TogglePlay)
        .arrows("urrr")
        .send(PlayCommand::Draw)
        .click(4, 1)
        .send(PlayCommand::TogglePlay);
    assert_eq!(rig.row(1), "#  @# #");
}

#[test]
fn clicks_walk_and_push_and_the_timeline_scrubs() {
    let mut rig = Rig::new(ROOM);
    assert_eq!(rig.send(PlayCommand::TogglePlay).click(5, 3).row(3), "#    @#");
    assert!(play(&rig.click(2, 2).editor).held.is_some());
    assert!(play(&rig.click(4, 2).editor).is_solved());
    assert_eq!(rig.send(Action::Seek(0)).row(2), "#@$ . #");
    assert!(play(&rig.send(PlayCommand::ToEnd).editor).is_solved());
}

#[test]
fn a_lost_position_is_flagged_and_a_hint_leads_on() {
    let mut rig = Rig::new(ROOM);
    rig.send(PlayCommand::TogglePlay)
        .arrows("urd")
        .until(|editor| play(editor).deadlock(&editor.checks).is_some());
    let editor = &rig.send(PlayCommand::UndoMove).editor;
    assert_eq!(play(editor).deadlock(&editor.checks), None);
    assert_eq!(
        rig.send(PlayCommand::Hint)
            .until(|editor| matches!(
                play(editor).hinted(&editor.checks),
                Some(crate::model::Hint::Moves(_))
            ))
            .send(PlayCommand::Hint)
            .row(2),
        "# @$. #"
    );
}

#[test]
fn the_verdict_is_never_that_of_an_older_draft() {
    let mut rig = Rig::new(ROOM);
    rig.until(|editor| editor.checks.verdicts.solution().is_some())
        .arrows("rrrdd")
        .send(Action::Type(Tile::Wall));
    assert_eq!(rig.editor.checks.verdicts.solution(), None);
    rig.until(|editor| matches!(editor.checks.verdicts.current, Some(Verdict::Unsolvable(_))));
    assert!(rig.send(EditCommand::Undo).editor.checks.verdicts.solution().is_some());
}

#[test]
fn stored_solutions_go_stale_turn_and_can_be_replaced() {
    let mut rig = Rig::new(&format!("{ROOM}\nSolution 4/2\nudRR\n"));
    assert_eq!(
        lists(rig.send(EditCommand::Turn(Symmetry::Rotate90))),
        [ListState::Solves(Score { moves: 4, pushes: 2 })]
    );
    assert_eq!(lists(rig.send(EditCommand::Undo).click(1, 1)), [ListState::Stale(1)]);
    rig.until(|editor| editor.checks.verdicts.solution().is_some()).send(Action::FixFinding(0));
    assert!(rig.send(Action::List(0, ListEdit::Rename)).text().ends_with("Solution 2/2\nRR\n"));
    assert!(rig.send(Action::Submit("Mine".into())).text().ends_with("Mine\nRR\n"));
    assert!(rig.send(Action::List(0, ListEdit::Delete)).text().ends_with("#######\n"));
}

#[test]
fn a_pulled_position_becomes_the_start_with_its_solution() {
    let mut rig = Rig::new(ROOM);
    rig.send(PlayCommand::TogglePull)
        .click(3, 2)
        .arrows("llUR")
        .send(PlayCommand::UndoMove)
        .send(PlayCommand::UseAsStart);
    assert_eq!(
        rig.text(),
        "; Room\n#######\n#@    #\n# $ . #\n#     #\n#######\n\nSolution 3/2\ndRR\n"
    );
    assert_eq!(rig.send(EditCommand::Undo).text(), ROOM);
}

#[test]
fn a_run_is_scrubbed_with_its_blocked_steps_and_its_map_is_edited() {
    let mut rig = Rig::new("######\n#@O..#\n######\n\n^>>>\n");
    let sums = [1, 2, 4, 0].map(|step| {
        play(
            &rig.send(PlayCommand::Draw)
                .send(PlayCommand::TogglePlay)
                .send(Action::Seek(step))
                .editor,
        )
        .game
        .position()
        .coordinate_sum()
    });
    assert_eq!(sums, [102, 103, 104, 102]);
    assert_eq!(rig.send(PlayCommand::Draw).click(4, 1).text(), "######\n#@O.##\n######\n\n^>>>\n");
}
