//! How old moves are read, and how a solution is looked for near them.

use crate::tuning::cost;

/// What a stale lead gets while there are others to try.
pub(crate) const LEAD_NODES: u64 = 100_000;
/// Of more stale leads, each would get too small a part of the limits.
pub(crate) const MOST_LEADS: usize = 8;

/// How far outside the floor old moves are followed, with two squares of rim.
pub(crate) const MARGIN: usize = 5;
/// The most steps of an old list that are read.
pub(crate) const MOST_STEPS: usize = 200_000;
/// The most words for the positions along it.
pub(crate) const SCRIPT_WORDS: usize = 1 << 18;
/// How many squares of the old moves vote on where they lie.
pub(crate) const VOTERS: usize = 256;
/// The votes of one that is now a wall. One with the wrong box or goal has one.
pub(crate) const WALL_VOTES: usize = 2;
/// Starts with this many votes more against them than the best are played too.
pub(crate) const START_SLACK: usize = 4;
/// The most starts that are played.
pub(crate) const STARTS: usize = 12;
/// Old moves that have met more faults than this are nonsense from there on.
pub(crate) const MOST_FAULTS: i32 = 32;
/// A list with more faults than this after its best moment is cut there.
pub(crate) const LATE_FAULTS: i32 = 3;

/// How many of the fronts get turns, from the least difference on.
pub(crate) const FRONTS: usize = 4;
/// One turn in this many goes to any stage.
pub(crate) const TURNS_PER_BLIND_TURN: usize = 4;
/// A stray box is measured against this many of the cells that want one.
pub(crate) const MEASURED_HOLES: usize = 8;
/// For the position that the solver finishes from, a difference weighs this many legs.
pub(crate) const LEGS_PER_DIFFERENCE: u32 = 4;

/// How many old steps are played, or votes counted, for one node.
pub(crate) const STEPS_PER_NODE: usize = 400;
/// How many expansions are ranked and queued for one node.
pub(crate) const EXPANSIONS_PER_NODE: u64 = 32;

/// Finding the squares that old moves touch.
pub(crate) fn tracing(steps: usize, spots: usize) -> u64 {
    (steps / 100 + spots / 400) as u64
}

/// Playing old moves from one guess at their start.
pub(crate) fn playing(steps: usize, spots: usize) -> u64 {
    1 + ((steps + spots / 8) / STEPS_PER_NODE) as u64
}

/// What guessing at that start may spend.
pub(crate) fn reading_nodes(cells: usize) -> u64 {
    (cells as u64 * 32).min(50_000)
}

/// The tables of one near search.
pub(crate) fn setting_up(cells: usize, legs: usize) -> u64 {
    (cells / 16 + legs / 8 + cells * legs / 1024) as u64
}

/// The distances to one cell.
pub(crate) fn spreading(cells: usize) -> u64 {
    1 + cells as u64 / 128
}

/// Comparing boxes with those of a stage.
pub(crate) fn measuring(difference: usize, words: usize) -> u64 {
    (difference / 24 + words / 256) as u64
}

/// What the near search has to itself: enough to follow the old solution a few times, but not much
/// more than the solver's own opening, which settles most drafts.
pub(crate) fn opening(cells: usize, legs: usize) -> u64 {
    let runs = (8 + legs as u64) * 8 * cost::macro_position(cells);
    runs.min((cells as u64 * 32).max(2 * cost::planning_set_up(cells)))
}

/// What the solver's tries from its furthest position may have spent once the near search has spent this
/// much.
pub(crate) fn finishing(mending: u64, stops_short: bool) -> u64 {
    if stops_short { mending * 3 } else { mending / 3 }
}

/// A try is one turn, and the node limit is heeded only between turns.
pub(crate) const LONGEST_FINISH: u64 = 300_000;

/// Old moves that leave this many goals bare are taken to stop short.
pub(crate) const BARE_GOALS: u32 = 3;

/// The furthest position may be lost, so the solver's tries begin this many legs before it in turn.
pub(crate) fn legs_back(tries: usize, legs: usize) -> usize {
    [0, legs / 8, 0, legs / 3][tries % 4]
}

/// The points against an expansion. The one with the fewest at a stage goes first.
pub(crate) mod rank {
    /// For each cell that lacks its box.
    pub(crate) const HOLE: u32 = 14;
    /// For each box that is where none is wanted.
    pub(crate) const STRAY: u32 = 4;
    /// For each push between a stray and the nearest hole.
    pub(crate) const GAP: u32 = 3;
    /// The most pushes that count there.
    pub(crate) const WIDEST_GAP: u32 = 20;
    /// For a stray on a cell that a later leg needs.
    pub(crate) const IN_THE_WAY: u32 = 4;
    /// And these, divided by the legs until then.
    pub(crate) const IN_THE_WAY_NOW: u32 = 6;
    /// For listing more moves of a position.
    pub(crate) const LISTING: u32 = 7;

    // The points from here on are a detour, and stay with all that follows.

    /// For leaving out a leg whose box is there.
    pub(crate) const SKIP: u32 = 2;
    /// For filling a hole other than by the leg.
    pub(crate) const RETURN: u32 = 1;
    /// For any other macro move.
    pub(crate) const MOVE: u32 = 3;
    /// It gets one more for this many pushes.
    pub(crate) const PUSHES_PER_POINT: u32 = 4;
    /// For each piece of floor that it cuts off.
    pub(crate) const PIECE: u32 = 6;
    /// For each step between its box and the leg or a difference.
    pub(crate) const REMOTENESS: u32 = 2;
    /// The most steps that count there.
    pub(crate) const MOST_REMOTENESS: u32 = 8;
    /// For a push that is not the leg, under warehouse rules.
    pub(crate) const PUSH: u32 = 1;
}

/// A mend with more than this many times the old moves has gone out of its way to keep a push.
pub(crate) const BLOATED_MOVES_FACTOR: usize = 2;
