//! Every weight, cost and threshold of the solver, grouped by the step that it serves.
//!
//! None of them can make a verdict wrong. Nearly all change node counts, which `tests/pinned.rs` holds.

/// What work costs, in nodes. One node is about what a position of a small level takes. The divisors
/// scale larger work to that, so that a node limit means much the same time on any level.
pub(crate) mod cost {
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
}

/// How large a table or a test may get. Past these, a weaker method is used, or a deadlock is missed.
pub(crate) mod size {
    /// The most boxes that are matched to goals. Matching costs the cube of this.
    pub(crate) const MATCHED_BOXES: usize = 160;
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

    /// The most cells for planning, whose tables grow with the square of this.
    pub(crate) const PLANNED_CELLS: usize = 2500;
    /// The most boxes for planning.
    pub(crate) const PLANNED_BOXES: usize = 160;
    /// How many macro moves of a position are kept, beside the advised ones. Later ones would never
    /// get a turn.
    pub(crate) const UNADVISED_MOVES: usize = 16;

    /// How many other macro moves may lie between two of one box that shortening joins.
    pub(crate) const SHORTENING_REACH: usize = 24;
}

/// When each search starts, and how the nodes are shared.
pub(crate) mod schedule {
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
    /// A pattern search that succeeds is charged this many times less, since more often follow.
    pub(crate) const FOUND_PATTERN_DISCOUNT: i64 = 4;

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
    const FEW_PLACEMENTS: f64 = 1e11;
    const LONG_GUESSING_TURN: u64 = 30_000;
    const SHORT_GUESSING_TURN: u64 = 400;

    /// The thresholds and turns for one puzzle, in nodes. A search with a turn of 0 is left out.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Schedule {
        /// What the proving searches have to themselves.
        pub(crate) opening: u64,
        /// When the deadlock sets are worked out and the guessing search starts.
        pub(crate) hard_after: u64,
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
                proving_turn: PROVING_TURN,
                guessing_turn: if has_few { LONG_GUESSING_TURN } else { SHORT_GUESSING_TURN },
                longest_planning_turn: LONGEST_PLANNING_TURN,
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
}

/// How old moves are read, and how a solution is looked for near them.
pub(crate) mod mending {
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
    /// How many errands are ranked and queued for one node.
    pub(crate) const ERRANDS_PER_NODE: u64 = 32;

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
        let runs = (8 + legs as u64) * 8 * super::cost::macro_position(cells);
        runs.min((cells as u64 * 32).max(2 * super::cost::planning_set_up(cells)))
    }

    /// What the near search, and the solver from its furthest position, may have spent once the solver
    /// from the start has spent this much. A solution that is near is mostly found early.
    pub(crate) fn shares(solver: u64, stops_short: bool) -> (u64, u64) {
        const EARLY: u64 = 20_000;
        let (large, small) =
            (2 * solver.min(EARLY) + solver / 3, solver.min(EARLY) / 2 + solver / 8);
        if stops_short { (small, large) } else { (large, small) }
    }

    /// Old moves that leave this many goals bare are taken to stop short.
    pub(crate) const BARE_GOALS: u32 = 3;

    /// The furthest position may be lost, so the solver's tries begin this many legs before it in turn.
    pub(crate) fn legs_back(tries: usize, legs: usize) -> usize {
        [0, legs / 8, 0, legs / 3][tries % 4]
    }

    /// The points against an errand. The one with the fewest at a stage goes first.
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
        pub(crate) const ALOOF: u32 = 2;
        /// The most steps that count there.
        pub(crate) const MOST_ALOOF: u32 = 8;
        /// For a push that is not the leg, under warehouse rules.
        pub(crate) const PUSH: u32 = 1;
    }
}

/// How planned searches rank their moves. A flaw is a point against a position.
pub(crate) mod weight {
    use self::PackingOrder::{FarFirst, NearFirst, StartsOnce, WellFed};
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
    /// In a thrifty search, a wasted push settles ties like this many others.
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
    }

    /// Restarts take these in turn. The one that most often succeeds comes first.
    pub(crate) const PUSHING: [Weights; 8] = [
        Weights { order: NearFirst, tie: Furthest, ignored_advice: Some(8), closed_loop: 0 },
        Weights { order: StartsOnce, tie: Shortest, ignored_advice: Some(2), closed_loop: 2 },
        Weights { order: WellFed, tie: Furthest, ignored_advice: Some(2), closed_loop: 0 },
        Weights { order: NearFirst, tie: Shortest, ignored_advice: None, closed_loop: 0 },
        Weights { order: FarFirst, tie: Furthest, ignored_advice: Some(2), closed_loop: 2 },
        Weights { order: NearFirst, tie: Shortest, ignored_advice: Some(2), closed_loop: 2 },
        Weights { order: NearFirst, tie: Furthest, ignored_advice: Some(16), closed_loop: 0 },
        Weights { order: StartsOnce, tie: Furthest, ignored_advice: None, closed_loop: 0 },
    ];
    pub(crate) const PULLING: Weights =
        Weights { order: NearFirst, tie: Furthest, ignored_advice: Some(2), closed_loop: 2 };
}

/// How a solution is made better.
pub(crate) mod optimising {
    use std::ops::RangeInclusive;

    /// How the nodes are shared, in parts.
    #[derive(Clone, Copy)]
    pub(crate) struct Shares {
        pub(crate) climbing: u64,
        pub(crate) proving: u64,
        pub(crate) scouting: u64,
    }

    impl Shares {
        /// With few ways to place the boxes, the proof is likely to end.
        pub(crate) fn new(placements: f64) -> Self {
            const FEW_PLACEMENTS: f64 = 1e11;
            if placements < FEW_PLACEMENTS {
                Self { climbing: 3, proving: 16, scouting: 1 }
            } else {
                Self { climbing: 11, proving: 1, scouting: 9 }
            }
        }
    }

    /// Scouting counts as having spent this already, so that a brief run goes to the given solution.
    pub(crate) const SCOUTING_DELAY: u64 = 200_000;
    pub(crate) const PROVING_TURN: u64 = 1_000;
    /// What a stale lead gets while there are others to try.
    pub(crate) const MENDING_NODES: u64 = 100_000;

    /// What a search for the least of one measure may spend on the other, given what it has spent.
    pub(crate) fn tie_breaking_nodes(nodes_so_far: u64) -> u64 {
        nodes_so_far.saturating_mul(4).max(2_000_000)
    }

    /// The most boxes that may stand elsewhere than the known solution has them.
    pub(crate) const MOST_STRAYS: usize = 4;
    /// The arrangements that a first round expands for each push of the solution.
    pub(crate) const LEAST_WIDTH: usize = 16;
    /// The width of the round that follows one without a gain.
    pub(crate) const WIDENING_PERCENT: usize = 170;
    /// Of a layer's best, many turn out known or frozen, so more are kept than will be expanded.
    pub(crate) const KEPT_PER_EXPANDED: usize = 3;
    /// How far a rival may be behind, in percent, times the root of its width.
    pub(crate) const RIVAL_GAP: usize = 130;
    pub(crate) const SEED: u64 = 1;

    /// What a move adds to the rank of an arrangement. The weights that follow are in the same unit.
    pub(crate) const MOVE: i64 = 8;
    /// What a push is expected to cost, in percent of the known solution's moves for a push.
    pub(crate) const PROGRESS_PERCENT: RangeInclusive<i64> = 100..=125;
    /// What a push costs on top, where the fewest pushes are wanted.
    pub(crate) const SAVED_PUSH: RangeInclusive<i64> = 40..=40;
    /// For each box that strays. It is high, since most strays that look like a gain never get back.
    pub(crate) const STRAY: RangeInclusive<i64> = 1000..=3000;
    /// For a box on a cell, by chance.
    pub(crate) const NOISE: RangeInclusive<i64> = 0..=24;
    /// The longest walk round a box that is followed without a search.
    pub(crate) const FOLLOWED_WALK: RangeInclusive<u32> = 2..=6;

    /// New plans take these in turn: the flaws for a wasted push, and whether a plan is dropped once
    /// it has wasted more than the best solution does.
    pub(crate) const THRIFTS: [(i32, bool); 5] =
        [(8, false), (4, true), (2, false), (16, true), (4, true)];
    pub(crate) const MOST_PLANS: usize = 200;
    /// What a plan gets, in percent of what it would in a solve.
    pub(crate) const PLAN_PERCENT: u64 = 45;

    /// Walking through a position, and rating its children.
    pub(crate) fn position_cost(cells: usize) -> u64 {
        1 + cells as u64 / 384
    }

    /// How many arrangements follow the known solution by one push for a node.
    pub(crate) const FOLLOWS_PER_NODE: usize = 8;

    /// Rating the children where there are wide boxes, so that each is measured anew.
    pub(crate) fn wide_children_cost(occupied: u32, wide_boxes: u32) -> u64 {
        if wide_boxes == 0 { 0 } else { u64::from(occupied).pow(2) / 200 }
    }

    /// Listing a solution's arrangements before a round, and replaying the result after it.
    pub(crate) fn anchoring_cost(pushes: usize, boxes: u32, cells: usize) -> u64 {
        pushes as u64 * (u64::from(boxes) + cells as u64 / 4) / 256
    }
}
