//! Which searches work on each kind of level after the opening, and their shares of nodes and memory.

use crate::board::{Cell, Heading, Puzzle};
use crate::deadlocks::lower_bound::LowerBound;
use crate::limits::Meter;
use crate::searches::Config;
use crate::searches::groups;
use crate::tuning::weight;
use crate::verdict::Stop;

/// A level is dense if its boxes are on average fewer pushes than this from their goals.
const DENSE_DISTANCE: u32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) config: &'static dyn Config,
    pub(super) share: u64,
    /// The nodes that the line-up spends before this search starts.
    pub(super) wait: u64,
    /// Whether it goes on until it has tried every position, memory allowing.
    pub(super) proves: bool,
}

const fn prover(config: &'static dyn Config, share: u64) -> Row {
    Row { config, share, wait: 0, proves: true }
}

const fn helper(config: &'static dyn Config, share: u64, wait: u64) -> Row {
    Row { config, share, wait, proves: false }
}

/// Distance is a poor guide here, so novelty searches get most of the time.
const DENSE: &[Row] = &[
    prover(&weight::DENSE_NOVELTY, 6),
    helper(&weight::RESTARTING_NOVELTY, 8, 20_000),
    helper(&weight::USUAL_PLANNER, 2, 2_000),
    helper(&weight::FAIR_PLANNER, 3, 60_000),
    helper(&groups::FROM_BOTH_ENDS, 2, 4_000),
];

/// Plans do most here.
const ROOMY: &[Row] = &[
    helper(&weight::USUAL_PLANNER, 5, 0),
    prover(&weight::ROOMY_NOVELTY, 4),
    helper(&weight::FAIR_PLANNER, 4, 60_000),
    helper(&weight::PARKING_PLANNER, 4, 100_000),
    helper(&weight::RESTARTING_NOVELTY, 3, 100_000),
    helper(&groups::FROM_BOTH_ENDS, 1, 4_000),
];

const WITH_CHAINS: &[Row] = &[
    prover(&weight::CHAIN_NOVELTY, 4),
    helper(&weight::RESTARTING_CHAIN_NOVELTY, 4, 10_000),
    helper(&groups::FROM_THE_START, 1, 4_000),
];

/// The rows that suit a puzzle.
pub(super) fn of(puzzle: &Puzzle<'_>, meter: &mut Meter<'_>) -> Result<Vec<Row>, Stop> {
    let suits = |row: &&Row| row.config.suits(puzzle);
    // To tell its kind is costly on a board that is too large for them all.
    if ![DENSE, ROOMY, WITH_CHAINS].into_iter().flatten().any(|row| suits(&row)) {
        return Ok(Vec::new());
    }
    Ok(for_kind_of(puzzle, meter)?.iter().filter(suits).copied().collect())
}

fn for_kind_of(puzzle: &Puzzle<'_>, meter: &mut Meter<'_>) -> Result<&'static [Row], Stop> {
    if puzzle.board.has_chains {
        return Ok(WITH_CHAINS);
    }
    let boxes: Vec<Cell> = puzzle.boxes.cells().collect();
    let pushes =
        LowerBound::new(puzzle, Heading::Push, meter)?.of(puzzle.board, &boxes, puzzle.player);
    let is_dense = pushes.is_some_and(|it| it < DENSE_DISTANCE * boxes.len() as u32);
    Ok(if is_dense { DENSE } else { ROOMY })
}
