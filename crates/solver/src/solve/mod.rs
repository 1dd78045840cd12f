//! Finding any solution, or a proof that there is none: the stages of a solve, from the cheapest on.

mod line_ups;
mod restriction;
pub(crate) mod team;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod turns;

use sokoforge_engine::{Move, Position, Tile};

use self::team::{Outcome, Team};
use crate::board::analysis::Analysis;
use crate::board::{Board, Heading, Puzzle};
use crate::deadlocks::at_start;
use crate::limits::{Meter, Options};
use crate::rules::BoxMove;
use crate::searches::shorten::shorten;
use crate::verdict::{Metric, Proof, ProofKind, Report, Solution, Stop, Verdict};

/// Runs `search` within the limits, unless the position is solved already or plainly lost.
pub(crate) fn report(
    position: &Position,
    optimal: Option<Metric>,
    options: &Options,
    search: impl FnOnce(&Board, &mut Meter<'_>) -> Result<Verdict, Stop>,
) -> Report {
    let (mut meter, _thread) = (Meter::new(options), options.monitor.own_thread());
    let verdict = if position.is_solved() {
        let is_tie_broken = optimal.is_some();
        Verdict::Solved(Solution { optimal, is_tie_broken, ..Solution::new(Vec::new()) })
    } else {
        match prepare(position) {
            Ok(board) => search(&board, &mut meter).unwrap_or_else(Verdict::Unknown),
            Err(proof) => Verdict::Unsolvable(proof),
        }
    };
    Report { verdict, nodes: meter.nodes() }
}

pub(crate) fn prepare(position: &Position) -> Result<Board, Proof> {
    let (draft, player, rules) = (position.draft(), position.player(), position.rules());
    let goals = draft.count(Tile::is_goal);
    if goals == 0 {
        return Err(Proof::new(ProofKind::NoGoal, "there is no goal", Vec::new()));
    }
    let analysis = Analysis::of(&draft, player, rules, draft.count(Tile::has_box) - goals);
    if let Some(proof) = at_start::from_analysis(&analysis) {
        return Err(proof);
    }
    Board::new(&draft, player, rules, &analysis).ok_or_else(|| {
        let reason = "boxes that can never move seal off a goal, or a box that is needed";
        Proof::new(ProofKind::SealedOff, reason, Vec::new())
    })
}

/// For a position that is not solved, on a board that serves it.
pub(crate) fn decide(
    board: &Board,
    position: &Position,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    let puzzle = Puzzle::new(board, &position.draft(), position.player());
    let outcome = Team::on_position(&puzzle, position, meter, |team, meter| team.run(meter))?;
    verdict(outcome, &puzzle, position, meter)
}

pub(crate) fn verdict(
    outcome: Outcome,
    puzzle: &Puzzle<'_>,
    position: &Position,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    Ok(match outcome {
        Outcome::Found(pushes) | Outcome::Mended(pushes) => {
            Verdict::Solved(Solution::new(perform(puzzle, position, &pushes, true, meter)?))
        }
        Outcome::Lost(proof) => Verdict::Unsolvable(proof),
    })
}

/// The moves for the pushes that a search found, with their detours taken out if that is wanted.
pub(crate) fn perform(
    puzzle: &Puzzle<'_>,
    position: &Position,
    pushes: &[BoxMove],
    shortens: bool,
    meter: &mut Meter<'_>,
) -> Result<Vec<Move>, Stop> {
    let (board, mut moves) = (puzzle.board, None);
    // A level that starts covered could be shortened to nothing.
    if shortens && !board.has_chains && !puzzle.starts_covered {
        let shorter = shorten(puzzle, pushes, meter);
        moves = replay(position, board, &shorter, meter);
    }
    match moves.or_else(|| replay(position, board, pushes, meter)) {
        Some(moves) => Ok(moves),
        None if meter.is_cancelled() => Err(Stop::Cancelled),
        None => Err(Stop::Rejected),
    }
}

/// Has the engine walk to each push and make it. On a huge board that takes long enough to be
/// cancelled.
pub(crate) fn replay(
    start: &Position,
    board: &Board,
    pushes: &[BoxMove],
    meter: &Meter<'_>,
) -> Option<Vec<Move>> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for &push in pushes.iter().take_while(|_| !meter.is_cancelled()) {
        // A solution ends with the move that first solves the level.
        if position.is_solved() {
            break;
        }
        let stand = board.squares[push.stand(board, Heading::Push) as usize];
        let walk = if position.player() == stand { Vec::new() } else { position.walk_to(stand)? };
        for step in walk.into_iter().chain([push.direction()]) {
            moves.push(position.step(step)?);
        }
    }
    position.is_solved().then_some(moves)
}
