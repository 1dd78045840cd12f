//! The optimiser's searches, taking turns around the best solution so far.
//!
//! ```text
//! climbing     vicinity rounds on the best solution: narrow while they gain, then ever wider
//! proving      that no solution has fewer of the one measure, and then of the other
//! scouting     other solutions, from leads or new plans, which climb while they show promise
//! ```

use sokoforge_engine::{Move, Position, Score};

use super::exact::{ExactSearch, NoneWithin};
use super::line::Line;
use super::local_search::{Climber, Slope};
use super::restarts::Scout;
use super::tuning::{self, Shares};
use crate::board::Puzzle;
use crate::options::{Meter, Metric, Stop};
use crate::searches::Progress;
use crate::solve::turns::Clock;
use crate::verdict::Solution;

pub(super) struct Ladder<'a> {
    slope: Slope<'a>,
    /// What was last reported. The leader's line has the same score.
    best: &'a mut Solution,
    improved: &'a mut dyn FnMut(&Solution),
    leader: Climber,
    rival: Option<Climber>,
    scout: Scout<'a>,
    /// There is none between the proofs of the two measures.
    proof: Option<ExactSearch<'a>>,
    can_prove: bool,
}

/// These share the best solution, and so run on one thread.
#[derive(Clone, Copy)]
enum Work {
    Climbing,
    Proving,
    Scouting,
}

impl<'a> Ladder<'a> {
    /// `best` is improved in place, so it is there whichever limit ends the work.
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        position: &'a Position,
        metric: Metric,
        best: &'a mut Solution,
        improved: &'a mut dyn FnMut(&Solution),
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        Ok(Self {
            slope: Slope::new(puzzle, position, metric, meter)?,
            leader: Climber::new(Line::new(puzzle, best.moves.clone())),
            best,
            improved,
            rival: None,
            scout: Scout::new(puzzle),
            proof: None,
            can_prove: true,
        })
    }

    /// Other moves that solve the position, or did so before an edit. The last is tried first.
    pub(super) fn with_leads(mut self, leads: Vec<Vec<Move>>) -> Self {
        self.scout.leads = leads;
        self
    }

    /// Works until both measures are proved, no search can go on, or so many nodes are spent.
    pub(super) fn climb(mut self, nodes: u64, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Puzzle { board, boxes, .. } = self.slope.puzzle;
        let shares = Shares::new(board.placements(board.occupied(boxes).count()));
        let mut line_up = [
            (Work::Climbing, shares.climbing),
            (Work::Proving, shares.proving),
            (Work::Scouting, shares.scouting),
        ]
        .map(|(work, share)| (work, Clock::new(0, share)));
        let end = meter.nodes().saturating_add(nodes);
        while !self.best.is_tie_broken && meter.nodes() < end {
            let ready = line_up.iter_mut().filter_map(|row| {
                let start = row.1.after(self.delay(row.0)?);
                Some((row, start))
            });
            let Some(&mut (work, ref mut clock)) = Clock::next_due(ready) else { break };
            let before = meter.nodes();
            let result = match work {
                Work::Climbing => self.lead(meter),
                Work::Proving => self.prove(meter),
                Work::Scouting => self.scout(meter),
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
            Work::Climbing => (!self.leader.is_spent).then_some(0),
            Work::Proving => self.can_prove.then_some(0),
            Work::Scouting if !self.scout.leads.is_empty() => Some(0),
            Work::Scouting => {
                (self.rival.is_some() || !self.scout.is_spent()).then_some(tuning::SCOUTING_DELAY)
            }
        }
    }

    /// The proof is the largest, and the first to go.
    fn make_room(&mut self, wanting: Work) {
        match wanting {
            _ if self.can_prove => (self.proof, self.can_prove) = (None, false),
            Work::Climbing => self.leader.is_spent = true,
            Work::Proving | Work::Scouting => {
                self.rival = None;
                self.scout.give_up();
            }
        }
    }

    fn lead(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let held = self.proof_bytes() + self.scout.bytes();
        let result = self.leader.climb(&mut self.slope, held, meter);
        self.report();
        result
    }

    fn scout(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let held = self.proof_bytes() + self.scout.bytes();
        let (rival, result) = match self.rival.take() {
            Some(mut rival) => {
                let result = rival.climb(&mut self.slope, held, meter);
                (rival, result)
            }
            None => match self.scout.next(&self.slope, self.leader.line.score(), held, meter)? {
                Some(line) => (Climber::new(line), Ok(())),
                None => return Ok(()),
            },
        };
        let order = |climber: &Climber| self.slope.metric.order(climber.line.score());
        if order(&rival) < order(&self.leader) {
            self.leader = rival;
            self.report();
        } else if rival.may_overtake(&self.leader, self.slope.metric) {
            self.rival = Some(rival);
        }
        result
    }

    fn prove(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (puzzle, metric, limit) = (self.slope.puzzle, self.slope.metric, self.limit_to_prove());
        let mut search = match self.proof.take() {
            Some(search) => search,
            None => ExactSearch::new(puzzle, metric, limit, meter)?,
        };
        search.tighten(limit);
        let is_tie_broken = match search.advance(tuning::PROVING_TURN, self.scout.bytes(), meter)? {
            Progress::Paused => {
                self.proof = Some(search);
                return Ok(());
            }
            Progress::Exhausted(NoneWithin) => {
                metric == Metric::Moves || self.best.optimal.is_some()
            }
            Progress::Found(pushes) => {
                self.best.moves = self.slope.play(&pushes, meter).ok_or(Stop::Rejected)?.moves;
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
        let Score { pushes, moves } = self.leader.line.score();
        match (self.slope.metric, self.best.optimal) {
            (Metric::Pushes, None) => Score { pushes: pushes - 1, moves: usize::MAX },
            (Metric::Pushes, Some(_)) => Score { pushes, moves: moves - 1 },
            (Metric::Moves, _) => Score { pushes: pushes - 1, moves },
        }
    }

    fn report(&mut self) {
        let (line, metric) = (&self.leader.line, self.slope.metric);
        if metric.order(line.score()) < metric.order(self.best.score()) {
            self.best.moves.clone_from(&line.moves);
            (self.improved)(self.best);
        }
    }

    fn proof_bytes(&self) -> usize {
        self.proof.as_ref().map_or(0, ExactSearch::bytes)
    }
}
