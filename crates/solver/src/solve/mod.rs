//! The top layer: the stages of a solve, from the cheapest on.

mod climber;
mod explain;
mod ladder;
mod line_ups;
mod mend;
#[cfg(test)]
mod optimality;
mod optimise;
mod portfolio;
mod restriction;
mod scout;
mod team;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod turns;

use sokoforge_engine::{Move, Position, Tile};

pub use self::explain::explain;
pub(crate) use self::explain::explanation;
use self::ladder::Ladder;
pub use self::mend::mend;
pub use self::optimise::optimise;
use self::portfolio::Portfolio;
use self::team::{Arena, Team};
use crate::board::analysis::Analysis;
use crate::board::distances::Distances;
use crate::board::{Board, Heading, Puzzle};
use crate::deadlocks::at_start;
use crate::options::{Meter, Metric, Options, Stop};
use crate::rules::BoxMove;
use crate::searches::Progress;
use crate::searches::best_first::BestFirst;
use crate::searches::shorten::shorten;
use crate::tuning::optimising;
use crate::tuning::schedule::{self, Schedule};
use crate::verdict::{Proof, ProofKind, Report, Solution, Verdict};

/// Decides whether a position can be solved, within the limits of `options`. Unless time runs out or
/// it is cancelled, the report is the same on every machine.
pub fn solve(position: &Position, options: &Options) -> Report {
    let (mut meter, optimal) = (Meter::new(options), options.optimal);
    let verdict = if position.is_solved() {
        let is_tie_broken = optimal.is_some();
        Verdict::Solved(Solution { optimal, is_tie_broken, ..Solution::new(Vec::new()) })
    } else {
        match prepare(position) {
            Ok(board) => decide(&board, position, optimal, usual_schedule, &mut meter)
                .unwrap_or_else(Verdict::Unknown),
            Err(proof) => Verdict::Unsolvable(proof),
        }
    };
    Report { verdict, nodes: meter.nodes() }
}

/// A proof that a position is lost, if one can be had without searching: from dead squares, frozen
/// boxes, or boxes that share too few goals.
pub fn refute(position: &Position) -> Option<Proof> {
    let board = match prepare(position) {
        Ok(board) if board.has_chains => return None,
        Ok(board) => board,
        Err(_) if position.is_solved() => return None,
        Err(proof) => return Some(proof),
    };
    let puzzle = Puzzle::new(&board, &position.draft(), position.player());
    let options = Options { node_limit: Some(schedule::REFUTATION_NODES), ..Options::default() };
    let distances = Distances::new(&puzzle, Heading::Push, &mut Meter::new(&options)).ok()?;
    at_start::from_matching(&puzzle, &distances)
}

fn prepare(position: &Position) -> Result<Board, Proof> {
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

fn usual_schedule(puzzle: &Puzzle<'_>) -> Schedule {
    Schedule::new(puzzle.board.len(), puzzle.board.placements(puzzle.boxes.count()))
}

/// For a position that is not solved, on a board that serves it.
fn decide(
    board: &Board,
    position: &Position,
    optimal: Option<Metric>,
    schedule: impl Fn(&Puzzle<'_>) -> Schedule,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Stop> {
    let puzzle = Puzzle::new(board, &position.draft(), position.player());
    let push = BestFirst::sound(&puzzle, Heading::Push, optimal, meter)?;
    if let Some(distances) = push.distances()
        && let Some(proof) = at_start::from_matching(&puzzle, distances)
    {
        return Ok(Verdict::Unsolvable(proof));
    }
    let Some(metric) = optimal else {
        let arena = Arena::default();
        let mut team = Team::new(&puzzle, position, push, &arena, &schedule, meter)?;
        loop {
            if let Some(verdict) = team.advance(meter)? {
                return Ok(verdict);
            }
        }
    };
    let mut portfolio = Portfolio::new(&puzzle, push, optimal, schedule(&puzzle), meter)?;
    let pushes = loop {
        match portfolio.advance(u64::MAX, meter)? {
            Progress::Paused => {}
            Progress::Exhausted(proof) => return Ok(Verdict::Unsolvable(proof)),
            Progress::Found(pushes) => break pushes,
        }
    };
    drop(portfolio);

    let moves = perform(&puzzle, position, &pushes, false, meter)?;
    let mut solution = Solution { optimal, ..Solution::new(moves) };
    let (nodes, unheard) = (optimising::tie_breaking_nodes(meter.nodes()), &mut |_: &Solution| ());
    // A limit that is reached here leaves the tie unbroken.
    _ = Ladder::new(&puzzle, position, metric, &mut solution, unheard, meter)
        .and_then(|ladder| ladder.climb(nodes, meter));
    Ok(Verdict::Solved(solution))
}

/// The moves for the pushes that a search found, with their detours taken out if that is wanted.
fn perform(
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
        let stand = board.squares[push.stand(board, Heading::Push) as usize];
        let walk = if position.player() == stand { Vec::new() } else { position.walk_to(stand)? };
        for step in walk.into_iter().chain([push.direction()]) {
            moves.push(position.step(step)?);
        }
    }
    position.is_solved().then_some(moves)
}
