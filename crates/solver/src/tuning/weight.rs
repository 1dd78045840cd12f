//! How planned searches rank their moves. A flaw is a point against a position.

use self::PackingOrder::{Crossing, FarFirst, NearFirst, StartsOnce, WellFed};
use self::Tie::{Furthest, Shortest};

/// The flaws for a box that is out of plan, and for each piece of floor.
pub(crate) const STRANDED_OR_PIECE: i32 = 8;
/// The flaws that a step of the packing order takes away.
pub(crate) const PACKED: i32 = 40;
/// A box's distance counts up to this, so that one that can reach no goal drowns no other.
pub(crate) const FARTHEST_BOX: u16 = 500;
/// A box is poorly fed if it misses more than this share of the starts: 2 in 3.
pub(crate) const POORLY_FED: (u32, u32) = (2, 3);
/// Letting such a box leave counts as this many parkings.
pub(crate) const POOR_EXIT_PARKINGS: u32 = 2;
/// For a parked box, a piece of floor is this many times as bad as standing on a goal.
pub(crate) const PARKING_PIECE: u32 = 2;
/// In a search for a short solution, a wasted push settles ties like this many others.
pub(crate) const WASTED_PUSH: i32 = 8;
/// Near ties are settled by adding a number of this many bits to a move's length.
pub(crate) const NOISE_BITS: u32 = 3;

/// Ways to unpack the solved board, which give different packing orders. In all of them, the box
/// that can get to most starts leaves first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PackingOrder {
    /// Of two such boxes, the nearer leaves first, and so is packed last.
    NearFirst,
    FarFirst,
    /// Parking a box is better than letting one leave that can get to few starts.
    WellFed,
    /// Each start takes only one box, which finds the parking that boxes from the far side need.
    StartsOnce,
    /// The same, but if that parks any, only the starts of the far side take a box. The boxes of the near
    /// side then stay on the board, and need their share of the room for parking.
    Crossing,
}

impl PackingOrder {
    pub(crate) fn takes_starts_once(self) -> bool {
        matches!(self, StartsOnce | Crossing)
    }
}

/// Which of two equal macro moves goes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tie {
    Shortest,
    /// The one that brings its box nearest to a goal.
    Furthest,
}

/// How one search weighs things. A level that defeats one is often easy for another.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    pub(crate) order: PackingOrder,
    pub(crate) tie: Tie,
    /// The flaws for ignoring the advisors once. `None` if nothing but advice counts.
    pub(crate) ignored_advice: Option<i32>,
    /// The flaws for a closed loop.
    pub(crate) closed_loop: i32,
    /// The nodes that each turn earns for finding out why the search has stalled.
    pub(crate) pattern_credit: i64,
}

/// The settings of one planner.
#[derive(Clone, Copy)]
pub(crate) struct PlannerConfig {
    /// Its restarts take these in turn.
    pub(crate) weights: &'static [Weights],
    /// Whether a move that makes a new pair of boxes counts as advised, unless it cuts the floor up.
    pub(crate) advises_new_pairs: bool,
    /// Whether the best features may be a trap. Then a setback waits in a queue of its own, and the best
    /// queue is favoured only while it is young.
    pub(crate) has_fair_queues: bool,
    /// It restarts this many times less often. One that looks for new pairs backs out of mistakes by itself.
    pub(crate) restart_factor: u64,
}

pub(crate) const USUAL_PLANNER: PlannerConfig = PlannerConfig {
    weights: &PUSHING,
    advises_new_pairs: false,
    has_fair_queues: false,
    restart_factor: 1,
};
/// For knots of boxes that get tighter before they open.
pub(crate) const FAIR_PLANNER: PlannerConfig = PlannerConfig {
    weights: &[
        Weights { order: StartsOnce, tie: Shortest, ..LOOSE },
        Weights { tie: Shortest, ignored_advice: None, ..FIRST },
    ],
    advises_new_pairs: true,
    has_fair_queues: true,
    restart_factor: 5,
};
/// For levels whose boxes have to cross the goals and be parked. It also looks longer for dead patterns.
pub(crate) const PARKING_PLANNER: PlannerConfig = PlannerConfig {
    weights: &[
        Weights { order: Crossing, tie: Shortest, pattern_credit: 32, ..LOOSE },
        Weights { order: Crossing, ignored_advice: None, pattern_credit: 32, ..FIRST },
    ],
    ..USUAL_PLANNER
};

/// Those that most often succeed.
const FIRST: Weights = Weights {
    order: NearFirst,
    tie: Furthest,
    ignored_advice: Some(8),
    closed_loop: 0,
    pattern_credit: 1,
};
/// Those that care little for advice.
const LOOSE: Weights = Weights { ignored_advice: Some(2), closed_loop: 2, ..FIRST };
const PUSHING: [Weights; 8] = [
    FIRST,
    Weights { order: StartsOnce, tie: Shortest, ..LOOSE },
    Weights { order: WellFed, closed_loop: 0, ..LOOSE },
    Weights { tie: Shortest, ignored_advice: None, ..FIRST },
    Weights { order: FarFirst, ..LOOSE },
    Weights { tie: Shortest, ..LOOSE },
    Weights { ignored_advice: Some(16), ..FIRST },
    Weights { order: StartsOnce, ignored_advice: None, ..FIRST },
];
pub(crate) const PULLING: Weights = LOOSE;

/// What a push of distance adds to a position's rank in a novelty search.
pub(crate) const NOVELTY_DISTANCE: i32 = 2;
/// Floor that the player cannot get to is counted in lots of this many cells.
pub(crate) const SHUT_OFF_CELLS: i32 = 8;

/// What else adds to that rank.
#[derive(Clone, Copy)]
pub(crate) struct NoveltyWeights {
    /// For each target without a box.
    pub(crate) bare_target: i32,
    /// For each lot of floor that is shut off.
    pub(crate) shut_off: i32,
    /// The most for a box on any one cell. Each cell's is drawn by chance.
    pub(crate) noise: i32,
    /// For each motif that the search from the other end has never visited. At 0, none are looked at.
    pub(crate) unseen_motif: i32,
}

/// For the searches that go on for as long as their memory lasts.
pub(crate) const PLAIN_NOVELTY: NoveltyWeights =
    NoveltyWeights { bare_target: 1, shut_off: 0, noise: 0, unseen_motif: 0 };
/// For those of them whose ends are drawn to each other, gently or hard.
pub(crate) const WEAK_MOTIFS: NoveltyWeights = NoveltyWeights { unseen_motif: 2, ..PLAIN_NOVELTY };
pub(crate) const STRONG_MOTIFS: NoveltyWeights =
    NoveltyWeights { unseen_motif: 5, ..PLAIN_NOVELTY };
/// Those that restart take these in turn.
pub(crate) const VARIED_NOVELTY: [NoveltyWeights; 4] = [
    NoveltyWeights { noise: 1, ..PLAIN_NOVELTY },
    NoveltyWeights { bare_target: 0, shut_off: 4, ..PLAIN_NOVELTY },
    NoveltyWeights { bare_target: -1, ..PLAIN_NOVELTY },
    NoveltyWeights { noise: 3, ..PLAIN_NOVELTY },
];
