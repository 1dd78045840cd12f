//! Pushes or pulls under warehouse rules. Every cut is a proof.

use super::{Child, Ends, Moves, Parent, Step};
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle, WALL, opposite};
use crate::deadlocks::chain_freeze::ChainFreeze;
use crate::deadlocks::chain_matching::ChainMatching;
use crate::options::{Meter, Stop};
use crate::rules::chain_pulls::{self, ChainPull};
use crate::rules::warehouse::Chain;
use crate::rules::{self, Candidate};
use crate::searches::Exhaustion;
use crate::searches::pruning::{Pruning, Sound};
use crate::tuning::cost;

pub(crate) struct ChainMoves<'a> {
    puzzle: &'a Puzzle<'a>,
    heading: Heading,
    roots: Vec<CellSet>,
    /// Whether it has been able to list every move so far.
    is_complete: bool,
    matching: ChainMatching,
    freeze: ChainFreeze,
    chain: Chain,
    pull: ChainPull,
    candidates: Vec<Candidate>,
}

impl<'a> ChainMoves<'a> {
    /// Pushes, and pulls unless the ends cannot be listed or the start is one of them.
    pub(crate) fn both(puzzle: &'a Puzzle<'a>, meter: &mut Meter<'_>) -> Result<Ends<Self>, Stop> {
        let push = Self::new(puzzle, Heading::Push, vec![puzzle.boxes.clone()], meter)?;
        let ends = chain_pulls::ends(puzzle).filter(|_| !puzzle.starts_covered);
        Ok((push, ends.map(|ends| Self::new(puzzle, Heading::Pull, ends, meter)).transpose()?))
    }

    fn new(
        puzzle: &'a Puzzle<'a>,
        heading: Heading,
        roots: Vec<CellSet>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let matching = ChainMatching::new(puzzle, heading, meter)?;
        let (freeze, chain, pull, candidates) = Default::default();
        Ok(Self {
            puzzle,
            heading,
            roots,
            is_complete: true,
            matching,
            freeze,
            chain,
            pull,
            candidates,
        })
    }

    /// The steps that a candidate stands for.
    fn steps(&mut self, boxes: &Cells, Candidate { box_move, player, .. }: Candidate) -> Vec<Step> {
        let board = self.puzzle.board;
        let trains = match self.heading {
            Heading::Push => Some(vec![0]),
            Heading::Pull if player == WALL || board.occupied(boxes).has(player) => {
                Some(Vec::new())
            }
            Heading::Pull => self.pull.trains(board, boxes, box_move),
        };
        self.is_complete &= trains.is_some();
        trains.into_iter().flatten().map(|train| Step { box_move, train }).collect()
    }

    fn try_step(&mut self, boxes: &mut Cells, Step { box_move, train }: Step) -> bool {
        match self.heading {
            Heading::Push => self.chain.push(self.puzzle.board, boxes, box_move),
            Heading::Pull => self.pull.pull(self.puzzle.board, boxes, box_move, train),
        }
    }

    /// What the step that was just made from `parent` adds to the distance. `None` if it is deadly.
    fn change(&self, parent: &Cells, step: Step) -> Option<i32> {
        let (board, way) = (self.puzzle.board, step.box_move.way());
        let change = |from, to| self.matching.change(board, parent, from, to);
        match self.heading {
            Heading::Push => {
                self.chain.touched().iter().map(|&from| change(from, board.next(from, way))).sum()
            }
            Heading::Pull => self
                .pull
                .arrivals()
                .iter()
                .map(|&to| change(board.next(to, opposite(way)), to))
                .sum(),
        }
    }
}

impl Moves for ChainMoves<'_> {
    fn exhausted(&self) -> Option<Exhaustion> {
        self.is_complete.then(|| Exhaustion::Proved(Sound::exhausted(self.heading)))
    }

    fn roots(&self) -> Vec<CellSet> {
        self.roots.clone()
    }

    fn make(&mut self, boxes: &mut Cells, step: Step) {
        let is_made = self.try_step(boxes, step);
        debug_assert!(is_made, "only steps that can be made are offered");
    }

    fn expand(
        &mut self,
        Parent { boxes, region, .. }: Parent<'_>,
        is_known: impl Fn(&Cells, Cell) -> bool,
        mut offer: impl FnMut(Child<'_>),
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let board = self.puzzle.board;
        meter.spend(cost::chain_position(board.occupied(boxes).count() as usize))?;
        if self.heading == Heading::Push && self.freeze.is_deadlock(board, boxes) {
            return Ok(());
        }
        let Some(total) = self.matching.of(board, boxes) else { return Ok(()) };
        rules::generate(board, boxes, region, self.heading, &mut self.candidates);
        let mut child = boxes.clone();
        for index in 0..self.candidates.len() {
            let candidate = self.candidates[index];
            for step in self.steps(boxes, candidate) {
                child.copy_from(boxes);
                if self.try_step(&mut child, step)
                    && !is_known(&child, candidate.player)
                    && let Some(change) = self.change(boxes, step)
                {
                    offer(Child {
                        step,
                        boxes: &child,
                        distance: total.saturating_add_signed(change),
                    });
                }
            }
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.matching.bytes()
    }
}
