//! The calls that decide a position.

use sokoforge_engine::Position;

use crate::board::distances::Distances;
use crate::board::{Heading, Puzzle};
use crate::deadlocks::at_start;
use crate::limits::{Meter, Options};
use crate::optimising::decide_optimally;
use crate::solve::{decide, prepare, report};
use crate::tuning::schedule;
use crate::verdict::{Proof, Report};

/// Decides whether a position can be solved, within the limits of `options`. Unless time runs out or
/// it is cancelled, the report is the same on every machine.
pub fn solve(position: &Position, options: &Options) -> Report {
    report(position, options.optimal, options, |board, meter| match options.optimal {
        None => decide(board, position, meter),
        Some(metric) => decide_optimally(board, position, metric, meter),
    })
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
    let options = Options::default().with_node_limit(schedule::REFUTATION_NODES);
    let distances = Distances::new(&puzzle, Heading::Push, &mut Meter::new(&options)).ok()?;
    at_start::from_matching(&puzzle, &distances)
}
