//! Breadth-first search by pushes, which also keeps the fewest moves to every position.
//!
//! ```text
//! pushes    0      1      2      3
//!           o ---> o ---> o ---> o      A layer holds arrangements of the boxes. However many
//!              \-> o -+-> o ---> x      pushes lead into one, it is expanded once, with the
//!                     \-> o -/          best walk from any of them to each further push.
//! ```

use sokoforge_engine::Score;

use super::layer::{Arrival, Layer, LinkId, Rating};
use super::tuning;
use super::walk_costs::WalkCosts;
use crate::board::transpositions::{NodeId, TranspositionTable};
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle, WALL};
use crate::limits::Meter;
use crate::rules::warehouse::Chain;
use crate::rules::{self, BoxMove, Candidate};
use crate::verdict::{Metric, Stop};

/// Which positions a sweep visits.
pub(super) trait Scope {
    /// How many arrangements of a layer are expanded, the best rated first. `None` for all.
    fn width(&self) -> Option<usize>;

    /// The one way on from an arrangement that is worth trying, if that is plain without a walk.
    fn follow(&self, boxes: &Cells, arrival: Arrival, rating: Rating) -> Option<Onward>;

    /// Whether to expand a position. If so, calls of `rate` for its children follow.
    fn enter(&mut self, visit: &Visit<'_>, meter: &mut Meter<'_>) -> Result<bool, Stop>;

    /// A known way to the far end from the position that was just entered.
    fn exit(&self, visit: &Visit<'_>) -> Option<Exit>;

    /// The pushes of such a way, in the order of play.
    fn pushes_from(&self, exit: Exit) -> &[BoxMove];

    /// At least how many pushes are left after a move, and the rating of the `child` that it leads
    /// to in so many `moves`. `None` leaves the child out.
    fn rate(&mut self, candidate: Candidate, child: &Cells, moves: u32) -> Option<(u32, Rating)>;
}

pub(super) struct Visit<'a> {
    pub(super) boxes: &'a Cells,
    pub(super) region: &'a Cells,
    /// The way in with the fewest moves.
    pub(super) arrival: Arrival,
    pub(super) rating: Rating,
}

#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// Where the player has to walk to.
    pub(super) player: Cell,
    /// What it takes from there.
    pub(super) rest: Score,
}

#[derive(Clone, Copy)]
pub(super) struct Onward {
    pub(super) box_move: BoxMove,
    /// With the walk to it.
    pub(super) moves: u32,
    pub(super) rating: Rating,
}

pub(super) struct Sweep<'a, S> {
    puzzle: &'a Puzzle<'a>,
    heading: Heading,
    metric: Metric,
    scope: S,
    /// No worse score than this is of interest.
    limit: Score,
    /// The last link of the best solution so far, and how that goes on.
    found: Option<(Arrival, Option<Exit>)>,
    table: TranspositionTable,
    /// For each position of the table, the latest link into it.
    latest: Vec<Option<LinkId>>,
    links: Vec<Link>,
    /// The pushes that lead to `layer`.
    depth: usize,
    layer: Layer,
    next: Layer,
    /// The arrangements of `layer` that are left, the next one last, and how many were expanded.
    waiting: Vec<(i32, u32)>,
    expanded: usize,
    /// Whether the width has left any out, in any layer.
    was_too_narrow: bool,
    /// A walk has no origin if it was made in an earlier layer, which has had its children.
    walk_costs: WalkCosts<Option<LinkId>>,
    chain: Chain,
    boxes: CellSet,
    child: CellSet,
    region: CellSet,
    arrivals: Vec<Arrival>,
    candidates: Vec<Candidate>,
}

/// An arrival that was kept.
#[derive(Clone, Copy)]
struct Link {
    arrival: Arrival,
    /// The one before it into the same position.
    earlier: Option<LinkId>,
}

impl<'a, S: Scope> Sweep<'a, S> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        heading: Heading,
        metric: Metric,
        scope: S,
        limit: Score,
    ) -> Self {
        let (board, boxes) = (puzzle.board, puzzle.root_boxes(heading));
        let players = match heading {
            Heading::Push => vec![puzzle.player],
            // The last push leaves him beside a box.
            Heading::Pull => (boxes.cells())
                .flat_map(|cell| board.neighbours[cell as usize])
                .filter(|&cell| cell != WALL && !boxes.has(cell))
                .collect(),
        };
        let mut next = Layer::default();
        for player in players {
            let arrival = Arrival { parent: None, box_move: BoxMove::default(), player, moves: 0 };
            next.add(boxes, Rating::default(), arrival);
        }
        let mut sweep = Self {
            puzzle,
            heading,
            metric,
            scope,
            limit,
            found: None,
            table: TranspositionTable::new(board),
            latest: Vec::new(),
            links: Vec::new(),
            depth: 0,
            layer: Layer::default(),
            next,
            waiting: Vec::new(),
            expanded: 0,
            was_too_narrow: false,
            walk_costs: WalkCosts::new(board),
            chain: Chain::default(),
            boxes: boxes.to_owned(),
            child: boxes.to_owned(),
            region: board.no_cells(),
            arrivals: Vec::new(),
            candidates: Vec::new(),
        };
        sweep.open_next_layer();
        sweep
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// The layer that is being expanded. It is empty once the sweep has ended.
    pub(super) fn layer(&self) -> &Layer {
        &self.layer
    }

    pub(super) fn was_too_narrow(&self) -> bool {
        self.was_too_narrow
    }

    pub(super) fn scope(&self) -> &S {
        &self.scope
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes()
            + self.latest.len() * size_of::<Option<LinkId>>()
            + self.links.len() * size_of::<Link>()
            + self.waiting.capacity() * size_of::<(i32, u32)>()
            + self.layer.bytes()
            + self.next.bytes()
    }

    /// Takes no more interest in solutions that are worse than this.
    pub(super) fn tighten(&mut self, limit: Score) {
        if self.metric.order(limit) < self.metric.order(self.limit) {
            (self.limit, self.found) = (limit, None);
        }
    }

    #[inline]
    pub(super) fn allows(&self, score: Score) -> bool {
        self.metric.order(score) <= self.metric.order(self.limit)
    }

    /// The pushes of the best solution so far that keeps to the limit.
    pub(super) fn best(&self) -> Option<Vec<BoxMove>> {
        let (arrival, exit) = self.found?;
        let own = self.pushes_to(arrival);
        let rest = exit.map_or(&[][..], |exit| self.scope.pushes_from(exit));
        Some(if self.heading == Heading::Push { [&own, rest] } else { [rest, &own] }.concat())
    }

    /// The pushes between an arrival and the root, in the order of play.
    pub(super) fn pushes_to(&self, mut arrival: Arrival) -> Vec<BoxMove> {
        let mut moves = Vec::new();
        while let Some(parent) = arrival.parent {
            moves.push(arrival.box_move);
            arrival = self.link(parent).arrival;
        }
        rules::in_order_of_play(self.puzzle.board, moves, self.heading)
    }

    /// Expands one arrangement. Returns whether that has finished a layer.
    pub(super) fn step(&mut self, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        if let Some((_, arrangement)) = self.waiting.pop() {
            self.take(arrangement, meter)?;
        }
        let is_full = self.scope.width().is_some_and(|width| self.expanded >= width)
            && self.waiting.last().is_some_and(|&(rank, _)| rank > Rating::FOREMOST);
        if !self.waiting.is_empty() && !is_full {
            return Ok(false);
        }
        self.was_too_narrow |= is_full;
        self.depth += 1;
        self.open_next_layer();
        Ok(true)
    }

    fn open_next_layer(&mut self) {
        std::mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        self.expanded = 0;
        self.waiting.clear();
        let ranked = |arrangement| (self.layer.rating(arrangement).rank, arrangement);
        self.waiting.extend((0..self.layer.len() as u32).map(ranked));
        if let Some(width) = self.scope.width() {
            let kept = width * tuning::KEPT_PER_EXPANDED;
            if self.waiting.len() > kept {
                self.waiting.select_nth_unstable(kept);
                self.waiting.truncate(kept);
                self.was_too_narrow = true;
            }
            self.waiting.sort_unstable();
        }
        self.waiting.reverse();
    }

    /// An arrangement may have several regions, each of which is a position of its own.
    fn take(&mut self, arrangement: u32, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.boxes.copy_from(self.layer.boxes(arrangement));
        self.arrivals.clear();
        self.arrivals.extend(self.layer.arrivals(arrangement));
        self.arrivals.sort_by_key(|arrival| std::cmp::Reverse(arrival.moves));
        if let Some(&first) = self.arrivals.last()
            && let Some(onward) =
                self.scope.follow(&self.boxes, first, self.layer.rating(arrangement))
        {
            return self.go_on(first, onward, meter);
        }
        while let Some(first) = self.arrivals.pop() {
            let known = self.table.find(&self.boxes, first.player);
            if known.is_some() && self.metric == Metric::Pushes {
                continue;
            }
            meter.spend(tuning::position_cost(self.puzzle.board.len()))?;
            if let Some(arrival) = self.walk_in(first, known) {
                self.expand(arrival, self.layer.rating(arrangement), meter)?;
            }
        }
        Ok(())
    }

    fn go_on(&mut self, from: Arrival, onward: Onward, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (board, Onward { box_move, moves, rating }) = (self.puzzle.board, onward);
        if self.links.len().is_multiple_of(tuning::FOLLOWS_PER_NODE) {
            meter.spend(1)?;
        }
        self.expanded += 1;
        if !self.chain.make(board, &mut self.boxes, box_move) {
            return Ok(());
        }
        let (parent, player) =
            (self.add_link(from, None), box_move.player_after(board, self.heading));
        self.next.add(
            &self.boxes,
            rating,
            Arrival { parent, box_move, player, moves: from.moves + moves },
        );
        Ok(())
    }

    /// Walks through the region of `first`, from every arrival in it. Returns the best of those that
    /// get anywhere sooner than the ones of earlier layers did.
    fn walk_in(&mut self, first: Arrival, known: Option<NodeId>) -> Option<Arrival> {
        let board = self.puzzle.board;
        self.walk_costs.reset(board.occupied(&self.boxes));
        let mut best = None;
        let node = if let Some(node) = known {
            self.region.copy_from(self.table.region(node));
            let mut earlier = self.latest[node as usize];
            while let Some(link) = earlier.map(|id| self.link(id)) {
                self.walk_costs.walk(board, link.arrival.player, link.arrival.moves, None);
                earlier = link.earlier;
            }
            self.arrivals.push(first);
            node
        } else {
            let id = self.add_link(first, None);
            self.region.clear();
            let reached = self.walk_costs.walk(board, first.player, first.moves, id);
            self.region.extend(reached.iter().copied());
            self.latest.push(id);
            best = Some(first);
            self.table.insert(&self.boxes, &self.region)
        };
        for index in (0..self.arrivals.len()).rev() {
            if !self.region.has(self.arrivals[index].player) {
                continue;
            }
            let arrival = self.arrivals.remove(index);
            if arrival.moves < self.walk_costs.moves_to(arrival.player) {
                let id = self.add_link(arrival, self.latest[node as usize]);
                self.walk_costs.walk(board, arrival.player, arrival.moves, id);
                self.latest[node as usize] = id;
                best = best.or(Some(arrival));
            }
        }
        best
    }

    fn expand(
        &mut self,
        arrival: Arrival,
        rating: Rating,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let board = self.puzzle.board;
        let visit = Visit { boxes: &self.boxes, region: &self.region, arrival, rating };
        if !self.scope.enter(&visit, meter)? {
            return Ok(());
        }
        self.expanded += 1;
        if let Some(exit) = self.scope.exit(&visit)
            && let Some(origin) = self.walk_costs.origin_of(exit.player)
        {
            let moves = self.walk_costs.moves_to(exit.player) as usize + exit.rest.moves;
            let score = Score { pushes: self.depth + exit.rest.pushes, moves };
            self.offer(score, self.link(origin).arrival, Some(exit));
        }
        rules::generate(board, &self.boxes, &self.region, self.heading, &mut self.candidates);
        for index in 0..self.candidates.len() {
            self.add_child(self.candidates[index]);
        }
        Ok(())
    }

    #[inline]
    fn add_child(&mut self, candidate: Candidate) {
        let (board, Candidate { box_move, stand, player, .. }) = (self.puzzle.board, candidate);
        let parent @ Some(_) = self.walk_costs.origin_of(stand) else { return };
        self.child.copy_from(&self.boxes);
        if !self.chain.make(board, &mut self.child, box_move) {
            return;
        }
        let moves = self.walk_costs.moves_to(stand) + 1;
        let arrival = Arrival { parent, box_move, player, moves };
        let with_more = |pushes: u32| Score {
            pushes: self.depth + 1 + pushes as usize,
            moves: (moves + pushes) as usize,
        };
        if self.heading == Heading::Push && board.is_covered(&self.child) {
            self.offer(with_more(0), arrival, None);
        } else if let Some((left, rating)) = self.scope.rate(candidate, &self.child, moves)
            && self.allows(with_more(left))
        {
            self.next.add(&self.child, rating, arrival);
        }
    }

    fn offer(&mut self, score: Score, arrival: Arrival, exit: Option<Exit>) {
        if self.allows(score) {
            (self.limit, self.found) = (score, Some((arrival, exit)));
        }
    }

    fn link(&self, id: LinkId) -> Link {
        self.links[id.get() as usize - 1]
    }

    fn add_link(&mut self, arrival: Arrival, earlier: Option<LinkId>) -> Option<LinkId> {
        self.links.push(Link { arrival, earlier });
        LinkId::new(self.links.len() as u32)
    }
}
