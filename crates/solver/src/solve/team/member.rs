//! The searches that make up a team. None looks at another's tables, so each can run on any thread.

use std::sync::Arc;

use crate::board::distances::Distances;
use crate::board::{Heading, Puzzle};
use crate::deadlocks::sets::DeadlockSets;
use crate::options::{Meter, Stop};
use crate::rules::BoxMove;
use crate::searches::Progress;
use crate::searches::novelty::{ChainMoves, ClassicMoves, Moves, Novelty};
use crate::searches::planning::Planner;
use crate::solve::portfolio::Portfolio;
use crate::tuning::team::{self as tuning, Role};
use crate::tuning::weight::{self, NoveltyWeights};
use crate::verdict::Proof;

pub(super) enum Member<'a> {
    Portfolio(Box<Portfolio<'a>>),
    /// It builds its tables in its first turn.
    Recruit(&'a Puzzle<'a>, Role, Option<Arc<DeadlockSets>>),
    Planner(Box<Planner<'a>>, Option<Arc<DeadlockSets>>),
    Classic(Box<Restarting<'a, ClassicMoves<'a>>>),
    Chains(Box<Restarting<'a, ChainMoves<'a>>>),
    /// The one that never restarts, and so ends with a verdict or at the memory limit.
    ChainProver(Box<Novelty<'a, ChainMoves<'a>>>),
}

/// How a turn has ended.
pub(super) enum Report {
    GoesOn,
    /// It goes on, but the level is all but proved lost.
    LooksLost,
    GaveUp,
    Proved(Proof),
    Found(Vec<BoxMove>),
}

impl<'a> Member<'a> {
    pub(super) fn chain_prover(
        puzzle: &'a Puzzle<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (push, pull) =
            (ChainMoves::pushing(puzzle, meter)?, ChainMoves::pulling(puzzle, meter)?);
        Ok(Self::ChainProver(Box::new(Novelty::new(puzzle, push, pull, weight::STEADY, 0))))
    }

    fn recruited(
        puzzle: &'a Puzzle<'a>,
        role: Role,
        sets: Option<Arc<DeadlockSets>>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let first = match role {
            Role::Planning(pairs) => {
                let distances = Distances::new(puzzle, Heading::Push, meter)?;
                let planner = Planner::new(puzzle, &distances, pairs, meter)?;
                return Ok(Self::Planner(Box::new(planner), sets));
            }
            Role::Steady | Role::Hasty => None,
            Role::Restless(first) => Some(first),
        };
        if puzzle.board.has_chains {
            let (push, pull) =
                (ChainMoves::pushing(puzzle, meter)?, ChainMoves::pulling(puzzle, meter)?);
            return Ok(Self::Chains(Box::new(Restarting::new(puzzle, push, pull, first))));
        }
        let (push, mut pull) = (ClassicMoves::new(puzzle, Heading::Push, sets, meter)?, None);
        if puzzle.can_pull() {
            // They would cost a brief search more than they save it.
            let sets = if first.is_none() {
                DeadlockSets::new(puzzle, Heading::Pull, meter)?
            } else {
                None
            };
            pull = Some(ClassicMoves::new(puzzle, Heading::Pull, sets.map(Arc::new), meter)?);
        }
        let style = |moves: ClassicMoves<'a>| {
            if matches!(role, Role::Hasty) { moves.hasty() } else { moves }
        };
        Ok(Self::Classic(Box::new(Restarting::new(puzzle, style(push), pull.map(style), first))))
    }

    pub(super) fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> Result<Report, Stop> {
        Ok(match self {
            Self::Recruit(puzzle, role, sets) => {
                *self = Self::recruited(puzzle, *role, sets.take(), meter)?;
                Report::GoesOn
            }
            Self::Portfolio(portfolio) => match portfolio.advance(nodes, meter)? {
                Progress::Paused if portfolio.looks_lost => Report::LooksLost,
                progress => Report::of(progress, Report::Proved),
            },
            Self::Planner(planner, sets) => {
                meter.hold(planner.bytes())?;
                let progress = planner.take_turn(nodes, |_, _, _| None, sets.as_deref(), meter)?;
                Report::of(progress, |_| Report::GaveUp)
            }
            Self::Classic(search) => {
                Report::of(search.advance(nodes, meter)?, |_| Report::LooksLost)
            }
            Self::Chains(search) => Report::of(search.advance(nodes, meter)?, Report::Proved),
            Self::ChainProver(search) => Report::of(search.advance(nodes, meter)?, Report::Proved),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Portfolio(portfolio) => portfolio.bytes(),
            Self::Recruit(..) => 0,
            Self::Planner(planner, _) => planner.bytes(),
            Self::Classic(search) => search.bytes(),
            Self::Chains(search) => search.bytes(),
            Self::ChainProver(search) => search.bytes(),
        }
    }
}

impl Report {
    fn of<E>(progress: Progress<E>, exhausted: impl FnOnce(E) -> Self) -> Self {
        match progress {
            Progress::Paused => Self::GoesOn,
            Progress::Exhausted(shown) => exhausted(shown),
            Progress::Found(pushes) => Self::Found(pushes),
        }
    }
}

/// Novelty searches, one after another. One that goes wrong early can stay wrong for very long.
pub(super) struct Restarting<'a, M> {
    /// `None` only while it is being replaced.
    search: Option<Novelty<'a, M>>,
    /// The number of the first, if they are restless.
    first: Option<u64>,
    restarts: u64,
    /// By the present search.
    spent: u64,
}

impl<'a, M: Moves> Restarting<'a, M> {
    fn new(puzzle: &'a Puzzle<'a>, push: M, pull: Option<M>, first: Option<u64>) -> Self {
        let (weights, seed) = style(first, 0);
        let search = Some(Novelty::new(puzzle, push, pull, weights, seed));
        Self { search, first, restarts: 0, spent: 0 }
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, Novelty::bytes)
    }

    fn advance(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<M::Exhausted>, Stop> {
        let is_due = self.first.is_some() && self.spent >= tuning::until_restart(self.restarts);
        if is_due || meter.hold(self.bytes()).is_err() {
            (self.restarts, self.spent) = (self.restarts + 1, 0);
            let (weights, seed) = style(self.first, self.restarts);
            self.search = self.search.take().map(|search| search.restarted(weights, seed));
        }
        self.spent += nodes;
        self.search.as_mut().ok_or(Stop::Failed)?.advance(nodes, meter)
    }
}

fn style(first: Option<u64>, restarts: u64) -> (NoveltyWeights, u64) {
    match first.map(|first| first + restarts) {
        Some(number) => (weight::RESTLESS[number as usize % weight::RESTLESS.len()], number),
        None => (weight::STEADY, restarts),
    }
}
