//! The third stage, for levels that need a plan. It only ever finds solutions: its cuts are guesses,
//! so running out of moves here proves nothing.
//!
//! ```text
//! by pushes   -->|--->|---->|----->|------>|     each with a new plan and style, and more time
//! by pulls    <-----------------------------
//! ```
//!
//! A search that goes wrong early can stay wrong for ever, while the next solves the level at once.
//! So they are brief, and hand on only the deadlocks that they have found.

mod choices;
mod corrals;
mod features;
mod hotspots;
mod packing;
mod plan;
mod pruner;
mod queues;
mod sealed;
mod search;
mod stragglers;
mod style;

use self::choices::Chooser;
use self::plan::Plan;
pub(crate) use self::pruner::Pruner;
use self::search::FeatureSearch;
use self::style::Style;
use crate::Stop;
use crate::bits::Bits;
use crate::distances::Distances;
use crate::maze::{Cell, Heading, Maze, Shove};
use crate::options::Meter;
use crate::search::Step;

pub(crate) struct Planner<'a> {
    maze: &'a Maze,
    push: (FeatureSearch<'a>, Chooser<'a>),
    pull: Option<(FeatureSearch<'a>, Chooser<'a>)>,
    /// From where a box can be pulled to a start.
    pullable: Vec<u64>,
    /// The number of the search by pushes, and the nodes that it has used.
    number: u32,
    spent: u64,
}

/// The tables grow with the square of this.
const MAX_CELLS: usize = 2500;
const MAX_BOXES: usize = 160;
/// How many times as many nodes go to pushing as to pulling.
const PUSHES_PER_PULL: u64 = 12;

pub(crate) fn suits(maze: &Maze) -> bool {
    !maze.has_chains
        && !maze.starts_covered
        && maze.len() <= MAX_CELLS
        && maze.boxes.count() as usize <= MAX_BOXES
}

/// The nodes for the search with a number, and as many at the most for its plan.
fn life(maze: &Maze, number: u32) -> u64 {
    // Even one that makes no mistake lists the hops of every box, once for each box.
    let straight_run = u64::from(maze.boxes.count()).pow(2) * maze.len() as u64 / 48;
    (3 * straight_run).max(32_000) * (8 + u64::from(number)) / 8
}

/// About what it costs to get ready, in nodes.
pub(crate) fn set_up_cost(maze: &Maze) -> u64 {
    (maze.len() as u64).pow(2) / 64
}

impl<'a> Planner<'a> {
    /// For a level that it [`suits`].
    pub(crate) fn new(
        maze: &'a Maze,
        pushes: &Distances,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let pulls = Distances::new(maze, Heading::Pull, meter)?;
        let push = (
            pushing(maze, &pulls.live, 0, meter)?,
            Chooser::new(maze, Heading::Push, pushes, meter)?,
        );
        let chooser = maze
            .can_pull()
            .then(|| Chooser::new(maze, Heading::Pull, &pulls, meter))
            .transpose()?;
        let pulling = || {
            FeatureSearch::new(
                maze,
                Heading::Pull,
                Plan::unordered(maze, &maze.boxes),
                Style::PULLING,
            )
        };
        let pull = chooser.map(|chooser| (pulling(), chooser));
        Ok(Self { maze, push, pull, pullable: pulls.live, number: 0, spent: 0 })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.pull
            .iter()
            .chain([&self.push])
            .map(|(search, chooser)| search.bytes() + chooser.bytes())
            .sum()
    }

    /// The pushes between a position and the end that a heading starts from, if its search has been there.
    pub(crate) fn path_to(
        &self,
        heading: Heading,
        boxes: &[u64],
        player: Cell,
    ) -> Option<Vec<Shove>> {
        let (search, _) = if heading == Heading::Push { &self.push } else { self.pull.as_ref()? };
        search.path_to(boxes, player)
    }

    /// Searches for about this many nodes. `others` is like [`Planner::path_to`], for the quick searches.
    pub(crate) fn search(
        &mut self,
        nodes: u64,
        others: impl Fn(Heading, &[u64], Cell) -> Option<Vec<Shove>>,
        meter: &mut Meter<'_>,
    ) -> Result<Step, Stop> {
        if self.spent >= life(self.maze, self.number) {
            (self.number, self.spent) = (self.number + 1, 0);
            self.push.0 = pushing(self.maze, &self.pullable, self.number, meter)?;
        }
        self.spent += nodes;
        let ((push, chooser), pull) = (&mut self.push, &mut self.pull);
        let to_end = |boxes: &[u64], player| {
            others(Heading::Pull, boxes, player).or_else(|| pull.as_ref()?.0.path_to(boxes, player))
        };
        let step = push.run(nodes, chooser, to_end, meter)?;
        let (Step::Going, Some((search, chooser))) = (&step, &mut self.pull) else {
            return Ok(step);
        };
        let from_start = |boxes: &[u64], player| {
            others(Heading::Push, boxes, player).or_else(|| push.path_to(boxes, player))
        };
        match search.run(nodes / PUSHES_PER_PULL, chooser, from_start, meter)? {
            Step::Exhausted => self.pull = None,
            Step::Going => {}
            found => return Ok(found),
        }
        Ok(Step::Going)
    }
}

fn pushing<'a>(
    maze: &'a Maze,
    pullable: &[u64],
    number: u32,
    meter: &mut Meter<'_>,
) -> Result<FeatureSearch<'a>, Stop> {
    let style = Style::numbered(number);
    let plan =
        packing::plan(maze, pullable, (style.order, style.noise), life(maze, number), meter)?;
    Ok(FeatureSearch::new(maze, Heading::Push, plan, style))
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Direction, Draft, Level, PullGame, Rules, Square, Tile};

    use super::*;
    use crate::solve::replay;
    use crate::{Analysis, Options};

    const GOAL_ROOM: &str = "\
......#       #
......  $ $ $ #
      #  $ $  #
####### $ $ $ #
#######  $ $  #
####### $ $   #
#######@      #";

    /// Small levels are settled before planning starts, so each style is tried on its own.
    fn check_every_style(draft: Draft) {
        let (level, options) = (Level::new(draft, Rules::Classic).unwrap(), Options::default());
        let maze = Maze::new(level.draft(), level.player(), false, &Analysis::new(&level)).unwrap();
        if !suits(&maze) {
            return;
        }
        let mut meter = Meter::new(&options);
        let distances = Distances::new(&maze, Heading::Push, &mut meter).unwrap();
        let Planner { push: (_, mut chooser), pullable, .. } =
            Planner::new(&maze, &distances, &mut meter).unwrap();
        for number in 0..Style::PUSHING.len() as u32 {
            let mut search = pushing(&maze, &pullable, number, &mut meter).unwrap();
            let Ok(Step::Found(pushes)) =
                search.run(life(&maze, number), &mut chooser, |_, _| None, &mut meter)
            else {
                panic!("style {number} found nothing in {level:?}")
            };
            assert!(
                replay(&level.start(), &maze, &pushes, &meter).is_some(),
                "style {number} in {level:?}"
            );
        }
    }

    #[test]
    fn a_goal_room_is_packed() {
        check_every_style(Draft::from_diagram(GOAL_ROOM).unwrap());
    }

    #[test]
    fn levels_made_by_pulling_are_solved() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..20 {
            let mut draft = Draft::blank(8, 7).unwrap();
            let has_spare = round % 4 == 0;
            for tile in [Tile::Wall; 8]
                .into_iter()
                .chain([Tile::BoxOnGoal; 6])
                .chain(has_spare.then_some(Tile::Box))
            {
                draft.set(Square::new(random.u16(..8), random.u16(..7)), tile);
            }
            let mut game = PullGame::new(&draft).unwrap();
            (0..400).for_each(|_| _ = game.step(Direction::ALL[random.usize(..4)], random.bool()));
            check_every_style(game.board().clone());
        }
    }
}
