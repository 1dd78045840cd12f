//! Verdicts and optimal lengths, checked against a search that prunes nothing.

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sokoforge_engine::{
    Direction, Draft, Level, Outcome, Piece, Point, PullGame, Rules, Score, Square, Tile,
};

use crate::calls::{refute, solve};
use crate::deadlocks::sets::DeadlockSets;
use crate::searches::Progress;
use crate::searches::Shared;
use crate::searches::novelty::{ChainMoves, ClassicMoves, Ends, Moves, Novelty};
use crate::solve::*;
use crate::tuning::weight;

/// The best score, by Dijkstra's search with no bound or cut.
pub(crate) fn least(level: &Level, metric: Metric) -> Option<Score> {
    let (mut seen, mut queue) = (HashSet::new(), BTreeMap::from([((0, 0), vec![level.start()])]));
    while let Some((_, positions)) = queue.pop_first() {
        for position in positions {
            if position.is_solved() {
                return Some(position.score());
            }
            if !seen.insert((position.arrangement(), position.score().pushes > 0)) {
                continue;
            }
            for direction in Direction::ALL {
                let mut next = position.clone();
                if next.step(direction).is_some() {
                    queue.entry(metric.order(next.score())).or_default().push(next);
                }
            }
        }
    }
    None
}

/// Levels this small end in the opening, so these start each later stage at once.
const EARLY_STAGES: [Schedule; 4] = {
    let proving = Schedule {
        opening: 0,
        hard_after: 0,
        head_start: 0,
        proving_turn: 5,
        guessing_turn: 0,
        longest_planning_turn: 0,
    };
    [
        proving,
        Schedule { guessing_turn: 1_000, ..proving },
        Schedule { longest_planning_turn: 1_000, ..proving },
        Schedule { guessing_turn: 5, longest_planning_turn: 12, ..proving },
    ]
};

fn check_stages(level: &Level, is_solvable: bool) {
    let (start, options) = (level.start(), Options::default());
    let Ok(board) = prepare(&start) else { return assert!(!is_solvable, "{}", level.draft()) };
    for schedule in EARLY_STAGES {
        let verdict = decide(&board, &start, |_| schedule, &mut Meter::new(&options)).unwrap();
        assert_eq!(matches!(verdict, Verdict::Solved(_)), is_solvable, "{schedule:?}");
    }
    // On its own, no other search can hide a cut that is wrong.
    let (puzzle, meter) = (Puzzle::of_level(&board, level), &mut Meter::new(&options));
    let sets = DeadlockSets::new(&puzzle, Heading::Push, meter).unwrap();
    let shared = Shared { deadlock_sets: sets.as_ref(), ..Shared::NOTHING };
    for heading in [Heading::Push, Heading::Pull] {
        if heading == Heading::Push || !board.has_chains {
            let mut search = BestFirst::sound(&puzzle, heading, None, meter).unwrap();
            let progress = search.advance(u64::MAX, shared, meter).unwrap();
            assert_eq!(matches!(progress, Progress::Found(_)), is_solvable, "{heading:?}");
        }
        if board.has_chains {
            let is_solved =
                novelty_solves(level, &puzzle, ChainMoves::both(&puzzle, meter).unwrap(), heading);
            assert_eq!(is_solved, is_solvable, "{heading:?}");
        } else if puzzle.can_pull() {
            let [push, pull] = [Heading::Push, Heading::Pull].map(|heading| {
                let sets = DeadlockSets::new(&puzzle, heading, meter).unwrap().map(Into::into);
                ClassicMoves::new(&puzzle, heading, sets, meter).unwrap()
            });
            // Its pushes heed guesses, which could miss a solution, but on these seeded levels do not.
            let is_solved = novelty_solves(level, &puzzle, (push, Some(pull)), heading);
            assert_eq!(is_solved, is_solvable, "{heading:?}\n{}", level.draft());
        }
    }
}

/// Whether a novelty search in one heading finds pushes. The engine has to accept them.
fn novelty_solves<M: Moves>(
    level: &Level,
    puzzle: &Puzzle<'_>,
    (push, pull): Ends<M>,
    heading: Heading,
) -> bool {
    let options = Options::default();
    let meter = &mut Meter::new(&options);
    let pull = pull.filter(|_| heading == Heading::Pull);
    let mut search = Novelty::new(puzzle, (push, pull), weight::WEAK_MOTIFS, 0, meter).unwrap();
    let mut progress = search.advance(0, meter).unwrap();
    search.only_pull();
    if matches!(progress, Progress::Paused) {
        progress = search.advance(u64::MAX, meter).unwrap();
    }
    let Progress::Found(pushes) = progress else { return false };
    perform(puzzle, &level.start(), &pushes, false, meter).unwrap();
    true
}

fn check(level: &Level) {
    check_stages(level, least(level, Metric::Pushes).is_some());
    for optimal in [None, Some(Metric::Pushes), Some(Metric::Moves)] {
        let metric = optimal.unwrap_or(Metric::Pushes);
        let (truth, options) = (least(level, metric), Options::default().with_optimal(optimal));
        match solve(&level.start(), &options).verdict {
            Verdict::Solved(solution) => {
                assert_eq!(
                    level.start().replay(solution.moves.iter().map(|step| step.direction)).outcome,
                    Outcome::Solved
                );
                assert!(
                    optimal.is_none() || Some(solution.score()) == truth,
                    "{metric}: {truth:?}"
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
pub(crate) fn scattered(rules: Rules) -> impl Strategy<Value = Level> {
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
pub(crate) fn pulled() -> impl Strategy<Value = Level> {
    (scattered(Rules::Classic), prop::collection::vec(select(&Direction::ALL[..]), 10..60))
        .prop_filter_map("no room", |(level, steps)| {
            let mut game = PullGame::new(level.draft())?;
            for step in steps {
                game.step(step, true);
            }
            Level::new(game.board().clone(), Rules::Classic).ok()
        })
}

/// Four boxes are enough for deadlock sets of three. One more wall spoils many of these levels.
#[test]
fn every_stage_is_right_with_four_boxes() {
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(4), [0; 2]);
    while outcomes.iter().any(|&count| count < 40) {
        let mut draft = Draft::blank(5, 5).unwrap();
        for tile in [Tile::Wall; 4].into_iter().chain([Tile::BoxOnGoal; 4]) {
            draft.set(
                random.choice(draft.find(|tile| tile == Tile::Floor).collect::<Vec<_>>()).unwrap(),
                tile,
            );
        }
        let mut game = PullGame::new(&draft).unwrap();
        for _ in 0..150 {
            game.step(Direction::ALL[random.usize(..4)], random.bool());
        }
        let mut draft = game.board().clone();
        let Some(floor) = random.choice(draft.find(|tile| tile == Tile::Floor).collect::<Vec<_>>())
        else {
            continue;
        };
        draft.set(floor, Tile::Wall);
        let level = Level::new(draft, Rules::Classic).unwrap();
        if refute(&level.start()).is_none() {
            let is_solvable = least(&level, Metric::Pushes).is_some();
            check_stages(&level, is_solvable);
            outcomes[usize::from(is_solvable)] += 1;
        }
    }
}

/// Goals are put where random play has left the boxes, so that chains and wide boxes matter. Walls
/// then spoil many of these levels.
#[test]
fn every_stage_is_right_with_chains() {
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(5), [0; 2]);
    let rooms =
        ["     \n@[]  \n  [] \n     ", "     \n@$$  \n  $  \n     ", "     \n [] @\n  $  \n     "];
    for _ in 0..400 {
        let mut draft = Draft::from_diagram(random.choice(rooms).unwrap()).unwrap();
        // Without a goal, the first push would end the game.
        let mut endless = draft.clone();
        endless.set(Square::new(0, 0), Tile::Goal);
        let mut played = Level::new(endless, Rules::Warehouse).unwrap().start();
        for _ in 0..40 {
            played.step(Direction::ALL[random.usize(..4)]);
        }
        let end = played.draft();
        for square in end.find(|tile| tile.piece().is_some_and(|it| it != Piece::Player)) {
            draft.set(square, Tile::with(draft.get(square).piece(), true));
        }
        let floor: Vec<Square> = draft.find(|tile| tile == Tile::Floor).collect();
        for square in random.choose_multiple(floor, 4) {
            draft.set(square, Tile::Wall);
        }
        let level = Level::new(draft, Rules::Warehouse).unwrap();
        if refute(&level.start()).is_none() {
            let is_solvable = least(&level, Metric::Pushes).is_some();
            check_stages(&level, is_solvable);
            outcomes[usize::from(is_solvable)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count >= 10), "{outcomes:?}");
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
