//! The optimiser's searches, taking turns around the best solution so far.
//!
//! ```text
//! improving    local search on the best solution, which is the incumbent
//! proving      that no solution has fewer of the one measure, and then of the other
//! restarting   local search on a challenger, from a lead or a new plan, while it might overtake
//! ```

use sokoforge_engine::{Move, Score};

use super::exact::{ExactSearch, NoneWithin};
use super::local_search::{LocalSearch, Problem};
use super::restarts::Restarts;
use super::trajectory::Trajectory;
use super::tuning;
use crate::board::Puzzle;
use crate::limits::Meter;
use crate::searches::Progress;
use crate::solve::turns::Clock;
use crate::verdict::{Metric, Solution, Stop};

pub(super) struct Optimiser<'a> {
    problem: Problem<'a>,
    /// What was last reported. The incumbent's trajectory has the same score.
    best: &'a mut Solution,
    improved: &'a mut dyn FnMut(&Solution),
    incumbent: LocalSearch,
    challenger: Option<LocalSearch>,
    restarts: Restarts<'a>,
    /// There is none between the proofs of the two measures.
    proof: Option<ExactSearch<'a>>,
    can_prove: bool,
}

/// These share the best solution, and so run on one thread.
#[derive(Clone, Copy)]
enum Work {
    Improving,
    Proving,
    Restarting,
}

/// The shares of the nodes. With few ways to place the boxes, the proof is likely to end.
const SMALL: [(Work, u64); 3] = [(Work::Improving, 3), (Work::Proving, 16), (Work::Restarting, 1)];
const LARGE: [(Work, u64); 3] = [(Work::Improving, 11), (Work::Proving, 1), (Work::Restarting, 9)];

impl<'a> Optimiser<'a> {
    /// Improves `best` in place until both measures are proved, no search can go on, or so many nodes
    /// are spent. Of the `leads`, the last is tried first.
    pub(super) fn run(
        problem: Problem<'a>,
        best: &'a mut Solution,
        leads: Vec<Vec<Move>>,
        improved: &'a mut dyn FnMut(&Solution),
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let incumbent = LocalSearch::new(Trajectory::new(problem.puzzle, best.moves.clone()));
        let (restarts, challenger, proof) = (Restarts::new(problem.puzzle, leads), None, None);
        Self { problem, best, improved, incumbent, challenger, restarts, proof, can_prove: true }
            .take_turns(nodes, meter)
    }

    fn take_turns(mut self, nodes: u64, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Puzzle { board, boxes, .. } = self.problem.puzzle;
        let is_small = board.placements(board.occupied(boxes).count()) < tuning::FEW_PLACEMENTS;
        let line_up = if is_small { SMALL } else { LARGE };
        let mut line_up = line_up.map(|(work, share)| (work, Clock::new(0, share)));
        let end = meter.nodes().saturating_add(nodes);
        while !self.best.is_tie_broken && meter.nodes() < end {
            let ready = line_up.iter_mut().filter_map(|row| {
                let start = row.1.after(self.delay(row.0)?);
                Some((row, start))
            });
            let Some(&mut (work, ref mut clock)) = Clock::next_due(ready) else { break };
            let before = meter.nodes();
            let result = match work {
                Work::Improving => self.improve(meter),
                Work::Proving => self.prove(meter),
                Work::Restarting => self.restart(meter),
            };
            *clock = clock.after(meter.nodes() - before + 1);
            match result {
                Err(Stop::Memory) => self.make_room(work),
                other => other?,
            }
        }
        Ok(())
    }

    /// How many nodes more than it has spent count against some work. `None` if it cannot go on.
    fn delay(&self, work: Work) -> Option<u64> {
        match work {
            Work::Improving => (!self.incumbent.is_spent).then_some(0),
            Work::Proving => self.can_prove.then_some(0),
            Work::Restarting if !self.restarts.leads.is_empty() => Some(0),
            Work::Restarting => (self.challenger.is_some() || !self.restarts.is_spent())
                .then_some(tuning::RESTARTING_DELAY),
        }
    }

    /// Frees memory. The exact search holds most, and so goes first.
    fn make_room(&mut self, wanting: Work) {
        match wanting {
            _ if self.can_prove => (self.proof, self.can_prove) = (None, false),
            Work::Improving => self.incumbent.is_spent = true,
            Work::Proving | Work::Restarting => {
                self.challenger = None;
                self.restarts.give_up();
            }
        }
    }

    fn improve(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let held = self.proof_bytes() + self.restarts.bytes();
        let result = self.incumbent.run_round(&mut self.problem, held, meter);
        self.report();
        result
    }

    fn restart(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let held = self.proof_bytes() + self.restarts.bytes();
        let (challenger, result) = match self.challenger.take() {
            Some(mut challenger) => {
                let result = challenger.run_round(&mut self.problem, held, meter);
                (challenger, result)
            }
            None => {
                match self.restarts.next(&self.problem, self.incumbent.path.score(), held, meter)? {
                    Some(path) => (LocalSearch::new(path), Ok(())),
                    None => return Ok(()),
                }
            }
        };
        let order = |search: &LocalSearch| self.problem.metric.order(search.path.score());
        if order(&challenger) < order(&self.incumbent) {
            self.incumbent = challenger;
            self.report();
        } else if challenger.may_overtake(&self.incumbent, self.problem.metric) {
            self.challenger = Some(challenger);
        }
        result
    }

    fn prove(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (puzzle, metric, limit) =
            (self.problem.puzzle, self.problem.metric, self.limit_to_prove());
        let mut search = match self.proof.take() {
            Some(search) => search,
            None => ExactSearch::new(puzzle, metric, limit, meter)?,
        };
        search.tighten(limit);
        let is_tie_broken =
            match search.advance(tuning::PROVING_TURN, self.restarts.bytes(), meter)? {
                Progress::Paused => {
                    self.proof = Some(search);
                    return Ok(());
                }
                Progress::Exhausted(NoneWithin) => {
                    metric == Metric::Moves || self.best.optimal.is_some()
                }
                Progress::Found(pushes) => {
                    self.best.moves =
                        self.problem.play(&pushes, meter).ok_or(Stop::Rejected)?.moves;
                    true
                }
            };
        (self.best.optimal, self.best.is_tie_broken) = (Some(metric), is_tie_broken);
        (self.improved)(self.best);
        Ok(())
    }

    /// The worst score that would refute what is to be proved next. The fewest pushes are much
    /// cheaper to prove alone, and the fewest moves are not.
    fn limit_to_prove(&self) -> Score {
        let Score { pushes, moves } = self.incumbent.path.score();
        match (self.problem.metric, self.best.optimal) {
            (Metric::Pushes, None) => Score { pushes: pushes - 1, moves: usize::MAX },
            (Metric::Pushes, Some(_)) => Score { pushes, moves: moves - 1 },
            (Metric::Moves, _) => Score { pushes: pushes - 1, moves },
        }
    }

    fn report(&mut self) {
        let (path, metric) = (&self.incumbent.path, self.problem.metric);
        if metric.order(path.score()) < metric.order(self.best.score()) {
            self.best.moves.clone_from(&path.moves);
            (self.improved)(self.best);
        }
    }

    fn proof_bytes(&self) -> usize {
        self.proof.as_ref().map_or(0, ExactSearch::bytes)
    }
}
