//! What work costs, in nodes. One node is about what a position of a small level takes. The divisors
//! scale larger work to that, so that a node limit means much the same time on any level.

/// Finding where the player can walk, and storing the position.
pub(crate) fn position(cells: usize) -> u64 {
    1 + cells as u64 / 128
}

/// Finding that a position is known already. It counts only on huge boards.
pub(crate) fn transposition(words: usize) -> u64 {
    words as u64 / 64
}

/// Hashing a position's child. It too counts only on huge boards.
pub(crate) fn child(words: usize) -> u64 {
    words as u64 / 256
}

/// Matching the boxes to goals for a position and its children: cubic, with a large square term.
pub(crate) fn matching(boxes: usize) -> u64 {
    (boxes * boxes * (boxes + 40) / 2400) as u64
}

/// Summing each box's distance to its nearest goal instead.
pub(crate) fn nearest_goals(boxes: usize) -> u64 {
    boxes as u64 / 8
}

/// Making a chain push, and measuring from each goal to each box.
pub(crate) fn chain_push(goals: usize, boxes: usize, words: usize) -> u64 {
    ((goals + 4) * boxes / 400 + words / 100) as u64
}

/// The walking distances from one goal.
pub(crate) fn walking_distances(cells: usize) -> u64 {
    1 + cells as u64 / 64
}

/// How many entries of the table of push distances are filled for one node.
pub(crate) const DISTANCES_PER_NODE: usize = 64;

/// A position with only a few boxes, for a deadlock set or a corral.
pub(crate) fn sparse_position(cells: usize) -> u64 {
    1 + cells as u64 / 256
}

/// Looking for corrals and sealed goals, before any search of them.
pub(crate) const GUESSES: u64 = 1;

/// Finding the cells from which a box can get to one goal.
pub(crate) fn feeders(found: u32) -> u64 {
    u64::from(found) / 64
}

/// One round of taking off the boxes that have a clear way to a goal.
pub(crate) fn peeling(cells: usize) -> u64 {
    2 + cells as u64 / 128
}

/// Finding what a box on one cell shuts off from the goals.
pub(crate) fn hotspot(cells: usize) -> u64 {
    1 + cells as u64 / 128
}

/// Taking a macro move from a queue, and looking its position up.
pub(crate) const MACRO_MOVE: u64 = 1;

/// Getting ready to list a position's macro moves.
pub(crate) fn macro_position(cells: usize) -> u64 {
    2 + cells as u64 / 64
}

/// Listing one box's macro moves with their features.
pub(crate) fn macro_moves(waypoints: usize) -> u64 {
    1 + waypoints as u64 / 48
}

/// A new position of the search for a packing order.
pub(crate) fn unpacking_position(cells: usize) -> u64 {
    1 + cells as u64 / 64
}

/// Listing and queueing one box's macro pulls there.
pub(crate) fn unpacking_moves(waypoints: usize) -> u64 {
    1 + waypoints as u64 / 32
}

/// Finding the pushes of one macro move, while shortening a solution.
pub(crate) fn rerouting(cells: usize) -> u64 {
    1 + cells as u64 / 32
}

/// About what the planner's tables cost, which grow with the square of the floor.
pub(crate) fn planning_set_up(cells: usize) -> u64 {
    (cells as u64).pow(2) / 64
}

/// Work on bitboards is counted in ticks, since most of it is far less than a node.
pub(crate) const TICKS_PER_NODE: u64 = 128;

/// Taking a child from a frontier, or ranking it for one. `words` is the length of a set.
pub(crate) fn child_position(words: u64) -> u64 {
    5 + words / 2
}

/// Flooding a position and testing it for deadlocks, and reading the motifs of so many boxes.
pub(crate) fn visit(words: u64, boxes: u32) -> u64 {
    8 * words + 2 * u64::from(boxes)
}

/// What that costs more under warehouse rules.
pub(crate) fn chain_visit(words: u64) -> u64 {
    8 * words
}

/// One row of a matching, in chunks of eight.
pub(crate) fn matching_row(chunks: usize) -> u64 {
    2 + chunks as u64 / 2
}

/// A position of the search for a dead pattern.
pub(crate) fn pattern_position(words: u64) -> u64 {
    4 + 4 * words
}

/// The windows of so many places, and a run's tables.
pub(crate) fn run_set_up(places: usize, bytes: usize) -> u64 {
    (places * 32 + bytes / 32) as u64
}

/// Sorting the boxes by their distance from each, in nodes.
pub(crate) fn listing_groups(groups: usize) -> u64 {
    1 + (groups * groups / 64) as u64
}
