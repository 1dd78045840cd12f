//! Other solutions to climb from. Vicinity search keeps to a solution's plan, and another plan may be
//! much shorter.

use sokoforge_engine::{Move, Score};

use super::line::Line;
use super::local_search::Slope;
use super::tuning;
use crate::board::distances::Distances;
use crate::board::{Heading, Puzzle};
use crate::guesses::GaveUp;
use crate::mending::search_near;
use crate::options::{Meter, Stop};
use crate::searches::Progress;
use crate::searches::planning::{self, Planner, Thrift};
use crate::searches::shorten::shorten;
use crate::tuning::weight;

pub(super) struct Scout<'a> {
    pub(super) leads: Vec<Vec<Move>>,
    planner: Option<Planner<'a>>,
    can_plan: bool,
    plans: usize,
}

impl<'a> Scout<'a> {
    pub(super) fn new(puzzle: &Puzzle<'_>) -> Self {
        Self { leads: Vec::new(), planner: None, can_plan: planning::suits(puzzle), plans: 0 }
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
        slope: &Slope<'a>,
        best: Score,
        held: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Line>, Stop> {
        meter.hold(held)?;
        let Some(lead) = self.leads.pop() else { return self.plan(slope, best, meter) };
        let moves = match slope.position.clone().solved_by(&lead) {
            None => search_near(slope.puzzle.board, slope.position, &lead, meter)?,
            working => working,
        };
        Ok(moves.map(|moves| Line::new(slope.puzzle, moves)))
    }

    fn plan(
        &mut self,
        slope: &Slope<'a>,
        best: Score,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Line>, Stop> {
        let (puzzle, outlook) = (slope.puzzle, slope.forwards.clone());
        let planner = match &mut self.planner {
            Some(planner) => planner,
            none => {
                let distances = Distances::new(puzzle, Heading::Push, meter)?;
                none.insert(Planner::new(puzzle, &distances, weight::USUAL, meter)?)
            }
        };
        let (flaws, is_strict) = tuning::THRIFTS[self.plans % tuning::THRIFTS.len()];
        let best_waste = best.pushes as i32 - outlook.pushes_left(&puzzle.boxes);
        let allowance = if is_strict { best_waste } else { i32::MAX };
        planner.change_plan(Thrift { outlook, allowance, flaws });
        self.plans += 1;
        self.can_plan = self.plans < tuning::MOST_PLANS;
        let nodes = planner.nodes_for_a_plan() * tuning::PLAN_PERCENT / 100;
        Ok(match planner.advance(nodes, |_, _, _| None, None, meter)? {
            Progress::Paused | Progress::Exhausted(GaveUp) => None,
            Progress::Found(pushes) => slope.play(&shorten(puzzle, &pushes, meter), meter),
        })
    }
}
