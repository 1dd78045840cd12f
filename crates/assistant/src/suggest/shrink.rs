//! Taking away all the floor that a level can do without. That only takes solutions away, so whatever
//! every solution had to do, it still has to.

use std::cmp::Reverse;
use std::collections::HashSet;

use sokoforge_engine::{Claim, Level, Move, Point, Square, Tile, counted};
use sokoforge_solver::{Meter, Solution, Verdict};

use super::edit::{Site, without_floor};
use super::judge::search;
use super::original::Original;
use super::weigh::weigh;
use super::{Suggestion, Suggestions};

/// For finding a way round one square.
const DETOUR_NODES: u64 = 100_000;

/// The smallest first. Which squares can go depends on those that have, so two orders are tried. The
/// last suggestion keeps the level's solution.
pub(super) fn shrink(original: &Original<'_>, meter: &mut Meter<'_>) -> Suggestions {
    let (level, wish) = (original.level, original.wish);
    let mut bare = Site::new(level, &wish.locks).open;
    bare.retain(|&square| {
        level.draft().get(square) == Tile::Floor && original.named().all(|it| it != square)
    });
    let pieces: Vec<Square> = level.draft().find(|tile| tile.has_box() || tile.is_goal()).collect();
    bare.sort_by_cached_key(|&at| Reverse(pieces.iter().map(|&it| at.steps_to(it)).min()));
    let own =
        wish.intent.solution.as_ref().filter(|_| wish.intent.is_intended || wish.locks.solution);
    let own = own
        .and_then(|moves| level.start().solved_by(moves))
        .or(original.lead.clone())
        .unwrap_or_default();
    let (used, mut idea) = (trodden(level, &own), wish.intent.idea(level));
    idea.retain(|claim| claim.is_met_by(level, &own));
    let (needed, unused): (Vec<_>, Vec<_>) = bare.iter().partition(|square| used.contains(square));
    let mut ways = vec![(unused.clone(), own.clone())];
    if !wish.locks.solution {
        ways.push(take_away(level, &idea, unused, &needed, own.clone(), meter));
        ways.push(take_away(level, &idea, Vec::new(), &bare, own, meter));
    }
    ways.sort_by_key(|(taken, _)| Reverse(taken.len()));
    ways.dedup_by_key(|(taken, _)| taken.len());
    ways.retain(|(taken, _)| !taken.is_empty());
    let stop = meter.charge(0).err();
    let finish = |(taken, moves): (Vec<Square>, Vec<Move>)| -> Option<Suggestion> {
        let smaller = without_floor(level, &taken, &wish.locks)?;
        let solution =
            Solution::replayed(smaller.start(), moves.iter().map(|made| made.direction))?;
        let (solution, rating) = weigh(&smaller, solution, &|_| true, meter);
        let deed = format!("take away {} of floor", counted(taken.len(), "square"));
        Some(original.suggestion(
            deed,
            smaller,
            Verdict::Solved(solution),
            rating.map(|it| it.difficulty),
        ))
    };
    Suggestions {
        aim: original.aim,
        list: ways.into_iter().filter_map(finish).take(original.count()).collect(),
        stop,
    }
}

/// Adds to the squares that are `taken` each of some more that a solution with the idea can be found without.
fn take_away(
    level: &Level,
    idea: &[Claim],
    mut taken: Vec<Square>,
    more: &[Square],
    mut moves: Vec<Move>,
    meter: &mut Meter<'_>,
) -> (Vec<Square>, Vec<Move>) {
    let mut used = trodden(level, &moves);
    for &square in more {
        if used.contains(&square) {
            if meter.charge(1).is_err() {
                continue;
            }
            let mut draft = level.draft().clone();
            taken.iter().chain([&square]).for_each(|&wall| draft.set(wall, Tile::Wall));
            let Ok(walled) = Level::new(draft, level.rules()) else { continue };
            let verdict =
                search(&walled, std::slice::from_ref(&moves), DETOUR_NODES, &|_| true, meter);
            let Verdict::Solved(found) = verdict else { continue };
            if !idea.iter().all(|claim| claim.is_met_by(&walled, &found.moves)) {
                continue;
            }
            (used, moves) = (trodden(level, &found.moves), found.moves);
        }
        taken.push(square);
    }
    (taken, moves)
}

/// The squares that the player or a box gets to.
fn trodden(level: &Level, moves: &[Move]) -> HashSet<Square> {
    let mut squares = HashSet::new();
    for deed in level.deeds(moves) {
        squares.insert(deed.player);
        squares.extend(
            deed.left.iter().filter_map(|&it| Point::from(it).step(deed.direction).square()),
        );
    }
    squares
}
