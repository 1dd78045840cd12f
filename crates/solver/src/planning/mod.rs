//! The third stage, for levels that need a plan. It only ever finds solutions: its cuts are guesses,
//! so running out of moves here proves nothing.

mod choices;
mod corrals;
mod features;
mod hotspots;
mod loops;
mod packing;
mod plan;
mod pruner;
mod sealed;
mod search;

use self::features::Style;
use self::plan::Plan;
pub(crate) use self::pruner::Pruner;
pub(crate) use self::search::FeatureSearch;
use crate::Stop;
use crate::bits::Bits;
use crate::maze::{Heading, Maze};
use crate::options::Meter;

/// The tables grow with the square of this.
const MAX_CELLS: usize = 2500;
const MAX_BOXES: usize = 160;

/// A level that defeats one style is often easy for another, so several share the time.
const PUSHING: [(Style, u64); 4] = [
    (Style { advice: 1, is_greedy: true, prefers_short: true, explores: true }, 3),
    (Style { advice: 1, is_greedy: false, prefers_short: true, explores: true }, 2),
    (Style { advice: 1, is_greedy: true, prefers_short: false, explores: false }, 2),
    (Style { advice: 4, is_greedy: true, prefers_short: false, explores: false }, 2),
];
const PULLING: (Style, u64) =
    (Style { advice: 1, is_greedy: true, prefers_short: false, explores: true }, 1);

pub(crate) fn suits(maze: &Maze) -> bool {
    !maze.has_chains
        && !maze.starts_covered
        && maze.len() <= MAX_CELLS
        && maze.boxes.count() as usize <= MAX_BOXES
}

/// The searches for a level that it suits, each with its share of the time.
pub(crate) fn searches<'a>(
    maze: &'a Maze,
    meter: &mut Meter<'_>,
) -> Result<Vec<(FeatureSearch<'a>, u64)>, Stop> {
    let plan = packing::plan(maze, meter)?;
    let pushing = PUSHING.map(|(style, share)| (Heading::Push, plan.clone(), style, share));
    let pulling = maze
        .can_pull()
        .then(|| (Heading::Pull, Plan::unordered(maze, &maze.boxes), PULLING.0, PULLING.1));
    let start = |(heading, plan, style, share)| {
        Ok((FeatureSearch::new(maze, heading, plan, style, meter)?, share))
    };
    pushing.into_iter().chain(pulling).map(start).collect()
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Draft, Level, Rules};

    use super::*;
    use crate::search::{Step, slide};
    use crate::{Analysis, Options};

    #[test]
    fn every_style_packs_a_goal_room() {
        let rows = [
            "......#       #",
            "......  $ $ $ #",
            "      #  $ $  #",
            "####### $ $ $ #",
            "#######  $ $  #",
            "####### $ $   #",
            "#######@      #",
        ];
        let level =
            Level::new(Draft::from_diagram(&rows.join("\n")).unwrap(), Rules::Classic).unwrap();
        let maze = Maze::new(level.draft(), level.player(), false, &Analysis::new(&level)).unwrap();
        let options = Options::default();
        let mut meter = Meter::new(&options);
        for (mut search, _) in searches(&maze, &mut meter).unwrap().into_iter().take(PUSHING.len())
        {
            let pushes = loop {
                match search.step(|_, _| None, &mut meter).unwrap() {
                    Step::Going => {}
                    Step::Exhausted => panic!("ran out of moves"),
                    Step::Found(pushes) => break pushes,
                }
            };
            let mut boxes = maze.boxes.clone();
            pushes.into_iter().for_each(|push| slide(&maze, &mut boxes, push));
            assert_eq!(boxes, maze.goals);
        }
    }
}
