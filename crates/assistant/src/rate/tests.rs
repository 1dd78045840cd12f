use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use sokoforge_engine::{Direction, Draft, Outcome, Point, Position, Rules, Square, Symmetry, Tile};
use sokoforge_solver::rooms::Bound;
use sokoforge_solver::{Limits, Monitor, Stop};
use sokoforge_tasks::Task;

use super::graph::Puzzle;
use super::*;

const ROW_OF_FIVE: &str = "\
#########
#       #
# ..... #
#       #
# $$$$$ #
#   @   #
#########";
/// The boxes have to make way for each other.
const PUZZLE: &str = "\
########
#  @#  #
# #$   ##
# *. #  #
##.*$   #
##  ##  #
#########";

fn level(diagram: &str, rules: Rules) -> Level {
    Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap()
}

fn rating(level: &Level) -> Rating {
    rate(level, &[], &Options::default()).rating.unwrap()
}

fn solution(rated: &Rated) -> Option<Vec<Move>> {
    let Verdict::Solved(solution) = &rated.verdict else { return None };
    Some(solution.moves.clone())
}

/// Small ones under both rule sets, some with a spare box and some with their goals covered.
fn random_levels(count: usize) -> impl Iterator<Item = Level> {
    let mut random = fastrand::Rng::with_seed(17);
    let one = move || {
        let mut draft = Draft::blank(5, random.usize(4..=5)).unwrap();
        let mut squares: Vec<Square> = draft.squares().map(|(square, _)| square).collect();
        random.shuffle(&mut squares);
        let (pairs, covered) = (random.usize(0..=2), random.usize(0..=1));
        let counts = [
            (Tile::Player, 1),
            (Tile::Wall, random.usize(1..=5)),
            (Tile::Goal, pairs),
            (Tile::BoxOnGoal, covered.max(usize::from(pairs == 0))),
            (Tile::Box, pairs + random.usize(0..=1)),
        ];
        let tiles = counts.into_iter().flat_map(|(tile, count)| vec![tile; count]);
        for (square, tile) in squares.into_iter().zip(tiles) {
            draft.set(square, tile);
        }
        Level::new(draft, Rules::ALL[random.usize(..2)]).unwrap()
    };
    std::iter::repeat_with(one).take(count)
}

/// Small solvable levels, made twice as wide.
fn wide_levels() -> Vec<Level> {
    let wide = |narrow: Level| Level::new(narrow.draft().widened().ok()?, Rules::Warehouse).ok();
    let is_solved = |level: &Level| {
        matches!(
            solve(&level.start(), &Options::default().with_node_limit(2000)).verdict,
            Verdict::Solved(_)
        )
    };
    random_levels(200).filter_map(wide).filter(is_solved).take(10).collect()
}

/// By trying every step of the engine.
fn naive_fewest_box_changes(level: &Level) -> Option<usize> {
    let mut states: Vec<(Position, Option<Point>)> = vec![(level.start(), None)];
    let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, 0))]), HashSet::new());
    while let Some(Reverse((changes, number))) = queue.pop() {
        let (position, last) = states[number].clone();
        if position.is_solved() {
            return Some(changes);
        }
        if !seen.insert((position.arrangement(), last)) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = position.clone();
            let Some(made) = next.step(direction) else { continue };
            let from = Point::from(next.player());
            let is_change = made.pushes && last != Some(from);
            queue.push(Reverse((changes + usize::from(is_change), states.len())));
            states.push((next, if made.pushes { Some(from.step(direction)) } else { last }));
        }
    }
    None
}

#[test]
fn small_levels_get_the_measures_that_other_searches_find() {
    let mut kinds = HashSet::new();
    for level in random_levels(400) {
        let (start, options) = (level.start(), Options::default());
        let rated = rate(&level, &[], &options);
        let Verdict::Solved(best) =
            optimise(&start, &[], Metric::Pushes, &options, &mut |_| ()).verdict
        else {
            assert_eq!((rated.verdict, rated.rating), (solve(&start, &options).verdict, None));
            continue;
        };
        let (rating, moves) = (rated.rating.unwrap(), solution(&rated).unwrap());
        let replay = start.replay(moves.iter().map(|made| made.direction));
        assert_eq!((replay.outcome, Score::of(&replay.moves)), (Outcome::Solved, best.score()));
        assert_eq!((rating.is_exact, rating.score), (true, best.score()), "{:?}", level.draft());
        if rating.survey.unwrap().positions < 500 {
            assert_eq!(
                Some(rating.box_changes),
                naive_fewest_box_changes(&level),
                "{:?}",
                level.draft()
            );
            kinds.insert((level.rules(), level.spare_boxes()));
        }
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn no_turn_mirror_or_decoration_changes_a_rating() {
    let (options, mut kinds) = (Options::default(), HashSet::new());
    let symmetric = level(ROW_OF_FIVE, Rules::Classic);
    for level in random_levels(120).chain(wide_levels()).chain([symmetric]) {
        let Some(lead) = solution(&rate(&level, &[], &options)) else { continue };
        // With no memory for its positions, a small level gets an estimate too.
        let cramped = options.clone().with_memory_limit(0);
        for (leads, options) in [(vec![], &options), (vec![lead], &cramped)] {
            let expected = rate(&level, &leads, options);
            kinds.insert((leads.len(), expected.rating.unwrap().is_exact));
            for symmetry in Symmetry::ALL {
                let Ok(image) = symmetry.draft(level.draft()) else { continue };
                let image = Level::new(decorated(&image), level.rules()).unwrap();
                let leads: Vec<_> = leads.iter().map(|lead| symmetry.moves(lead)).collect();
                let rated = rate(&image, &leads, options);
                assert_eq!(
                    (rated.rating, rated.nodes),
                    (expected.rating, expected.nodes),
                    "{:?}",
                    image.draft()
                );
                let steps = solution(&rated).unwrap().into_iter().map(|made| made.direction);
                assert_eq!(image.start().replay(steps).outcome, Outcome::Solved);
            }
        }
    }
    assert_eq!(kinds, HashSet::from([(0, true), (0, false), (1, false)]));
}

/// With walls above and to the left, and a covered goal beyond them.
fn decorated(draft: &Draft) -> Draft {
    let rows: Vec<String> =
        draft.rows().map(|row| row.iter().map(|tile| tile.symbol()).collect()).collect();
    Draft::from_diagram(&format!("*#{}\n #{}", "#".repeat(rows[0].len()), rows.join("\n #")))
        .unwrap()
}

#[test]
fn a_plain_row_is_easier_than_a_puzzle_even_as_an_estimate() {
    let row = rating(&level(ROW_OF_FIVE, Rules::Classic));
    let puzzle = rating(&level(PUZZLE, Rules::Classic));
    assert!(row.is_exact && row.band <= Band::Easy && row.band < puzzle.band, "{row:?} {puzzle:?}");
    let long =
        rating(&level(&format!("@\n{}\n{}", "$".repeat(30), ".".repeat(30)), Rules::Classic));
    assert_eq!((long.is_exact, long.band, long.box_changes), (false, Band::VeryEasy, 30));
}

#[test]
fn the_player_s_chance_is_that_of_his_choices() {
    // He can only push on, and has to keep his patience twice.
    let corridor = rating(&level("@$ .", Rules::Classic)).survey.unwrap();
    assert!((corridor.chance - 0.99 * 0.99).abs() < 1e-9);
    // With a spare box he may push the wrong one first, and then has only the right one left.
    let spare = rating(&level(" $@$.", Rules::Classic)).survey.unwrap();
    let (right, wrong) = (3.0 * 1.5, 1.0);
    assert!((spare.chance - 0.99 * (right + wrong * 0.99) / (right + wrong)).abs() < 1e-9);
}

#[test]
fn a_trap_is_a_push_that_loses_and_does_not_show_it() {
    // Pushed right, the box is on a live square, but he is shut out from behind it. Down wins.
    let trap = rating(&level("  ###\n@$   \n#.###", Rules::Classic));
    let Survey { positions, winnable, .. } = trap.survey.unwrap();
    assert_eq!((trap.traps, positions, winnable), (Some(1), 4, 2));
}

#[test]
fn the_bound_is_the_cheapest_matching() {
    let bound = |diagram| {
        let level = level(diagram, Rules::Classic);
        let puzzle = Puzzle::<u64>::new(&level).unwrap();
        Bound::new(&puzzle.room, puzzle.goals)
            .of::<u64>(puzzle.room.frame.set_of(level.draft().find(Tile::has_box)))
    };
    // The goal in the middle is nearest to both, and has to go to the box on the right.
    assert_eq!(bound(".  $ .$ @"), Some(4));
    assert_eq!(bound("@$ $ .$ "), Some(1));
    assert_eq!(bound("@$$.#."), None);
}

#[test]
fn a_wide_box_is_one_box_whichever_half_is_pushed() {
    let level = level("    \n@[] \n  ..", Rules::Warehouse);
    let found = rating(&level);
    assert_eq!((found.score.pushes, found.box_lines), (2, 2));
    assert_eq!((found.is_exact, found.traps, found.box_changes), (false, None, 1));
}

#[test]
fn a_limit_leaves_an_estimate_or_no_verdict_and_says_so() {
    let level = level(ROW_OF_FIVE, Rules::Classic);
    let lead = [solution(&rate(&level, &[], &Options::default())).unwrap()];
    let (cancelled, few) = (Options::default(), Options::default().with_node_limit(1));
    cancelled.monitor.cancel();
    for (options, stop) in [(few, Stop::Nodes), (cancelled, Stop::Cancelled)] {
        assert_eq!(rate(&level, &[], &options).verdict, Verdict::Unknown(stop));
        let rated = rate(&level, &lead, &options);
        assert_eq!((rated.rating.unwrap().is_exact, rated.stop), (false, Some(stop)));
    }
}

#[test]
fn an_exact_rating_answers_every_task_and_an_estimate_only_its_own() {
    let level = level(ROW_OF_FIVE, Rules::Classic);
    let lead = solution(&rate(&level, &[], &Options::default())).unwrap();
    let brief = RateTask::new(level.clone(), vec![lead], Limits::nodes(1));
    let full = RateTask::new(level, vec![], Limits::default());
    let (estimate, exact) =
        (brief.complete(&Monitor::default()), full.complete(&Monitor::default()));
    assert!(brief.is_answered_by(&estimate) && !full.is_answered_by(&estimate));
    assert!(brief.is_answered_by(&exact));
    assert_eq!(full.stopped(Some(estimate.clone()), Stop::Failed).rated, estimate.rated);
}

#[test]
fn one_insight_is_rated_above_many_chores() {
    let points = |diagram| {
        let level = Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap();
        rate(&level, &[], &Options::default()).rating.unwrap().difficulty
    };
    let chores = "###########\n#@        #\n# $ $ $ $ #\n# . . . . #\n###########";
    assert!(points("  #####\n###   #\n#.@$  #\n###   #\n  #####") > points(chores));
}
