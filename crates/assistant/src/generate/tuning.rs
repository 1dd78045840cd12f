//! The generator's weights, grouped by the step that they serve.

// What a layout is worth.

/// For a push, or for a box change: whichever the quality counts.
pub(super) const STEP: i32 = 32;
/// Against each box that need not move, times the number of boxes, since worth grows with that.
pub(super) const IDLE_BOX: i32 = STEP;
/// Against each square of floor, so that what does nothing is walled off.
pub(super) const FLOOR: i32 = 3;
/// Against each square that it has less than so many for a box. In a cramped room, the boxes that are
/// yet to come could never move.
pub(super) const CRAMPED: i32 = STEP;
pub(super) const FLOOR_PER_BOX: u32 = 4;
/// For two goals side by side, and against a box that starts on one. Both are for looks alone, and
/// count only for difficulty.
pub(super) const GOAL_PAIR: i32 = 16;
pub(super) const BOX_ON_GOAL: i32 = 16;
/// Against each turn of the outline, for a third box and again for a fourth. Levels with fewer are
/// worth so little that they would all become the same plain room.
pub(super) const CORNER: i32 = 3;
/// For goals that share the symmetry of their room.
pub(super) const SYMMETRIC_GOALS: i32 = 3 * STEP;
/// The player can walk on so many squares at the start.
pub(super) const FREE_SQUARES: u32 = 3;
/// Goals that are not side by side make a figure only within a rectangle of so many squares for each.
pub(super) const FIGURE_SQUARES_PER_GOAL: usize = 3;
/// If so many lines of descent, or half of the nodes, have given no level, the room is too tight for looks.
pub(super) const FUSSY_LINES: u32 = 300;
/// Where only the boxes' distances from the goals are known, this many count as a box change.
pub(super) const DISTANCE_PER_BOX_CHANGE: i32 = 4;

// Annealing.

/// For difficulty, this share of the squares is wall throughout a run, as far as that leaves so much
/// floor for each box and the player.
pub(super) const PILLAR_PERCENT: u32 = 20;
pub(super) const KEPT_FLOOR_PER_BOX: u32 = 5;
/// A first layout has this many boxes, on this much floor.
pub(super) const FIRST_BOXES: u32 = 2;
pub(super) const FIRST_FLOOR: u32 = 22;
pub(super) const FIRST_WALL_PERCENT: u32 = 25;
/// Each loss of this many thousandths of its worth halves the chance that a change is kept.
pub(super) const HALVING_LOSS: i32 = 18;
/// A layout of fewer steps than this is treated as one of so many.
pub(super) const LEAST_STEPS: i32 = 6;
/// How often a change is followed by another before it is judged.
pub(super) const SECOND_CHANGE_PERCENT: u32 = 35;
/// A line of descent ends after this many tries without a new best.
pub(super) const PATIENCE: u32 = 700;
/// While boxes are yet to come, this is halved up to so many times, by chance.
pub(super) const EARLY_HALVINGS: u32 = 3;
pub(super) const EARLY_PATIENCE: u32 = 2_000;
/// The nodes for one number of boxes double with each line, from the first to the most. The last
/// stage gets some times as many.
pub(super) const FIRST_STAGE_NODES: u64 = 1_000;
pub(super) const MOST_STAGE_NODES: u64 = 2_000_000;
pub(super) const LAST_STAGE: u64 = 4;
/// How many places are tried for another goal, and how many times as far each is explored.
pub(super) const NEW_GOAL_TRIES: u32 = 60;
pub(super) const NEW_GOAL_GROWTH: usize = 8;
/// The most squares that are cleared in a line from a new goal.
pub(super) const LONGEST_APPROACH: u32 = 3;
/// Once there are so many lines to choose from, this share of new ones start from one of the best.
pub(super) const ELITE: usize = 4;
pub(super) const ELITE_PERCENT: u32 = 70;
/// A new best of a line is made into a level only if it is worth this much of the best of all.
pub(super) const PROMISING_PERCENT: i32 = 80;
/// Past this many, the layouts whose worth is known are forgotten.
pub(super) const KNOWN_LAYOUTS: usize = 100_000;

// Costs.

/// A changed layout is explored up to this many times as far as the one that it came from.
pub(super) const GROWTH: usize = 2;
pub(super) const FEWEST_POSITIONS: usize = 2_000;
pub(super) const FIRST_POSITIONS: usize = 50_000;
pub(super) const MOST_POSITIONS: usize = 200_000;
/// One layout is explored no further than this, for each node of a stage.
pub(super) const POSITIONS_PER_STAGE_NODE: usize = 2;
/// How many positions take about as long as one of the solver's nodes, in a room of one word.
pub(super) const POSITIONS_PER_NODE: usize = 12;
/// For each of the first tries that fill a gallery in the background.
pub(super) const FIRST_TRY_NODES: u64 = 40_000;
/// For the solution of a new level, and its rating.
pub(super) const RATING_NODES: u64 = 1_000_000;

// The gallery.

/// What a point of difficulty adds to a level's worth.
pub(super) const DIFFICULTY_POINT: i32 = 48;
/// Levels are alike unless they differ in more squares than this for each box.
pub(super) const ALIKE_SQUARES_PER_BOX: usize = 2;
/// How many are kept for each that is wanted, since one may be pushed out by its like.
pub(super) const RESERVES: usize = 4;
/// For the proof of a level's idea.
pub(super) const IDEA_NODES: u64 = 100_000;
