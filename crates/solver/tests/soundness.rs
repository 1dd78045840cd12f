//! Verdicts and optimal lengths, checked against a search that prunes nothing.
#![allow(clippy::unwrap_used)]

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sokoforge_engine::{
    Direction, Draft, Level, Outcome, Piece, Point, PullGame, Rules, Square, Tile,
};
use sokoforge_solver::{Metric, Options, Stop, Verdict, refute, solve};

/// The least cost of a solution, by breadth-first search over the engine's own steps.
fn unpruned(level: &Level, metric: Metric) -> Option<usize> {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([level.start()]));
    while let Some(position) = queue.pop_front() {
        let score = position.score();
        if position.is_solved() {
            return Some(if metric == Metric::Moves { score.moves } else { score.pushes });
        }
        if seen.insert((position.draft(), score.pushes > 0)) {
            for direction in Direction::ALL {
                let mut next = position.clone();
                match next.step(direction) {
                    Some(step) if step.pushes || metric == Metric::Moves => queue.push_back(next),
                    Some(_) => queue.push_front(next),
                    None => {}
                }
            }
        }
    }
    None
}

fn check(level: &Level) {
    for optimal in [None, Some(Metric::Pushes), Some(Metric::Moves)] {
        let (truth, mut options) =
            (unpruned(level, optimal.unwrap_or(Metric::Pushes)), Options::default());
        options.optimal = optimal;
        match solve(&level.start(), &options).verdict {
            Verdict::Solved(solution) => {
                assert_eq!(
                    level.start().replay(solution.moves.iter().map(|step| step.direction)).outcome,
                    Outcome::Solved
                );
                let length = if optimal == Some(Metric::Moves) {
                    solution.score().moves
                } else {
                    solution.score().pushes
                };
                assert!(
                    optimal.is_none() || Some(length) == truth,
                    "{optimal:?}: {length}, not {truth:?}"
                );
                assert_eq!((solution.optimal, refute(&level.start())), (optimal, None));
            }
            Verdict::Unsolvable(proof) => assert_eq!(truth, None, "{}", proof.reason),
            Verdict::Unknown(stop) => panic!("{stop}"),
        }
    }
}

/// Open rooms of up to 6 by 4, with pieces dropped at random: ornaments, spare boxes and covered
/// starts all come up.
fn scattered(rules: Rules) -> impl Strategy<Value = Level> {
    let kinds = if rules == Rules::Classic {
        &["$.", "$.", "$.", "$", "*"][..]
    } else {
        &["$.", "$", "*", "[..", "[.", "{"][..]
    };
    (
        3..7usize,
        2..5usize,
        0..6usize,
        prop::collection::vec(select(kinds), 1..4),
        any::<[Index; 16]>(),
    )
        .prop_filter_map("no room", move |(width, height, walls, kinds, places)| {
            let mut draft = Draft::blank(width, height).ok()?;
            for (symbol, place) in ("#".repeat(walls) + &kinds.concat() + "@").chars().zip(places) {
                let fits = |square: &Square| {
                    !matches!(symbol, '[' | '{')
                        || (usize::from(square.x) + 1 < width
                            && draft.get(Square::new(square.x + 1, square.y)) == Tile::Floor)
                };
                let free: Vec<Square> = draft
                    .find(|tile| tile == Tile::Floor || (symbol == '@' && tile == Tile::Goal))
                    .filter(fits)
                    .collect();
                let (square, tile) =
                    (*free.get(place.index(free.len().max(1)))?, Tile::from_symbol(symbol)?);
                draft.set(
                    square,
                    if draft.get(square) == Tile::Goal { Tile::PlayerOnGoal } else { tile },
                );
                if tile.has_half() {
                    draft.set(
                        Point::from(square).step(Direction::Right),
                        Tile::with(Some(Piece::RightHalf), tile.is_goal()),
                    );
                }
            }
            Level::new(draft, rules).ok().filter(|level| level.goal_count() > 0)
        })
}

/// Random levels are mostly hopeless, so these are pulled back from their solved position.
fn pulled() -> impl Strategy<Value = Level> {
    (scattered(Rules::Classic), prop::collection::vec(select(&Direction::ALL[..]), 10..60))
        .prop_filter_map("no room", |(level, steps)| {
            let mut game = PullGame::new(level.draft())?;
            steps.into_iter().for_each(|step| _ = game.step(step, true));
            Level::new(game.board().clone(), Rules::Classic).ok()
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases * 6, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn classic_verdicts_are_right(level in scattered(Rules::Classic)) {
        check(&level);
    }

    #[test]
    fn solvable_levels_are_solved(level in pulled()) {
        check(&level);
    }

    #[test]
    fn warehouse_verdicts_are_right(level in scattered(Rules::Warehouse)) {
        check(&level);
    }
}

fn classic(diagram: &str) -> Level {
    Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap()
}

#[test]
fn a_proof_names_its_squares() {
    let proof = refute(&classic(" $ $ .\n      \n @$.. \n      ").start()).unwrap();
    assert_eq!(
        (proof.reason.as_str(), proof.squares.len()),
        ("the 2 boxes at B1 and D1 can reach only 1 goal", 2)
    );
}

#[test]
fn each_limit_gives_unknown() {
    let level = classic("@         \n $ $ $ $  \n          \n . . . . #");
    let limited = |limit: fn(&mut Options)| {
        let mut options = Options::default();
        limit(&mut options);
        solve(&level.start(), &options).verdict
    };
    assert!(matches!(limited(|_| {}), Verdict::Solved(_)));
    assert_eq!(limited(|options| options.node_limit = Some(3)), Verdict::Unknown(Stop::Nodes));
    assert_eq!(
        limited(|options| options.time_limit = Some(Duration::ZERO)),
        Verdict::Unknown(Stop::Time)
    );
    assert_eq!(limited(|options| options.memory_limit = 100), Verdict::Unknown(Stop::Memory));
    assert_eq!(limited(|options| options.monitor.cancel()), Verdict::Unknown(Stop::Cancelled));
}
