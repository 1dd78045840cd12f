//! Mending and improving solutions.

use sokoforge_engine::{Direction, Move, Point, Score, Symmetry};
use sokoforge_format::Pack;
use sokoforge_lint::Rule;
use sokoforge_solver::{Metric, Verdict};
use sokoforge_tasks::nodes;

use super::ROOM;
use super::desk::Desk;
use crate::model::{
    Action, Brush, Dialog, EditCommand, FileCommand, Hint, LevelCommand, PlayCommand, SolveCommand,
};

/// Its solutions with the fewest pushes, 14/3, and with the fewest moves, 12/5, differ.
const FORK: &str = "; Fork\n#######\n#   @ #\n#   # #\n#   $ #\n#   . #\n#######\n";
const FEW_MOVES: &str = "rddLLulDldRR";
/// Too large for a brief search to prove anything of its solution.
const HALL: &str = "\
#################
#@      #       #
# $ $ $ #       #
#          ...  #
# $ $ $ #  ...  #
#       #       #
###*#####
#       #
#       #
#    $. #
#       #
#########
";

impl Desk {
    /// Its node limit leaves a pause more to do than the polish has done.
    fn in_hall(lists: &str) -> Self {
        let mut desk = Self::new(&format!("{HALL}{lists}"));
        desk.0.document.settings.node_limit = nodes::POLISH + 1;
        desk.send(Action::Poll);
        desk
    }

    fn best(&self) -> Vec<Move> {
        self.0.checks.verdicts.best(&self.0.document).unwrap().into()
    }

    fn is_mended(&self) -> bool {
        self.0.checks.verdicts.is_mended(&self.0.document)
    }

    /// Builds a wall where the best solution first walks to.
    fn block_the_way(&mut self) -> &mut Self {
        let start = self.0.document.current().unwrap().level.as_ref().unwrap().start();
        let point = Point::from(start.player()).step(self.best()[0].direction);
        self.stroke(point.x, point.y, false)
    }
}

#[test]
fn the_solution_last_shown_is_mended_also_after_drafts_without_one() {
    let mut desk = Desk::in_hall("");
    assert!(!desk.settle().is_mended());
    assert!(desk.block_the_way().settle().is_mended());

    assert!(
        desk.send(EditCommand::Brush(Brush::Floor))
            .stroke(2, 2, false)
            .settle()
            .0
            .checks
            .verdicts
            .solution()
            .is_none()
    );
    desk.send(EditCommand::Undo).send(EditCommand::Brush(Brush::Wall)).stroke(8, 3, false).settle();
    assert!(matches!(desk.0.checks.verdicts.current, Some(Verdict::Unsolvable(_))));
    desk.send(EditCommand::Brush(Brush::Player)).stroke(7, 1, false).settle();
    assert!(desk.stroke(8, 3, true).settle().is_mended());
    let before = Score::of(&desk.best());
    assert_eq!(
        Score::of(&desk.send(EditCommand::Turn(Symmetry::Rotate90)).settle().best()),
        before
    );
    assert!(desk.labels(0).is_empty());
}

#[test]
fn the_solvers_stale_solution_is_no_finding_until_it_is_saved_and_a_save_mends_it() {
    let mut stored = Desk::in_hall("");
    stored.settle().send(SolveCommand::KeepSolver).block_the_way().settle();
    let is_invalid = |desk: &Desk| {
        desk.0.checks.findings.diagnostics.iter().any(|found| found.rule == Rule::InvalidSolution)
    };
    let mut desk = Desk::new(stored.text());
    assert!(desk.settle().is_mended() && is_invalid(&desk) && !is_invalid(&stored));
    assert_eq!(desk.text(), stored.text());
    stored.send(FileCommand::Save);
    assert_eq!(stored.labels(0), [format!("Solution {} (solver)", Score::of(&stored.best()))]);
    assert!(!is_invalid(Desk::new(stored.text()).settle()));
}

#[test]
fn a_finding_offers_the_mended_solution_also_beside_one_that_works() {
    for other in ["", "\nSolution\nudRR\n"] {
        let text = format!("{ROOM}\nSolution 3/2\nuRR\n{other}");
        let mut desk = Desk::new(&text);
        assert_eq!(desk.settle().text(), text);
        assert_eq!(desk.0.checks.findings.diagnostics[0].rule, Rule::InvalidSolution);
        let fixed = format!("{ROOM}\nSolution 2/2\nRR\n{other}");
        assert_eq!(desk.send(Action::FixFinding(0)).text(), fixed);
    }
}

#[test]
fn a_solution_is_improved_only_in_a_pause_and_a_stroke_goes_first() {
    let mut desk = Desk::in_hall("");
    let (before, text) = (Score::of(&desk.settle().best()), desk.text().to_owned());
    let awaited = desk.0.awaited_pause().unwrap();

    let improving = desk.send(Action::Pause).0.checks.scheduler().assign().unwrap();
    assert!(desk.0.checks.is_improving() && !improving.monitor().is_cancelled());
    desk.stroke(15, 1, false);
    assert!(improving.monitor().is_cancelled());
    drop(improving);
    assert_ne!(desk.send(EditCommand::Undo).settle().0.awaited_pause().unwrap(), awaited);

    let after = Score::of(&desk.send(Action::Pause).settle().best());
    assert!(after <= before && !desk.0.checks.is_improving(), "{before} became {after}");
    assert_eq!(
        desk.0.checks.findings.best_score(desk.0.document.pack(), 0).map(|it| it.pushes),
        Some(after.pushes)
    );
    assert_eq!(desk.text(), text);
}

#[test]
fn stop_ends_the_improving_too() {
    let mut desk = Desk::in_hall("");
    let best = desk.settle().send(Action::Pause).best();
    assert!(desk.0.checks.is_improving());
    desk.send(SolveCommand::StopSolver);
    assert!(!desk.0.checks.is_improving() && !desk.search() && desk.best() == best);
}

#[test]
fn the_list_the_replay_and_the_hints_show_the_best_solution() {
    let mut desk = Desk::new(&format!("{FORK}\nSolution\n{FEW_MOVES}\n"));
    let best = desk.settle().send(Action::Pause).settle().best();
    assert_eq!(
        desk.0.checks.verdicts.solutions(&desk.0.document).proved(Metric::Pushes),
        [Metric::Pushes, Metric::Moves]
    );
    assert_eq!(
        (
            Score::of(&best).pushes,
            desk.0.checks.findings.best_score(desk.0.document.pack(), 0).map(|it| it.pushes)
        ),
        (3, Some(3))
    );
    assert_eq!(desk.send(SolveCommand::WatchBest).0.playing.play().unwrap().game.timeline(), best);

    desk.send(Action::Arrow(Direction::Right, false)).send(PlayCommand::Hint);
    let hint = desk.0.playing.play().unwrap().hinted(&desk.0.checks);
    assert_eq!(hint, Some(Hint::Moves(best[1..].into())));
}

#[test]
fn only_the_solvers_solutions_give_way() {
    let own = "\nSolution\nl\n\nSolution 6/2\nududRR\n";
    let mut desk = Desk::new(&format!("{ROOM}{own}\nSolution 4/2 (solver)\nudRR\n"));
    desk.send(SolveCommand::OptimiseLevel).settle();
    assert_eq!(desk.text(), format!("{ROOM}{own}\nSolution 2/2 (solver)\nRR\n"));
}

#[test]
fn gains_are_in_the_pack_before_it_is_left() {
    let mut desk = Desk::new(&format!("{ROOM}\n{FORK}"));
    desk.settle().send(SolveCommand::OptimisePack).send(Action::Poll).search();
    assert!(desk.0.optimising.is_running() && desk.labels(0).len() == 1);
    assert!(matches!(desk.send(FileCommand::NewPack).0.shell.dialog, Some(Dialog::Unsaved(_))));
}

#[test]
fn stopping_before_anything_is_found_says_so() {
    let mut desk = Desk::new(HALL);
    desk.send(SolveCommand::OptimiseLevel).send(SolveCommand::StopSolver);
    assert_eq!(desk.notice(), "Stopped. No solution was found, so the level is left alone.");
}

#[test]
fn the_squares_of_the_best_solution_are_not_unused() {
    let mut desk = Desk::new(&format!("{FORK}\nSolution\n{FEW_MOVES}\n"));
    let best = desk.rest().best();
    let current = desk.0.document.current().unwrap();
    let (of_best, of_all) = (current.traffic(&best).unwrap(), current.usage(&best).unwrap());
    assert!(of_all.unused_floor().iter().all(|square| of_best.unused_floor().contains(square)));
}

#[test]
fn a_pack_is_optimised_in_one_step_and_keeps_both_measures() {
    let text =
        format!("{ROOM}\nSolution\nudRR\n\nSolution\nl\n\n{FORK}\n; Lost\n#####\n#$@.#\n#####\n");
    let mut desk = Desk::new(&text);
    desk.send(SolveCommand::OptimisePack).send(LevelCommand::NextLevel).settle();
    assert_eq!(desk.notice(), "Improved 2 of 3 levels. No solution was found for 1.");
    assert_eq!(desk.labels(0), ["Solution", "Solution", "Solution 2/2 (solver)"]);
    assert_eq!(desk.labels(1), ["Solution 14/3 (solver)", "Solution 12/5 (solver)"]);
    assert_eq!(desk.send(EditCommand::Undo).text(), text);
    assert!(!desk.0.is_enabled(EditCommand::Undo));
}

#[test]
fn stop_keeps_what_was_gained() {
    let mut desk = Desk::new(&format!("{ROOM}\n{FORK}"));
    desk.settle().send(SolveCommand::OptimisePack).send(Action::Poll).search();
    assert_eq!(desk.0.optimising.progress(&desk.0.checks).unwrap().done, 1);
    desk.send(SolveCommand::StopSolver);
    assert_eq!((desk.labels(0), desk.labels(1)), (vec!["Solution 2/2 (solver)".into()], vec![]));
    assert!(desk.notice().starts_with("Stopped. Improved 1 of 2"));
    assert!(!desk.0.optimising.is_running() && desk.settle().labels(1).is_empty());
}

#[test]
fn gains_follow_their_level_and_pass_over_one_that_has_changed() {
    let mut desk = Desk::new(&format!("{ROOM}\n{FORK}"));
    desk.send(SolveCommand::OptimisePack).send(Action::Poll).stroke(5, 1, false);
    desk.send(LevelCommand::MoveLevelDown).settle();
    assert_eq!((desk.labels(0).len(), desk.labels(1).len()), (2, 0));
    assert_eq!(desk.notice(), "Improved 1 of 2 levels. 1 level changed meanwhile.");

    desk.send(SolveCommand::OptimisePack).send(Action::Poll);
    desk.0.document.load(None, Pack::parse(ROOM));
    desk.0.refresh();
    assert_eq!(desk.settle().text(), ROOM);
}

#[test]
fn gains_wait_for_the_end_of_a_gesture() {
    let mut desk = Desk::new(&format!("{ROOM}\n{FORK}"));
    desk.send(SolveCommand::OptimiseLevel).send(Action::Poll).send(LevelCommand::NextLevel);
    desk.send(Action::Press { point: Point::new(1, 1), erase: false }).settle();
    assert!(desk.labels(0).is_empty() && !desk.0.has_news());
    assert!(desk.send(Action::Drag(Point::new(2, 1))).send(Action::Release).0.has_news());
    assert_eq!(desk.settle().labels(0), ["Solution 2/2 (solver)"]);
    assert_eq!(
        desk.send(EditCommand::Undo).send(EditCommand::Undo).text(),
        format!("{ROOM}\n{FORK}")
    );
}

#[test]
fn slc_is_refused_before_the_search() {
    let level = "<Level Id=\"a\"><L>#####</L><L>#@$.#</L><L>#####</L></Level>";
    let mut desk = Desk::new(&format!(
        "<SokobanLevels><LevelCollection>{level}</LevelCollection></SokobanLevels>"
    ));
    assert!(!desk.send(SolveCommand::OptimisePack).0.optimising.is_running());
    assert!(matches!(desk.0.shell.dialog, Some(Dialog::NeedsSok(_))));
}
