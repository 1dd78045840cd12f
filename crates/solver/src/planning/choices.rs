//! The hops that are worth trying in a position, each with the features that it leads to.
//!
//! ```text
//! position --lost?--> boxes worth moving --routes--> hops --sorted by features--> advisors' picks
//! ```

use super::features::{ADVISORS, Features, Style};
use super::hotspots::Hotspots;
use super::loops::Loops;
use super::plan::Plan;
use super::pruner::Pruner;
use crate::Stop;
use crate::bits::Bits;
use crate::estimate::Estimate;
use crate::maze::{Cell, Heading, Maze, Shove, WALL};
use crate::options::Meter;
use crate::regions::Regions;
use crate::routes::{Hop, Routes};

/// There are millions of these, so its cells are narrow.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) is_advised: bool,
    pub(super) features: Features,
    from: u16,
    to: u16,
    side: u8,
}

pub(super) struct Chooser<'a> {
    maze: &'a Maze,
    heading: Heading,
    style: Style,
    plan: Plan,
    /// Where a box may be put.
    pub(super) live: Vec<u64>,
    pub(super) estimate: Estimate,
    hotspots: Option<Hotspots>,
    pruner: Pruner,
    loops: Loops,
    regions: Regions,
    routes: Routes,
}

impl Choice {
    pub(super) fn hop(self) -> Hop {
        Hop { from: self.from.into(), to: self.to.into(), side: self.side }
    }
}

impl<'a> Chooser<'a> {
    pub(super) fn new(
        maze: &'a Maze,
        heading: Heading,
        plan: Plan,
        style: Style,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let estimate = Estimate::new(maze, heading, meter)?;
        let live = if maze.spare > 0 {
            vec![u64::MAX; maze.words]
        } else {
            estimate.distances.live.clone()
        };
        let hotspots = (heading == Heading::Push)
            .then(|| Hotspots::new(maze, &estimate.distances.live, meter))
            .transpose()?;
        let (pruner, loops, routes) = (Pruner::new(maze), Loops::new(maze), Routes::new(maze));
        Ok(Self {
            maze,
            heading,
            style,
            plan,
            live,
            estimate,
            hotspots,
            pruner,
            loops,
            regions: Regions::default(),
            routes,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.estimate.distances.bytes() + self.pruner.bytes(self.maze)
    }

    /// Adds a position's hops to `choices`, best first, and returns its own features. `None` if it is lost.
    pub(super) fn list(
        &mut self,
        boxes: &mut [u64],
        (player, home): (Cell, &[u64]),
        choices: &mut Vec<Choice>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Features>, Stop> {
        let maze = self.maze;
        let cells: Vec<Cell> = boxes.cells().collect();
        meter.spend(2 + maze.len() as u64 / 64 + self.estimate.weight(cells.len()))?;
        let movable = match self.heading {
            Heading::Push => {
                self.pruner.movable(maze, &self.estimate.distances.live, boxes, home, meter)?
            }
            Heading::Pull => Some(boxes.into()),
        };
        let Some(movable) = movable else { return Ok(None) };
        self.regions.label(maze, boxes);
        let Some(distance) = self.estimate.of(maze, &cells, player) else { return Ok(None) };
        let blockings = cells.iter().map(|&cell| self.blockings(cell, boxes)).sum::<i32>() / 2;
        let loops = self.loops.survey(boxes);
        let now = self.features(boxes, self.regions.count, loops, blockings, distance as i32);

        let start = choices.len();
        for (index, &from) in cells.iter().enumerate() {
            if movable.has(from) && self.can_shove(boxes, from, player) {
                boxes.flip(from);
                self.list_hops(boxes, (index, from), player, now, choices);
                boxes.flip(from);
                meter.spend(1 + (maze.len() + 4 * self.routes.stops.len()) as u64 / 96)?;
            }
        }
        let choices = &mut choices[start..];
        choices.sort_by_key(|choice| choice.features);
        // Where a corral forces a push, making one is never a fault.
        let is_forced = movable != boxes;
        choices.iter_mut().take(1).for_each(|best| best.is_advised = is_forced);
        for likes in ADVISORS {
            choices
                .iter_mut()
                .filter(|choice| likes(now, choice.features))
                .take(1)
                .for_each(|choice| choice.is_advised = true);
        }
        Ok(Some(now))
    }

    fn features(
        &self,
        boxes: &[u64],
        pieces: u32,
        loops: u32,
        blockings: i32,
        distance: i32,
    ) -> Features {
        let (packed, stranded) = self.plan.progress(boxes);
        let [stranded, pieces, loops] = [stranded, pieces, loops].map(|count| count.min(255) as u8);
        Features {
            unpacked: -(packed as i16),
            stranded,
            pieces,
            loops,
            blockings: blockings as i16,
            distance: distance.clamp(0, u16::MAX.into()) as u16,
        }
    }

    fn blockings(&self, cell: Cell, others: &[u64]) -> i32 {
        self.hotspots.as_ref().map_or(0, |hotspots| hotspots.pairs(cell, others))
    }

    fn can_shove(&self, boxes: &[u64], from: Cell, player: Cell) -> bool {
        (0..4).map(|way| Shove::new(from, way)).any(|shove| {
            let (to, (stand, after)) =
                (self.maze.next(from, shove.way()), self.maze.player_for(shove, self.heading));
            let entered = if self.heading == Heading::Push { to } else { after };
            self.regions.of(stand) == self.regions.of(player)
                && entered != WALL
                && !boxes.has(entered)
                && self.live.has(to)
        })
    }

    /// `others` holds all boxes but the one at `index`, which stands on `from`.
    fn list_hops(
        &mut self,
        others: &mut [u64],
        (index, from): (usize, Cell),
        player: Cell,
        now: Features,
        choices: &mut Vec<Choice>,
    ) {
        let maze = self.maze;
        self.routes.explore(maze, self.heading, others, from, player, &self.live);
        let (pieces, loops) = (self.regions.without(maze, from) - 1, self.loops.survey(others));
        let (blockings, target, distances) = (
            i32::from(now.blockings) - self.blockings(from, others),
            self.estimate.target_of(index),
            &self.estimate.distances,
        );
        let rest = i32::from(now.distance)
            - i32::from(distances.row_seen_from(maze, from, player)[target]);
        for stop in &self.routes.stops[1..] {
            let (pieces, loops) = (
                pieces + self.routes.cuts.pieces(stop.cell),
                loops + self.loops.closed_by(stop.cell, others),
            );
            let blockings = blockings + self.blockings(stop.cell, others);
            let distance = if self.style.prefers_short {
                stop.length as i32
            } else {
                rest + i32::from(distances.row(stop.cell, stop.side.into())[target].min(1000))
            };
            others.flip(stop.cell);
            let features = self.features(others, pieces, loops, blockings, distance);
            others.flip(stop.cell);
            choices.push(Choice {
                is_advised: false,
                features,
                from: from as u16,
                to: stop.cell as u16,
                side: stop.side,
            });
        }
    }
}
