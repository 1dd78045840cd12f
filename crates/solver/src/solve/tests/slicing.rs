//! Searches pause and go on without a trace, and boards serve many starts.

use sokoforge_engine::{Level, Rules};

use super::level;
use crate::calls::solve;
use crate::searches::Progress;
use crate::searches::Shared;
use crate::solve::portfolio::Portfolio;
use crate::solve::*;

const SOLVABLE: &str = "..#    \n.. $ $ \n  #$#  \n @  $  \n   #   ";
/// Only a search shows that it is lost.
const LOST: &str = "       \n $ $ $ \n ### ##\n @#. ..";
const SLICES: [u64; 4] = [0, 1, 13, 400];

fn levels() -> impl Iterator<Item = Level> {
    [(SOLVABLE, Rules::Classic), (SOLVABLE, Rules::Warehouse), (LOST, Rules::Classic)]
        .into_iter()
        .map(|(diagram, rules)| level(diagram, rules))
}

/// Advances a search until it ends. Returns how, and after how many nodes and pauses.
fn finish<E>(
    meter: &mut Meter<'_>,
    mut advance: impl FnMut(&mut Meter<'_>) -> Result<Progress<E>, Stop>,
) -> ((Progress<E>, u64), usize) {
    let mut pauses = 0;
    loop {
        match advance(meter).unwrap() {
            Progress::Paused => pauses += 1,
            end => return ((end, meter.nodes()), pauses),
        }
    }
}

fn check_slices<T: PartialEq + std::fmt::Debug>(run: impl Fn(u64, &mut Meter<'_>) -> (T, usize)) {
    let options = Options::default();
    let (whole, _) = run(u64::MAX, &mut Meter::new(&options));
    for slice in SLICES {
        let (sliced, pauses) = run(slice, &mut Meter::new(&options));
        assert_eq!(sliced, whole, "in slices of {slice}");
        assert!(slice > 0 || pauses > 0);
    }
}

#[test]
fn any_slicing_gives_the_result_of_one_run() {
    for level in levels() {
        let board = Board::of_level(&level).unwrap();
        let puzzle = Puzzle::of_level(&board, &level);
        for optimal in [None, Some(Metric::Pushes)] {
            for heading in [Heading::Push, Heading::Pull] {
                if heading == Heading::Push || puzzle.can_pull() {
                    check_slices(|slice, meter| {
                        let mut search =
                            BestFirst::sound(&puzzle, heading, optimal, meter).unwrap();
                        finish(meter, |meter| search.advance(slice, Shared::NOTHING, meter))
                    });
                }
            }
        }
        if !board.has_chains {
            check_slices(|slice, meter| {
                let mut search = BestFirst::guessing(&puzzle, meter).unwrap();
                finish(meter, |meter| search.advance(slice, Shared::NOTHING, meter))
            });
        }
        let schedule = Schedule {
            opening: 1,
            hard_after: 0,
            head_start: 0,
            proving_turn: 3,
            guessing_turn: 3,
            longest_planning_turn: 12,
        };
        check_slices(|slice, meter| {
            let push = BestFirst::sound(&puzzle, Heading::Push, None, meter).unwrap();
            let mut portfolio = Portfolio::new(&puzzle, push, None, schedule, meter).unwrap();
            finish(meter, |meter| portfolio.advance(slice, meter))
        });
    }
}

#[test]
fn a_search_that_met_a_limit_proves_nothing_afterwards() {
    // Each position has one child, so losing one would empty the queue.
    let (level, board) = Board::of_diagram("@$      .");
    let (puzzle, ample) = (Puzzle::of_level(&board, &level), Options::default());
    let mut search =
        BestFirst::sound(&puzzle, Heading::Push, None, &mut Meter::new(&ample)).unwrap();
    let scant = Options { node_limit: Some(2), ..Options::default() };
    for options in [&scant, &ample] {
        let progress = search.advance(u64::MAX, Shared::NOTHING, &mut Meter::new(options));
        assert_eq!(progress, Err(Stop::Nodes));
    }
}

#[test]
fn one_board_serves_every_position_of_a_solution_on_any_thread() {
    for level in levels().take(2) {
        let (board, options) = (&Board::of_level(&level).unwrap(), &Options::default());
        let Verdict::Solved(solution) = solve(&level.start(), options).verdict else { panic!() };
        let mut position = level.start();
        std::thread::scope(|scope| {
            for played in solution.moves {
                let start = position.clone();
                position.step(played.direction);
                if played.pushes {
                    scope.spawn(move || {
                        let verdict =
                            decide(board, &start, usual_schedule, &mut Meter::new(options));
                        assert!(matches!(verdict, Ok(Verdict::Solved(_))));
                    });
                }
            }
        });
    }
}
