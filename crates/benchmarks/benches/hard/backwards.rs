//! Seeded levels that need chains or wide boxes, made by playing backwards from their end.

use fastrand::Rng;
use sokoforge_benchmarks::Outcome;
use sokoforge_engine::{Direction, Draft, Level, Piece, Point, Rules, Square, Tile};
use sokoforge_solver::{Options, Verdict, solve};

/// A room with walls and goals dropped at random.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    width: u16,
    height: u16,
    walls: usize,
    /// Of boxes, and so of goals.
    squares: usize,
}

pub(crate) const SMALL: Room = Room { width: 12, height: 9, walls: 18, squares: 12 };
pub(crate) const LARGE: Room = Room { width: 22, height: 15, walls: 60, squares: 56 };

const STEPS_PER_SQUARE: usize = 40;
/// The chance that a step back takes a box along, and that a box takes the next.
const FIRST_COMES: f32 = 0.3;
const NEXT_COMES: f32 = 0.9;
const TRIES: usize = 10;
const CLASSIC_NODES: u64 = 20_000;

/// Either it has wide boxes, or classic rules are proved not to solve it.
pub(crate) fn level(room: Room, is_wide: bool, random: &mut Rng) -> Outcome<Draft> {
    for _ in 0..10 * TRIES {
        let draft = played_back(end(room, is_wide, random)?, random);
        let is_scattered =
            draft.find(|tile| tile.is_goal() && !has_box(tile)).count() > room.squares / 3;
        if is_scattered && (is_wide || fails_as_classic(&draft)?) {
            return Ok(draft);
        }
    }
    Err("the room is too full to scatter its boxes".into())
}

/// A level with the same walls and goals, whose boxes start further back by warehouse rules. With wide
/// boxes they are then out of step with their goals. `None` if classic rules still serve.
pub(crate) fn prefaced(classic: &Draft, is_wide: bool, random: &mut Rng) -> Outcome<Option<Draft>> {
    if is_wide {
        return Ok(Some(played_back(classic.widened()?, random)));
    }
    for _ in 0..TRIES {
        let draft = played_back(classic.clone(), random);
        if fails_as_classic(&draft)? {
            return Ok(Some(draft));
        }
    }
    Ok(None)
}

fn played_back(mut draft: Draft, random: &mut Rng) -> Draft {
    for _ in 0..STEPS_PER_SQUARE * draft.inside().len() {
        draft = step_back(&draft, random).unwrap_or(draft);
    }
    draft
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
fn end(
    Room { width, height, walls, squares }: Room,
    is_wide: bool,
    random: &mut Rng,
) -> Outcome<Draft> {
    let mut draft = Draft::blank((width + 2).into(), (height + 2).into())?;
    let is_border = |it: &Square| it.x.is_multiple_of(width + 1) || it.y.is_multiple_of(height + 1);
    for square in draft.find(|_| true).filter(is_border).collect::<Vec<_>>() {
        draft.set(square, Tile::Wall);
    }
    let pieces = if is_wide { [Piece::LeftHalf, Piece::RightHalf] } else { [Piece::Box; 2] };
    while draft.find(Tile::is_goal).count() < squares {
        let left = Point::from(Square::new(random.u16(1..width), random.u16(1..=height)));
        let pair = [left, left.step(Direction::Right)];
        if pair.iter().all(|&point| draft.get(point) == Tile::Floor) {
            for (point, piece) in pair.into_iter().zip(pieces) {
                draft.set(point, Tile::with(Some(piece), true));
            }
        }
    }
    for tile in std::iter::repeat_n(Tile::Wall, walls).chain([Tile::Player]) {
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
