//! The searches that make up a team. None looks at another's tables, so each can run on any thread.

use std::sync::Arc;

use super::restarting::Restarting;
use crate::board::distances::Distances;
use crate::board::{Heading, Puzzle};
use crate::deadlocks::sets::DeadlockSets;
use crate::options::{Meter, Stop};
use crate::rules::BoxMove;
use crate::searches::Progress;
use crate::searches::novelty::{ChainMoves, ClassicMoves, Novelty};
use crate::searches::planning::Planner;
use crate::solve::portfolio::Portfolio;
use crate::tuning::team::{Role, Temper};
use crate::tuning::weight;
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
        Ok(Self::ChainProver(Box::new(Novelty::new(puzzle, push, pull, weight::STEADY, 0, meter)?)))
    }

    fn recruited(
        puzzle: &'a Puzzle<'a>,
        role: Role,
        sets: Option<Arc<DeadlockSets>>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let temper = match role {
            Role::Planning(repertoire) => {
                let distances = Distances::new(puzzle, Heading::Push, meter)?;
                let planner = Planner::new(puzzle, &distances, repertoire, meter)?;
                return Ok(Self::Planner(Box::new(planner), sets));
            }
            Role::Novelty(temper) => temper,
        };
        if puzzle.board.has_chains {
            let (push, pull) =
                (ChainMoves::pushing(puzzle, meter)?, ChainMoves::pulling(puzzle, meter)?);
            return Ok(Self::Chains(Box::new(Restarting::new(puzzle, push, pull, temper, meter)?)));
        }
        let (push, mut pull) = (ClassicMoves::new(puzzle, Heading::Push, sets, meter)?, None);
        if puzzle.can_pull() {
            let sets = DeadlockSets::new(puzzle, Heading::Pull, meter)?;
            pull = Some(ClassicMoves::new(puzzle, Heading::Pull, sets.map(Arc::new), meter)?);
        }
        let style = |moves: ClassicMoves<'a>| {
            if matches!(temper, Temper::Hasty) { moves.hasty() } else { moves }
        };
        let search = Restarting::new(puzzle, style(push), pull.map(style), temper, meter)?;
        Ok(Self::Classic(Box::new(search)))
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
