//! Seeded levels that need chains or wide boxes, made by playing backwards from their end.

use fastrand::Rng;
use sokoforge_benchmarks::Outcome;
use sokoforge_engine::{Direction, Draft, Level, Piece, Point, Rules, Square, Tile};
use sokoforge_solver::{Options, Verdict, solve};

const WIDTH: u16 = 12;
const HEIGHT: u16 = 9;
const WALLS: usize = 18;
/// Of boxes, and so of goals.
const SQUARES: usize = 12;
const STEPS: usize = 4_000;
/// The chance that a step back takes a box along, and that a box takes the next.
const FIRST_COMES: f32 = 0.3;
const NEXT_COMES: f32 = 0.9;
const CLASSIC_NODES: u64 = 200_000;

/// Either it has wide boxes, or classic rules are proved not to solve it.
pub(crate) fn level(random: &mut Rng, is_wide: bool) -> Outcome<Draft> {
    loop {
        let mut draft = end(random, is_wide)?;
        for _ in 0..STEPS {
            draft = step_back(&draft, random).unwrap_or(draft);
        }
        let is_scattered =
            draft.find(|tile| tile.is_goal() && !has_box(tile)).count() > SQUARES / 2;
        if is_scattered && (is_wide || fails_as_classic(&draft)?) {
            return Ok(draft);
        }
    }
}

/// Puts a tile on a square of plain floor.
pub(crate) fn drop_tile(draft: &mut Draft, tile: Tile, random: &mut Rng) {
    let floor: Vec<Square> = draft.find(|tile| tile == Tile::Floor).collect();
    if let Some(square) = random.choice(floor) {
        draft.set(square, tile);
    }
}

fn fails_as_classic(draft: &Draft) -> Outcome<bool> {
    let start = Level::new(draft.clone(), Rules::Classic)?.start();
    let verdict = solve(&start, &Options::default().with_node_limit(CLASSIC_NODES)).verdict;
    Ok(matches!(verdict, Verdict::Unsolvable(_)))
}

/// The goals lie in runs of two, so that chains come up.
fn end(random: &mut Rng, is_wide: bool) -> Outcome<Draft> {
    let mut draft = Draft::blank((WIDTH + 2).into(), (HEIGHT + 2).into())?;
    let is_border = |it: &Square| it.x.is_multiple_of(WIDTH + 1) || it.y.is_multiple_of(HEIGHT + 1);
    for square in draft.find(|_| true).filter(is_border).collect::<Vec<_>>() {
        draft.set(square, Tile::Wall);
    }
    let pieces = if is_wide { [Piece::LeftHalf, Piece::RightHalf] } else { [Piece::Box; 2] };
    while draft.find(Tile::is_goal).count() < SQUARES {
        let left = Point::from(Square::new(random.u16(1..WIDTH), random.u16(1..=HEIGHT)));
        let pair = [left, left.step(Direction::Right)];
        if pair.iter().all(|&point| draft.get(point) == Tile::Floor) {
            for (point, piece) in pair.into_iter().zip(pieces) {
                draft.set(point, Tile::with(Some(piece), true));
            }
        }
    }
    for tile in [Tile::Wall; WALLS].into_iter().chain([Tile::Player]) {
        drop_tile(&mut draft, tile, random);
    }
    Ok(draft)
}

fn has_box(tile: Tile) -> bool {
    tile.piece().is_some_and(|piece| piece != Piece::Player)
}

/// A board from which one step leads to this one, if the guess at it is right.
fn step_back(after: &Draft, random: &mut Rng) -> Option<Draft> {
    let player = Point::from(after.find(|tile| tile.piece() == Some(Piece::Player)).next()?);
    let way = random.choice(Direction::ALL)?;
    let (mut moving, mut done) = (vec![player], 0);
    while let Some(&point) = moving.get(done) {
        let other_half = match after.get(point).piece() {
            Some(Piece::LeftHalf) => Some(point.step(Direction::Right)),
            Some(Piece::RightHalf) => Some(point.step(Direction::Left)),
            _ => None,
        };
        let comes = random.f32() < if done == 0 { FIRST_COMES } else { NEXT_COMES };
        let ahead = Some(point.step(way)).filter(|&it| comes && has_box(after.get(it)));
        for next in other_half.into_iter().chain(ahead) {
            if !moving.contains(&next) {
                moving.push(next);
            }
        }
        done += 1;
    }
    let mut before = after.clone();
    for &point in &moving {
        before.set(point, after.get(point).emptied());
    }
    for &point in &moving {
        let (to, piece) = (point.step(way.opposite()), after.get(point).piece());
        let tile = Some(before.get(to)).filter(|it| matches!(it, Tile::Floor | Tile::Goal))?;
        before.set(to, Tile::with(piece, tile.is_goal()));
    }
    let mut position = Level::new(before.clone(), Rules::Warehouse).ok()?.start();
    position.step(way)?;
    (position.draft() == *after).then_some(before)
}
