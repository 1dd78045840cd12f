//! A level's best solution and its rating, by the same effort for a level and for its variants.

use sokoforge_engine::{Level, Move};
use sokoforge_solver::{Meter, Solution, Verdict};
use sokoforge_tasks::nodes;

use super::judge::search;
use crate::{Rating, rate};

/// A solution that is not proved best is optimised in rounds of so many nodes, until one gains nothing.
const POLISH_NODES: u64 = 100_000;
const MOST_ROUNDS: usize = 6;
/// Estimates that differ by no more may do so by the chance of their solutions.
const ESTIMATE_DOUBT: i16 = 1;

/// A level's verdict within `nodes`, and half of what is left.
pub(crate) fn decide(
    level: &Level,
    leads: &[Vec<Move>],
    nodes: u64,
    meter: &mut Meter<'_>,
) -> Verdict {
    search(level, leads, nodes.min(meter.nodes_left() / 2), &|_| true, meter)
}

/// The best solution that is found from a known one, and its rating unless a limit cuts that short.
/// Optimising is dear, and left out if the first rating is not `worthwhile`.
pub(crate) fn weigh(
    level: &Level,
    known: Solution,
    worthwhile: &dyn Fn(Rating) -> bool,
    meter: &mut Meter<'_>,
) -> (Solution, Option<Rating>) {
    let (mut best, rating) = rated(level, known, meter);
    if !rating.is_some_and(|it| !it.is_exact && worthwhile(it)) {
        return (best, rating);
    }
    let first = best.score();
    for _ in 0..MOST_ROUNDS {
        let pushes = best.score().pushes;
        if best.optimal.is_none()
            && let Verdict::Solved(found) =
                search(level, std::slice::from_ref(&best.moves), POLISH_NODES, &|_| false, meter)
        {
            best = found;
        }
        if best.score().pushes == pushes {
            break;
        }
    }
    if best.score() == first {
        (best, rating.filter(|_| meter.charge(0).is_ok()))
    } else {
        rated(level, best, meter)
    }
}

/// With the better of the given solution and the one that the rating has found.
pub(crate) fn rated(
    level: &Level,
    known: Solution,
    meter: &mut Meter<'_>,
) -> (Solution, Option<Rating>) {
    let rated = rate(level, std::slice::from_ref(&known.moves), &meter.part(nodes::RATE));
    // A rating that was cut short is not the one that the level would get on its own.
    let is_whole = meter.charge(rated.nodes.max(1)).is_ok();
    let order = |it: &Solution| (it.score().pushes, it.optimal.is_none(), it.moves.len());
    let best = match rated.verdict {
        Verdict::Solved(found) if order(&found) < order(&known) => found,
        _ => known,
    };
    (best, rated.rating.filter(|_| is_whole))
}

/// By how many points a difficulty has risen, or 0 if that is in doubt.
pub(crate) fn gain(old: Rating, new: Rating) -> i16 {
    let gain = i16::from(new.difficulty) - i16::from(old.difficulty);
    if (old.is_exact && new.is_exact) || gain.abs() > ESTIMATE_DOUBT { gain } else { 0 }
}
