//! How planners and novelty searches rank their moves. A flaw is a point against a position.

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

/// What adds to a position's rank in a novelty search. The least rank goes first.
#[derive(Clone, Copy)]
pub(crate) struct NoveltyWeights {
    /// For each push between the boxes and their targets.
    pub(crate) distance: i32,
    /// For each target without a box.
    pub(crate) bare_target: i32,
    /// For each motif that the search from the other end has never visited.
    pub(crate) unseen_motif: i32,
    /// For each further piece of floor, and each way round an obstacle that boxes have closed.
    pub(crate) tightness: i32,
    /// For each four cells that the player cannot get to.
    pub(crate) shut_off: i32,
    /// For each bare target and each box off target that he cannot get to.
    pub(crate) out_of_reach: i32,
    pub(crate) novelty: Novelty,
    /// The shares of its two ends.
    pub(crate) push_share: u64,
    pub(crate) pull_share: u64,
}

/// What makes a position new.
#[derive(Clone, Copy)]
pub(crate) enum Novelty {
    /// A pair of boxes that is new at its distance, or a motif that is new at any.
    Pairs,
    /// The same, with pairs told apart by tightness too.
    PairsByTightness,
    /// A motif that is new at its distance, or is entered from another side.
    Motifs,
}

/// Which way a novelty search goes from the start to the end.
#[derive(Clone, Copy)]
pub(crate) enum Route {
    Direct,
    /// By a loose position, which a dive from the end finds.
    Hub,
    /// The same with the dive from the start.
    HubFromStart,
    /// One part of the level after the other.
    Parts,
}

/// The settings of one novelty search.
#[derive(Clone, Copy)]
pub(crate) struct NoveltyConfig {
    /// Its restarts take these in turn.
    pub(crate) runs: &'static [(Route, NoveltyWeights)],
    pub(crate) first_seed: u64,
    /// What its first run gets for each box. `None` if it restarts only when its memory is full.
    pub(crate) first_nodes: Option<u64>,
}

/// Those that most often succeed.
const BY_MOTIFS: NoveltyWeights = NoveltyWeights {
    distance: 4,
    bare_target: 2,
    unseen_motif: 6,
    tightness: 0,
    shut_off: 0,
    out_of_reach: 0,
    novelty: Novelty::Pairs,
    push_share: 1,
    pull_share: 1,
};

/// They keep the floor open and fill goals early, which stands in for a plan.
const BY_ROOM: NoveltyWeights =
    NoveltyWeights { tightness: 8, bare_target: 8, pull_share: 2, ..BY_MOTIFS };

/// It goes on until it has tried every position.
const fn steady(runs: &'static [(Route, NoveltyWeights)]) -> NoveltyConfig {
    NoveltyConfig { runs, first_seed: 0, first_nodes: None }
}

pub(crate) const DENSE_NOVELTY: NoveltyConfig = steady(&[(Route::Direct, BY_MOTIFS)]);
pub(crate) const ROOMY_NOVELTY: NoveltyConfig = steady(&[(Route::Direct, BY_ROOM)]);
pub(crate) const CHAIN_NOVELTY: NoveltyConfig = steady(&[(
    Route::Direct,
    NoveltyWeights { distance: 2, unseen_motif: 3, pull_share: 4, ..BY_ROOM },
)]);

/// Each of these runs solves levels that the others do not.
pub(crate) const RESTARTING_NOVELTY: NoveltyConfig = NoveltyConfig {
    runs: &[
        (Route::Direct, NoveltyWeights { novelty: Novelty::Motifs, ..BY_MOTIFS }),
        (Route::Hub, NoveltyWeights { tightness: 4, unseen_motif: 0, ..BY_MOTIFS }),
        (Route::Direct, NoveltyWeights { unseen_motif: 3, out_of_reach: 2, ..BY_ROOM }),
        (Route::Parts, NoveltyWeights { unseen_motif: 3, novelty: Novelty::Motifs, ..BY_MOTIFS }),
        (Route::HubFromStart, NoveltyWeights { unseen_motif: 3, ..BY_MOTIFS }),
    ],
    first_seed: 1_000,
    first_nodes: Some(2_500),
};

pub(crate) const RESTARTING_CHAIN_NOVELTY: NoveltyConfig = NoveltyConfig {
    runs: &[
        (Route::Direct, NoveltyWeights { novelty: Novelty::Motifs, pull_share: 4, ..BY_ROOM }),
        (Route::Direct, NoveltyWeights { tightness: 2, ..BY_MOTIFS }),
        (Route::Hub, NoveltyWeights { unseen_motif: 0, ..BY_ROOM }),
        (
            Route::Direct,
            NoveltyWeights { bare_target: 16, unseen_motif: 3, pull_share: 4, ..BY_ROOM },
        ),
    ],
    first_nodes: Some(1_500),
    ..RESTARTING_NOVELTY
};

/// A dive cares for little but room.
pub(crate) const PULLING_DIVE: NoveltyWeights = NoveltyWeights {
    distance: 1,
    bare_target: 0,
    unseen_motif: 0,
    tightness: 8,
    shut_off: 1,
    novelty: Novelty::PairsByTightness,
    pull_share: 30,
    ..BY_MOTIFS
};
pub(crate) const PUSHING_DIVE: NoveltyWeights =
    NoveltyWeights { push_share: 30, pull_share: 1, ..PULLING_DIVE };
