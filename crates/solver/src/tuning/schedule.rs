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

/// A novelty search that heeds motifs ranks its queue afresh after this many positions, and then whenever
/// they have doubled.
pub(crate) const FIRST_RERANKING: usize = 500;

/// Most drafts are settled within this, before planning has cost anything.
const OPENING_NODES: u64 = 2_000;
/// What a level has to cost before its deadlock sets are worth working out.
const HARD_NODES: u64 = 80_000;
/// The proving searches go on beside the others, since only they can show a level unsolvable.
const PROVING_TURN: u64 = 1_000;
/// The planner's turn is this fraction of all nodes so far, so it grows as the level proves hard.
const PLANNING_SHARE: u64 = 8;
const LONGEST_PLANNING_TURN: u64 = 8_000;
/// With fewer ways than this to place the boxes, trying them all with good cuts beats any plan,
/// and the guessing search gets the long turn.
pub(crate) const FEW_PLACEMENTS: f64 = 1e11;
const LONG_GUESSING_TURN: u64 = 30_000;
const SHORT_GUESSING_TURN: u64 = 400;

/// What the main search has to itself once a level is hard. Helpers would slow down more of these levels than they
/// solve, most of all where the boxes have few ways to stand.
const LONG_HEAD_START: u64 = 320_000;
const SHORT_HEAD_START: u64 = 80_000;

/// A turn once there are helpers. It is long beside the cost of taking it, and too short to be felt.
pub(crate) const TURN: u64 = 2_000;
/// Before that, turns are shorter, so that an easy level gets its verdict soon.
pub(crate) const EARLY_TURN: u64 = 500;
/// Spare threads are taken for this many nodes, and then counted again.
pub(crate) const THREAD_LEASE: u64 = 100_000;
/// The shares of a search that can prove, and of the restricted level's, until a line-up sets others.
pub(crate) const PROVER_SHARE: u64 = 2;
pub(crate) const RESTRICTED_SHARE: u64 = 4;
/// The percentage of the memory limit that the helpers share.
pub(crate) const HELPER_MEMORY: usize = 40;

/// The thresholds and turns for one puzzle, in nodes. A search with a turn of 0 is left out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// What the proving searches have to themselves.
    pub(crate) opening: u64,
    /// When the deadlock sets are worked out and the guessing search starts.
    pub(crate) hard_after: u64,
    /// How long after that the turns of the helpers begin to count.
    pub(crate) head_start: u64,
    pub(crate) proving_turn: u64,
    pub(crate) guessing_turn: u64,
    pub(crate) longest_planning_turn: u64,
}

impl Schedule {
    pub(crate) fn new(cells: usize, placements: f64) -> Self {
        let has_few = placements < FEW_PLACEMENTS;
        Self {
            opening: OPENING_NODES.max(super::cost::planning_set_up(cells)),
            hard_after: HARD_NODES,
            head_start: if has_few { LONG_HEAD_START } else { SHORT_HEAD_START },
            proving_turn: PROVING_TURN,
            guessing_turn: if has_few { LONG_GUESSING_TURN } else { SHORT_GUESSING_TURN },
            longest_planning_turn: LONGEST_PLANNING_TURN,
        }
    }

    /// With the same shares, so that no one turn keeps other threads waiting.
    pub(crate) fn in_short_turns(self) -> Self {
        const PARTS: u64 = 4;
        Self {
            proving_turn: self.proving_turn.div_ceil(PARTS),
            guessing_turn: self.guessing_turn.div_ceil(PARTS),
            longest_planning_turn: self.longest_planning_turn.div_ceil(PARTS),
            ..self
        }
    }

    pub(crate) fn planning_turn(self, nodes_so_far: u64) -> u64 {
        (nodes_so_far / PLANNING_SHARE).max(PROVING_TURN).min(self.longest_planning_turn)
    }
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

/// The same for a novelty search that restarts often.
pub(crate) fn until_novelty_restart(restarts: u64) -> u64 {
    const FIRST: u64 = 30_000;
    const RESTARTS_TO_DOUBLE: u64 = 2;
    FIRST * (RESTARTS_TO_DOUBLE + restarts) / RESTARTS_TO_DOUBLE
}
