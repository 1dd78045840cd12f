//! How hard a level is for a person.

mod canonical;
mod line;
mod rating;
mod task;

use sokoforge_engine::{Level, Move, Outcome, Score};
use sokoforge_solver::{Metric, Options, Verdict, mend, optimise, solve};

use self::canonical::Canonical;
use self::line::Line;
pub use self::rating::{Band, Rated, Rating};
pub use self::task::{RateOutcome, RateTask};
use crate::allowance::Allowance;

/// What is spent on shortening the solution that an estimate is made from.
const POLISH_NODES: u64 = 50_000;

/// Rates a level, within the limits of `options`. The `leads` are moves that solve it or once did.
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
    let (canonical, mut allowance) = (Canonical::of(level, leads), Allowance::new(options));
    let mut verdict = first_verdict(&canonical.level, &canonical.leads, &mut allowance);
    let mut rating = None;
    if let Verdict::Solved(solution) = &mut verdict {
        let (start, leads) = (canonical.level.start(), [solution.moves.clone()]);
        let polish =
            |options: &Options| optimise(&start, &leads, Metric::Pushes, options, &mut |_| ());
        if let Verdict::Solved(shorter) = allowance.search(POLISH_NODES, polish).verdict {
            *solution = shorter;
        }
        let Line { box_lines, box_changes } = Line::of(&canonical.level, &solution.moves);
        let difficulty = estimate(&canonical.level, &solution.moves).round() as u8;
        let (band, score) = (Band::of(difficulty), solution.score());
        rating = Some(Rating {
            difficulty,
            band,
            is_exact: false,
            score,
            box_lines,
            box_changes,
            traps: None,
        });
    }
    match &mut verdict {
        Verdict::Solved(solution) => solution.moves = canonical.restore(&solution.moves),
        // Such a proof is quickly found again, and has to name the squares of the level as given.
        Verdict::Unsolvable(proof) if !proof.squares.is_empty() => {
            verdict = allowance.search(u64::MAX, |options| solve(&level.start(), options)).verdict;
        }
        Verdict::Unsolvable(_) | Verdict::Unknown(_) => {}
    }
    Rated { verdict, rating, nodes: allowance.nodes() }
}

/// The difficulty that one solution suggests, from 0 to 100 and not rounded. It takes no search, so it
/// serves to rank many variants of a level. The solution should have about the fewest pushes.
pub(crate) fn estimate(level: &Level, solution: &[Move]) -> f64 {
    let Line { box_lines, box_changes } = Line::of(level, solution);
    let bits = |count: usize| (count.max(1) as f64).log2();
    (9.0 * bits(box_changes) + 4.0 * bits(box_lines)).min(100.0)
}

/// The best lead that works, or else the likeliest one mended, or else the solver's verdict.
fn first_verdict(level: &Level, leads: &[Vec<Move>], allowance: &mut Allowance<'_>) -> Verdict {
    let play = |lead: &Vec<Move>| level.start().replay(lead.iter().map(|made| made.direction));
    let working = leads.iter().map(play).filter(|replay| replay.outcome == Outcome::Solved);
    let best = working.map(|replay| replay.moves).min_by_key(|moves| Score::of(moves));
    let search = |options: &Options| match best.as_ref().or(leads.first()) {
        Some(lead) => mend(&level.start(), lead, options),
        None => solve(&level.start(), options),
    };
    let mut verdict = allowance.search(u64::MAX, search).verdict;
    if let Verdict::Solved(solution) = &mut verdict {
        solution.is_mended &= best.is_none();
    }
    verdict
}
