//! Solving a level in legs, by way of positions that are easier to get to than its end.
//!
//! ```text
//! by a hub    start -----------------> hub <--dive-- end      The dive only loosens the boxes.
//! by parts    start --> one part done --> two --> end         For boxes that never meet.
//! ```
//!
//! Closing up a tight position is hard, and opening it is easy. So a dive opens one end, and what is left
//! is to get to a loose position. A waypoint may be out of reach, so a leg that fails proves nothing.

use super::search::{Leader, Run, Track};
use crate::bitboard::{Bits, Layout, Leg, Place};
use crate::board::Heading;
use crate::board::transpositions::mixed;
use crate::limits::Meter;
use crate::rules::BoxMove;
use crate::searches::{Exhaustion, Progress, TurnResult};
use crate::tuning::schedule;
use crate::tuning::weight::{self, NoveltyWeights};

/// The weights, seed and nodes of each leg's run.
pub(super) type Settings = (NoveltyWeights, u64, u64);

pub(super) struct Journey<'a, const N: usize> {
    settings: Settings,
    stage: Stage<'a, N>,
    /// The legs to come, the next one last.
    legs: Vec<Leg<N>>,
    /// The pushes before the present leg, and those after the last.
    before: Vec<BoxMove>,
    after: Vec<BoxMove>,
}

enum Stage<'a, const N: usize> {
    /// On the whole level.
    Diving(Heading, Run<N>),
    Between,
    OnLeg(Track<'a, N>, Run<N>),
}

const GAVE_UP: TurnResult = Ok(Progress::Exhausted(Exhaustion::GaveUp));

impl<'a, const N: usize> Journey<'a, N> {
    fn new(settings: Settings, stage: Stage<'a, N>, legs: Vec<Leg<N>>) -> Self {
        Self { settings, stage, legs, before: Vec::new(), after: Vec::new() }
    }

    /// `None` if the level cannot be pulled.
    pub(super) fn by_hub(
        whole: &mut Track<'a, N>,
        heading: Heading,
        settings: Settings,
    ) -> Option<Self> {
        let (_, seed, nodes) = settings;
        let weights =
            if heading == Heading::Push { weight::PUSHING_DIVE } else { weight::PULLING_DIVE };
        (!whole.leg.ends.is_empty()).then(|| {
            let dive = Run::new(whole, weights, seed, nodes / schedule::DIVE_PART);
            Self::new(settings, Stage::Diving(heading, dive), Vec::new())
        })
    }

    /// The parts are the pieces of the floor that boxes can be on. Each seed takes them in another
    /// order. `None` if fewer than two have work.
    pub(super) fn by_parts(whole: &Track<'a, N>, settings: Settings) -> Option<Self> {
        let (grid, leg) = (&whole.grid, &whole.leg);
        let has_work = |part: &Bits<N>| (leg.targets ^ leg.start.occupied).meets(part);
        let mut parts: Vec<Bits<N>> = grid.pieces(whole.live()).filter(has_work).collect();
        if parts.len() < 2 || leg.ends.is_empty() || !leg.start.lefts.is_empty() {
            return None;
        }
        parts.sort_by_key(|part| mixed(part.hash(), settings.1));
        let (mut legs, mut start, mut player) = (Vec::new(), leg.start, leg.player);
        for (done, &part) in parts.iter().enumerate() {
            let targets = (start.occupied - part) | (leg.targets & part);
            let finish = parts.get(done + 1).and_then(|&next| roomiest_place(whole, targets, next));
            let ends = vec![Layout::narrow(targets)];
            legs.push(Leg { start, player, targets, ends, finish, has_chains: leg.has_chains });
            (start, player) = (Layout::narrow(targets), finish.unwrap_or(player));
        }
        legs.reverse();
        let is_balanced = legs.iter().all(|leg| leg.start.occupied.count() == leg.targets.count());
        is_balanced.then(|| Self::new(settings, Stage::Between, legs))
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.stage {
            Stage::Diving(_, run) => run.bytes(),
            Stage::Between => 0,
            Stage::OnLeg(track, run) => track.bytes() + run.bytes(),
        }
    }

    pub(super) fn step(&mut self, whole: &mut Track<'a, N>, meter: &mut Meter<'_>) -> TurnResult {
        let (weights, seed, nodes) = self.settings;
        match &mut self.stage {
            Stage::Diving(_, run) if run.stalled < nodes / schedule::DIVE_PART => {
                return run.step(whole, meter);
            }
            Stage::Diving(heading, run) => {
                let Some(Leader { layout, player, pushes }) = run.leader(whole, *heading) else {
                    return GAVE_UP;
                };
                let leg = whole.leg.clone();
                self.legs.push(if *heading == Heading::Push {
                    self.before = pushes;
                    Leg { start: layout, player, ..leg }
                } else {
                    self.after = pushes;
                    Leg {
                        targets: layout.occupied,
                        ends: vec![layout],
                        finish: Some(player),
                        ..leg
                    }
                });
                self.stage = Stage::Between;
            }
            Stage::Between => {
                let Some(leg) = self.legs.pop() else {
                    return Ok(Progress::Found([&self.before[..], &self.after].concat()));
                };
                let mut track = whole.along(leg, meter)?;
                let run = Run::new(&mut track, weights, seed, nodes);
                self.stage = Stage::OnLeg(track, run);
            }
            Stage::OnLeg(_, run) if run.stalled >= nodes / 2 => return GAVE_UP,
            Stage::OnLeg(track, run) => match run.step(track, meter)? {
                Progress::Paused => {}
                Progress::Exhausted(_) => return GAVE_UP,
                Progress::Found(pushes) => {
                    self.before.extend(pushes);
                    self.stage = Stage::Between;
                }
            },
        }
        Ok(Progress::Paused)
    }
}

/// A place in the largest piece of floor that these boxes leave beside a part.
fn roomiest_place<const N: usize>(
    track: &Track<'_, N>,
    boxes: Bits<N>,
    part: Bits<N>,
) -> Option<Place> {
    let (grid, beside) = (&track.grid, track.grid.around(part));
    let pieces = grid.pieces(grid.floor - boxes).filter(|piece| piece.meets(&beside));
    pieces.max_by_key(Bits::count)?.places().next()
}
