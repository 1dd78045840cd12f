//! The generator's weights, grouped by the step that they serve.

// What a layout is worth.

/// For a push, or for a box change: whichever the quality counts.
pub(super) const STEP: i32 = 32;
/// Against each box that need not move.
pub(super) const IDLE_BOX: i32 = 4 * STEP;
/// Against each square of floor, so that what does nothing is walled off.
pub(super) const FLOOR: i32 = 3;
/// For two goals side by side, and against a box that starts on one. Both are for looks alone, and
/// count only for difficulty.
pub(super) const GOAL_PAIR: i32 = 16;
pub(super) const BOX_ON_GOAL: i32 = 16;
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
pub(super) const SECOND_CHANGE_PERCENT: u32 = 20;
/// A line of descent ends after this many tries without a new best.
pub(super) const PATIENCE: u32 = 1_200;
/// While boxes are yet to come, this is halved up to so many times, by chance.
pub(super) const EARLY_HALVINGS: u32 = 3;
pub(super) const EARLY_PATIENCE: u32 = 2_000;
/// How many places are tried for another goal, and how many times as far each is explored.
pub(super) const NEW_GOAL_TRIES: u32 = 30;
pub(super) const NEW_GOAL_GROWTH: usize = 8;
/// Once there are so many lines to choose from, this share of new ones start from one of the best.
pub(super) const ELITE: usize = 3;
pub(super) const ELITE_PERCENT: u32 = 50;
/// A new best of a line is made into a level only if it is worth this much of the best of all.
pub(super) const PROMISING_PERCENT: i32 = 80;
/// Past this many, the layouts whose worth is known are forgotten.
pub(super) const KNOWN_LAYOUTS: usize = 100_000;

// Costs.

/// A changed layout is explored up to this many times as far as the one that it came from.
pub(super) const GROWTH: usize = 3;
pub(super) const FEWEST_POSITIONS: usize = 2_000;
pub(super) const FIRST_POSITIONS: usize = 50_000;
pub(super) const MOST_POSITIONS: usize = 200_000;
/// How many positions take about as long as one of the solver's nodes.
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
