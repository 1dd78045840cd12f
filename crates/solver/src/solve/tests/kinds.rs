//! Kinds of large level that have a search, a route or a restriction of their own.

use sokoforge_engine::{Draft, Level, Rules, Square};

use super::level;
use crate::calls::solve;
use crate::explaining::explain;
use crate::searches::bidirectional::Bidirectional;
use crate::searches::{Config, Progress};
use crate::solve::restriction::Restriction;
use crate::solve::*;
use crate::tuning::weight::{NoveltyConfig, RESTARTING_NOVELTY, Route};

/// So many rows of ten boxes, each two pushes from its goal, with the player above them.
fn hall(rows: usize) -> String {
    let (row, aisle) = (" $ . ".repeat(10), " ".repeat(50));
    format!("@{}\n{}", &aisle[1..], format!("{row}\n{aisle}\n").repeat(rows))
}

fn within(nodes: u64, level: &Level) -> Verdict {
    solve(&level.start(), &Options::default().with_node_limit(nodes)).verdict
}

#[test]
fn three_hundred_boxes_are_matched_to_their_goals() {
    let level = level(&hall(30), Rules::Classic);
    let board = Board::of_level(&level).unwrap();
    assert!(crate::bitboard::fits(&Puzzle::of_level(&board, &level)));
    assert!(matches!(within(2_000_000, &level), Verdict::Solved(_)));
}

#[test]
fn two_boxes_that_are_lost_by_themselves_are_found_among_many() {
    // Either box can only be pushed up against the other.
    let passage = format!("{0:50}\n{1:50}\n{0:50}\n{2:50}", "   #######", "    $  $", "    . .");
    let level = level(&format!("{}{passage}", hall(3)), Rules::Classic);
    let Verdict::Unsolvable(proof) = within(50_000, &level) else { panic!("not proved") };
    let proof = explain(&level, proof, &Options::default().with_node_limit(200_000));
    assert_eq!(Square::list(&proof.squares), "E9 and H9");
}

#[test]
fn every_route_ends_in_a_solution() {
    // Boxes cannot pass the bends, so the rooms are parts.
    let diagram = "     ##      \n $$$    #$ $ \n  @  # ## #  \n ... #    .. \n     ###     ";
    let (level, options) = (level(diagram, Rules::Classic), Options::default());
    let board = Board::of_level(&level).unwrap();
    let (puzzle, meter) = (Puzzle::of_level(&board, &level), &mut Meter::new(&options));
    let runs = RESTARTING_NOVELTY.runs.chunks(1);
    assert!(runs.clone().any(|run| matches!(run[0].0, Route::Parts)));
    for runs in runs {
        let mut search =
            NoveltyConfig { runs, ..RESTARTING_NOVELTY }.start(&puzzle, meter).unwrap();
        let Ok(Progress::Found(pushes)) = search.take_turn(1_000_000, meter) else {
            panic!("not solved")
        };
        assert!(replay(&level.start(), &board, &pushes, meter).is_some());
    }
}

#[test]
fn wide_boxes_in_step_with_their_goals_are_solved_at_half_the_width() {
    let wide = Draft::from_diagram(".   . \n $#$  \n  $ @ \n.     ")
        .unwrap()
        .widened()
        .unwrap()
        .to_string();
    let shifted: String = wide.lines().map(|row| format!("#{row:12}\n")).collect();
    let options = Options::default();
    let restricted = |diagram: &str| {
        let (start, meter) = (level(diagram, Rules::Warehouse).start(), &mut Meter::new(&options));
        let board = prepare(&start).ok().unwrap();
        let restriction = Restriction::of(&board, &start, meter).unwrap()?;
        let puzzle = restriction.puzzle();
        let pushes =
            Bidirectional::new(&puzzle, None, meter).unwrap().finish(meter).unwrap().ok().unwrap();
        let lifted = restriction.lift(&pushes, &board, meter).unwrap();
        Some(replay(&start, &board, &lifted, meter).is_some())
    };
    assert_eq!((restricted(&wide), restricted(&shifted)), (Some(true), Some(true)));
    assert_eq!(restricted(&wide.replace("    []  @", "     [] @")), None);
}

#[test]
fn lost_boxes_under_warehouse_rules_stay_the_explanation() {
    // The passage turns, so the first box that is pushed in blocks the other for good.
    let passage =
        format!("{0:50}\n{1:50}\n{2:50}\n{3:50}", "   #####", "    $$ #", "   ### #", "   ..# #");
    let level = level(&format!("{}{passage}", hall(3)), Rules::Warehouse);
    let Verdict::Unsolvable(proof) = within(50_000, &level) else { panic!("not proved") };
    assert!(!proof.squares.is_empty() && !proof.invites_explanation(), "{proof:?}");
}

#[test]
fn too_many_ends_are_not_pulled_from() {
    let ends = |rows: usize| {
        let goals = format!("{}\n{}\n", "....#".repeat(8), " # # ".repeat(8));
        let boxes = format!("{}\n{}\n", " $$$$".repeat(8), " ".repeat(40));
        let diagram =
            format!("@ []{:36}\n..{:38}\n{}", "", "", format!("{boxes}{goals}").repeat(rows));
        let level = level(&diagram, Rules::Warehouse);
        let board = Board::of_level(&level).unwrap();
        let grid = crate::bitboard::Grid::<64>::new(&board);
        crate::bitboard::Leg::whole(&Puzzle::of_level(&board, &level), &grid).ends.len()
    };
    assert_eq!((ends(1), ends(4)), (25, 0));
}
