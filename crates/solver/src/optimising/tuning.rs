//! How a solution is made better.

use std::ops::RangeInclusive;

/// Restarting counts as having spent this already, so that a brief run goes to the given solution.
pub(super) const RESTARTING_DELAY: u64 = 200_000;
pub(super) const PROVING_TURN: u64 = 1_000;

/// What a search for the least of one measure may spend on the other, given what it has spent.
pub(super) fn tie_breaking_nodes(nodes_so_far: u64) -> u64 {
    nodes_so_far.saturating_mul(4).max(2_000_000)
}

/// The most boxes that may stand elsewhere than the known solution has them.
pub(super) const MOST_STRAYS: usize = 4;
/// The arrangements that a first round expands for each push of the solution.
pub(super) const LEAST_WIDTH: usize = 16;
/// The width of the round that follows one without a gain.
pub(super) const WIDENING_PERCENT: usize = 170;
/// Of a layer's best, many turn out known or frozen, so more are kept than will be expanded.
pub(super) const KEPT_PER_EXPANDED: usize = 3;
/// How far a challenger may be behind, in percent, times the root of its width.
pub(super) const CHALLENGER_GAP: usize = 130;
pub(super) const SEED: u64 = 1;

/// What a move adds to the rank of an arrangement. The weights that follow are in the same unit.
pub(super) const MOVE: i64 = 8;
/// What a push is expected to cost, in percent of the known solution's moves for a push.
pub(super) const PROGRESS_PERCENT: RangeInclusive<i64> = 100..=125;
/// What a push costs on top, where the fewest pushes are wanted.
pub(super) const SAVED_PUSH: RangeInclusive<i64> = 40..=40;
/// For each box that strays. It is high, since most strays that look like a gain never get back.
pub(super) const STRAY: RangeInclusive<i64> = 1000..=3000;
/// For a box on a cell, by chance.
pub(super) const NOISE: RangeInclusive<i64> = 0..=24;
/// The longest walk round a box that is followed without a search.
pub(super) const FOLLOWED_WALK: RangeInclusive<u32> = 2..=6;

/// New plans take these in turn: the flaws for a wasted push, and whether a plan is dropped once
/// it has wasted more than the best solution does.
pub(super) const WASTE_PENALTIES: [(i32, bool); 5] =
    [(8, false), (4, true), (2, false), (16, true), (4, true)];
pub(super) const MOST_PLANS: usize = 200;
/// What a plan gets, in percent of what it would in a solve.
pub(super) const PLAN_PERCENT: u64 = 45;

/// Walking through a position, and rating its children.
pub(super) fn position_cost(cells: usize) -> u64 {
    1 + cells as u64 / 384
}

/// How many arrangements follow the known solution by one push for a node.
pub(super) const FOLLOWS_PER_NODE: usize = 8;

/// Rating the children where there are wide boxes, so that each is measured anew.
pub(super) fn wide_children_cost(occupied: u32, wide_boxes: u32) -> u64 {
    if wide_boxes == 0 { 0 } else { u64::from(occupied).pow(2) / 200 }
}

/// Listing a solution's arrangements before a round, and replaying the result after it.
pub(super) fn anchoring_cost(pushes: usize, boxes: u32, cells: usize) -> u64 {
    pushes as u64 * (u64::from(boxes) + cells as u64 / 4) / 256
}

/// With fewer ways than this to place the boxes, trying them all is the best use of the time.
pub(crate) const FEW_PLACEMENTS: f64 = 1e11;
