//! The measures that take all of a level's positions.

use sokoforge_engine::{Level, Move};
use sokoforge_solver::rooms::{Bits, Bits256};
use sokoforge_solver::{Meter, Stop};

use super::graph::{Bounds, Graph, LOST, Puzzle};
use super::{Survey, player, routes};

/// A level with more gets an estimate.
const MOST_POSITIONS: usize = 200_000;
const MOST_BOXES: usize = 16;

pub(super) struct Exact {
    /// With the fewest pushes, and then moves.
    pub(super) solution: Vec<Move>,
    pub(super) box_changes: usize,
    pub(super) traps: usize,
    pub(super) survey: Survey,
}

impl Exact {
    /// `None` if the level is too large, or has no solution.
    pub(super) fn of(level: &Level, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        if level.draft().box_count() > MOST_BOXES {
            Ok(None)
        } else if let Some(puzzle) = Puzzle::<u64>::new(level) {
            Self::of_puzzle(level, &puzzle, meter)
        } else if let Some(puzzle) = Puzzle::<u128>::new(level) {
            Self::of_puzzle(level, &puzzle, meter)
        } else if let Some(puzzle) = Puzzle::<Bits256>::new(level) {
            Self::of_puzzle(level, &puzzle, meter)
        } else {
            Ok(None)
        }
    }

    fn of_puzzle<B: Bits>(
        level: &Level,
        puzzle: &Puzzle<B>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let graph = Graph::explore(puzzle, MOST_POSITIONS, meter)?;
        let Some(graph) = graph.filter(|graph| graph.distance(0) != LOST) else { return Ok(None) };
        let mut bounds = Bounds::new(puzzle, &graph);
        let chance = player::chance(puzzle, &graph, &mut bounds, meter)?;
        let pushes = routes::shortest(puzzle, &graph, meter)?;
        let (box_changes, traps) =
            (routes::fewest_box_changes(&graph), routes::traps(&graph, &pushes));
        let retreats = routes::fewest_retreats(&graph, &mut bounds);
        // Each bare goal takes a box, which is only a chore unless something is in its way.
        let chores = (puzzle.goals & !graph.boxes[0]).count() as usize;
        let returns = box_changes.saturating_sub(chores);
        let twists = returns + retreats + chores.min(returns + retreats + traps);
        let solution = routes::perform(level, puzzle, &pushes).ok_or(Stop::Rejected)?;
        let moves = solution.iter().skip_while(|made| !made.pushes).count();
        let walking = moves as f64 / pushes.len() as f64;
        Ok(Some(Self {
            solution,
            box_changes,
            traps,
            survey: Survey {
                positions: graph.len(),
                winnable: graph.winnable.len(),
                chance,
                twists,
                walking,
            },
        }))
    }
}
