//! Seeded edits that make a solution stale.

use fastrand::Rng;
use sokoforge_engine::{Direction, Draft, Level, Move, Outcome, Piece, Point, Square, Tile};

/// What is done to a level, or to its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Edit {
    WallAdded,
    WallMoved,
    BoxMoved,
    GoalMoved,
    PlayerMoved,
    PairAdded,
    PairRemoved,
    SpareAdded,
    Grown,
    ThreeEdits,
    NoCase,
    CutShort,
    RunsOn,
}

use Edit::*;

/// How far a thing is moved, along each axis.
const REACH: u16 = 3;
const TRIES: usize = 20;

impl Edit {
    /// Those that are one stroke in an editor.
    pub const STROKES: [Self; 7] =
        [WallAdded, WallMoved, BoxMoved, GoalMoved, PlayerMoved, PairAdded, PairRemoved];

    /// Every kind.
    pub const ALL: [Self; 13] = [
        WallAdded,
        WallMoved,
        BoxMoved,
        GoalMoved,
        PlayerMoved,
        PairAdded,
        PairRemoved,
        SpareAdded,
        Grown,
        ThreeEdits,
        NoCase,
        CutShort,
        RunsOn,
    ];

    /// A level and moves that do not solve it, though it takes a search to tell if anything does.
    pub fn case(self, level: &Level, moves: &[Move], rng: &mut Rng) -> Option<(Level, Vec<Move>)> {
        (0..TRIES).find_map(|_| {
            let (mut draft, mut stale) = (level.draft().clone(), moves.to_vec());
            self.apply(&mut draft, &mut stale, rng)?;
            let edited = Level::new(draft, level.rules()).ok()?;
            let replay = edited.start().replay(stale.iter().map(|step| step.direction));
            let is_open = sokoforge_solver::refute(&edited.start()).is_none();
            (replay.outcome != Outcome::Solved && is_open).then_some((edited, stale))
        })
    }

    fn apply(self, draft: &mut Draft, stale: &mut Vec<Move>, rng: &mut Rng) -> Option<()> {
        let inside = draft.inside();
        let pick = |draft: &Draft, rng: &mut Rng, near: Option<Square>, test: fn(Tile) -> bool| {
            let is_near = |square: Square| {
                near.is_none_or(|at| at.x.abs_diff(square.x).max(at.y.abs_diff(square.y)) <= REACH)
            };
            let fits = |&square: &Square| is_near(square) && test(draft.get(square));
            rng.choice(inside.iter().copied().filter(fits).collect::<Vec<_>>())
        };
        let is_empty = |tile: Tile| tile.piece().is_none();
        let is_narrow = |tile: Tile| tile.has_box() && !tile.has_half();
        match self {
            WallAdded => draft.set(pick(draft, rng, None, |tile| tile == Tile::Floor)?, Tile::Wall),
            WallMoved => {
                let floor = pick(draft, rng, None, |tile| tile == Tile::Floor)?;
                let wall = draft.neighbour(floor, rng.choice(Direction::ALL)?)?;
                (draft.get(wall) == Tile::Wall).then_some(())?;
                draft.set(floor, Tile::Wall);
                dig(draft, &[wall.into()])?;
            }
            BoxMoved | PlayerMoved => {
                let test = if self == BoxMoved { is_narrow } else { Tile::has_player };
                let from = pick(draft, rng, None, test)?;
                let to = pick(draft, rng, (self == BoxMoved).then_some(from), is_empty)?;
                set_piece(draft, to, draft.get(from).piece());
                set_piece(draft, from, None);
            }
            GoalMoved => {
                let from = pick(draft, rng, None, Tile::is_goal)?;
                set_goal(draft, pick(draft, rng, Some(from), |tile| !tile.is_goal())?, true);
                set_goal(draft, from, false);
            }
            PairAdded => {
                SpareAdded.apply(draft, stale, rng)?;
                set_goal(draft, pick(draft, rng, None, |tile| !tile.is_goal())?, true);
            }
            PairRemoved => {
                set_piece(draft, pick(draft, rng, None, is_narrow)?, None);
                set_goal(draft, pick(draft, rng, None, Tile::is_goal)?, false);
            }
            SpareAdded => set_piece(draft, pick(draft, rng, None, is_empty)?, Some(Piece::Box)),
            Grown => {
                let side = rng.choice(Direction::ALL)?;
                let outermost = inside
                    .iter()
                    .map(|&square| Point::from(square))
                    .max_by_key(|at| at.x * side.offset().x + at.y * side.offset().y)?;
                let corridor = std::iter::successors(Some(outermost), |at| Some(at.step(side)));
                dig(draft, &corridor.skip(1).take(3).collect::<Vec<_>>())?;
                rng.choice(Self::STROKES)?.apply(draft, stale, rng)?;
            }
            ThreeEdits => {
                for _ in 0..3 {
                    rng.choice(Self::STROKES)?.apply(draft, stale, rng)?;
                }
            }
            NoCase => {
                stale.iter_mut().for_each(|step| step.pushes = false);
                rng.choice(Self::STROKES)?.apply(draft, stale, rng)?;
            }
            CutShort => stale.truncate(stale.len() * rng.usize(50..100) / 100),
            RunsOn => {
                for _ in 0..100 {
                    stale.push(Move {
                        direction: rng.choice(Direction::ALL)?,
                        pushes: rng.u8(..4) == 0,
                    });
                }
                rng.choice(Self::STROKES)?.apply(draft, stale, rng)?;
            }
        }
        Some(())
    }
}

fn set_piece(draft: &mut Draft, square: Square, piece: Option<Piece>) {
    draft.set(square, Tile::with(piece, draft.get(square).is_goal()));
}

fn set_goal(draft: &mut Draft, square: Square, is_goal: bool) {
    draft.set(square, Tile::with(draft.get(square).piece(), is_goal));
}

/// Makes floor of walls or of what lies outside, and walls it in.
fn dig(draft: &mut Draft, points: &[Point]) -> Option<()> {
    let inside = draft.inside();
    let around =
        |&at: &Point| (0..9).map(move |place| at + Point::new(place % 3 - 1, place / 3 - 1));
    let is_outside = |at: &Point| at.square().is_none_or(|square| !inside.contains(&square));
    let walls = points.iter().flat_map(around).filter(is_outside).map(|at| (at, Tile::Wall));
    let (grown, corner) = draft.painted(&walls.collect::<Vec<_>>()).ok()?;
    *draft = grown;
    for &at in points {
        draft.set(at - corner, Tile::Floor);
    }
    Some(())
}
