//! All searches of one level, taking turns and meeting each other.
//!
//! ```text
//! push search     ----->   <-----  pull search          from the first node on
//! planned pushes  ----->   <-----  macro pulls          once those two have had their chance
//! bold pushes     ----->
//! ```

use crate::bits::Bits;
use crate::maze::{Cell, Heading, Maze, Shove};
use crate::options::Meter;
use crate::patterns::{Patterns, placements};
use crate::planning::{self, FeatureSearch};
use crate::search::{Search, Step};
use crate::{Metric, Proof, Stop, proofs};

/// What the quick searches may spend before planning starts.
const QUICK_NODES: u64 = 20_000;
/// What a level has to cost before its dead patterns are worth working out.
const PATTERN_NODES: u64 = 80_000;
/// Short enough to be fair, long enough to keep the caches warm.
const TURN_NODES: u64 = 500;
/// The quick searches go on, since only they can prove a level unsolvable.
const QUICK_SHARE: u64 = 2;

pub(crate) struct Portfolio<'a> {
    maze: &'a Maze,
    push: Search<'a>,
    pull: Option<Search<'a>>,
    bold: Option<Search<'a>>,
    planners: Vec<(FeatureSearch<'a>, u64)>,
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
        push.estimate().and_then(|estimate| proofs::from_matching(maze, &estimate.distances))
    {
        return Ok(Err(proof));
    }
    let can_pull = maze.can_pull() && optimal != Some(Metric::Moves);
    let pull = can_pull.then(|| Search::new(maze, Heading::Pull, optimal, meter)).transpose()?;
    Portfolio { maze, push, pull, bold: None, planners: Vec::new(), is_optimal: optimal.is_some() }
        .run(meter)
}

impl Portfolio<'_> {
    fn run(&mut self, meter: &mut Meter<'_>) -> Result<Answer, Stop> {
        if let Some(answer) = self.search_quickly(QUICK_NODES, meter)? {
            return Ok(answer);
        }
        let mut wants_patterns = !self.is_optimal && planning::suits(self.maze);
        if wants_patterns {
            self.planners = planning::searches(self.maze, meter)?;
        }

        let bold_share = bold_share(self.maze);

        loop {
            if wants_patterns && meter.nodes() > PATTERN_NODES {
                wants_patterns = false;
                Patterns::new(self.maze, meter)?
                    .into_iter()
                    .for_each(|patterns| _ = self.maze.patterns.set(patterns));
                // Patterns are tested as they form, so a search that began without them would never
                // leave those that it had made by then.
                self.bold = Some(Search::bold(self.maze, meter)?);
            }
            if let Some(pushes) = self.search_boldly(bold_share * TURN_NODES, meter)? {
                return Ok(Ok(pushes));
            }
            for _ in 0..self.planners.len() {
                if let Some(pushes) = self.plan(meter)? {
                    return Ok(Ok(pushes));
                }
            }
            if let Some(answer) = self.search_quickly(QUICK_SHARE * TURN_NODES, meter)? {
                return Ok(answer);
            }
        }
    }

    /// The side with fewer positions waiting goes next: a doomed level is often tiny from one end.
    fn search_quickly(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Answer>, Stop> {
        let (end, planners) = (meter.nodes() + nodes, &self.planners);
        let held: usize = planners
            .iter()
            .map(|(planner, _)| planner.bytes())
            .chain(self.bold.as_ref().map(Search::bytes))
            .chain(self.maze.patterns.get().map(Patterns::bytes))
            .sum();
        while meter.nodes() < end {
            meter.hold(held + self.push.bytes() + self.pull.as_ref().map_or(0, Search::bytes))?;
            let load = |search: &Search<'_>| search.frontier() * 8 + search.table.len();
            let (search, other) = match &mut self.pull {
                Some(pull) if load(pull) < load(&self.push) => (pull, Some(&self.push)),
                pull => (&mut self.push, pull.as_ref()),
            };
            let (heading, other) = (search.heading, other.filter(|_| !self.is_optimal));
            match search
                .step(|boxes, player| meet(heading, other, planners, boxes, player), meter)?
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
            match search.step(
                |boxes, player| {
                    meet(Heading::Push, self.pull.as_ref(), &self.planners, boxes, player)
                },
                meter,
            )? {
                Step::Going => {}
                Step::Exhausted => self.bold = None,
                Step::Found(pushes) => return Ok(Some(pushes)),
            }
        }
        Ok(None)
    }

    /// Gives the first planner its turn, and sends it to the back unless it has run out of moves.
    fn plan(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<Shove>>, Stop> {
        let (mut planner, share) = self.planners.remove(0);
        let (heading, end) = (planner.heading, meter.nodes() + share * TURN_NODES);
        let other = if heading == Heading::Push { self.pull.as_ref() } else { Some(&self.push) };
        while meter.nodes() < end {
            match planner
                .step(|boxes, player| meet(heading, other, &self.planners, boxes, player), meter)?
            {
                Step::Going => {}
                Step::Exhausted => return Ok(None),
                Step::Found(pushes) => return Ok(Some(pushes)),
            }
        }
        self.planners.push((planner, share));
        Ok(None)
    }
}

/// Where there are few ways to place the boxes, going through them all with good cuts beats any plan.
fn bold_share(maze: &Maze) -> u64 {
    const FEW_PLACEMENTS: f64 = 1e11;
    if placements(maze, maze.boxes.count()) < FEW_PLACEMENTS { 60 } else { 1 }
}

/// The pushes between a position and the far end, if a search from that end has been there.
fn meet(
    heading: Heading,
    other: Option<&Search<'_>>,
    planners: &[(FeatureSearch<'_>, u64)],
    boxes: &[u64],
    player: Cell,
) -> Option<Vec<Shove>> {
    let mut opposite =
        planners.iter().map(|(planner, _)| planner).filter(|planner| planner.heading != heading);
    let quick = other.and_then(|other| Some(other.path_to(other.table.find(boxes, player)?)));
    quick.or_else(|| {
        opposite.find_map(|planner| Some(planner.path(planner.table.find(boxes, player)?)))
    })
}
