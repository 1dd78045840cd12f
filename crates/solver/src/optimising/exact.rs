//! The search that proves a solution least, or else finds the one that is.
//!
//! ```text
//! start --push--> | --> | --> |X| <-- | <--pull-- end
//! ```
//!
//! It sweeps every position from which a lower bound still allows a better score. For the fewest
//! pushes, the two sweeps meet: a least solution runs through the deepest layer of each. For the
//! fewest moves, a layer says too little of what is spent, so they race.

use sokoforge_engine::Score;

use super::layer::{Arrival, Rating};
use super::sweep::{Exit, Onward, Scope, Sweep, Visit};
use super::tuning;
use super::walk_costs::WalkCosts;
use crate::board::{Cell, Cells, Heading, Puzzle, opposite};
use crate::deadlocks::chain_bound::ChainBound;
use crate::deadlocks::freeze::Freeze;
use crate::deadlocks::lower_bound::LowerBound;
use crate::limits::Meter;
use crate::rules::{BoxMove, Candidate};
use crate::searches::{Progress, step_for};
use crate::tuning::cost;
use crate::verdict::{Metric, Stop};

/// Every solution is worse than the limit.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct NoneWithin;

pub(super) struct ExactSearch<'a> {
    puzzle: &'a Puzzle<'a>,
    metric: Metric,
    push: Sweep<'a, Everything<'a>>,
    pull: Option<Sweep<'a, Everything<'a>>>,
    /// The sweep that is in the middle of a layer.
    turn: Heading,
}

/// Every cut that it makes is a proof.
struct Everything<'a> {
    puzzle: &'a Puzzle<'a>,
    heading: Heading,
    bound: Bound,
    cells: Vec<Cell>,
}

enum Bound {
    Classic(Box<LowerBound>, Freeze),
    Warehouse(ChainBound),
}

impl<'a> ExactSearch<'a> {
    /// Looks for the best of the solutions that are no worse than `limit`.
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        metric: Metric,
        limit: Score,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut sweep = |heading| {
            let scope = Everything::new(puzzle, heading, meter)?;
            Ok(Sweep::new(puzzle, heading, metric, scope, limit))
        };
        let push = sweep(Heading::Push)?;
        let pull = if puzzle.can_pull() { Some(sweep(Heading::Pull)?) } else { None };
        Ok(Self { puzzle, metric, push, pull, turn: Heading::Push })
    }

    pub(super) fn tighten(&mut self, limit: Score) {
        for sweep in self.pull.iter_mut().chain([&mut self.push]) {
            sweep.tighten(limit);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let sweeps = self.pull.iter().chain([&self.push]);
        sweeps.map(|sweep| sweep.bytes() + sweep.scope().bytes()).sum()
    }

    /// What it finds is least in both measures. Others hold so many bytes meanwhile.
    pub(super) fn advance(
        &mut self,
        nodes: u64,
        held: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<NoneWithin>, Stop> {
        step_for(nodes, meter, |meter| {
            meter.hold(held + self.bytes())?;
            self.step(meter)
        })
    }

    fn step(&mut self, meter: &mut Meter<'_>) -> Result<Progress<NoneWithin>, Stop> {
        let sweep = match &mut self.pull {
            Some(pull) if self.turn == Heading::Pull => pull,
            _ => &mut self.push,
        };
        if !sweep.step(meter)? {
            return Ok(Progress::Paused);
        }
        if sweep.layer().len() == 0 {
            return Ok(sweep.best().map_or(Progress::Exhausted(NoneWithin), Progress::Found));
        }
        let Some(pull) = &self.pull else { return Ok(Progress::Paused) };
        let is_pull_smaller = pull.layer().len() < self.push.layer().len();
        self.turn = if is_pull_smaller { Heading::Pull } else { Heading::Push };
        if self.metric == Metric::Pushes {
            return self.meet(pull, meter);
        }
        Ok(Progress::Paused)
    }

    /// The best solution through the deepest layers. None had fewer pushes, or they would have met.
    fn meet(
        &self,
        pull: &Sweep<'a, Everything<'a>>,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<NoneWithin>, Stop> {
        let (board, pushes) = (self.puzzle.board, self.push.depth() + pull.depth());
        // The last push of a solution joins no layer.
        if pull.depth() == 0
            && let Some(found) = self.push.best()
        {
            return Ok(Progress::Found(found));
        }
        let (ours, theirs) = (self.push.layer(), pull.layer());
        let (mut walk_costs, mut best) = (WalkCosts::<Option<Arrival>>::new(board), None);
        for behind in 0..theirs.len() as u32 {
            let Some(ahead) = ours.find(theirs.boxes(behind)) else { continue };
            meter.spend(tuning::position_cost(board.len()))?;
            walk_costs.reset(theirs.boxes(behind));
            for arrival in ours.arrivals(ahead) {
                walk_costs.walk(board, arrival.player, arrival.moves, Some(arrival));
            }
            for leaving in theirs.arrivals(behind) {
                let Some(moves) = walk_costs.moves_to(leaving.player).checked_add(leaving.moves)
                else {
                    continue;
                };
                if moves < best.map_or(u32::MAX, |(fewest, _, _)| fewest)
                    && self.push.allows(Score { pushes, moves: moves as usize })
                    && let Some(coming) = walk_costs.origin_of(leaving.player)
                {
                    best = Some((moves, coming, leaving));
                }
            }
        }
        if let Some((_, coming, leaving)) = best {
            return Ok(Progress::Found(
                [self.push.pushes_to(coming), pull.pushes_to(leaving)].concat(),
            ));
        }
        if self.push.allows(Score { pushes: pushes + 1, moves: 0 }) {
            return Ok(Progress::Paused);
        }
        Ok(Progress::Exhausted(NoneWithin))
    }
}

impl<'a> Everything<'a> {
    fn new(puzzle: &'a Puzzle<'a>, heading: Heading, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let bound = if puzzle.board.has_chains {
            Bound::Warehouse(ChainBound::new(puzzle.board, meter)?)
        } else {
            Bound::Classic(Box::new(LowerBound::new(puzzle, heading, meter)?), Freeze::default())
        };
        Ok(Self { puzzle, heading, bound, cells: Vec::new() })
    }

    fn bytes(&self) -> usize {
        match &self.bound {
            Bound::Classic(bound, _) => bound.distances.bytes(),
            Bound::Warehouse(bound) => bound.bytes(),
        }
    }
}

impl Scope for Everything<'_> {
    fn width(&self) -> Option<usize> {
        None
    }

    fn follow(&self, _: &Cells, _: Arrival, _: Rating) -> Option<Onward> {
        None
    }

    fn enter(&mut self, visit: &Visit<'_>, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        let board = self.puzzle.board;
        self.cells.clear();
        self.cells.extend(board.occupied(visit.boxes).cells());
        match &mut self.bound {
            Bound::Classic(bound, _) => {
                meter.spend(bound.cost(self.cells.len()) + cost::child(board.words()))?;
                Ok(bound.of(board, &self.cells, visit.arrival.player).is_some())
            }
            Bound::Warehouse(bound) => {
                meter.spend(bound.cost(board) * self.cells.len() as u64)?;
                Ok(true)
            }
        }
    }

    fn exit(&self, visit: &Visit<'_>) -> Option<Exit> {
        let Puzzle { boxes, player, .. } = self.puzzle;
        (self.heading == Heading::Pull && *visit.boxes == **boxes && visit.region.has(*player))
            .then_some(Exit { player: *player, rest: Score::default() })
    }

    fn pushes_from(&self, _: Exit) -> &[BoxMove] {
        &[]
    }

    #[inline]
    fn rate(&mut self, candidate: Candidate, child: &Cells, _: u32) -> Option<(u32, Rating)> {
        let (board, Candidate { box_move, box_index, to, .. }) = (self.puzzle.board, candidate);
        let (bound, freeze) = match &mut self.bound {
            Bound::Classic(bound, freeze) => (bound, freeze),
            Bound::Warehouse(bound) => {
                return Some((bound.of(board, child)?.least, Rating::default()));
            }
        };
        let (live, is_push) = (&bound.distances.live, self.heading == Heading::Push);
        if (board.spare == 0 && !live.has(to))
            || (is_push && freeze.is_deadlock(board, live, child, to))
        {
            return None;
        }
        let side = if is_push { opposite(box_move.way()) } else { box_move.way() };
        Some((bound.after_step(box_index, to, side)?, Rating::default()))
    }
}
