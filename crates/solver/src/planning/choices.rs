//! The hops that are worth trying in a position, each with the features that it leads to.
//!
//! ```text
//! position --lost?--> boxes worth moving --routes--> hops with features --> advisors' picks
//! ```

use super::features::{ADVISORS, Features, advice};
use super::hotspots::Hotspots;
use super::plan::Plan;
use super::pruner::Pruner;
use super::stragglers::Stragglers;
use super::style::Style;
use crate::Stop;
use crate::bits::Bits;
use crate::distances::Distances;
use crate::maze::{Cell, Heading, Maze};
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

/// What the searches of one heading have in common, and what each learns for the next.
pub(super) struct Chooser<'a> {
    maze: &'a Maze,
    heading: Heading,
    /// From where a box can get to a target.
    pub(super) live: Vec<u64>,
    /// Where a box may be put: a spare one needs no target.
    pub(super) allowed: Vec<u64>,
    /// For each cell, the pushes to the nearest target.
    nearest: Vec<u16>,
    hotspots: Hotspots,
    pruner: Pruner,
    pub(super) stragglers: Stragglers<'a>,
    pub(super) routes: Routes,
    openings: Vec<u64>,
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
        distances: &Distances,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (live, mut routes) = (distances.live.clone(), Routes::new(maze));
        let blocking = if heading == Heading::Push { live.clone() } else { vec![0; maze.words] };
        Ok(Self {
            maze,
            heading,
            allowed: if maze.spare > 0 { vec![u64::MAX; maze.words] } else { live.clone() },
            nearest: (0..maze.len() as Cell).map(|cell| distances.nearest(cell).min(500)).collect(),
            hotspots: Hotspots::new(maze, &mut routes, &blocking, meter)?,
            pruner: Pruner::new(maze, &live),
            stragglers: Stragglers::new(maze, &live),
            live,
            routes,
            openings: Vec::new(),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.pruner.bytes(self.maze) + self.hotspots.bytes() + self.stragglers.bytes()
    }

    /// The features of a position that no hop has led to.
    pub(super) fn measure(&mut self, boxes: &[u64], plan: &Plan) -> Features {
        let mut regions = Regions::default();
        regions.label(self.maze, boxes);
        // Loops are counted from here, and may go either way.
        Features::new(
            plan.progress(boxes),
            regions.count as i32,
            128,
            self.hotspots.survey(boxes),
            0,
        )
    }

    /// Fills in the hops of a position in which the player can walk in `home`. There are none if it is lost.
    pub(super) fn list(
        &mut self,
        (boxes, home, now): (&mut [u64], &[u64], Features),
        (plan, style): (&Plan, Style),
        choices: &mut Vec<Choice>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let maze = self.maze;
        choices.clear();
        meter.spend(2 + maze.len() as u64 / 64)?;
        let movable = match self.heading {
            Heading::Push => self.pruner.movable(maze, boxes, home, meter)?,
            Heading::Pull => Some(boxes.into()),
        };
        let Some(movable) = movable else { return Ok(()) };
        let nearest = |cell: Cell| i32::from(self.nearest[cell as usize]);
        let (distance, blockings) =
            (boxes.cells().map(nearest).sum::<i32>(), self.hotspots.survey(boxes));
        self.routes.survey(boxes);

        for from in movable.cells() {
            if !self.routes.explore(maze, self.heading, from, home, &self.allowed) {
                continue;
            }
            meter.spend(1 + self.routes.stops.len() as u64 / 48)?;
            boxes.flip(from);
            let (here, progress) = (self.routes.stops[0], plan.progress(boxes));
            plan.find_openings(boxes, progress, &mut self.openings);
            choices.extend(self.routes.stops[1..].iter().map(|stop| {
                let distance = if style.prefers_short {
                    stop.length as i32
                } else {
                    distance - nearest(from) + nearest(stop.cell)
                };
                let features = Features::new(
                    plan.progress_with(boxes, (progress, &self.openings), stop.cell),
                    i32::from(now.pieces) + i32::from(stop.more_pieces - here.more_pieces),
                    i32::from(now.loops) + i32::from(stop.closed_loops)
                        - i32::from(here.closed_loops),
                    blockings + self.hotspots.change(from, stop.cell),
                    distance + style.noise.of(from, stop.cell) as i32,
                );
                Choice {
                    is_advised: false,
                    features,
                    from: from as u16,
                    to: stop.cell as u16,
                    side: stop.side,
                }
            }));
            boxes.flip(from);
        }
        advise(choices, now, movable != boxes);
        Ok(())
    }
}

/// Each advisor picks the best hop of those that it likes. Where a corral forces a push, the best
/// hop of all is no fault either.
fn advise(choices: &mut [Choice], now: Features, is_forced: bool) {
    let mut picks = [(u64::MAX, usize::MAX); ADVISORS + 1];
    for (index, choice) in choices.iter().enumerate() {
        let likes = advice(now, choice.features);
        if is_forced || likes.contains(&true) {
            for (pick, _) in picks
                .iter_mut()
                .zip(likes.into_iter().chain([is_forced]))
                .filter(|(_, likes)| *likes)
            {
                *pick = (*pick).min((choice.features.order(), index));
            }
        }
    }
    for (_, index) in picks {
        choices.get_mut(index).into_iter().for_each(|choice| choice.is_advised = true);
    }
}
