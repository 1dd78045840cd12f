//! Routes in chains, checked against a search over the engine's own steps.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sokoforge_engine::{Direction, Draft, Level, Move, Point, Position, Rules, Square};

fn start(diagram: &str, rules: Rules) -> Position {
    Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap().start()
}

fn route(diagram: &str, from: (u16, u16), to: (u16, u16)) -> Option<String> {
    let position = start(diagram, Rules::Warehouse);
    let routes = position.chain_routes(Square::new(from.0, from.1))?;
    Some(Move::spell(&position.replay(routes.steps_to(Square::new(to.0, to.1))?).moves))
}

/// Where a square of a box is after a step. `None` if that is blocked, or pushes only other boxes.
fn follow(position: &mut Position, held: Square, way: Direction) -> Option<Square> {
    if !position.step(way)?.pushes {
        return Some(held);
    }
    position.pushed_from().find(|&from| from == held)?;
    Point::from(held).step(way).square()
}

fn reachable(start: &Position, home: Square) -> BTreeSet<Square> {
    let (mut open, mut seen) = (vec![(start.clone(), home)], HashSet::new());
    while let Some((position, held)) = open.pop() {
        for way in Direction::ALL {
            let mut next = position.clone();
            if let Some(held) = follow(&mut next, held, way)
                && seen.insert((next.arrangement(), held))
            {
                open.push((next, held));
            }
        }
    }
    seen.into_iter().map(|(_, held)| held).filter(|&held| held != home).collect()
}

#[test]
fn a_box_shoves_others_and_is_pushed_through_them() {
    assert_eq!(route("@$$$  ", (1, 0), (3, 0)).unwrap(), "RR");
    assert_eq!(route("@$$$  ", (3, 0), (5, 0)).unwrap(), "RR");
    assert_eq!(route("@$$$  ", (1, 0), (4, 0)), None);
    assert_eq!(route("@$ $ $  ", (5, 0), (7, 0)).unwrap(), "RRRR");
    assert_eq!(route("#   \n# []\n#[]#\n@ ##", (3, 1), (3, 0)).unwrap(), "rU");
}

#[test]
fn classic_rules_have_no_chains() {
    let routes = start("@$$  ", Rules::Classic).chain_routes(Square::new(1, 0)).unwrap();
    assert_eq!(routes.targets().count(), 0);
}

#[test]
fn a_crowded_hall_is_searched_within_bounds() {
    let row = " $ [] $$  ".repeat(30);
    let hall = format!("@\n{}", format!("{row}\n\n").repeat(150));
    let (position, home) = (start(&hall, Rules::Warehouse), Square::new(6, 1));
    let routes = position.chain_routes(home).unwrap();
    let target = routes.targets().filter(|&target| routes.takes_chain(target)).last().unwrap();
    let (mut end, steps) = (position, routes.steps_to(target).unwrap());
    let held = steps.into_iter().try_fold(home, |held, way| follow(&mut end, held, way));
    assert_eq!(held, Some(target));
}

/// Four rows of six squares, with the player on the first.
fn rooms() -> impl Strategy<Value = String> {
    let pair = prop_oneof![
        12 => Just("  "), 1 => Just("$ "), 1 => Just(" $"), 2 => Just("[]"), 2 => Just("# ")
    ];
    prop::collection::vec(pair, 11).prop_map(|mut pairs| {
        pairs.insert(0, "@ ");
        let rows: Vec<String> = pairs.chunks(3).map(<[_]>::concat).collect();
        // A row that is set off lets wide boxes rest half on each other.
        format!("{}#\n{}#\n {}\n{}#", rows[0], rows[1], rows[2], rows[3])
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_small_room_gives_every_target_and_a_route_to_each(diagram in rooms()) {
        let position = start(&diagram, Rules::Warehouse);
        for home in position.draft().find(|tile| tile.has_box()).take(3) {
            let routes = position.chain_routes(home).unwrap();
            let alone: BTreeSet<_> = position.box_routes(home).unwrap().targets().collect();
            // A train that first has to close a gap may get further.
            prop_assert!(BTreeSet::from_iter(routes.targets()).is_superset(&reachable(&position, home)));
            for target in routes.targets() {
                let (mut end, steps) = (position.clone(), routes.steps_to(target).unwrap());
                let mut held = home;
                for way in steps {
                    let score = end.score();
                    held = follow(&mut end, held, way).unwrap_or(held);
                    prop_assert_ne!(end.score(), score);
                }
                prop_assert_eq!(held, target);
                prop_assert_eq!(routes.takes_chain(target), !alone.contains(&target));
            }
        }
    }
}
