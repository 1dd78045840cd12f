//! Best-first width search from both ends, for levels on which distance is a poor guide.
//!
//! ```text
//! a new pair of boxes?   yes  ->  by distance from the far end, ties by chance
//!                        no   ->  only once no new one is left
//! ```
//!
//! A greedy search that has made a hidden deadlock tries every arrangement of the other boxes. Those soon
//! repeat their pairs, so this one backs out. It drops no position, and so can prove if its moves can.
//! Each end may also be drawn to the [`motifs`] that the other has visited.

mod chains;
mod classic;
mod helper;
mod motif_memory;
mod motifs;
mod pairs;
mod search;

pub(crate) use self::chains::ChainMoves;
pub(crate) use self::classic::ClassicMoves;
pub(crate) use self::helper::{NoveltyConfig, RestartPolicy};
use self::motif_memory::MotifMemory;
pub(crate) use self::pairs::Pairs;
use self::search::NoveltySearch;
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle};
use crate::options::{Meter, Stop};
use crate::rules::BoxMove;
use crate::rules::chain_pulls::Train;
use crate::searches::{Exhaustion, Interruption, Progress, TurnResult};
use crate::tuning::weight::NoveltyWeights;

/// One rule set's moves in one heading, with its cuts.
pub(crate) trait Moves: Send {
    /// What running out of positions shows. `None` lets the search from the other end go on.
    fn exhausted(&self) -> Option<Exhaustion>;

    /// The boxes that a search begins with.
    fn roots(&self) -> Vec<CellSet>;

    fn make(&mut self, boxes: &mut Cells, step: Step);

    /// Offers each child of a position that is worth a visit. `boxes` are left as they were.
    fn expand(
        &mut self,
        parent: Parent<'_>,
        is_known: impl Fn(&Cells, Cell) -> bool,
        offer: impl FnMut(Child<'_>),
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop>;

    fn bytes(&self) -> usize;
}

/// The moves from the start, and those from the end if there are any.
pub(crate) type Ends<M> = (M, Option<M>);

#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
    box_move: BoxMove,
    /// For a pull under warehouse rules.
    train: Train,
}

pub(crate) struct Parent<'a> {
    boxes: &'a mut CellSet,
    player: Cell,
    region: &'a Cells,
    /// Where a box has just come to, unless it is a root.
    moved: Option<Cell>,
}

pub(crate) struct Child<'a> {
    step: Step,
    boxes: &'a Cells,
    /// About how far the boxes are from their targets, in all.
    distance: u32,
}

/// The two searches, which meet.
pub(crate) struct Novelty<'a, M> {
    push: NoveltySearch<'a, M>,
    pull: Option<NoveltySearch<'a, M>>,
    /// How many more nodes pushing has had than pulling.
    balance: i64,
    interruption: Interruption,
}

impl<'a, M: Moves> Novelty<'a, M> {
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        (push, pull): Ends<M>,
        weights: NoveltyWeights,
        seed: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let side = |heading, moves| NoveltySearch::new(puzzle, heading, moves, weights, seed);
        let (mut push, mut pull) =
            (side(Heading::Push, push), pull.map(|pull| side(Heading::Pull, pull)));
        if let Some(pull) = pull.as_mut().filter(|_| weights.unseen_motif > 0) {
            [push.motifs, pull.motifs] = MotifMemory::pair(puzzle.board, meter)?.map(Some);
        }
        Ok(Self { push, pull, balance: 0, interruption: Interruption::default() })
    }

    /// Forgets all positions and motifs, and keeps what is known of deadlocks.
    pub(crate) fn restarted(
        self,
        weights: NoveltyWeights,
        seed: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let pull = self.pull.map(NoveltySearch::into_moves);
        Self::new(self.push.puzzle, (self.push.into_moves(), pull), weights, seed, meter)
    }

    fn bytes(&self) -> usize {
        self.push.bytes() + self.pull.as_ref().map_or(0, NoveltySearch::bytes)
    }

    /// Takes one position, and more until it has spent this many nodes.
    pub(crate) fn advance(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        meter.hold(self.bytes())?;
        let result = self.interruption.step_for(nodes, meter, |meter| self.step(meter));
        self.interruption.record(result)
    }

    /// From now on the pull search has every turn, for as long as it lasts.
    #[cfg(test)]
    pub(crate) fn only_pull(&mut self) {
        self.balance = i64::MAX;
    }

    /// The push search goes first, so that the start is in its table for the other to find.
    fn step(&mut self, meter: &mut Meter<'_>) -> TurnResult {
        let before = meter.nodes();
        let (search, other, sign) = match &mut self.pull {
            Some(pull) if self.balance > 0 => (pull, Some(&self.push), -1),
            pull => (&mut self.push, pull.as_ref(), 1),
        };
        let progress = search.step(other, meter)?;
        self.balance = self.balance.saturating_add(sign * (meter.nodes() - before) as i64);
        Ok(match progress {
            Progress::Paused => Progress::Paused,
            Progress::Found(pushes) => Progress::Found(pushes),
            Progress::Exhausted(Some(shown)) => Progress::Exhausted(shown),
            Progress::Exhausted(None) => {
                self.pull = None;
                Progress::Paused
            }
        })
    }
}
