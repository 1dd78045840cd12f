//! Searches pause and go on without a trace, and boards serve many starts.

use sokoforge_engine::{Level, Rules};

use super::level;
use crate::calls::solve;
use crate::searches::bidirectional::Bidirectional;
use crate::searches::groups;
use crate::searches::{Config, Progress, Search};
use crate::solve::*;
use crate::tuning::weight;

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
            check_slices(|slice, meter| {
                let mut search = Bidirectional::new(&puzzle, optimal, meter).unwrap();
                finish(meter, |meter| search.take_turn(slice, meter))
            });
        }
        let configs: [&dyn Config; 2] = [&weight::RESTARTING_NOVELTY, &groups::FROM_BOTH_ENDS];
        for config in configs.into_iter().filter(|config| config.suits(&puzzle)) {
            check_slices(|slice, meter| {
                let mut search = config.start(&puzzle, meter).unwrap();
                finish(meter, |meter| search.take_turn(slice, meter))
            });
        }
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
                        let verdict = decide(board, &start, &mut Meter::new(options));
                        assert!(matches!(verdict, Ok(Verdict::Solved(_))));
                    });
                }
            }
        });
    }
}
