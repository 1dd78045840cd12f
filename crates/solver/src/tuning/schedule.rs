//! When each search starts, and how the nodes are shared.

/// What a refutation without search may spend on distances.
pub(crate) const REFUTATION_NODES: u64 = 5_000;
/// What shortening a solution may spend.
pub(crate) const SHORTENING_NODES: u64 = 60_000;
/// Of the push and pull searches, the one with less load goes next. A waiting position weighs
/// this many finished ones.
pub(crate) const WAITING_POSITION_LOAD: usize = 8;
/// How many times as many of the planner's nodes go to pushing as to pulling.
pub(crate) const PUSHES_PER_PULL: u64 = 12;
/// The best queue has stalled once it has had this many turns, and pattern searches begin.
pub(crate) const STALL_TURNS: u32 = 16;
/// In a search with fair queues, the best queue is favoured for this many turns.
pub(crate) const FAVOURED_TURNS: u32 = 100;
/// A pattern search that succeeds is charged this many times less, since more often follow.
pub(crate) const FOUND_PATTERN_DISCOUNT: i64 = 4;

/// A planned search that has done a further step gets at least this fraction of its nodes again.
pub(crate) const RESTART_PER_GRACE: u64 = 2;

/// What a planner spends before its deadlock sets are worth working out.
pub(crate) const HARD_NODES: u64 = 60_000;
/// Unseen motifs are counted at one visit in so many, and one is tested once its count gets to this.
pub(crate) const VISITS_PER_SIGHTING: u32 = 2;
pub(crate) const SIGHTINGS_BEFORE_A_TEST: u8 = 8;
/// A dive ends once it has gained nothing for one part in so many of a run's nodes.
pub(crate) const DIVE_PART: u64 = 16;

/// A turn once threads may help. It is long beside the cost of taking it, and too short to be felt.
pub(crate) const TURN: u64 = 2_000;
/// For so many nodes before that, turns are shorter.
pub(crate) const EARLY_NODES: u64 = 30_000;
pub(crate) const EARLY_TURN: u64 = 500;
/// The turn of one end of a novelty search.
pub(crate) const END_TURN_TICKS: u64 = 64 * super::cost::TICKS_PER_NODE;
/// Spare threads are taken for this many nodes, and then counted again.
pub(crate) const THREAD_LEASE: u64 = 100_000;

/// The line-ups have this share between them, and that of a restricted level has this part of it.
pub(crate) const WHOLE_SHARE: u64 = 60;
pub(crate) const RESTRICTED_SHARE: u64 = 36;
pub(crate) const OPENING_SHARE: u64 = WHOLE_SHARE;
/// A solution near old moves is mostly found early.
pub(crate) const EARLY_NEAR_SHARE: u64 = 2 * WHOLE_SHARE;
pub(crate) const LATE_NEAR_SHARE: u64 = WHOLE_SHARE * 2 / 5;
/// For its share of the nodes, a search that can prove gets this many times the memory of another.
pub(crate) const PROVER_MEMORY: usize = 4;
/// A novelty search that has filled its memory this often gives up.
pub(crate) const MOST_OVERFLOWS: u32 = 8;

/// What the opening gets. Most drafts are settled within it, before any larger table is built.
pub(crate) fn opening(cells: usize) -> u64 {
    super::cost::planning_set_up(cells).clamp(2_000, 20_000)
}

/// The nodes that a planned search gets before a restart replaces it, and as many at the most for
/// its packing order.
pub(crate) fn until_restart(boxes: u32, cells: usize, restarts: u32) -> u64 {
    const LEAST: u64 = 32_000;
    /// Room for mistakes, in runs without one.
    const STRAIGHT_RUNS: u64 = 3;
    /// This many restarts add the first search's nodes again.
    const RESTARTS_TO_DOUBLE: u64 = 8;
    /// A run without a mistake still lists the macro moves of every box, once for each box.
    const WAYPOINTS_PER_NODE: u64 = 48;
    let straight_run = u64::from(boxes).pow(2) * cells as u64 / WAYPOINTS_PER_NODE;
    let first = (STRAIGHT_RUNS * straight_run).max(LEAST);
    first * (RESTARTS_TO_DOUBLE + u64::from(restarts)) / RESTARTS_TO_DOUBLE
}

/// The same for a run of a novelty search, whose first gets `first` for each box.
pub(crate) fn run_nodes(first: u64, boxes: u32, restarts: u64) -> u64 {
    const RESTARTS_TO_DOUBLE: u64 = 4;
    /// Few boxes make a level no easier, if it has got this far.
    const LEAST_BOXES: u32 = 20;
    first * u64::from(boxes.max(LEAST_BOXES)) * (RESTARTS_TO_DOUBLE + restarts) / RESTARTS_TO_DOUBLE
}

/// The bits of a motif's hash that are kept, in a run of so many nodes. More would not stay in the cache.
pub(crate) fn motif_bits(nodes: u64, memory_limit: usize) -> u32 {
    (nodes.min(memory_limit as u64 / 32).max(1).ilog2() + 3).clamp(14, 20)
}
