//! Other solutions for local search to start from. It keeps to a solution's plan, and another plan may
//! be much shorter.

use sokoforge_engine::{Move, Score};

use super::local_search::Problem;
use super::trajectory::Trajectory;
use super::tuning;
use crate::board::distances::Distances;
use crate::board::{Heading, Puzzle};
use crate::guesses::GaveUp;
use crate::limits::Meter;
use crate::mending::search_near;
use crate::searches::Progress;
use crate::searches::planning::{self, Planner, WastePenalty};
use crate::searches::shorten::shorten;
use crate::tuning::weight;
use crate::verdict::Stop;

pub(super) struct Restarts<'a> {
    pub(super) leads: Vec<Vec<Move>>,
    planner: Option<Planner<'a>>,
    can_plan: bool,
    plans: usize,
}

impl<'a> Restarts<'a> {
    pub(super) fn new(puzzle: &Puzzle<'_>, leads: Vec<Vec<Move>>) -> Self {
        Self { leads, planner: None, can_plan: planning::suits(puzzle), plans: 0 }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.leads.is_empty() && !self.can_plan
    }

    pub(super) fn give_up(&mut self) {
        (self.leads, self.planner, self.can_plan) = (Vec::new(), None, false);
    }

    pub(super) fn bytes(&self) -> usize {
        self.planner.as_ref().map_or(0, Planner::bytes)
    }

    /// Tries the next lead, or else one more plan. `best` is the score to beat.
    pub(super) fn next(
        &mut self,
        problem: &Problem<'a>,
        best: Score,
        held: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Trajectory>, Stop> {
        meter.hold(held)?;
        let Some(lead) = self.leads.pop() else { return self.plan(problem, best, meter) };
        let moves = match problem.position.clone().solved_by(&lead) {
            None => search_near(problem.puzzle.board, problem.position, &lead, meter)?,
            working => working,
        };
        Ok(moves.map(|moves| Trajectory::new(problem.puzzle, moves)))
    }

    fn plan(
        &mut self,
        problem: &Problem<'a>,
        best: Score,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Trajectory>, Stop> {
        let (puzzle, potentials) = (problem.puzzle, problem.forwards.clone());
        let planner = match &mut self.planner {
            Some(planner) => planner,
            none => {
                let distances = Distances::new(puzzle, Heading::Push, meter)?;
                none.insert(Planner::new(puzzle, &distances, weight::USUAL_PLANNER, meter)?)
            }
        };
        let (flaws, is_strict) =
            tuning::WASTE_PENALTIES[self.plans % tuning::WASTE_PENALTIES.len()];
        let best_waste = best.pushes as i32 - potentials.pushes_left(&puzzle.boxes);
        let allowance = if is_strict { best_waste } else { i32::MAX };
        planner.change_plan(WastePenalty { potentials, allowance, flaws });
        self.plans += 1;
        self.can_plan = self.plans < tuning::MOST_PLANS;
        let nodes = planner.nodes_for_a_plan() * tuning::PLAN_PERCENT / 100;
        Ok(match planner.advance(nodes, None, meter)? {
            Progress::Paused | Progress::Exhausted(GaveUp) => None,
            Progress::Found(pushes) => problem.play(&shorten(puzzle, &pushes, meter), meter),
        })
    }
}
