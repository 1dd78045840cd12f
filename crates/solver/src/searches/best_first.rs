//! Best-first search over single pushes or pulls, which is A* when a least solution is wanted.
//!
//! ```text
//! start --push--> o --> o --> X <-- o <-- o <--pull-- every end
//!                             |
//!                 each side looks up its new positions in the other's table
//! ```

use std::collections::BTreeMap;

use super::{FarEnd, Progress};
use crate::board::distances::Distances;
use crate::board::roots::Roots;
use crate::board::transpositions::{NodeId, TranspositionTable};
use crate::board::walk::Walk;
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle, opposite};
use crate::deadlocks::chain_bound::ChainBound;
use crate::deadlocks::chain_freeze::ChainFreeze;
use crate::deadlocks::freeze::Freeze;
use crate::deadlocks::lower_bound::{LowerBound, PushesLeft};
use crate::limits::Meter;
use crate::rules::warehouse::Chain;
use crate::rules::{self, BoxMove, Candidate};
use crate::tuning::{cost, schedule};
use crate::verdict::{Metric, Proof, Stop};

pub(crate) struct BestFirst<'a> {
    puzzle: &'a Puzzle<'a>,
    heading: Heading,
    optimal: Option<Metric>,
    guide: Guide,
    table: TranspositionTable,
    /// How each node of the table was reached.
    links: Vec<Link>,
    /// A child is built only when its turn comes, since most never get one.
    queue: BTreeMap<u64, Vec<Link>>,
    queued: usize,
    most_queued: usize,
    roots: Roots,
    walk: Walk,
    boxes: CellSet,
    cells: Vec<Cell>,
    candidates: Vec<Candidate>,
}

enum Guide {
    Classic { bound: Box<LowerBound>, freeze: Freeze },
    Warehouse { bound: ChainBound, freeze: ChainFreeze, chain: Chain, child: CellSet },
}

#[derive(Clone, Copy)]
struct Link {
    parent: NodeId,
    box_move: BoxMove,
    cost: u32,
}

const ROOT: NodeId = NodeId::MAX;

impl<'a> BestFirst<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        heading: Heading,
        optimal: Option<Metric>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let guide = if puzzle.board.has_chains {
            let bound = ChainBound::new(puzzle.board, meter)?;
            let (freeze, chain, child) = Default::default();
            Guide::Warehouse { bound, freeze, chain, child }
        } else {
            let bound = Box::new(LowerBound::new(puzzle, heading, meter)?);
            Guide::Classic { bound, freeze: Freeze::default() }
        };
        Ok(Self {
            puzzle,
            heading,
            optimal,
            guide,
            table: TranspositionTable::new(puzzle.board),
            links: Vec::new(),
            queue: BTreeMap::new(),
            queued: 0,
            most_queued: 0,
            roots: Roots::new(puzzle, heading),
            walk: Walk::new(puzzle.board),
            boxes: puzzle.boxes.clone(),
            cells: Vec::new(),
            candidates: Vec::new(),
        })
    }

    pub(crate) fn distances(&self) -> Option<&Distances> {
        match &self.guide {
            Guide::Classic { bound, .. } => Some(&bound.distances),
            Guide::Warehouse { .. } => None,
        }
    }

    /// How much work it has behind it and before it.
    pub(crate) fn load(&self) -> usize {
        let waiting = self.queued.saturating_add(self.roots.ends_left());
        waiting.saturating_mul(schedule::WAITING_POSITION_LOAD).saturating_add(self.table.len())
    }

    pub(crate) fn bytes(&self) -> usize {
        let guide = match &self.guide {
            Guide::Classic { bound, .. } => bound.distances.bytes(),
            Guide::Warehouse { bound, .. } => bound.bytes(),
        };
        // Buckets hold on to room that they once needed.
        let links = (self.links.len() + 2 * self.most_queued) * size_of::<Link>();
        guide + self.table.bytes() + links
    }

    /// Takes one position. After an error it may have lost one, and must not go on.
    pub(crate) fn step(
        &mut self,
        far_end: FarEnd<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<Proof>, Stop> {
        let (puzzle, board) = (self.puzzle, self.puzzle.board);
        let Some((link, player)) = self.next_position() else {
            return Ok(Progress::Exhausted(self.heading.exhausted()));
        };
        let is_pushed = self.heading == Heading::Push && link.parent != ROOT;
        // A level that starts covered has to come back to its start, so that is checked first.
        if is_pushed && board.is_covered(&self.boxes) {
            return Ok(Progress::Found(self.path(link)));
        }
        let is_pulled = self.heading == Heading::Pull && link.parent != ROOT;
        if is_pulled && self.boxes == puzzle.boxes {
            self.walk.explore(board, &self.boxes, player);
            if self.walk.region.has(puzzle.player) {
                return Ok(Progress::Found(self.path(link)));
            }
        }
        if self.table.find(&self.boxes, player).is_some() {
            meter.spend(cost::transposition(board.words()))?;
            return Ok(Progress::Paused);
        }
        let has_pushes = |rest: &Vec<BoxMove>| link.parent != ROOT || !rest.is_empty();
        if let Some(rest) = far_end(&self.boxes, player).filter(has_pushes) {
            return Ok(Progress::joined(self.heading, self.path(link), rest));
        }
        meter.spend(cost::position(board.len()))?;
        self.walk.explore(board, board.occupied(&self.boxes), player);
        let node = if self.optimal == Some(Metric::Moves) {
            // When steps count, no two squares are the same to the player.
            self.walk.count_steps(board);
            self.table.insert(&self.boxes, &board.only(player))
        } else {
            self.table.insert(&self.boxes, &self.walk.region)
        };
        debug_assert_eq!(node as usize, self.links.len());
        self.links.push(link);
        self.expand(node, player, meter)?;
        self.most_queued = self.most_queued.max(self.queued);
        Ok(Progress::Paused)
    }

    /// Puts the next position's boxes in place, and returns how it was reached and its player.
    fn next_position(&mut self) -> Option<(Link, Cell)> {
        let board = self.puzzle.board;
        if let Some((boxes, player)) = self.roots.next(board) {
            self.boxes.copy_from(boxes);
            return Some((Link { parent: ROOT, box_move: BoxMove::default(), cost: 0 }, player));
        }
        let mut bucket = self.queue.first_entry()?;
        let link = bucket.get_mut().pop();
        debug_assert!(link.is_some(), "an empty bucket would end the search early");
        if bucket.get().is_empty() {
            bucket.remove();
        }
        let link = link?;
        self.queued -= 1;
        self.boxes.copy_from(self.table.boxes(link.parent));
        match &mut self.guide {
            Guide::Classic { .. } => link.box_move.toggle(board, &mut self.boxes),
            Guide::Warehouse { chain, .. } => {
                let is_made = chain.push(board, &mut self.boxes, link.box_move);
                debug_assert!(is_made, "only pushes that can be made are queued");
            }
        }
        Some((link, link.box_move.player_after(board, self.heading)))
    }

    fn expand(&mut self, parent: NodeId, player: Cell, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let board = self.puzzle.board;
        if let Guide::Classic { bound, .. } = &mut self.guide {
            self.cells.clear();
            self.cells.extend(self.boxes.cells());
            meter.spend(bound.cost(self.cells.len()))?;
            if bound.of(board, &self.cells, player).is_none() {
                return Ok(());
            }
        }
        if let Guide::Warehouse { freeze, .. } = &mut self.guide
            && freeze.is_deadlock(board, &self.boxes)
        {
            return Ok(());
        }
        rules::generate(board, &self.boxes, &self.walk.region, self.heading, &mut self.candidates);
        for index in 0..self.candidates.len() {
            let candidate @ Candidate { box_move, stand, .. } = self.candidates[index];
            let Some(left) = self.assess(candidate, meter)? else { continue };
            let walked =
                if self.optimal == Some(Metric::Moves) { self.walk.steps_to(stand) } else { 0 };
            let cost = self.links[parent as usize].cost + walked + 1;
            let priority = match self.optimal {
                Some(_) => (u64::from(cost) + u64::from(left.least)) << 32 | u64::from(left.likely),
                None => u64::from(left.likely) << 32 | u64::from(cost),
            };
            self.queue.entry(priority).or_default().push(Link { parent, box_move, cost });
            self.queued += 1;
        }
        Ok(())
    }

    /// The pushes left after a move. `None` if it is blocked, deadly or leads nowhere new.
    #[inline]
    fn assess(
        &mut self,
        Candidate { box_move, box_index, to, player, .. }: Candidate,
        meter: &mut Meter<'_>,
    ) -> Result<Option<PushesLeft>, Stop> {
        let (puzzle, board, table) = (self.puzzle, self.puzzle.board, &self.table);
        let is_new = |boxes: &Cells| {
            table.find(boxes, player).is_none()
                || (puzzle.starts_covered && board.is_covered(boxes))
        };
        let (bound, freeze) = match &mut self.guide {
            Guide::Classic { bound, freeze } => (bound, freeze),
            Guide::Warehouse { bound, chain, child, .. } => {
                meter.spend(bound.cost(board))?;
                child.clone_from(&self.boxes);
                let is_worthy = chain.push(board, child, box_move) && is_new(child);
                return Ok(if is_worthy { bound.of(board, child) } else { None });
            }
        };
        let (live, is_push) = (&bound.distances.live, self.heading == Heading::Push);
        if (board.spare == 0 || !is_push) && !live.has(to) {
            return Ok(None);
        }
        meter.spend(cost::child(board.words()))?;
        box_move.toggle(board, &mut self.boxes);
        let is_frozen = is_push && freeze.is_deadlock(board, live, &self.boxes, to);
        let is_worthy = !is_frozen && is_new(&self.boxes);
        let uncovered =
            if board.spare > 0 && is_push { board.goals.count_outside(&self.boxes) } else { 0 };
        box_move.toggle(board, &mut self.boxes);
        if !is_worthy {
            return Ok(None);
        }
        let side = if is_push { opposite(box_move.way()) } else { box_move.way() };
        let least = bound.after_step(box_index, to, side).map(|least| least.max(uncovered));
        Ok(least.map(|least| PushesLeft { least, likely: least }))
    }

    /// The pushes between a position and this search's root, if it has been there.
    pub(crate) fn path_to(&self, boxes: &Cells, player: Cell) -> Option<Vec<BoxMove>> {
        self.table.find(boxes, player).map(|node| self.path(self.links[node as usize]))
    }

    /// In the order of play.
    fn path(&self, mut link: Link) -> Vec<BoxMove> {
        let mut moves = Vec::new();
        while link.parent != ROOT {
            moves.push(link.box_move);
            link = self.links[link.parent as usize];
        }
        rules::in_order_of_play(self.puzzle.board, moves, self.heading)
    }
}
