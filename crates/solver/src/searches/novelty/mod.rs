//! Best-first width search from both ends, by single pushes and pulls.
//!
//! ```text
//! a new pair of boxes, or a new motif?   yes  ->  by rank, ties by chance
//!                                        no   ->  only once no new one is left
//! ```
//!
//! A greedy search that has made a hidden deadlock tries every arrangement of the other boxes. Those soon
//! repeat their pairs, so this one backs out. Each end is drawn to the [`motifs`] that the other has
//! visited. It drops no position that can be won, and so can prove.

mod frontier;
mod motifs;
mod pairs;
mod search;
mod tree;
mod waypoints;

use self::search::{Run, Track};
use self::waypoints::Journey;
use crate::bitboard::{self, with_words};
use crate::board::{Heading, Puzzle};
use crate::limits::Meter;
use crate::searches::{Config, Exhaustion, Progress, Search, TurnResult, step_for};
use crate::tuning::schedule;
use crate::tuning::weight::{NoveltyConfig, Route};
use crate::verdict::Stop;

/// A search that goes wrong early can stay wrong for very long, so it restarts.
struct Restarting<'a, const N: usize> {
    config: NoveltyConfig,
    whole: Track<'a, N>,
    attempt: Option<Attempt<'a, N>>,
    attempts: u64,
    /// How many of those have ended for lack of memory.
    overflows: u32,
}

enum Attempt<'a, const N: usize> {
    /// With the nodes that it gets.
    Direct(Box<Run<N>>, u64),
    Journey(Box<Journey<'a, N>>),
}

impl Config for NoveltyConfig {
    fn suits(&self, puzzle: &Puzzle<'_>) -> bool {
        bitboard::fits(puzzle)
    }

    fn start<'a>(
        &self,
        puzzle: &'a Puzzle<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Search + 'a>, Stop> {
        with_words!(puzzle.board, N => {
            let whole = Track::<N>::whole(puzzle, meter)?;
            Ok(Box::new(Restarting { config: *self, whole, attempt: None, attempts: 0, overflows: 0 }))
        })
    }
}

impl<const N: usize> Restarting<'_, N> {
    fn step(&mut self, meter: &mut Meter<'_>) -> TurnResult {
        let progress = match &mut self.attempt {
            None => {
                self.begin();
                return Ok(Progress::Paused);
            }
            Some(Attempt::Direct(run, nodes)) if run.spent >= *nodes => {
                Progress::Exhausted(Exhaustion::GaveUp)
            }
            Some(Attempt::Direct(run, _)) => run.step(&mut self.whole, meter)?,
            Some(Attempt::Journey(journey)) => journey.step(&mut self.whole, meter)?,
        };
        if progress == Progress::Exhausted(Exhaustion::GaveUp) {
            self.attempt = None;
            return Ok(Progress::Paused);
        }
        Ok(progress)
    }

    fn begin(&mut self) {
        let NoveltyConfig { runs, first_seed, first_nodes } = self.config;
        let (route, weights) = runs[self.attempts as usize % runs.len()];
        let (seed, squares) = (first_seed + self.attempts, self.whole.leg.targets.count());
        let nodes = first_nodes
            .map_or(u64::MAX, |first| schedule::run_nodes(first, squares, self.attempts));
        self.attempts += 1;
        let journey = match route {
            Route::Direct => None,
            Route::Hub => Journey::by_hub(&mut self.whole, Heading::Pull, (weights, seed, nodes)),
            Route::HubFromStart => {
                Journey::by_hub(&mut self.whole, Heading::Push, (weights, seed, nodes))
            }
            Route::Parts => Journey::by_parts(&self.whole, (weights, seed, nodes)),
        };
        self.attempt = Some(match journey {
            Some(journey) => Attempt::Journey(Box::new(journey)),
            None => {
                Attempt::Direct(Box::new(Run::new(&mut self.whole, weights, seed, nodes)), nodes)
            }
        });
    }
}

impl<const N: usize> Search for Restarting<'_, N> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        if meter.hold(self.bytes()).is_err() {
            self.overflows += 1;
            self.attempt = None;
            self.whole.forget();
            meter.hold(self.bytes())?;
            if self.overflows >= schedule::MOST_OVERFLOWS {
                return Err(Stop::Memory);
            }
        }
        step_for(nodes, meter, |meter| self.step(meter))
    }

    fn bytes(&self) -> usize {
        self.whole.bytes()
            + match &self.attempt {
                None => 0,
                Some(Attempt::Direct(run, _)) => run.bytes(),
                Some(Attempt::Journey(journey)) => journey.bytes(),
            }
    }
}
