//! Feature-space search over macro moves, for levels that need a plan. Its cuts are guesses, so it
//! only ever finds solutions.
//!
//! ```text
//! by pushes   -->|--->|---->|----->|------>|     each with a new plan and style, and more time
//! by pulls    <-----------------------------
//! ```
//!
//! A search that goes wrong early can stay wrong for ever, while the next solves the level at once.
//! So they are brief, and hand on only the deadlocks that they have found.

mod choices;
mod features;
mod helper;
mod hotspots;
mod packing;
mod pairs;
mod plan;
mod queues;
mod search;
mod style;
mod waste;

use self::choices::Chooser;
use self::plan::Plan;
use self::search::{FeatureSearch, Shared};
use self::style::Style;
pub(crate) use self::waste::WastePenalty;
use crate::board::distances::Distances;
use crate::board::{CellSet, Cells, Heading, Puzzle};
use crate::deadlocks::sets::DeadlockSets;
use crate::guesses::GaveUp;
use crate::limits::Meter;
use crate::searches::Progress;
use crate::tuning::weight::PlannerConfig;
use crate::tuning::{schedule, size};
use crate::verdict::Stop;

pub(crate) struct Planner<'a> {
    puzzle: &'a Puzzle<'a>,
    push: Side<'a>,
    pull: Option<Side<'a>>,
    /// From where a box can be pulled to a start.
    pullable: CellSet,
    /// How often the search by pushes has been replaced, and what the present one has been given.
    restarts: u32,
    spent: u64,
    /// What it had been given when it last did a further step of its plan.
    gained_at: u64,
    config: PlannerConfig,
}

/// The search from one end. Its chooser outlasts a restart.
struct Side<'a> {
    search: FeatureSearch<'a>,
    chooser: Chooser<'a>,
}

pub(crate) fn suits(puzzle: &Puzzle<'_>) -> bool {
    !puzzle.board.has_chains
        && !puzzle.starts_covered
        && puzzle.board.vacant == 0
        && puzzle.board.len() <= size::PLANNED_CELLS
        && puzzle.boxes.count() as usize <= size::PLANNED_BOXES
}

fn until_restart(puzzle: &Puzzle<'_>, restarts: u32) -> u64 {
    schedule::until_restart(puzzle.boxes.count(), puzzle.board.len(), restarts)
}

impl<'a> Planner<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        pushes: &Distances,
        config: PlannerConfig,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        assert!(suits(puzzle), "its moves and tables are too narrow for this level");
        let (board, pulls) = (puzzle.board, Distances::new(puzzle, Heading::Pull, meter)?);
        let push = Side {
            search: pushing(puzzle, &pulls.live, 0, config, meter)?,
            chooser: Chooser::new(board, Heading::Push, pushes, meter)?,
        };
        let mut pull = None;
        if puzzle.can_pull() {
            let plan = Plan::unordered(board, &puzzle.boxes);
            pull = Some(Side {
                search: FeatureSearch::new(puzzle, Heading::Pull, plan, Style::PULLING),
                chooser: Chooser::new(board, Heading::Pull, &pulls, meter)?,
            });
        }
        Ok(Self {
            puzzle,
            push,
            pull,
            pullable: pulls.live,
            restarts: 0,
            spent: 0,
            gained_at: 0,
            config,
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        let sides = self.pull.iter().chain([&self.push]);
        sides.map(|side| side.search.bytes() + side.chooser.bytes()).sum()
    }

    /// Has the next turn begin with a restart, which looks for a short solution.
    pub(crate) fn change_plan(&mut self, penalty: WastePenalty) {
        self.push.chooser.penalty = Some(penalty);
        self.spent = u64::MAX;
    }

    /// What the present search by pushes gets before a restart.
    pub(crate) fn nodes_for_a_plan(&self) -> u64 {
        until_restart(self.puzzle, self.restarts) * self.config.restart_factor
    }

    /// A search that is still getting on with its plan is left to it.
    fn is_due_for_restart(&self) -> bool {
        let grace = until_restart(self.puzzle, self.restarts) / schedule::RESTART_PER_GRACE;
        self.spent >= self.nodes_for_a_plan().max(self.gained_at + grace)
    }

    /// Pushes for about this many nodes, then pulls for a few.
    pub(crate) fn advance(
        &mut self,
        nodes: u64,
        deadlock_sets: Option<&DeadlockSets>,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<GaveUp>, Stop> {
        if self.is_due_for_restart() {
            (self.restarts, self.spent, self.gained_at) = (self.restarts + 1, 0, 0);
            self.push.search =
                pushing(self.puzzle, &self.pullable, self.restarts, self.config, meter)?;
        }
        self.spent += nodes;
        let (push, pull) = (&mut self.push, &self.pull);
        let far_end = &|boxes: &Cells, player| pull.as_ref()?.search.path_to(boxes, player);
        let (most_packed, shared) = (push.search.most_packed, Shared { far_end, deadlock_sets });
        let progress = push.search.advance(nodes, &mut push.chooser, shared, meter)?;
        if push.search.most_packed > most_packed {
            self.gained_at = self.spent;
        }
        let (Progress::Paused, Some(pull)) = (&progress, &mut self.pull) else {
            return Ok(progress);
        };
        let far_end = &|boxes: &Cells, player| push.search.path_to(boxes, player);
        let (nodes, shared) =
            (nodes / schedule::PUSHES_PER_PULL, Shared { far_end, deadlock_sets });
        match pull.search.advance(nodes, &mut pull.chooser, shared, meter)? {
            Progress::Exhausted(GaveUp) => self.pull = None,
            Progress::Paused => {}
            found => return Ok(found),
        }
        Ok(Progress::Paused)
    }
}

fn pushing<'a>(
    puzzle: &'a Puzzle<'a>,
    pullable: &Cells,
    restarts: u32,
    config: PlannerConfig,
    meter: &mut Meter<'_>,
) -> Result<FeatureSearch<'a>, Stop> {
    let style = Style::after(restarts, config);
    let plan = packing::plan(puzzle, pullable, style, until_restart(puzzle, restarts), meter)?;
    Ok(FeatureSearch::new(puzzle, Heading::Push, plan, style))
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Direction, Draft, Level, PullGame, Rules, Square, Tile};

    use super::*;
    use crate::Options;
    use crate::board::Board;
    use crate::rules::BoxMove;
    use crate::solve::replay;
    use crate::tuning::weight;

    const ALONE: Shared<'_> = Shared { far_end: &|_, _| None, deadlock_sets: None };
    const GOAL_ROOM: &str = "\
......#       #
......  $ $ $ #
      #  $ $  #
####### $ $ $ #
#######  $ $  #
####### $ $   #
#######@      #";

    /// One style on its own, in slices of some nodes: its pushes, and the nodes in all.
    fn run(
        puzzle: &Puzzle<'_>,
        config: PlannerConfig,
        restarts: u32,
        slice: u64,
    ) -> (Vec<BoxMove>, u64) {
        let options = Options::default().with_node_limit(3 * until_restart(puzzle, restarts));
        let meter = &mut Meter::new(&options);
        let distances = Distances::new(puzzle, Heading::Push, meter).unwrap();
        let Planner { mut push, pullable, .. } =
            Planner::new(puzzle, &distances, config, meter).unwrap();
        let mut search = pushing(puzzle, &pullable, restarts, config, meter).unwrap();
        loop {
            match search.advance(slice, &mut push.chooser, ALONE, meter).unwrap() {
                Progress::Paused => {}
                Progress::Found(pushes) => return (pushes, meter.nodes()),
                Progress::Exhausted(GaveUp) => panic!("style {restarts} found nothing"),
            }
        }
    }

    /// Returns whether the level suits a planner, and so was checked.
    fn check_every_style(draft: Draft) -> bool {
        let (level, options) = (Level::new(draft, Rules::Classic).unwrap(), Options::default());
        let board = Board::of_level(&level).unwrap();
        let puzzle = Puzzle::of_level(&board, &level);
        if !suits(&puzzle) {
            return false;
        }
        let styles =
            |it: PlannerConfig| (0..it.weights.len() as u32).map(move |restarts| (it, restarts));
        for (config, restarts) in
            [weight::USUAL_PLANNER, weight::PARKING_PLANNER, weight::FAIR_PLANNER]
                .into_iter()
                .flat_map(styles)
        {
            let whole = run(&puzzle, config, restarts, u64::MAX);
            let moves = replay(&level.start(), &board, &whole.0, &Meter::new(&options));
            assert!(moves.is_some(), "style {restarts} in {level:?}");
            assert_eq!(run(&puzzle, config, restarts, 7 * u64::from(restarts)), whole);
        }
        true
    }

    #[test]
    fn a_goal_room_is_packed() {
        assert!(check_every_style(Draft::from_diagram(GOAL_ROOM).unwrap()));
    }

    #[test]
    fn levels_made_by_pulling_are_solved() {
        let (mut random, mut checked) = (fastrand::Rng::with_seed(1), 0);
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
            for _ in 0..400 {
                game.step(Direction::ALL[random.usize(..4)], random.bool());
            }
            checked += u32::from(check_every_style(game.board().clone()));
        }
        assert!(checked >= 15, "only {checked} levels were planned");
    }
}
