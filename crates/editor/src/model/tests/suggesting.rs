//! Why not, suggestions and locks.

use sokoforge_assistant::Aim;
use sokoforge_assistant::tasks::Search;
use sokoforge_engine::{Level, Square, Symmetry};
use sokoforge_lint::Severity;
use sokoforge_solver::Verdict;

use super::desk::Desk;
use super::{ROOM, YARD};
use crate::model::{
    Action, Assist, Brush, DesignCommand, EditCommand, LevelCommand, Lock, Obstacle, Pointed,
    SolveCommand, Stage,
};

/// Each box could reach a goal, but not both.
const LOST: &str = "; Lost\n########\n#@$ $..#\n# ######\n# $.####\n########\n";

impl Desk {
    fn assisted(text: &str) -> Self {
        let mut desk = Self::new(text);
        desk.send(DesignCommand::ShowAssistant).rest();
        desk
    }

    fn offers(&self) -> Vec<Level> {
        let offers = self.0.assistant.suggesting.offers.iter();
        offers.map(|offer| offer.suggestion.level.clone()).collect()
    }

    fn changes(&self) -> Vec<Square> {
        let offers = self.0.assistant.suggesting.offers.iter();
        offers.flat_map(|offer| offer.suggestion.changes()).collect()
    }

    fn locked(&self) -> String {
        let squares = self.0.assistant.locking.squares(&self.0.document);
        Square::list(&squares.iter().copied().collect::<Vec<_>>())
    }

    fn pushes(&self) -> usize {
        self.0.checks.findings.best_score(self.0.document.pack(), 0).map(|it| it.pushes).unwrap()
    }

    fn errors(&self) -> usize {
        self.0
            .checks
            .findings
            .diagnostics
            .iter()
            .filter(|it| it.severity == Severity::Error)
            .count()
    }
}

#[test]
fn an_unsolvable_draft_names_its_squares_unasked() {
    let mut desk = Desk::new(LOST);
    let Some(Verdict::Unsolvable(proof)) = &desk.settle().0.checks.verdicts.current else {
        panic!()
    };
    assert_eq!(Square::list(&proof.squares), "C2 and E2");
    assert!(proof.reason.contains("C2"), "{}", proof.reason);
}

#[test]
fn enter_takes_the_first_repair_with_its_solution_in_one_step() {
    let mut desk = Desk::assisted(LOST);
    assert_eq!(desk.0.assistant.suggesting.aim(), Aim::Solvable);
    let first = desk.offers().remove(0);
    desk.send(DesignCommand::TakeSuggestion);
    assert_eq!((desk.0.board().unwrap(), desk.errors()), (first.draft(), 0));
    assert!(
        desk.0.checks.verdicts.best(&desk.0.document).is_some(),
        "it is stored, with no search"
    );
    assert_eq!(desk.0.assistant.suggesting.aim(), Aim::Harder);
    assert_eq!(desk.send(EditCommand::Undo).text(), LOST);
    assert!(!desk.0.is_enabled(EditCommand::Undo));
}

#[test]
fn every_suggestion_replaces_the_plain_stale_solutions_and_keeps_the_designers_own() {
    let lost = YARD.replace("$ .  #", "  . $#");
    let text = format!("{lost}\nSolution of mine 3/2\nrRR\n\nSaveGame\nu\n\nSolution\nudrRR\n");
    let mut desk = Desk::assisted(&text);
    let mut offers = desk.offers();
    offers.retain(|level| {
        !level.start().replay([sokoforge_engine::Direction::Right; 3]).end.is_solved()
    });
    assert!(offers.len() > 1);
    for level in offers {
        desk.send(Assist::Take(level));
        assert!(desk.errors() == 1, "{}", desk.text());
        let labels = desk.labels(0);
        assert_eq!(labels[..2], ["Solution of mine 3/2", "SaveGame"]);
        assert!(labels.len() == 3 && labels[2].ends_with("(solver)"), "{labels:?}");
        assert_eq!(desk.send(EditCommand::Undo).rest().text(), text);
    }
}

#[test]
fn easier_gives_fewer_pushes() {
    let mut desk = Desk::assisted("#######\n#  .  #\n# $#$ #\n#  . @#\n#     #\n#######\n");
    let before = desk.pushes();
    desk.send(Assist::Edits(Some(2))).rest().send(DesignCommand::TakeSuggestion).rest();
    let harder = desk.pushes();
    desk.send(Assist::Aim(Aim::Easier)).rest().send(DesignCommand::TakeSuggestion).rest();
    assert!(harder > before && desk.pushes() < harder, "{before}, {harder}, {}", desk.pushes());
}

#[test]
fn more_edits_are_tried_only_where_fewer_do_not_help() {
    let is_single = |desk: &Desk| {
        desk.0
            .assistant
            .suggesting
            .offers
            .iter()
            .all(|offer| !offer.suggestion.description.contains(" and move"))
    };
    let desk = Desk::assisted(YARD);
    assert!(!desk.offers().is_empty() && is_single(&desk));

    let mut desk = Desk::assisted("#######\n#$ @ $#\n#     #\n# . . #\n#######\n");
    assert!(!desk.offers().is_empty() && !is_single(&desk));
    assert!(desk.send(Assist::Edits(Some(1))).rest().offers().is_empty());
    assert_eq!(desk.0.assistant.suggesting.stage(), Stage::Done);
}

#[test]
fn a_search_that_is_out_of_budget_says_so_and_can_have_more() {
    let mut desk = Desk::new(&ROOM.replace("@$ .", "@$  "));
    desk.send(DesignCommand::ShowAssistant)
        .send(EditCommand::Brush(Brush::Goal))
        .stroke(4, 2, false)
        .settle();
    desk.0.assistant.suggesting.node_limit = 20;
    assert_eq!(desk.rest().0.assistant.suggesting.stage(), Stage::OutOfBudget);
    for _ in 0..6 {
        desk.send(Assist::SearchLonger).rest();
    }
    assert!(desk.0.assistant.suggesting.stage() == Stage::Done && !desk.offers().is_empty());
}

#[test]
fn slc_takes_the_board_alone() {
    let rows: String = ROOM.lines().skip(1).map(|row| format!("<L>{row}</L>")).collect();
    let mut desk = Desk::assisted(&format!(
        "<SokobanLevels><LevelCollection><Level Id=\"a\">{rows}</Level></LevelCollection></SokobanLevels>"
    ));
    assert!(desk.send(DesignCommand::TakeSuggestion).notice().contains("holds no solutions"));
    assert!(desk.settle().pushes() > 0 && !desk.text().contains(&rows));
}

#[test]
fn a_stroke_cancels_the_search_and_its_verdict_goes_first() {
    let mut desk = Desk::new(ROOM);
    desk.settle().send(DesignCommand::ShowAssistant);
    let running = desk.0.checks.scheduler().assign().unwrap();
    assert!(matches!(running.task(), Search::Suggest(_)));
    desk.stroke(5, 1, false);
    assert!(running.monitor().is_cancelled());
    running.run(|| ());
    let next = desk.send(Action::Pause).0.checks.scheduler().assign().unwrap();
    assert!(matches!(next.task(), Search::Solve(_)) && desk.offers().is_empty());
}

#[test]
fn no_suggestion_lands_on_an_older_draft_or_another_level() {
    let mut desk = Desk::assisted(&format!("{ROOM}\n{LOST}"));
    let old = desk.offers().remove(0);
    let text = desk.stroke(5, 1, false).text().to_owned();
    assert!(desk.settle().offers().is_empty() && desk.0.awaited_pause().is_some());
    assert_eq!(
        desk.send(DesignCommand::TakeSuggestion).send(Assist::Take(old.clone())).text(),
        text
    );
    desk.send(EditCommand::Undo).rest();
    assert!(desk.offers().contains(&old));
    assert_eq!(
        desk.send(LevelCommand::NextLevel).send(Assist::Take(old)).text(),
        format!("{ROOM}\n{LOST}")
    );
    assert!(desk.notice().starts_with("Not done"));
}

#[test]
fn the_list_does_not_move_under_the_pointer() {
    for pointed in [Pointed::At(0), Pointed::Resting(0)] {
        let mut desk = Desk::new("#######\n#  .  #\n# $#$ #\n#  . @#\n#     #\n#######\n");
        desk.rest().send(Assist::Edits(Some(3))).send(DesignCommand::ShowAssistant);
        let running = desk.0.checks.scheduler().assign().unwrap();
        let (desk, held) = (std::cell::RefCell::new(desk), std::cell::OnceCell::new());
        running.run(|| {
            let mut desk = desk.borrow_mut();
            let Some(first) = desk.send(Action::Poll).offers().first().cloned() else { return };
            assert_eq!(*held.get_or_init(|| first.clone()), first);
            desk.send(Assist::Point(pointed));
        });
        let mut desk = desk.into_inner();
        let previewed = desk.0.assistant.suggesting.previewed().map(|it| &it.suggestion.level);
        assert_eq!(previewed, held.get().filter(|_| pointed == Pointed::At(0)));
        assert_ne!(desk.send(Assist::Point(Pointed::Away)).offers().first(), held.get());
        assert!(!desk.0.document.is_dirty());
    }
}

#[test]
fn it_says_why_it_cannot_help() {
    let obstacle = |desk: &mut Desk| desk.rest().0.assistant.suggesting.obstacle.clone();
    let mut desk = Desk::assisted(&ROOM.replace('@', " "));
    assert_eq!(obstacle(&mut desk), Some(Obstacle::Unplayable));

    let mut desk = Desk::assisted(ROOM);
    for lock in [Lock::Walls, Lock::Goals, Lock::Boxes, Lock::Player] {
        desk.send(Assist::ToggleLock(lock));
    }
    assert!(matches!(obstacle(&mut desk), Some(Obstacle::Other(why)) if why.contains("locked")));
    assert_eq!(obstacle(desk.send(Assist::ToggleLock(Lock::Goals))), None);

    let mut desk = Desk::new(ROOM);
    desk.send(SolveCommand::StopSolver).send(DesignCommand::ShowAssistant);
    assert_eq!(obstacle(&mut desk), Some(Obstacle::Undecided));
}

#[test]
fn a_stopped_search_can_go_on() {
    let mut desk = Desk::new(ROOM);
    desk.rest().send(DesignCommand::ShowAssistant).send(SolveCommand::StopSolver);
    assert!(!desk.search() && desk.0.assistant.suggesting.stage() == Stage::Stopped);
    assert!(!desk.send(Assist::SearchLonger).rest().offers().is_empty());
    assert_eq!(desk.0.assistant.suggesting.stage(), Stage::Done);
}

#[test]
fn what_is_locked_stays() {
    let mut desk = Desk::assisted(YARD);
    let square = desk.changes().into_iter().next().unwrap();
    desk.send(DesignCommand::LockSquares).stroke(square.x.into(), square.y.into(), false);
    desk.send(EditCommand::Deselect).rest();
    assert_eq!((desk.text(), desk.locked()), (YARD, square.to_string()));
    assert!(!desk.changes().is_empty() && !desk.changes().contains(&square));

    desk.send(Assist::UnlockSquares).send(Assist::ToggleLock(Lock::Boxes)).rest();
    assert!(desk.locked().is_empty() && !desk.offers().is_empty());
    assert!(!desk.changes().contains(&Square::new(3, 3)));
}

#[test]
fn locked_squares_follow_the_board_or_are_dropped() {
    let mut desk = Desk::new(&format!("{ROOM}\n{LOST}"));
    desk.send(DesignCommand::LockSquares)
        .stroke(2, 1, false)
        .stroke(3, 3, false)
        .stroke(3, 3, false);
    assert_eq!(desk.send(EditCommand::Deselect).stroke(-1, -2, false).locked(), "D4");
    assert_eq!(desk.send(EditCommand::Undo).locked(), "C2");
    assert_eq!(desk.send(EditCommand::Turn(Symmetry::Rotate90)).locked(), "D3");
    assert_eq!(desk.send(EditCommand::Undo).locked(), "C2");
    assert_eq!(desk.send(EditCommand::Turn(Symmetry::FlipHorizontal)).locked(), "E2");
    assert_eq!(desk.send(LevelCommand::NextLevel).locked(), "");
    assert_eq!(desk.send(EditCommand::Undo).locked(), "C2");
    assert_eq!(desk.send(EditCommand::Widen).locked(), "");
    assert!(desk.notice().contains("locked squares"));
}
