//! Making a solution better. Both kinds of search here are a [`sweep::Sweep`], which counts pushes and
//! moves exactly. They differ in the positions that they let it visit.
//!
//! ```text
//! vicinity     the most promising ones near the known solution     finds gains
//! exact        all that might be on a better solution              proves that there is none
//! ```

mod anchors;
mod exact;
mod layer;
mod local_search;
mod nearness;
mod optimiser;
mod restarts;
mod sweep;
#[cfg(test)]
mod tests;
mod trajectory;
mod tuning;
mod vicinity;
mod walk_costs;

use sokoforge_engine::{Move, Position};

use self::local_search::Problem;
use self::optimiser::Optimiser;
use crate::board::{Board, Puzzle};
use crate::limits::{Meter, Options};
use crate::mending::Leads;
use crate::searches::bidirectional::Bidirectional;
use crate::solve::{perform, report};
use crate::verdict::{Metric, Report, Solution, Stop, Verdict};

/// Finds the best solution that it can within the limits of `options`: the fewest of `metric`, and
/// then of the other measure. [`Options::optimal`] plays no part.
///
/// It starts from the `leads`, which are moves that solve the position or did so before an edit, or
/// else from the solver's solution. The result is never worse than a lead that works, whenever the
/// search is stopped. `improved` is called with the first solution, and with each gain or proof.
///
/// ```
/// use sokoforge_engine::{Direction, Draft, Level, Move, Rules};
/// use sokoforge_solver::{Metric, Options, Verdict, optimise};
///
/// let level = Level::new(Draft::from_diagram(" @$ .").ok_or("not a board")?, Rules::Classic)?;
/// let long = level.start().replay("lrRR".chars().filter_map(Direction::from_letter)).moves;
/// let report = optimise(&level.start(), &[long], Metric::Pushes, &Options::default(), &mut |_| ());
/// let Verdict::Solved(best) = report.verdict else { panic!("the lead works") };
/// assert_eq!(Move::spell(&best.moves), "RR");
/// assert_eq!(best.proved(), [Metric::Pushes, Metric::Moves]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn optimise(
    position: &Position,
    leads: &[Vec<Move>],
    metric: Metric,
    options: &Options,
    improved: &mut dyn FnMut(&Solution),
) -> Report {
    let report = report(position, Some(metric), options, |board, meter| {
        let (mut verdict, others) = Leads::decide_shortest(board, position, leads, metric, meter)?;
        if let Verdict::Solved(best) = &mut verdict {
            improved(best);
            let puzzle = Puzzle::new(board, &position.draft(), position.player());
            // Whichever limit ends the work, the answer is the best so far.
            _ = Problem::new(&puzzle, position, metric, meter).and_then(|problem| {
                Optimiser::run(problem, best, others, improved, u64::MAX, meter)
            });
        }
        Ok(verdict)
    });
    if let (true, Verdict::Solved(no_moves)) = (position.is_solved(), &report.verdict) {
        improved(no_moves);
    }
    report
}

/// A* for the fewest of `metric`. The optimiser then breaks the tie.
pub(crate) fn decide_optimally(
    board: &Board,
    position: &Position,
    metric: Metric,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    let (puzzle, optimal) =
        (Puzzle::new(board, &position.draft(), position.player()), Some(metric));
    let search = Bidirectional::new(&puzzle, optimal, meter)?;
    if let Some(proof) = search.unmatched() {
        return Ok(Verdict::Unsolvable(proof));
    }
    let moves = match search.finish(meter)? {
        Ok(pushes) => perform(&puzzle, position, &pushes, false, meter)?,
        Err(proof) => return Ok(Verdict::Unsolvable(proof)),
    };
    let mut best = Solution { optimal, ..Solution::new(moves) };
    let (nodes, unheard) = (tuning::tie_breaking_nodes(meter.nodes()), &mut |_: &Solution| ());
    // A limit that is reached here leaves the tie unbroken.
    _ = Problem::new(&puzzle, position, metric, meter)
        .and_then(|problem| Optimiser::run(problem, &mut best, Vec::new(), unheard, nodes, meter));
    Ok(Verdict::Solved(best))
}
