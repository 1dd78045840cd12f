//! Guessing the position that old moves began in.
//!
//! Under classic rules the case of the letters gives it away. Where it does not, boxes are put on and
//! taken off, one at a time, for as long as the moves then cover more goals with fewer faults.

use sokoforge_engine::Move;

use super::footprint::Footprint;
use super::ground::{Ground, Load, Play, Spot, lift, way_of};
use crate::board::Way;
use crate::limits::Meter;
use crate::mending::tuning;
use crate::verdict::Stop;

/// An old start, and the steps that make sense from it.
pub(super) struct Reading {
    pub(super) player: Spot,
    pub(super) loads: Vec<Load>,
    pub(super) ways: Vec<Way>,
}

struct Trial {
    player: Spot,
    loads: Vec<Load>,
    steps: usize,
    /// The goals covered, less the faults.
    merit: i32,
}

struct Reader<'a> {
    ground: &'a Ground,
    ways: Vec<Way>,
    /// The node count at which guessing ends.
    end: u64,
}

impl Reading {
    pub(super) fn new(
        ground: &Ground,
        stale: &[Move],
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let stale = &stale[..stale.len().min(tuning::MOST_STEPS)];
        meter.spend(tuning::tracing(stale.len(), ground.cells.len()))?;
        let footprint = Footprint::new(stale, ground);
        let ways = stale.iter().map(|&step| way_of(step)).collect();
        let mut reader = Reader { ground, ways, end: meter.nodes().saturating_add(nodes) };
        let is_certain = footprint.is_certain && !ground.has_chains;
        let mut best: Option<Trial> = None;
        for start in footprint.starts(ground, reader.end, meter)? {
            let as_drawn = (!is_certain).then(|| ground.loads.clone());
            for loads in as_drawn.into_iter().chain([footprint.old_boxes(ground, start)]) {
                let trial = reader.play(start, loads, meter)?;
                if best.as_ref().is_none_or(|best| trial.merit > best.merit) {
                    best = Some(trial);
                }
            }
        }
        let Some(mut best) = best else { return Ok(None) };
        if !is_certain {
            let spots = footprint.spots(ground, best.player);
            while let Some(better) = reader.improve(&best, &spots, meter)? {
                best = better;
            }
        }
        reader.ways.truncate(best.steps);
        Ok(Some(Self { player: best.player, loads: best.loads, ways: reader.ways }))
    }
}

impl Reader<'_> {
    /// A list that runs on into nonsense is cut where it did best.
    fn play(&self, player: Spot, loads: Vec<Load>, meter: &mut Meter<'_>) -> Result<Trial, Stop> {
        let mut play = Play::new(self.ground, loads.clone(), player);
        let (mut merit, mut best_steps, mut faults, mut steps) = (i32::MIN, 0, 0, 0);
        while steps < self.ways.len() && play.step(self.ways[steps]) {
            steps += 1;
            if play.covered - play.faults >= merit {
                (merit, best_steps, faults) = (play.covered - play.faults, steps, play.faults);
            }
        }
        meter.spend(tuning::playing(steps, self.ground.cells.len()))?;
        let runs_on = play.faults > faults + tuning::LATE_FAULTS;
        if runs_on {
            steps = best_steps;
        } else {
            merit = play.covered - play.faults;
        }
        Ok(Trial { player, loads, steps, merit })
    }

    /// The best start with one box more or less, if it is better.
    fn improve(
        &self,
        old: &Trial,
        spots: &[Spot],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Trial>, Stop> {
        let ground = self.ground;
        let goals = ground.is_goal.iter().filter(|&&is_goal| is_goal).count();
        let has_wide = ground.loads.contains(&Load::LeftHalf);
        let has_narrow = ground.loads.contains(&Load::Narrow);
        let mut best: Option<Trial> = None;
        for &spot in spots {
            let merit = best.as_ref().unwrap_or(old).merit;
            if merit == goals as i32 || meter.nodes() >= self.end {
                break;
            }
            let is_free = |spot: Spot| old.loads[spot] == Load::Nothing && !ground.is_rim(spot);
            let changes = [
                (!is_free(spot), spot, &[][..]),
                (is_free(spot) && has_narrow, spot, &[Load::Narrow][..]),
                (is_free(spot) && has_wide && is_free(spot + 1), spot, &WIDE[..]),
                (is_free(spot) && has_wide && is_free(spot - 1), spot - 1, &WIDE[..]),
            ];
            for (_, at, parts) in changes.into_iter().filter(|change| change.0) {
                let mut loads = old.loads.clone();
                lift(&mut loads, at);
                loads[at..at + parts.len()].copy_from_slice(parts);
                let trial = self.play(old.player, loads, meter)?;
                if trial.merit > best.as_ref().unwrap_or(old).merit {
                    best = Some(trial);
                }
            }
        }
        Ok(best)
    }
}

const WIDE: [Load; 2] = [Load::LeftHalf, Load::RightHalf];
