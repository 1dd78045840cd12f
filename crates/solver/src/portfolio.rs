//! All searches of one level, taking turns and meeting each other.
//!
//! ```text
//! push search     ----->   <-----  pull search          from the first node on
//! planned pushes  ----->   <-----  macro pulls          once those two have had their chance
//! bold pushes     ----->                                once the level has proved hard
//! ```

use crate::bits::Bits;

use crate::maze::{Cell, Heading, Maze, Shove};
use crate::options::Meter;
use crate::patterns::{Patterns, placements};
use crate::planning::{self, Planner};
use crate::search::{Search, Step};
use crate::{Metric, Proof, Stop, proofs};

/// What the quick searches may spend before planning starts, unless planning would cost more to set up.
const QUICK_NODES: u64 = 2_000;
/// What a level has to cost before its dead patterns are worth working out.
const PATTERN_NODES: u64 = 80_000;
/// The quick searches go on, since only they can prove a level unsolvable.
const QUICK_TURN: u64 = 1_000;
/// The planner's turns start as short as theirs, and grow to this as the level proves hard.
const LONGEST_PLANNER_TURN: u64 = 8_000;

struct Portfolio<'a> {
    maze: &'a Maze,
    push: Search<'a>,
    pull: Option<Search<'a>>,
    bold: Option<Search<'a>>,
    planner: Option<Planner<'a>>,
    /// The first meeting need not be on a shortest way, so optimal searches only race.
    is_optimal: bool,
}

/// The pushes of a solution, or why there is none.
pub(crate) type Answer = Result<Vec<Shove>, Proof>;

pub(crate) fn search(
    maze: &Maze,
    optimal: Option<Metric>,
    meter: &mut Meter<'_>,
) -> Result<Answer, Stop> {
    let push = Search::new(maze, Heading::Push, optimal, meter)?;
    if let Some(proof) =
        push.distances().and_then(|distances| proofs::from_matching(maze, distances))
    {
        return Ok(Err(proof));
    }
    let can_pull = maze.can_pull() && optimal != Some(Metric::Moves);
    let pull = can_pull.then(|| Search::new(maze, Heading::Pull, optimal, meter)).transpose()?;
    Portfolio { maze, push, pull, bold: None, planner: None, is_optimal: optimal.is_some() }
        .run(meter)
}

impl Portfolio<'_> {
    fn run(&mut self, meter: &mut Meter<'_>) -> Result<Answer, Stop> {
        let maze = self.maze;
        if let Some(answer) =
            self.search_quickly(QUICK_NODES.max(planning::set_up_cost(maze)), meter)?
        {
            return Ok(answer);
        }
        let distances = self.push.distances().filter(|_| !self.is_optimal && planning::suits(maze));
        self.planner =
            distances.map(|distances| Planner::new(maze, distances, meter)).transpose()?;
        let (mut wants_patterns, bold_turn) = (self.planner.is_some(), bold_turn(maze));
        loop {
            if wants_patterns && meter.nodes() > PATTERN_NODES {
                wants_patterns = false;
                Patterns::new(maze, meter)?
                    .into_iter()
                    .for_each(|patterns| _ = maze.patterns.set(patterns));
                // Patterns are tested as they form, so a search that began without them would never
                // leave those that it had made by then.
                self.bold = Some(Search::bold(maze, meter)?);
            }
            if let Some(pushes) = self.search_boldly(bold_turn, meter)? {
                return Ok(Ok(pushes));
            }
            if let Some(pushes) = self.plan(meter)? {
                return Ok(Ok(pushes));
            }
            if let Some(answer) = self.search_quickly(QUICK_TURN, meter)? {
                return Ok(answer);
            }
        }
    }

    fn plan(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<Shove>>, Stop> {
        let Some(planner) = &mut self.planner else { return Ok(None) };
        let others = |heading, boxes: &[u64], player| match heading {
            Heading::Push => self.push.path_to(boxes, player),
            Heading::Pull => self.pull.as_ref()?.path_to(boxes, player),
        };
        let turn = (meter.nodes() / 8).clamp(QUICK_TURN, LONGEST_PLANNER_TURN);
        match planner.search(turn, others, meter)? {
            Step::Going => {}
            // The level is small or lost, and the quick searches will tell which.
            Step::Exhausted => self.planner = None,
            Step::Found(pushes) => return Ok(Some(pushes)),
        }
        Ok(None)
    }

    /// The side with fewer positions waiting goes next: a doomed level is often tiny from one end.
    fn search_quickly(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Answer>, Stop> {
        let (end, planner) = (meter.nodes() + nodes, self.planner.as_ref());
        let held = planner.map_or(0, Planner::bytes)
            + self.bold.as_ref().map_or(0, Search::bytes)
            + self.maze.patterns.get().map_or(0, Patterns::bytes);
        while meter.nodes() < end {
            meter.hold(held + self.push.bytes() + self.pull.as_ref().map_or(0, Search::bytes))?;
            let load = |search: &Search<'_>| search.frontier() * 8 + search.table.len();
            let (search, other) = match &mut self.pull {
                Some(pull) if load(pull) < load(&self.push) => (pull, Some(&self.push)),
                pull => (&mut self.push, pull.as_ref()),
            };
            let (heading, other) = (search.heading, other.filter(|_| !self.is_optimal));
            match search
                .step(|boxes, player| meet(heading, other, planner, boxes, player), meter)?
            {
                Step::Going => {}
                Step::Exhausted => return Ok(Some(Err(proofs::exhausted(heading)))),
                Step::Found(pushes) => return Ok(Some(Ok(pushes))),
            }
        }
        Ok(None)
    }

    fn search_boldly(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Shove>>, Stop> {
        let end = meter.nodes() + nodes;
        while let Some(search) = self.bold.as_mut().filter(|_| meter.nodes() < end) {
            let rest = |boxes: &[u64], player| {
                meet(Heading::Push, self.pull.as_ref(), self.planner.as_ref(), boxes, player)
            };
            match search.step(rest, meter)? {
                Step::Going => {}
                // The level is all but proved lost, so the time goes to the proof.
                Step::Exhausted => (self.bold, self.planner) = (None, None),
                Step::Found(pushes) => return Ok(Some(pushes)),
            }
        }
        Ok(None)
    }
}

/// Where there are few ways to place the boxes, going through them all with good cuts beats any plan.
fn bold_turn(maze: &Maze) -> u64 {
    const FEW_PLACEMENTS: f64 = 1e11;
    if placements(maze, maze.boxes.count()) < FEW_PLACEMENTS { 30_000 } else { 400 }
}

/// The pushes between a position and the far end, if a search from that end has been there.
fn meet(
    heading: Heading,
    other: Option<&Search<'_>>,
    planner: Option<&Planner<'_>>,
    boxes: &[u64],
    player: Cell,
) -> Option<Vec<Shove>> {
    other
        .and_then(|other| other.path_to(boxes, player))
        .or_else(|| planner?.path_to(heading.opposite(), boxes, player))
}
