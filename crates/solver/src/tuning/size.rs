//! How large a table or a test may get. Past these, a weaker method is used, or a deadlock is missed.

/// The most boxes that the opening matches to goals. Matching them afresh costs the cube of this.
pub(crate) const MATCHED_BOXES: usize = 160;
/// When a level is explained, a group with more boxes is matched to the goals.
/// For fewer, the tables cost more than the search.
pub(crate) const UNMATCHED_BOXES: usize = 3;
/// The most entries for push distances to each goal. Past it, only the nearest goal is known.
pub(crate) const PUSH_DISTANCES: usize = 4 << 20;
/// The most entries for walking distances under warehouse rules.
pub(crate) const CHAIN_DISTANCES: usize = 1 << 20;
/// The most goals that those are measured from.
pub(crate) const CHAIN_GOALS: usize = 64;
/// The most boxes in a freeze deadlock. Others are taken to be free.
pub(crate) const FROZEN_GROUP: usize = 48;

/// The most boxes in a deadlock set.
pub(crate) const DEADLOCK_SET: usize = 4;
/// Smaller sets are used if there are more ways than this to place that many boxes.
pub(crate) const DEADLOCK_SET_PLACEMENTS: f64 = 60_000.0;
/// Boxes that hold each other up stand close together, so a box is tried with this many nearest.
pub(crate) const DEADLOCK_SET_NEIGHBOURS: usize = 6;

/// A corral that takes more positions to decide is taken to be open.
pub(crate) const CORRAL_POSITIONS: usize = 10;
/// A pattern search starts from a box and its nearest ones, this many in all.
pub(crate) const PATTERN_BOXES: usize = 6;
/// A pattern that takes more positions to decide is taken to be alive.
pub(crate) const PATTERN_POSITIONS: usize = 300;

/// The most cells times boxes for a search on bitboards, whose table of distances has four entries for each.
pub(crate) const ASSIGNED_PAIRS: usize = 2 << 20;
/// The cells of a narrow window and of a wide one. On open floor, they are those within two steps, and a
/// square of five by five.
pub(crate) const WINDOW_CELLS: [usize; 2] = [13, 25];
/// No window reaches further than this.
pub(crate) const WINDOW_RADIUS: isize = 6;
/// In the test of a window's boxes: how far they may go before they vanish, and the most positions.
pub(crate) const WINDOW_MARGIN: u32 = 2;
pub(crate) const WINDOW_POSITIONS: usize = 100;
/// The classes of positions that have their own pairs of boxes.
pub(crate) const PAIR_CLASSES: usize = 256;
/// The rounds of the search for lost groups: their boxes, how far those may go, and the positions for each.
pub(crate) const GROUP_ROUNDS: [(usize, u32, usize); 8] = [
    (2, 4, 100),
    (4, 3, 200),
    (7, 2, 300),
    (3, 12, 1_000),
    (12, 2, 1_000),
    (5, 6, 2_000),
    (24, 2, 3_000),
    (8, 4, 5_000),
];

/// The most cells for planning, whose tables grow with the square of this.
pub(crate) const PLANNED_CELLS: usize = 2500;
/// The most boxes for planning.
pub(crate) const PLANNED_BOXES: usize = 160;
/// How many macro moves of a position are kept, beside the advised ones. Later ones would never
/// get a turn.
pub(crate) const UNADVISED_MOVES: usize = 16;

/// How many other macro moves may lie between two of one box that shortening joins.
pub(crate) const SHORTENING_REACH: usize = 24;

/// The most sets of boxes that one pull under warehouse rules is tried with. Past it, pulling proves nothing.
pub(crate) const TRAINS: usize = 256;
/// The most steps in listing the ways that wide boxes can cover the goals. Past it, nothing is pulled.
pub(crate) const TILING_STEPS: usize = 2_000;
/// The most of those ways, times the pieces of floor that the player may end in. Past it, likewise.
pub(crate) const PULL_ROOTS: usize = 500;
