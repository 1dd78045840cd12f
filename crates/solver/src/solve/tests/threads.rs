//! Threads change how soon a level is decided, and nothing else.

use sokoforge_engine::{Direction, Draft, Level, PullGame, Rules, Square, Tile};

use crate::calls::solve;
use crate::limits::Options;
use crate::solve::report;
use crate::tuning::schedule::{EARLY_NODES, TURN};
use crate::verdict::{Report, Stop, Verdict};

const NODE_LIMIT: u64 = 200_000;

/// A crowded room, pulled back from its end.
fn crowded(seed: u64, rules: Rules) -> Level {
    let (mut random, mut draft) = (fastrand::Rng::with_seed(seed), Draft::blank(20, 16).unwrap());
    for tile in [Tile::Wall; 45].into_iter().chain([Tile::BoxOnGoal; 80]).chain([Tile::Player]) {
        draft.set(Square::new(random.u16(..20), random.u16(..16)), tile);
    }
    let mut game = PullGame::new(&draft).unwrap();
    for _ in 0..40_000 {
        game.step(Direction::ALL[random.usize(..4)], random.u8(..4) == 0);
    }
    Level::new(game.board().clone(), rules).unwrap()
}

fn run(level: &Level, threads: usize, options: &Options) -> Report {
    options.monitor.set_threads(threads);
    solve(&level.start(), options)
}

/// Those on which every member has had several turns before one solved it.
fn teamwork(rules: Rules) -> impl Iterator<Item = (Level, u64)> {
    (0..100).filter_map(move |seed| {
        let level = crowded(seed, rules);
        let Report { verdict, nodes } =
            run(&level, 1, &Options::default().with_node_limit(NODE_LIMIT));
        (matches!(verdict, Verdict::Solved(_)) && nodes > EARLY_NODES + 10 * TURN)
            .then_some((level, nodes))
    })
}

#[test]
fn the_result_is_the_same_for_any_number_of_threads() {
    for rules in [Rules::Classic, Rules::Warehouse] {
        let levels: Vec<_> = teamwork(rules).take(2).collect();
        assert_eq!(levels.len(), 2);
        for (level, needed) in levels {
            for (nodes, memory) in
                [(NODE_LIMIT, 1 << 30), (needed / 2, 1 << 30), (NODE_LIMIT, 1 << 20)]
            {
                let options = Options::default().with_node_limit(nodes).with_memory_limit(memory);
                let alone = run(&level, 1, &options);
                assert_eq!(run(&level, 2, &options), alone);
                assert_eq!(run(&level, 8, &options), alone);
            }
        }
    }
}

#[test]
fn threads_are_lent_only_while_no_search_has_them() {
    let options = Options::default();
    options.monitor.set_threads(3);
    let (start, spare) =
        (crowded(0, Rules::Classic).start(), || options.monitor.spare_threads(5).count);
    let in_a_search = report(&start, None, &options, |_, _| {
        let lease = options.monitor.spare_threads(5);
        assert_eq!((lease.count, spare()), (2, 0));
        Err(Stop::Nodes)
    });
    assert_eq!((in_a_search.verdict, spare()), (Verdict::Unknown(Stop::Nodes), 3));
}
