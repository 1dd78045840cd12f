//! Walls that follow the floor.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sokoforge_engine::{Draft, MAX_SIDE, Point, Tile};

fn drawn(diagram: &str, laid: &[(i32, i32)], erased: &[(i32, i32)]) -> String {
    let draft = Draft::from_diagram(diagram).unwrap();
    let laid: Vec<_> = laid.iter().map(|&(x, y)| (Point::new(x, y), Tile::Floor)).collect();
    let erased: Vec<_> = erased.iter().map(|&(x, y)| Point::new(x, y)).collect();
    draft.painted(&draft.with_walls_following(&laid, &erased).unwrap()).unwrap().0.to_string()
}

#[test]
fn floor_pushes_the_wall_out_and_erasing_brings_it_back() {
    let (small, large) = ("####\n#@ #\n####", "######\n#@   #\n######");
    assert_eq!(drawn(small, &[(3, 1), (4, 1)], &[]), large);
    assert_eq!(drawn(large, &[], &[(3, 1), (4, 1)]), small);
    assert_eq!(drawn(small, &[], &[(1, 1), (2, 1)]), "");
}

#[test]
fn a_needed_wall_and_the_space_around_cannot_be_erased() {
    let room = "###\n#@#\n###";
    assert_eq!(drawn(room, &[], &[(0, 1), (-1, 1), (5000, 1)]), room);
}

#[test]
fn what_is_away_from_the_stroke_stays() {
    let room = " ###   #\n#@  #  #\n ###";
    assert_eq!(drawn(room, &[], &[(3, 1)]), " ###   #\n#@ #   #\n ###");
    assert_eq!(drawn(room, &[(4, 1)], &[]), " ##### #\n#@   # #\n #####");
}

#[test]
fn the_space_in_a_ring_of_floor_is_solid() {
    let ring: Vec<_> = (0..5).flat_map(|at| [(at, 0), (at, 4), (0, at), (4, at)]).collect();
    assert_eq!(drawn("", &ring, &[]).lines().nth(3), Some("# ### #"));
}

#[test]
fn an_open_board_is_closed() {
    assert_eq!(drawn("@$.", &[(3, 0)], &[]), "######\n#@$. #\n######");
}

#[test]
fn floor_too_far_away_is_refused() {
    let draft = Draft::from_diagram("#").unwrap();
    for x in [MAX_SIDE.into(), i32::MAX, i32::MIN] {
        assert!(draft.with_walls_following(&[(Point::new(x, 0), Tile::Floor)], &[]).is_err());
    }
}

/// The squares that are closed in, on the canvas.
fn floor(draft: &Draft, corner: Point) -> BTreeSet<Point> {
    let beyond = draft.beyond_walls().unwrap();
    let closed_in = draft.find(|tile| tile != Tile::Wall).filter(|square| !beyond.contains(square));
    closed_in.map(|square| corner + square.into()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_floor_is_just_what_was_drawn(
        steps in prop::collection::vec((0..7, 0..7, prop::bool::weighted(0.35)), 1..70)
    ) {
        let (mut draft, mut corner, mut wanted) = (Draft::default(), Point::default(), BTreeSet::new());
        for (x, y, erases) in steps {
            let (point, on_board) = (Point::new(x, y), Point::new(x, y) - corner);
            let strokes = if erases {
                wanted.remove(&point);
                draft.with_walls_following(&[], &[on_board])
            } else {
                wanted.insert(point);
                draft.with_walls_following(&[(on_board, Tile::Floor)], &[])
            };
            let (painted, shift) = draft.painted(&strokes.unwrap()).unwrap();
            (draft, corner) = (painted, corner + shift);
            prop_assert_eq!(&floor(&draft, corner), &wanted);
        }
        let rest: Vec<Point> = wanted.iter().map(|&point| point - corner).collect();
        let strokes = draft.with_walls_following(&[], &rest).unwrap();
        prop_assert_eq!(draft.painted(&strokes).unwrap().0, Draft::default());
    }
}
