//! Explanations, checked against a search that prunes nothing.

use std::collections::HashSet;

use itertools::Itertools;
use sokoforge_engine::{Piece, PullGame};

use super::*;
use crate::calls::solve;
use crate::limits::Monitor;
use crate::solve::tests::level;
use crate::verdict::Verdict;

fn proof(level: &Level) -> Option<Proof> {
    match solve(&level.start(), &Options::default()).verdict {
        Verdict::Unsolvable(proof) => Some(proof),
        _ => None,
    }
}

#[track_caller]
fn check(diagram: &str, rules: Rules, squares: &str, reason: &str) {
    let level = level(diagram, rules);
    let plain = proof(&level).unwrap();
    let full = explain(&level, plain.clone(), &Options::default());
    assert_eq!((full.squares.iter().join(" ").as_str(), full.reason.as_str()), (squares, reason));
    assert_eq!((plain.squares, plain.kind), (Vec::new(), full.kind));
}

const PAIR: &str = "@$ $..\n ####\n $.";

#[test]
fn a_group_of_boxes_is_named() {
    let pair = "the boxes at B1 and D1 cannot both reach goals";
    check(
        PAIR,
        Rules::Classic,
        "B1 D1",
        &format!("{pair}, even with the other boxes gone; either can alone"),
    );
    check("@$ $..", Rules::Classic, "B1 D1", &format!("{pair}; either can alone"));
}

#[test]
fn goals_are_named_where_a_box_may_be_needed() {
    let reason = "the goals at E1 and F1 cannot both be covered at once; either can";
    check("@$ $..\n #####\n $", Rules::Classic, "E1", "the goal at E1 can never be covered");
    check("@$  ..\n #####\n $$ .", Rules::Warehouse, "E1 F1", reason);
}

#[test]
fn a_covered_start_blames_no_group() {
    let reason = "the goals at B1 and D1 are covered at the start, but a push must be made, and no push leads back to that";
    check("@* *", Rules::Classic, "B1 D1", reason);
}

#[test]
fn proofs_without_a_search_get_squares_too() {
    check("@$", Rules::Classic, "B1", "there is no goal for the box at B1");
    let reason = "the box at E1 can never move, and seals off the goal at F1";
    check("@$ **.", Rules::Classic, "E1 F1", reason);
    let level = level("$@ .", Rules::Classic);
    let stuck = proof(&level).unwrap();
    assert_eq!(explain(&level, stuck.clone(), &Options::default()), stuck);
}

#[test]
fn a_stopped_explanation_claims_only_what_is_proved() {
    let (level, monitor) = (level(PAIR, Rules::Classic), Monitor::default());
    monitor.cancel();
    for options in
        [Options::default().with_node_limit(0), Options { monitor, ..Options::default() }]
    {
        let full = explain(&level, proof(&level).unwrap(), &options);
        let reason = "the boxes at B1, D1 and B3 cannot all reach goals; fewer may be to blame";
        assert_eq!((full.reason.as_str(), full.is_minimal), (reason, false));
    }
}

/// Whether the engine's own steps lead to a board that passes a test.
fn can_reach(level: &Level, is_end: impl Fn(&Draft) -> bool) -> bool {
    let (mut seen, mut stack) = (HashSet::new(), vec![level.start()]);
    while let Some(position) = stack.pop() {
        let draft = position.draft();
        if is_end(&draft) {
            return true;
        }
        if seen.insert(draft) {
            for direction in Direction::ALL {
                let mut next = position.clone();
                stack.extend(next.step(direction).map(|_| next));
            }
        }
    }
    false
}

fn is_lost(level: &Level, group: &[Square]) -> bool {
    if level.rules() != Rules::Classic || level.spare_boxes() > 0 {
        return !can_reach(level, |draft| group.iter().all(|&goal| draft.get(goal).has_box()));
    }
    // The engine takes no level with too few boxes, so it plays one without goals.
    let mut bare = level.draft().clone();
    for (square, tile) in level.draft().squares().filter(|&(_, tile)| tile != Tile::Wall) {
        let is_kept = tile.has_player() || group.contains(&square);
        bare.set(square, Tile::with(tile.piece().filter(|_| is_kept), false));
    }
    let is_end =
        |draft: &Draft| draft.find(Tile::has_box).all(|at| level.draft().get(at).is_goal());
    !can_reach(&Level::new(bare, Rules::Classic).unwrap(), is_end)
}

/// A solvable level of up to five boxes, with one more tile that often spoils it.
fn spoiled(random: &mut fastrand::Rng, rules: Rules, has_spare: bool) -> Option<Level> {
    let floor = |draft: &Draft, random: &mut fastrand::Rng| {
        random.choice(draft.find(|tile| tile == Tile::Floor).collect_vec())
    };
    let mut draft = Draft::blank(5, 4).ok()?;
    let boxes = random.usize(2..if rules == Rules::Classic && !has_spare { 6 } else { 4 });
    for tile in [vec![Tile::Wall; random.usize(2..5)], vec![Tile::BoxOnGoal; boxes]].concat() {
        draft.set(floor(&draft, random)?, tile);
    }
    let mut game = PullGame::new(&draft)?;
    for _ in 0..random.usize(..120) {
        game.step(Direction::ALL[random.usize(..4)], random.bool());
    }
    let mut draft = game.board().clone();
    draft.set(floor(&draft, random)?, Tile::Wall);
    if has_spare {
        let square = floor(&draft, random)?;
        let right =
            draft.neighbour(square, Direction::Right).filter(|&at| draft.get(at) == Tile::Floor);
        match right.filter(|_| rules == Rules::Warehouse) {
            Some(right) => {
                draft.set(square, Tile::with(Some(Piece::LeftHalf), false));
                draft.set(right, Tile::with(Some(Piece::RightHalf), false));
            }
            None => draft.set(square, Tile::Box),
        }
    }
    Level::new(draft, rules).ok()
}

fn check_random_levels(rules: Rules, has_spare: bool, wanted: usize) {
    let (mut random, mut sizes) = (fastrand::Rng::with_seed(17), Vec::new());
    while sizes.len() < wanted {
        let Some(level) = spoiled(&mut random, rules, has_spare) else { continue };
        let Some(plain) = proof(&level) else { continue };
        let (full, board) = (explain(&level, plain.clone(), &Options::default()), level.draft());
        assert!(!full.squares.is_empty(), "{board}");
        if plain.kind != ProofKind::Exhausted || covered_start(board).is_some() {
            continue;
        }
        assert!(full.is_minimal && is_lost(&level, &full.squares), "{full}\n{board}");
        let by_box = rules == Rules::Classic && !has_spare;
        let suspects = board.find(if by_box { Tile::has_box } else { Tile::is_goal });
        for fewer in suspects.combinations(full.squares.len() - 1) {
            assert!(!is_lost(&level, &fewer), "{fewer:?} would do for: {full}\n{board}");
        }
        let hasty = explain(&level, plain, &Options::default().with_node_limit(random.u64(..150)));
        assert!(is_lost(&level, &hasty.squares), "{hasty}\n{board}");
        for fewer in hasty.squares.iter().copied().combinations(hasty.squares.len() - 1) {
            assert!(!hasty.is_minimal || !is_lost(&level, &fewer), "{hasty}\n{board}");
        }
        sizes.push(full.squares.len());
    }
    assert!(sizes.iter().unique().count() > 1, "the levels are too much alike");
}

#[test]
fn the_boxes_are_lost_and_no_fewer_are() {
    check_random_levels(Rules::Classic, false, 300);
}

#[test]
fn the_goals_are_lost_and_no_fewer_are() {
    check_random_levels(Rules::Classic, true, 80);
    check_random_levels(Rules::Warehouse, false, 80);
    check_random_levels(Rules::Warehouse, true, 80);
}

/// Either end can prove a group lost, so each has to be right without the other.
#[test]
fn a_group_is_decided_rightly_from_either_end() {
    use crate::board::{Board, Heading, Puzzle};
    use crate::searches::best_first::BestFirst;
    use crate::searches::{Progress, step_for};

    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(18), [0; 2]);
    while outcomes.iter().any(|&count| count < 100) {
        let Some(level) = spoiled(&mut random, Rules::Classic, false) else { continue };
        let (mut draft, player) = (level.draft().clone(), level.player());
        let mut group = draft.find(Tile::has_box).collect_vec();
        for _ in 0..random.usize(1..group.len()) {
            let gone = group.remove(random.usize(..group.len()));
            draft.set(gone, draft.get(gone).emptied());
        }
        let analysis = Analysis::of(&draft, player, Rules::Classic, 0);
        let Some(board) = Board::for_group(&draft, player, &analysis) else {
            assert!(is_lost(&level, &group), "{draft}");
            continue;
        };
        if analysis.has_too_many_stuck() || draft.count(|tile| tile == Tile::Box) == 0 {
            continue;
        }
        let (puzzle, options) = (Puzzle::new(&board, &draft, player), Options::default());
        let (meter, truth) = (&mut Meter::new(&options), is_lost(&level, &group));
        for heading in [Heading::Push, Heading::Pull] {
            let mut search = BestFirst::new(&puzzle, heading, None, meter).unwrap();
            let progress =
                step_for(u64::MAX, meter, |meter| search.step(&|_, _| None, meter)).unwrap();
            assert_eq!(matches!(progress, Progress::Exhausted(_)), truth, "{heading:?}\n{draft}");
        }
        outcomes[usize::from(truth)] += 1;
    }
}
