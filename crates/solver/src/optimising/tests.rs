//! The optimiser's results and proofs, checked against a plain search over the engine's steps.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sokoforge_engine::{Direction, Level, Outcome, Rules, Score};

use super::exact::{ExactSearch, NoneWithin};
use super::local_search::{LocalSearch, Problem};
use super::trajectory::Trajectory;
use super::*;
use crate::calls::solve;
use crate::searches::Progress;
use crate::solve::replay;
use crate::solve::tests::level;
use crate::solve::tests::soundness::{least, pulled, scattered};

const METRICS: [Metric; 2] = [Metric::Pushes, Metric::Moves];

/// A solution that begins with steps at random, as far as those leave the level solvable.
fn wasteful(level: &Level) -> Vec<Move> {
    let (mut random, mut position, mut moves) =
        (fastrand::Rng::with_seed(7), level.start(), vec![]);
    let rest = |position: &Position| match solve(position, &Options::default()).verdict {
        Verdict::Solved(solution) => Some(solution.moves),
        _ => None,
    };
    for _ in 0..25 {
        let mut next = position.clone();
        if let Some(made) = next.step(Direction::ALL[random.usize(..4)])
            && (!made.pushes || rest(&next).is_some())
        {
            position = next;
            moves.push(made);
        }
    }
    [moves, rest(&position).unwrap()].concat()
}

fn score_of(level: &Level, moves: &[Move]) -> Score {
    let played = level.start().replay(moves.iter().map(|made| made.direction));
    assert_eq!((played.outcome, &played.moves[..]), (Outcome::Solved, moves));
    played.end.score()
}

fn solution(report: Report) -> Solution {
    let Verdict::Solved(solution) = report.verdict else { panic!("{}", report.verdict) };
    solution
}

/// On its own and from a loose limit, so that no vicinity search can hide a cut that is wrong.
fn check_exact_search(level: &Level, metric: Metric, lead: Score, truth: Score) {
    let (board, options) = (Board::of_level(level).unwrap(), Options::default());
    let (puzzle, meter) = (Puzzle::of_level(&board, level), &mut Meter::new(&options));
    let just_better = match metric {
        Metric::Pushes => Score { moves: truth.moves - 1, ..truth },
        Metric::Moves => Score { pushes: truth.pushes - 1, ..truth },
    };
    let loose = Score { pushes: lead.pushes + 3, moves: lead.moves + 9 };
    for limit in [loose, truth, just_better] {
        let mut search = ExactSearch::new(&puzzle, metric, limit, meter).unwrap();
        match search.advance(u64::MAX, 0, meter).unwrap() {
            Progress::Found(pushes) => {
                let moves = replay(&level.start(), &board, &pushes, meter).unwrap();
                assert!(Score::of(&moves) == truth && limit != just_better, "{metric} {limit}");
            }
            progress => {
                assert_eq!((progress, limit), (Progress::Exhausted(NoneWithin), just_better))
            }
        }
    }
}

/// However soon it is stopped, each result is better than the last, and each proof is true.
fn check_stopping(level: &Level, metric: Metric, lead: &[Move], truth: Score) {
    for nodes in [0, 20, 150, 1_000] {
        let (options, mut seen) = (Options::default().with_node_limit(nodes), Vec::new());
        let report = optimise(&level.start(), &[lead.into()], metric, &options, &mut |found| {
            seen.push(found.clone())
        });
        assert!(report.nodes <= nodes);
        assert_eq!(seen.last(), Some(&solution(report)));
        let mut before = metric.order(Score::of(lead));
        for found in seen {
            let (now, truth) = (metric.order(score_of(level, &found.moves)), metric.order(truth));
            let proved = found.proved().len();
            assert!(
                now <= before && (proved < 1 || now.0 == truth.0) && (proved < 2 || now == truth)
            );
            before = now;
        }
    }
}

fn check(level: &Level) {
    let (start, options) = (level.start(), Options::default());
    for metric in METRICS {
        let found = optimise(&start, &[], metric, &options, &mut |_| ());
        let Some(truth) = least(level, metric) else {
            assert!(matches!(found.verdict, Verdict::Unsolvable(_)));
            return;
        };
        let lead = wasteful(level);
        let improved = optimise(&start, std::slice::from_ref(&lead), metric, &options, &mut |_| ());
        let solved = solve(&start, &options.clone().with_optimal(metric));
        for best in [found, improved, solved].map(solution) {
            assert_eq!(score_of(level, &best.moves), truth, "{metric}");
            assert_eq!(best.proved(), [metric, metric.other()]);
        }
        check_exact_search(level, metric, Score::of(&lead), truth);
        check_stopping(level, metric, &lead, truth);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases * 3, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn classic_proofs_are_right(level in scattered(Rules::Classic)) {
        check(&level);
    }

    #[test]
    fn proofs_of_solvable_levels_are_right(level in pulled()) {
        check(&level);
    }

    #[test]
    fn warehouse_proofs_are_right(level in scattered(Rules::Warehouse)) {
        check(&level);
    }
}

#[test]
fn vicinity_search_alone_finds_the_best_of_small_levels() {
    for (diagram, rules) in [
        (".    .\n $  $ \n  @   \n $ #. \n      ", Rules::Classic),
        (".     \n $  $ \n  @   \n $ #. \n      ", Rules::Classic),
        ("      \n@$$   \n  [] .\n ..  .", Rules::Warehouse),
    ] {
        let (level, options) = (level(diagram, rules), Options::default());
        let (board, start) = (Board::of_level(&level).unwrap(), level.start());
        let (puzzle, meter) = (Puzzle::of_level(&board, &level), &mut Meter::new(&options));
        for metric in METRICS {
            let mut problem = Problem::new(&puzzle, &start, metric, meter).unwrap();
            let mut search = LocalSearch::new(Trajectory::new(&puzzle, wasteful(&level)));
            assert_ne!(Some(search.path.score()), least(&level, metric));
            while !search.is_spent {
                search.run_round(&mut problem, 0, meter).unwrap();
            }
            assert_eq!(Some(search.path.score()), least(&level, metric), "{diagram} {metric}");
        }
    }
}

/// The loop is longer than the stretch of a solution that a vicinity search compares with.
#[test]
fn a_long_loop_is_cut_out_at_once() {
    let level = level("     \n@$  .\n     ", Rules::Classic);
    let letters = "RurrdLulld".repeat(1_000) + "RRR";
    let lead = level.start().replay(letters.chars().filter_map(Direction::from_letter)).moves;
    let options = Options::default().with_node_limit(3_000);
    let best = solution(optimise(&level.start(), &[lead], Metric::Moves, &options, &mut |_| ()));
    assert_eq!(Move::spell(&best.moves), "RRR");
}

#[test]
fn a_lead_outlasts_a_cancellation_and_a_lack_of_memory() {
    let level = level(".    .\n $  $ \n  @   \n $ #. \n      ", Rules::Classic);
    let (lead, cancelled) = (wasteful(&level), Options::default());
    cancelled.monitor.cancel();
    let tight =
        |memory_limit| Options::default().with_memory_limit(memory_limit).with_node_limit(None);
    for options in [cancelled, tight(0), tight(5_000), tight(20_000)] {
        let leads = std::slice::from_ref(&lead);
        let best = solution(optimise(&level.start(), leads, Metric::Pushes, &options, &mut |_| ()));
        assert!(score_of(&level, &best.moves) <= Score::of(&lead));
    }
}
