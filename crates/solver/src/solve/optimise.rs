//! The call that makes a solution better.

use std::cmp::Reverse;

use sokoforge_engine::{Move, Position, Score};

use super::ladder::Ladder;
use super::mend::{decide_near, search_near};
use super::{decide, prepare, usual_schedule};
use crate::board::{Board, Puzzle};
use crate::options::{Meter, Metric, Options, Stop};
use crate::tuning::optimising as tuning;
use crate::verdict::{Report, Solution, Verdict};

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
    let mut meter = Meter::new(options);
    let verdict = if position.is_solved() {
        let nothing =
            Solution { optimal: Some(metric), is_tie_broken: true, ..Solution::new(Vec::new()) };
        improved(&nothing);
        Verdict::Solved(nothing)
    } else {
        match prepare(position) {
            Ok(board) => optimise_on(&board, position, leads, metric, &mut meter, improved)
                .unwrap_or_else(Verdict::Unknown),
            Err(proof) => Verdict::Unsolvable(proof),
        }
    };
    Report { verdict, nodes: meter.nodes() }
}

fn optimise_on(
    board: &Board,
    position: &Position,
    leads: &[Vec<Move>],
    metric: Metric,
    meter: &mut Meter<'_>,
    improved: &mut dyn FnMut(&Solution),
) -> Result<Verdict, Stop> {
    let (mut working, mut stale) = (Vec::new(), Vec::new());
    for lead in leads {
        match position.clone().solved_by(lead) {
            Some(moves) => working.push(moves),
            None => stale.push(lead.clone()),
        }
    }
    for leads in [&mut working, &mut stale] {
        leads.sort_by_key(|moves| Reverse(metric.order(Score::of(moves))));
    }
    let mut best = match working.pop() {
        Some(moves) => Solution::new(moves),
        None => match first_solution(board, position, &mut stale, meter)? {
            Verdict::Solved(found) => found,
            other => return Ok(other),
        },
    };
    improved(&best);
    let puzzle = Puzzle::new(board, &position.draft(), position.player());
    let others = [stale, working].concat();
    // Whichever limit ends the work, the answer is the best so far.
    _ = Ladder::new(&puzzle, position, metric, &mut best, improved, meter)
        .and_then(|ladder| ladder.with_leads(others).climb(u64::MAX, meter));
    Ok(Verdict::Solved(best))
}

/// Mends the `stale` leads from the last on, until one yields. The first shares all that is left with
/// the solver.
fn first_solution(
    board: &Board,
    position: &Position,
    stale: &mut Vec<Vec<Move>>,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    while let Some(lead) = stale.pop() {
        if stale.is_empty() {
            return decide_near(board, position, &lead, meter);
        }
        if let Some(moves) = search_near(board, position, &lead, tuning::MENDING_NODES, meter)? {
            return Ok(Verdict::Solved(Solution { is_mended: true, ..Solution::new(moves) }));
        }
    }
    decide(board, position, None, usual_schedule, meter)
}
