//! What old moves tell of the board that they were made on, and where that lies on this one.
//!
//! ```text
//! rRRd      @ - $ - .      The steps show floor, and the capitals show where a box
//!                 -        stood and where it was left. Each of these votes.
//! ```

use hashbrown::HashMap;
use sokoforge_engine::{Move, Point};

use super::ground::{Ground, Load, Spot, lift};
use crate::board::WALL;
use crate::limits::Meter;
use crate::mending::tuning;
use crate::verdict::Stop;

/// Points count from where the player began.
pub(super) struct Footprint {
    /// In the order in which they were first touched.
    marks: Vec<Mark>,
    /// Whether single boxes explain the case of every letter.
    pub(super) is_certain: bool,
}

#[derive(Clone, Copy)]
struct Mark {
    point: Point,
    /// Whether it had a box at the start, if the case of the letters tells.
    had_box: Option<bool>,
    has_box: bool,
}

impl Footprint {
    /// Stops where the moves have gone too far for the ground.
    pub(super) fn new(stale: &[Move], ground: &Ground) -> Self {
        let mut player = Point::new(0, 0);
        let mut is_certain = stale.iter().any(|step| step.pushes);
        let mut marks = vec![Mark { point: player, had_box: Some(false), has_box: false }];
        let mut places: HashMap<Point, usize> = HashMap::from([(player, 0)]);
        let mut touch = |marks: &mut Vec<Mark>, point: Point, had_box: Option<bool>| {
            *places.entry(point).or_insert_with(|| {
                marks.push(Mark { point, had_box, has_box: had_box == Some(true) });
                marks.len() - 1
            })
        };
        for step in stale {
            player = player.step(step.direction);
            if player.x.unsigned_abs() as usize >= ground.width
                || player.y.unsigned_abs() as usize >= ground.height()
            {
                is_certain = false;
                break;
            }
            let here = touch(&mut marks, player, is_certain.then_some(step.pushes));
            is_certain &= marks[here].has_box == step.pushes;
            if is_certain && step.pushes {
                let ahead = touch(&mut marks, player.step(step.direction), Some(false));
                is_certain = !marks[ahead].has_box;
                (marks[here].has_box, marks[ahead].has_box) = (false, true);
            }
        }
        Self { marks, is_certain }
    }

    /// The spots where the player may have begun, with his present one first. The vote closes at the
    /// node count `end`.
    pub(super) fn starts(
        &self,
        ground: &Ground,
        end: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Spot>, Stop> {
        let at_player = self.misfits(ground, ground.player, usize::MAX).0;
        let (mut least, mut found) = (at_player, Vec::new());
        let (slack, mut work) = (if self.is_certain { 0 } else { tuning::START_SLACK }, 0);
        if at_player == 0 && self.is_certain {
            return Ok(vec![ground.player]);
        }
        for start in (0..ground.cells.len()).filter(|&spot| !ground.is_rim(spot)) {
            let (misfits, tried) = self.misfits(ground, start, least + slack);
            if misfits <= least + slack && start != ground.player {
                least = least.min(misfits);
                found.push((misfits, start));
            }
            work += tried;
            meter.spend((work / tuning::STEPS_PER_NODE) as u64)?;
            work %= tuning::STEPS_PER_NODE;
            if meter.nodes() >= end {
                break;
            }
        }
        found.retain(|&(misfits, _)| misfits <= least + slack);
        let player = point_of(ground, ground.player);
        found.sort_by_key(|&(misfits, start)| {
            let Point { x, y } = point_of(ground, start) - player;
            (misfits, x.abs() + y.abs())
        });
        let others = found.into_iter().map(|(_, start)| start);
        Ok([ground.player].into_iter().chain(others).take(tuning::STARTS).collect())
    }

    /// How many votes go against a start, until they pass `most`, and how many marks that took.
    fn misfits(&self, ground: &Ground, start: Spot, most: usize) -> (usize, usize) {
        let (mut misfits, origin) = (0, point_of(ground, start));
        let voters = &self.marks[..self.marks.len().min(tuning::VOTERS)];
        for (tried, mark) in voters.iter().enumerate() {
            misfits += match spot_of(ground, origin + mark.point) {
                Some(spot) if ground.cells[spot] != WALL => {
                    let has_box = ground.loads[spot] != Load::Nothing;
                    usize::from(mark.had_box == Some(!has_box))
                        + usize::from(self.is_certain && mark.has_box && !ground.is_goal[spot])
                }
                _ => tuning::WALL_VOTES,
            };
            if misfits > most {
                return (misfits, tried + 1);
            }
        }
        (misfits, voters.len())
    }

    /// The boxes of the ground, put right wherever the case of the letters tells otherwise.
    pub(super) fn old_boxes(&self, ground: &Ground, start: Spot) -> Vec<Load> {
        let (mut loads, origin) = (ground.loads.clone(), point_of(ground, start));
        for mark in &self.marks {
            if let Some(spot) = spot_of(ground, origin + mark.point)
                && let Some(had_box) = mark.had_box
                && had_box != (loads[spot] != Load::Nothing)
            {
                lift(&mut loads, spot);
                loads[spot] = if had_box { Load::Narrow } else { Load::Nothing };
            }
        }
        loads
    }

    /// The spots that the moves touch from a start.
    pub(super) fn spots(&self, ground: &Ground, start: Spot) -> Vec<Spot> {
        let origin = point_of(ground, start);
        self.marks.iter().filter_map(|mark| spot_of(ground, origin + mark.point)).collect()
    }
}

fn point_of(ground: &Ground, spot: Spot) -> Point {
    Point::new((spot % ground.width) as i32, (spot / ground.width) as i32)
}

fn spot_of(ground: &Ground, point: Point) -> Option<Spot> {
    let x = usize::try_from(point.x).ok().filter(|&x| x < ground.width)?;
    let spot = usize::try_from(point.y).ok()? * ground.width + x;
    (spot < ground.cells.len() && !ground.is_rim(spot)).then_some(spot)
}
