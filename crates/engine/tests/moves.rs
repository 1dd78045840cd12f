//! The engine's moves, checked against a naive simulation.
#![allow(clippy::unwrap_used)]

mod naive;

use naive::Naive;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sokoforge_engine::{Direction, Draft, Game, Level, Outcome, Rules, Square, Symmetry, Tile};

fn level(diagram: &str, rules: Rules) -> Level {
    Level::new(Draft::from_diagram(diagram).unwrap(), rules).unwrap()
}

fn steps(letters: &str) -> impl Iterator<Item = Direction> {
    letters.chars().filter_map(Direction::from_letter)
}

fn check(rules: Rules, before: &str, letters: &str, after: &str) {
    assert_eq!(level(before, rules).start().replay(steps(letters)).end.draft().to_string(), after);
}

#[test]
fn only_warehouse_rules_push_a_row() {
    check(Rules::Classic, "@$$ #", "r", "@$$ #");
    check(Rules::Warehouse, "@$[] #", "rr", " @$[]#");
}

#[test]
fn a_box_met_by_two_ways_moves_once() {
    check(Rules::Warehouse, "\n []\n[][]\n []\n @", "u", " []\n[][]\n []\n @\n");
}

#[test]
fn one_wall_stops_the_whole_pyramid() {
    check(Rules::Warehouse, "   #\n[][]\n []\n @", "u", "   #\n[][]\n []\n @");
}

#[test]
fn a_level_that_starts_covered_needs_a_push() {
    let level = level("@    \n *   \n     ", Rules::Classic);
    assert_eq!(level.start().replay(steps("d")).outcome, Outcome::Unfinished);
    assert_eq!(level.start().replay(steps("dRurrdL")).outcome, Outcome::Solved);
    assert_eq!(level.start().replay(steps("dl")).outcome, Outcome::Blocked(1));
}

#[test]
fn a_pyramid_across_the_largest_board_moves_and_comes_back() {
    let mut rows: Vec<String> = (1..=1022).map(|y| " ".repeat(y % 2) + &"[]".repeat(511)).collect();
    rows.insert(0, " ".repeat(510) + "@");
    let level = level(&(rows.join("\n") + "\n "), Rules::Warehouse);
    let mut game = Game::new(&level);
    assert!(game.step(Direction::Down).is_some());
    assert!(game.position().pushed_from().count() > 700_000);
    game.undo();
    assert!(game.position().draft() == *level.draft());
}

#[test]
fn restart_keeps_the_timeline_and_a_new_move_drops_it() {
    let mut game = Game::new(&level("@$  .\n     ", Rules::Classic));
    assert!(steps("rrr").all(|step| game.step(step).is_some()));
    game.restart();
    game.step(Direction::Right);
    assert_eq!(game.timeline().len(), 3);
    game.step(Direction::Down);
    assert_eq!((game.timeline().len(), game.redo()), (2, None));
}

fn levels() -> impl Strategy<Value = Level> {
    let pieces = prop::sample::select(vec![" ", " ", " ", " ", "#", "$", "*", "[]", "[]", "{]"]);
    let rows = prop::collection::vec(prop::collection::vec(pieces, 3..8), 3..9);
    (rows, any::<bool>(), any::<prop::sample::Index>()).prop_filter_map(
        "no room",
        |(rows, classic, player)| {
            let diagram = rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join("\n");
            let diagram = if classic { diagram.replace(['[', ']', '{'], " ") } else { diagram };
            let mut draft = Draft::from_diagram(&diagram)?;
            let free: Vec<Square> = draft.find(|tile| tile == Tile::Floor).collect();
            draft.set(*free.get(player.index(free.len().max(1)))?, Tile::Player);
            Level::new(draft, if classic { Rules::Classic } else { Rules::Warehouse }).ok()
        },
    )
}

fn walks() -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 0..60)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn moves_match_the_naive_simulation_and_undo_exactly(level in levels(), walk in walks()) {
        let mut game = Game::new(&level);
        let mut naive = Naive::new(&level.draft().to_string(), level.rules() == Rules::Warehouse);
        let mut seen = vec![level.draft().clone()];
        let mut run = level.start();
        run.run(&walk);
        for step in walk {
            let played = game.step(step);
            let now = game.position().draft();
            prop_assert_eq!(played.map(|played| played.pushes), naive.step(step.offset().x, step.offset().y, now.width().into(), now.height().into()));
            prop_assert_eq!(game.position().coordinate_sum(), naive.sum());
            prop_assert_eq!(Naive::new(&now.to_string(), naive.chains), naive.clone());
            prop_assert_eq!(now.count(Tile::has_box), level.draft().count(Tile::has_box));
            prop_assert!(Level::new(now.clone(), level.rules()).is_ok());
            seen.extend(played.map(|_| now));
        }
        prop_assert_eq!((run.draft(), run.score()), (game.position().draft(), game.position().score()));
        for moves in (0..seen.len()).rev().chain(0..seen.len()) {
            game.seek(moves);
            prop_assert_eq!(&game.position().draft(), &seen[moves]);
        }
    }

    #[test]
    fn symmetries_carry_moves_along(level in levels(), walk in walks(), symmetry in prop::sample::select(&Symmetry::ALL[..])) {
        if let Ok(image) = symmetry.draft(level.draft()) {
            let (mut plain, mut turned) = (level.start(), Level::new(image, level.rules()).unwrap().start());
            plain.run(&walk);
            turned.run(&walk.iter().map(|&step| symmetry.direction(step)).collect::<Vec<_>>());
            prop_assert_eq!(symmetry.draft(&plain.draft()).unwrap(), turned.draft());
        }
    }
}
