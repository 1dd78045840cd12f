//! One run of the search, from both ends of a leg.
//!
//! ```text
//! frontier --> a child --> new? not lost? --> its motifs --> its own children, ranked --> frontier
//! ```

use super::frontier::{Frontier, Waiting};
use super::motifs::{Motifs, Survey};
use super::pairs::Pairs;
use super::tree::{NodeId, Tree};
use crate::bitboard::{self, Arrival, Bits, Child, Grid, Layout, Leg, Moves, Place, Step, Visit};
use crate::board::{Board, Heading, Puzzle};
use crate::limits::Meter;
use crate::rules::BoxMove;
use crate::searches::{Exhaustion, Progress, TurnResult};
use crate::tuning::weight::{Novelty, NoveltyWeights};
use crate::tuning::{cost, schedule};
use crate::verdict::Stop;

/// What outlasts a run: a leg with its moves, which remember the dead patterns.
pub(super) struct Track<'a, const N: usize> {
    board: &'a Board,
    pub(super) grid: Grid<N>,
    pub(super) leg: Leg<N>,
    /// For pushing, and then for pulling if that can be done.
    moves: Vec<Box<dyn Moves<N> + 'a>>,
    memory_limit: usize,
}

pub(super) struct Run<const N: usize> {
    weights: NoveltyWeights,
    tree: Tree<N>,
    ends: Vec<End<N>>,
    motifs: Motifs<N>,
    /// No position's floor has a lower Euler number.
    least_tightness: i32,
    chance: fastrand::Rng,
    children: Vec<Child<N>>,
    /// For each child its hash, and whether the tree may have it.
    hashes: Vec<(u64, bool)>,
    /// Work that is not yet charged.
    ticks: u64,
    /// The nodes that it has spent, in all and since either end last found a better position.
    pub(super) spent: u64,
    pub(super) stalled: u64,
}

/// The search from one end.
struct End<const N: usize> {
    roots: Vec<(Layout<N>, Place)>,
    /// Children with something new, and then the rest.
    frontiers: [Frontier; 2],
    pairs: Pairs,
    /// The best position so far, with its rank.
    leader: Option<(i32, NodeId)>,
    /// Its work, over its share.
    clock: u64,
}

/// A position that a run has found, with the pushes between it and the end that it was found from.
pub(super) struct Leader<const N: usize> {
    pub(super) layout: Layout<N>,
    pub(super) player: Place,
    pub(super) pushes: Vec<BoxMove>,
}

const HEADINGS: [Heading; 2] = [Heading::Push, Heading::Pull];

impl<'a, const N: usize> Track<'a, N> {
    pub(super) fn whole(puzzle: &Puzzle<'a>, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let grid = Grid::new(puzzle.board);
        let leg = Leg::whole(puzzle, &grid);
        Self::new(puzzle.board, grid, leg, meter)
    }

    fn new(
        board: &'a Board,
        grid: Grid<N>,
        leg: Leg<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let moves = bitboard::moves(board, &grid, &leg, meter)?;
        Ok(Self { board, grid, leg, moves, memory_limit: meter.memory_limit() })
    }

    /// Another leg on the same board.
    pub(super) fn along(&self, leg: Leg<N>, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        Self::new(self.board, self.grid.clone(), leg, meter)
    }

    pub(super) fn live(&self) -> Bits<N> {
        self.moves[0].course().live
    }

    pub(super) fn bytes(&self) -> usize {
        self.moves.iter().map(|moves| moves.bytes()).sum()
    }

    /// Frees what it holds for the last run.
    pub(super) fn forget(&mut self) {
        self.moves.iter_mut().for_each(|moves| moves.forget());
    }
}

impl<const N: usize> Run<N> {
    /// Its tables are sized for about so many nodes.
    pub(super) fn new(
        track: &mut Track<'_, N>,
        weights: NoveltyWeights,
        seed: u64,
        nodes: u64,
    ) -> Self {
        track.forget();
        let (grid, leg) = (&track.grid, &track.leg);
        let end = |&heading| End {
            roots: leg.roots(grid, heading),
            frontiers: Default::default(),
            pairs: Pairs::new(grid.len()),
            leader: None,
            clock: 0,
        };
        let motifs =
            Motifs::new(grid, track.live(), schedule::motif_bits(nodes, track.memory_limit));
        Self {
            weights,
            tree: Tree::new(&leg.start),
            ends: HEADINGS[..track.moves.len()].iter().map(end).collect(),
            ticks: cost::run_set_up(grid.len(), motifs.bytes()),
            motifs,
            least_tightness: grid.euler_number(grid.floor) - leg.start.occupied.count() as i32,
            chance: fastrand::Rng::with_seed(seed),
            children: Vec::new(),
            hashes: Vec::new(),
            spent: 0,
            stalled: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let of_end = |end: &End<N>| {
            end.roots.len() * size_of::<Layout<N>>()
                + end.pairs.bytes()
                + end.frontiers.iter().map(Frontier::bytes).sum::<usize>()
        };
        self.tree.bytes() + self.motifs.bytes() + self.ends.iter().map(of_end).sum::<usize>()
    }

    pub(super) fn leader(&self, track: &Track<'_, N>, heading: Heading) -> Option<Leader<N>> {
        let (_, id) = self.ends.get(heading as usize)?.leader?;
        let pushes = self.tree.path((track.board, &track.grid), id, None);
        Some(Leader {
            layout: self.tree.layout(id),
            player: self.tree.node(id).region.places().next()?,
            pushes,
        })
    }

    /// Gives the end that is due a short turn. The ends go in turns of their own length, so that how the
    /// caller slices the work changes nothing.
    pub(super) fn step(&mut self, track: &mut Track<'_, N>, meter: &mut Meter<'_>) -> TurnResult {
        // An end's positions are looked up among the other's roots, so those go first.
        let due = |&end: &usize| (self.ends[end].roots.is_empty(), self.ends[end].clock);
        let end = (0..self.ends.len()).min_by_key(due).unwrap_or(0);
        let (before, leader) = (self.ticks, self.ends[end].leader);
        let mut progress = Progress::Paused;
        if let Some((layout, player)) = self.ends[end].roots.pop() {
            progress = self.visit(track, end, layout, player, None);
            self.ticks += track.moves[end].take_work();
        } else {
            while progress == Progress::Paused && self.ticks - before < schedule::END_TURN_TICKS {
                progress = self.visit_next(track, end);
                self.ticks += track.moves[end].take_work();
            }
        }
        let share = if end == 0 { self.weights.push_share } else { self.weights.pull_share };
        self.ends[end].clock += (self.ticks - before) * schedule::WHOLE_SHARE / share;
        let nodes = self.ticks / cost::TICKS_PER_NODE;
        self.ticks %= cost::TICKS_PER_NODE;
        self.spent += nodes;
        self.stalled = if self.ends[end].leader == leader { self.stalled + nodes } else { 0 };
        // A verdict that is there is not given up for a limit.
        match meter.spend(nodes) {
            Err(stop) if progress == Progress::Paused => Err(stop),
            _ => Ok(progress),
        }
    }

    #[inline(always)]
    fn visit_next(&mut self, track: &mut Track<'_, N>, end: usize) -> Progress<Exhaustion> {
        let (heading, [new, old]) = (HEADINGS[end], &mut self.ends[end].frontiers);
        let Some(Waiting { parent, step }) =
            new.pop(&mut self.chance).or_else(|| old.pop(&mut self.chance))
        else {
            if track.moves[end].is_complete() {
                return Progress::Exhausted(Exhaustion::Proved(heading.exhausted()));
            }
            // The other end goes on alone.
            self.ends[end].clock = u64::MAX / 2;
            self.ticks += schedule::END_TURN_TICKS;
            return Progress::Paused;
        };
        self.ticks += cost::child_position(track.grid.words());
        if self.tree.node(parent).is_dead {
            return Progress::Paused;
        }
        let layout = track.moves[end].make(&self.tree.layout(parent), step);
        let player = track.grid.player_after(heading, step.from(), step.way());
        self.visit(track, end, layout, player, Some((parent, step)))
    }

    /// The solution through a known position, if the other end has found it.
    #[cold]
    fn meeting(
        &self,
        track: &Track<'_, N>,
        link: Option<(NodeId, Step)>,
        known: NodeId,
    ) -> Progress<Exhaustion> {
        let path = |id, further| self.tree.path((track.board, &track.grid), id, further);
        let own = link.map(|(parent, step)| path(parent, Some(step))).unwrap_or_default();
        Progress::joined(self.tree.node(known).heading, path(known, None), own)
    }

    #[inline(never)]
    fn visit(
        &mut self,
        track: &mut Track<'_, N>,
        end: usize,
        layout: Layout<N>,
        player: Place,
        link: Option<(NodeId, Step)>,
    ) -> Progress<Exhaustion> {
        let (heading, hash) = (HEADINGS[end], layout.occupied.hash());
        if let Some(known) = self.tree.find(hash, &layout, player) {
            let has_met = self.tree.node(known).heading != heading;
            return if has_met { self.meeting(track, link, known) } else { Progress::Paused };
        }
        let (grid, moves) = (&track.grid, &mut *track.moves[end]);
        let region = grid.flood(Bits::only(player), grid.floor - layout.occupied);
        let (id, visit) = (
            self.tree.add(hash, (&layout, region), heading, link),
            Visit { layout, player, region },
        );
        self.ticks += cost::visit(grid.words(), 0);
        let parent = link.map(|(parent, step)| {
            (self.tree.layout(parent), self.tree.node(parent).estimate, step)
        });
        let arrival = parent.as_ref().map(|(parent, estimate, step)| Arrival {
            parent,
            estimate: *estimate,
            step: *step,
        });
        if !moves.examine(&visit, arrival) {
            return Progress::Paused;
        }
        self.ticks += cost::visit(0, track.leg.targets.count());
        let counts = id.is_multiple_of(schedule::VISITS_PER_SIGHTING);
        match self.motifs.survey(&visit, moves, counts) {
            Survey::Dead(place) => {
                self.bury(moves, id, place);
                Progress::Paused
            }
            Survey::Unseen(count) => self.expand(track, id, &visit, count),
        }
    }

    /// Marks the ancestors that hold the same dead pattern, so that their other children are dropped.
    #[cold]
    fn bury(&mut self, moves: &dyn Moves<N>, mut id: NodeId, place: Place) {
        while let Some(parent) = self.tree.parent(id) {
            let node = &mut self.tree.nodes[parent as usize];
            let holds = |player| moves.recalls(&node.occupied, place, player);
            if node.is_dead || !node.region.places().next().is_some_and(holds) {
                return;
            }
            (node.is_dead, id) = (true, parent);
        }
    }

    #[inline(always)]
    fn expand(
        &mut self,
        track: &mut Track<'_, N>,
        id: NodeId,
        visit: &Visit<N>,
        unseen: i32,
    ) -> Progress<Exhaustion> {
        let (heading, weights) = (self.tree.node(id).heading, &self.weights);
        let (grid, moves) = (&track.grid, &mut track.moves[heading as usize]);
        self.children.clear();
        let (estimate, distance) = moves.list(visit, &mut self.children);
        self.ticks += self.children.len() as u64 * cost::child_position(grid.words());
        self.tree.nodes[id as usize].estimate = estimate;

        let (targets, boxes) = (moves.course().targets, visit.layout.occupied);
        let (free, bare) = (grid.floor - boxes, (targets - boxes).count() as i32);
        let mut rank = weights.bare_target * bare + weights.unseen_motif * unseen;
        let tightness =
            if weights.tightness > 0 { grid.euler_number(free) - self.least_tightness } else { 0 };
        if weights.shut_off > 0 {
            rank += weights.shut_off * (free - visit.region).count() as i32 / 4;
        }
        if weights.out_of_reach > 0 {
            let work =
                (targets - boxes - visit.region) | (boxes - targets - grid.around(visit.region));
            rank += weights.out_of_reach * work.count() as i32;
        }
        let has_no_other_end = self.ends.len() == 1;
        let own = &mut self.ends[heading as usize];
        let own_rank = (rank + weights.distance * distance + weights.tightness * tightness, id);
        own.leader = Some(own.leader.map_or(own_rank, |leader| leader.min(own_rank)));

        // The table is read for all children first, so that they wait for memory together.
        self.hashes.clear();
        for child in &self.children {
            let hash = child.layout.occupied.hash();
            self.hashes.push((hash, self.tree.index.may_have(hash)));
        }
        for (Child { step, layout, distance }, &(hash, may_be_known)) in
            self.children.iter().zip(&self.hashes)
        {
            let (from, way, child) = (step.from(), step.way(), &layout.occupied);
            if has_no_other_end && targets.is_within(child) {
                return Progress::Found(self.tree.path((track.board, grid), id, Some(*step)));
            }
            if may_be_known
                && let Some(known) =
                    self.tree.find(hash, layout, grid.player_after(heading, from, way))
            {
                if self.tree.node(known).heading != heading {
                    return self.meeting(track, Some((id, *step)), known);
                }
                continue;
            }
            let (mut rank, mut tightness, mut free) =
                (rank + weights.distance * distance, tightness, free);
            // The place that is filled farthest on, which is where a lone box has come to.
            let mut filled = from;
            for place in (boxes ^ *child).places() {
                let sign = if child.has(place) { 1 } else { -1 };
                filled = if sign > 0 { place } else { filled };
                rank -= sign * weights.bare_target * i32::from(targets.has(place));
                if weights.tightness > 0 {
                    tightness += sign * grid.tightening(&free, place);
                    free = free.flipped(place);
                }
            }
            rank += weights.tightness * tightness;
            if weights.unseen_motif > 0 {
                rank += weights.unseen_motif * self.motifs.change(heading, child, from, filled);
            }
            let (pairs, distance) = (&mut own.pairs, (*distance).max(0) as u32);
            let is_new = match weights.novelty {
                Novelty::Motifs => {
                    self.motifs.make(heading, child, filled, (distance * 4 + 1) as usize + way)
                }
                Novelty::Pairs => {
                    self.motifs.make(heading, child, filled, 0) | pairs.add(distance, child, filled)
                }
                Novelty::PairsByTightness => {
                    let class = distance * 4 + tightness as u32 % 4;
                    self.motifs.make(heading, child, filled, 0) | pairs.add(class, child, filled)
                }
            };
            own.frontiers[usize::from(!is_new)].push(rank, Waiting { parent: id, step: *step });
        }
        Progress::Paused
    }
}
