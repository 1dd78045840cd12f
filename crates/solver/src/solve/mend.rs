//! Solving a level again after an edit, from the moves that solved it before.

use sokoforge_engine::{Move, Outcome, Point, Position};

use super::{decide, prepare, usual_schedule};
use crate::board::Board;
use crate::options::{Meter, Options, Stop};
use crate::verdict::{Report, Solution, Verdict};

/// Decides a position like [`solve`](super::solve), but looks first for a solution near `stale`: moves
/// that solved the level before it was edited. Moves that still solve it come back as they are.
/// [`Options::optimal`] is not heeded.
///
/// ```
/// use sokoforge_engine::{Direction, Draft, Level, Move, Rules};
/// use sokoforge_solver::{Options, Verdict, mend};
///
/// let level = |diagram| Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic);
/// let steps = "rrr".chars().filter_map(Direction::from_letter);
/// let stale = level("@  $.\n#   #")?.start().replay(steps).moves;
///
/// let report = mend(&level("@# $.\n    #")?.start(), &stale, &Options::default());
/// let Verdict::Solved(solution) = report.verdict else { panic!("not solved") };
/// assert!(solution.is_mended);
/// assert_eq!(Move::spell(&solution.moves), "drruR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn mend(position: &Position, stale: &[Move], options: &Options) -> Report {
    let mut meter = Meter::new(options);
    let replay = position.clone().replay(stale.iter().map(|step| step.direction));
    let verdict = if replay.outcome == Outcome::Solved {
        Verdict::Solved(mended(replay.moves))
    } else if position.is_solved() {
        Verdict::Solved(Solution::new(Vec::new()))
    } else {
        match prepare(position) {
            Ok(board) => {
                decide_near(&board, position, stale, &mut meter).unwrap_or_else(Verdict::Unknown)
            }
            Err(proof) => Verdict::Unsolvable(proof),
        }
    };
    Report { verdict, nodes: meter.nodes() }
}

/// For a position that is not solved, on a board that serves it.
pub(super) fn decide_near(
    board: &Board,
    position: &Position,
    stale: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    match search_near(board, position, stale, u64::MAX, meter)? {
        Some(moves) => Ok(Verdict::Solved(mended(moves))),
        None => decide(board, position, None, usual_schedule, meter),
    }
}

/// The near search alone, for about this many nodes. The engine has replayed what it returns.
pub(super) fn search_near(
    board: &Board,
    position: &Position,
    stale: &[Move],
    nodes: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    let end = meter.nodes().saturating_add(nodes);
    let (mut position, mut moves) = (position.clone(), Vec::new());
    let mut stand = Point::from(position.player());
    for old in stale {
        if old.pushes && meter.nodes() < end {
            meter.spend(crate::tuning::cost::position(board.len()))?;
            let walk = stand.square().and_then(|square| position.walk_to(square));
            let steps = walk.into_iter().flatten().chain([old.direction]);
            moves.extend(steps.filter_map(|step| position.step(step)));
            if position.is_solved() {
                return Ok(Some(moves));
            }
        }
        stand = stand.step(old.direction);
    }
    Ok(None)
}

fn mended(moves: Vec<Move>) -> Solution {
    Solution { is_mended: true, ..Solution::new(moves) }
}
