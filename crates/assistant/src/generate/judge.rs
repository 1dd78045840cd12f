//! What a layout is worth: the best start among all that pulling from its goals leads to.

use fastrand::Rng;
use sokoforge_solver::rooms::{Bits, Counting, Position, Retrograde, Room};
use sokoforge_solver::{Meter, Stop};

use super::brief::Quality;
use super::layout::{Layout, Site};
use super::tuning;

pub(super) struct Judge<B> {
    site: Site<B>,
    quality: Quality,
    /// Whether the player has to have room at the start, and the goals to be in a figure.
    pub(super) is_fussy: bool,
    retrograde: Retrograde<B>,
}

#[derive(Clone, Copy)]
pub(super) struct Judged<B> {
    pub(super) layout: Layout<B>,
    pub(super) start: Position<B>,
    pub(super) worth: i32,
    /// How many positions it took to tell.
    pub(super) positions: usize,
}

impl<B: Bits> Judge<B> {
    pub(super) fn new(site: Site<B>, quality: Quality) -> Self {
        let is_fussy = quality == Quality::Difficulty;
        // A lone box is never changed, so all its levels would be worth the same.
        let quality = if site.boxes == 1 { Quality::Pushes } else { quality };
        Self { site, quality, is_fussy, retrograde: Retrograde::default() }
    }

    fn is_free(&self, start: &Position<B>) -> bool {
        !self.is_fussy || start.region.count() >= tuning::FREE_SQUARES
    }

    /// Another start of the layout that was judged last, from the farther ones.
    pub(super) fn other_start(&self, best: Judged<B>, chance: &mut Rng) -> Judged<B> {
        let positions = self.retrograde.positions();
        let farthest = positions.last().map_or(0, |it| it.distance);
        let least = chance.u32(farthest / 2..=farthest);
        let first = positions.partition_point(|it| it.distance < least);
        let (all, from) =
            (&positions[first..], chance.u32(..(positions.len() - first).max(1) as u32) as usize);
        let found = all[from..].iter().find(|it| it.idle.is_empty() && self.is_free(it));
        found.map_or(best, |&start| {
            let nearer = best.start.distance.saturating_sub(start.distance) as i32;
            Judged { start, worth: best.worth - nearer * tuning::STEP, ..best }
        })
    }

    /// Looks at about `most` positions. `None` if no box can be pulled.
    pub(super) fn judge(
        &mut self,
        layout: Layout<B>,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Judged<B>>, Stop> {
        let (room, goals) = (self.site.room(layout.floor), layout.goals);
        let (counting, taste) = match self.quality {
            Quality::Difficulty => (Counting::BoxChanges, 1),
            Quality::Pushes => (Counting::Pushes, 0),
        };
        let most = most.clamp(tuning::FEWEST_POSITIONS, tuning::MOST_POSITIONS);
        let most = most.min(meter.memory_limit() / 2 / Retrograde::<B>::POSITION_BYTES);
        let is_complete = self.retrograde.explore(&room, goals, counting, most, &|| meter.is_up());
        let positions = self.retrograde.positions().len();
        meter.charge(cost::<B>(positions))?;

        let flaws = |start: &Position<B>| {
            (start.idle.count() * goals.count()) as i32 * tuning::IDLE_BOX
                + (start.boxes & goals).count() as i32 * tuning::BOX_ON_GOAL * taste
        };
        let mut best = None;
        for start in self.retrograde.positions().iter().rev().take_while(|start| start.distance > 0)
        {
            let flawless = start.distance as i32 * tuning::STEP;
            let worth = best.map_or(i32::MIN, |(worth, _)| worth);
            if flawless <= worth {
                break;
            }
            if flawless - flaws(start) > worth && self.is_free(start) {
                best = Some((flawless - flaws(start), *start));
            }
        }
        let Some((mut worth, mut start)) = best else { return Ok(None) };
        if !is_complete && (self.site.has_fixed_walls || !start.idle.is_empty()) {
            let rings = rings(&room, goals);
            start = self.scatter(&room, &rings, start, meter)?;
            let per_step = if taste == 1 { tuning::DISTANCE_PER_BOX_CHANGE } else { 1 };
            worth =
                worth.max(spread(&rings, start.boxes) * tuning::STEP / per_step - flaws(&start));
        }
        worth += room.pairs_in(goals) as i32 * tuning::GOAL_PAIR * taste;
        worth -= room.corners() as i32
            * tuning::CORNER
            * (self.site.boxes as i32 - 2).clamp(0, 2)
            * taste;
        if self.site.symmetry.is_some() && self.site.with_image(goals) == goals {
            worth += tuning::SYMMETRIC_GOALS;
        }
        worth -= layout.floor.count() as i32 * tuning::FLOOR;
        let wanted = (goals.count() * tuning::FLOOR_PER_BOX).min(self.site.whole.floor.count() / 2);
        worth -= wanted.saturating_sub(layout.floor.count()) as i32 * tuning::CRAMPED;
        Ok(Some(Judged { layout, start, worth, positions }))
    }

    /// Where there are too many positions to find the farthest, pulls on for as long as that takes
    /// the boxes further from the goals.
    fn scatter(
        &mut self,
        room: &Room<B>,
        rings: &[B],
        mut start: Position<B>,
        meter: &mut Meter<'_>,
    ) -> Result<Position<B>, Stop> {
        let merit =
            |at: &Position<B>| (std::cmp::Reverse(at.idle.count()), spread(rings, at.boxes));
        loop {
            self.retrograde.explore_from(room, start, tuning::FEWEST_POSITIONS);
            let positions = self.retrograde.positions();
            meter.charge(cost::<B>(2 * positions.len()))?;
            match positions.iter().filter(|at| self.is_free(at)).max_by_key(|&at| merit(at)) {
                Some(farther) if merit(farther) > merit(&start) => start = *farther,
                _ => return Ok(start),
            }
        }
    }
}

fn cost<B: Bits>(positions: usize) -> u64 {
    let words = (B::SQUARES / u64::BITS) as usize;
    1 + (positions * words / tuning::POSITIONS_PER_NODE) as u64
}

/// The floor that is more than 0, 1, 2… steps from every goal.
fn rings<B: Bits>(room: &Room<B>, goals: B) -> Vec<B> {
    let (mut near, mut rings) = (goals, Vec::new());
    while near != room.floor {
        rings.push(room.floor & !near);
        near = near | room.beside(near) & room.floor;
    }
    rings
}

/// The steps from each box to its nearest goal, summed.
fn spread<B: Bits>(rings: &[B], boxes: B) -> i32 {
    rings.iter().map(|&ring| (ring & boxes).count() as i32).sum()
}
