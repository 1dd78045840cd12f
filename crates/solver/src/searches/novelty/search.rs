//! The search from one end.

use std::collections::BTreeMap;

use super::{Child, Moves, Pairs, Parent, Step};
use crate::board::regions::Regions;
use crate::board::transpositions::{NodeId, TranspositionTable};
use crate::board::walk::Walk;
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle};
use crate::options::{Meter, Stop};
use crate::rules::{self, BoxMove};
use crate::searches::{FarEnd, Progress};
use crate::tuning::cost;
use crate::tuning::weight::{self, NoveltyWeights};

pub(super) struct NoveltySearch<'a, M> {
    pub(super) puzzle: &'a Puzzle<'a>,
    heading: Heading,
    moves: M,
    weights: NoveltyWeights,
    /// For each cell, what a box on it adds to a position's rank.
    noise: Vec<i32>,
    chance: fastrand::Rng,
    table: TranspositionTable,
    /// How each node of the table was reached. `None` for a root.
    links: Vec<Option<Link>>,
    /// By whether it repeats its pairs, and then by rank. A child is built only when its turn comes.
    queue: BTreeMap<(bool, i32), Vec<Link>>,
    queued: usize,
    pairs: Pairs,
    roots: Vec<(CellSet, Cell)>,
    walk: Walk,
    boxes: CellSet,
}

#[derive(Clone, Copy)]
struct Link {
    parent: NodeId,
    step: Step,
}

impl<'a, M: Moves> NoveltySearch<'a, M> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        heading: Heading,
        moves: M,
        weights: NoveltyWeights,
        seed: u64,
    ) -> Self {
        let (board, mut chance, mut roots) =
            (puzzle.board, fastrand::Rng::with_seed(seed), Vec::new());
        for boxes in moves.roots() {
            let players = match heading {
                Heading::Push => vec![puzzle.player],
                Heading::Pull => Regions::one_cell_of_each(board, board.occupied(&boxes)),
            };
            roots.extend(players.into_iter().map(|player| (boxes.clone(), player)));
        }
        Self {
            puzzle,
            heading,
            moves,
            weights,
            noise: (0..board.len()).map(|_| chance.i32(0..=weights.noise)).collect(),
            chance,
            table: TranspositionTable::new(board),
            links: Vec::new(),
            queue: BTreeMap::new(),
            queued: 0,
            pairs: Pairs::default(),
            roots,
            walk: Walk::new(board),
            boxes: puzzle.boxes.clone(),
        }
    }

    pub(super) fn into_moves(self) -> M {
        self.moves
    }

    /// Buckets hold on to room that they once needed.
    pub(super) fn bytes(&self) -> usize {
        let links = (self.links.len() + 2 * self.queued) * size_of::<Option<Link>>();
        links + self.table.bytes() + self.pairs.bytes(self.puzzle.board) + self.moves.bytes()
    }

    pub(super) fn step(
        &mut self,
        far_end: FarEnd<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<Option<M::Exhausted>>, Stop> {
        let board = self.puzzle.board;
        let Some((link, player)) = self.next_position() else {
            return Ok(Progress::Exhausted(self.moves.exhausted()));
        };
        if self.heading == Heading::Push && link.is_some() && board.is_covered(&self.boxes) {
            return Ok(Progress::Found(self.path(link)));
        }
        if self.table.find(&self.boxes, player).is_some() {
            return Ok(Progress::Paused);
        }
        if let Some(rest) = far_end(&self.boxes, player) {
            return Ok(Progress::joined(self.heading, self.path(link), rest));
        }
        meter.spend(cost::position(board.len()))?;
        self.walk.explore(board, board.occupied(&self.boxes), player);
        let node = self.table.insert(&self.boxes, &self.walk.region);
        self.links.push(link);
        self.expand(node, player, meter)?;
        Ok(Progress::Paused)
    }

    /// Puts the next position's boxes in place, and returns how it was reached and its player.
    fn next_position(&mut self) -> Option<(Option<Link>, Cell)> {
        if let Some((boxes, player)) = self.roots.pop() {
            self.boxes = boxes;
            return Some((None, player));
        }
        let mut bucket = self.queue.first_entry()?;
        // Drawn as a u32, which gives the same on a machine of any width.
        let place = self.chance.u32(..bucket.get().len() as u32);
        let link = bucket.get_mut().swap_remove(place as usize);
        if bucket.get().is_empty() {
            bucket.remove();
        }
        self.queued -= 1;
        self.boxes.copy_from(self.table.boxes(link.parent));
        self.moves.make(&mut self.boxes, link.step);
        Some((Some(link), link.step.box_move.player_after(self.puzzle.board, self.heading)))
    }

    fn expand(&mut self, node: NodeId, player: Cell, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Self { puzzle, weights, noise, table, queue, queued, pairs, .. } = self;
        let (board, region) = (puzzle.board, &*self.walk.region);
        let starts = board.occupied(&puzzle.boxes);
        let targets = if self.heading == Heading::Push { &*board.goals } else { starts };
        let shut_off = (board.len() as u32 - 1 - starts.count() - region.count()) as i32;
        let is_known = |boxes: &Cells, player| {
            table.find(boxes, player).is_some()
                && !(puzzle.starts_covered && board.is_covered(boxes))
        };
        let offer = |Child { step, boxes, distance }: Child<'_>| {
            let occupied = board.occupied(boxes);
            let mut rank = weight::NOVELTY_DISTANCE * distance as i32
                + weights.bare_target * targets.count_outside(occupied) as i32
                + weights.shut_off * shut_off / weight::SHUT_OFF_CELLS;
            if weights.noise > 0 {
                rank += occupied.cells().map(|cell| noise[cell as usize]).sum::<i32>();
            }
            let is_new = pairs.add(board, distance.into(), occupied, step.box_move.to(board));
            queue.entry((!is_new, rank)).or_default().push(Link { parent: node, step });
            *queued += 1;
        };
        let moved = self.links[node as usize].map(|link| link.step.box_move.to(board));
        let parent = Parent { boxes: &mut self.boxes, player, region, moved };
        self.moves.expand(parent, is_known, offer, meter)
    }

    /// The pushes between a position and this search's root, if it has been there.
    pub(super) fn path_to(&self, boxes: &Cells, player: Cell) -> Option<Vec<BoxMove>> {
        self.table.find(boxes, player).map(|node| self.path(self.links[node as usize]))
    }

    /// In the order of play.
    fn path(&self, last: Option<Link>) -> Vec<BoxMove> {
        let trail = std::iter::successors(last, |link| self.links[link.parent as usize]);
        let moves = trail.map(|link| link.step.box_move).collect();
        rules::in_order_of_play(self.puzzle.board, moves, self.heading)
    }
}
