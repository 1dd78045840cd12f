//! Verdicts and optimal lengths, checked against a search that prunes nothing.

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sokoforge_engine::{
    Direction, Draft, Level, Outcome, Piece, Point, PullGame, Rules, Score, Square, Tile,
};

use super::without_opening;
use crate::bitboard::tests::reaches_other_end;
use crate::board::Heading;
use crate::calls::{refute, solve};
use crate::searches::best_first::BestFirst;
use crate::searches::groups;
use crate::searches::{Config, Exhaustion, Progress, step_for};
use crate::solve::*;
use crate::tuning::weight::{self, NoveltyConfig};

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

/// Levels this small end in the opening, so each later search is also run by itself. No other can then
/// hide a cut that is wrong.
fn check_stages(level: &Level, is_solvable: bool) {
    let (start, options, draft) = (level.start(), Options::default(), level.draft());
    let Ok(board) = prepare(&start) else { return assert!(!is_solvable, "{draft}") };
    let (puzzle, meter) = (Puzzle::of_level(&board, level), &mut Meter::new(&options));
    let verdict = without_opening(&board, &start, meter).unwrap();
    assert_eq!(matches!(verdict, Verdict::Solved(_)), is_solvable, "{draft}");
    for heading in [Heading::Push, Heading::Pull] {
        if heading == Heading::Push || !board.has_chains {
            let mut search = BestFirst::new(&puzzle, heading, None, meter).unwrap();
            let progress = step_for(u64::MAX, meter, |meter| search.step(&|_, _| None, meter));
            assert_eq!(matches!(progress.unwrap(), Progress::Found(_)), is_solvable, "{heading:?}");
        }
        assert_ne!(reaches_other_end(&puzzle, heading), Some(!is_solvable), "{heading:?}\n{draft}");
    }
    // Each run in turn goes first. A leg that fails is followed by the others.
    let runs = weight::RESTARTING_NOVELTY.runs;
    let first = draft.tiles().iter().map(|&tile| tile as usize).sum::<usize>() % (runs.len() - 1);
    let novelty = NoveltyConfig { runs: &runs[first..], first_nodes: Some(20), first_seed: 0 };
    for config in [&novelty as &dyn Config, &groups::FROM_BOTH_ENDS]
        .into_iter()
        .filter(|it| it.suits(&puzzle))
    {
        match config.start(&puzzle, meter).unwrap().take_turn(u64::MAX, meter).unwrap() {
            Progress::Found(pushes) => _ = perform(&puzzle, &start, &pushes, true, meter).unwrap(),
            Progress::Exhausted(Exhaustion::Proved(_)) => assert!(!is_solvable, "{draft}"),
            Progress::Exhausted(Exhaustion::GaveUp) | Progress::Paused => {}
        }
    }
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

/// Four boxes are enough for corrals and patterns. One more wall spoils many of these levels.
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
