//! How hard a level is for a person.

mod canonical;
mod exact;
mod graph;
mod line;
mod player;
mod rating;
mod routes;
mod scale;
mod task;
#[cfg(test)]
mod tests;

use sokoforge_engine::{Level, Move, Score};
use sokoforge_solver::{Meter, Metric, Options, Solution, Verdict, optimise, solve, solve_from};

use self::canonical::Canonical;
use self::exact::Exact;
use self::line::Line;
pub use self::rating::{Band, Rated, Rating, Survey};
pub use self::task::{RateOutcome, RateTask};

/// What is spent on shortening the solution that an estimate is made from.
const POLISH_NODES: u64 = 50_000;

/// Rates a level, within the limits of `options`. The `leads` are moves that solve it or once did.
///
/// A level with up to 16 boxes, none of them wide, and 200,000 positions gets an exact rating, in which
/// leads and the solver play no part. A larger one gets an estimate from the best solution at hand.
/// Neither changes when the level and its leads are turned or mirrored.
///
/// ```
/// use sokoforge_assistant::{Band, rate};
/// use sokoforge_engine::{Draft, Level, Rules};
/// use sokoforge_solver::Options;
///
/// let level = Level::new(Draft::from_diagram("@ $ .").ok_or("not a board")?, Rules::Classic)?;
/// let rating = rate(&level, &[], &Options::default()).rating.ok_or("no solution")?;
/// assert_eq!((rating.band, rating.score.pushes), (Band::VeryEasy, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(level: &Level, leads: &[Vec<Move>], options: &Options) -> Rated {
    let (canonical, mut meter) = (Canonical::of(level, leads), Meter::new(options));
    let decide =
        |options: &Options| solve_from(&canonical.level.start(), &canonical.leads, options);
    let mut verdict = meter.search(u64::MAX, decide).verdict;
    let (mut rating, mut stop) = (None, None);
    match &mut verdict {
        Verdict::Solved(solution) => {
            let exact = Exact::of(&canonical.level, &mut meter);
            stop = exact.as_ref().err().copied();
            if let Ok(Some(exact)) = exact {
                rating = Some(rate_exactly(&canonical.level, exact, solution));
            } else {
                rating = Some(estimate(&canonical.level, solution, &mut meter));
                stop = stop.or(meter.charge(0).err());
            }
            solution.moves = canonical.restore(&solution.moves);
        }
        // Such a proof is quickly found again, and has to name the squares of the level as given.
        Verdict::Unsolvable(proof) if !proof.squares.is_empty() => {
            verdict = meter.search(u64::MAX, |options| solve(&level.start(), options)).verdict;
        }
        Verdict::Unsolvable(_) | Verdict::Unknown(_) => {}
    }
    if let Verdict::Unknown(limit) = verdict {
        stop = Some(limit);
    }
    Rated { verdict, rating, nodes: meter.nodes(), stop }
}

/// Also makes `solution` the best there is.
fn rate_exactly(level: &Level, exact: Exact, solution: &mut Solution) -> Rating {
    let Exact { solution: moves, box_changes, traps, survey } = exact;
    (solution.moves, solution.optimal, solution.is_mended) = (moves, Some(Metric::Pushes), false);
    let difficulty = scale::exact(survey);
    Rating {
        difficulty,
        band: Band::of(difficulty),
        is_exact: true,
        score: solution.score(),
        box_lines: Line::of(level, &solution.moves).box_lines,
        box_changes,
        traps: Some(traps),
        survey: Some(survey),
    }
}

/// Shortens `solution` first, since its detours would count as difficulty.
fn estimate(level: &Level, solution: &mut Solution, meter: &mut Meter<'_>) -> Rating {
    let (start, leads) = (level.start(), [solution.moves.clone()]);
    let polish = |options: &Options| optimise(&start, &leads, Metric::Pushes, options, &mut |_| ());
    if let Verdict::Solved(mut shorter) = meter.search(POLISH_NODES, polish).verdict {
        shorter.is_mended = solution.is_mended;
        *solution = shorter;
    }
    estimated(level, &solution.moves)
}

/// From a solution as it is.
pub(crate) fn estimated(level: &Level, moves: &[Move]) -> Rating {
    let (line, score) = (Line::of(level, moves), Score::of(moves));
    let difficulty = scale::estimate(line, score.moves);
    Rating {
        difficulty,
        band: Band::of(difficulty),
        is_exact: false,
        score,
        box_lines: line.box_lines,
        box_changes: line.box_changes,
        traps: None,
        survey: None,
    }
}
