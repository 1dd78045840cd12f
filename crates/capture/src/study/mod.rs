//! A careful look at one guess: finer groups, and the solver's word on their names.

mod belief;
mod board;
mod doubts;

use sokoforge_engine::{Draft, Level, Rules, Tile};
use sokoforge_solver::{Limits, Monitor, Verdict, solve};

use crate::canvas::Canvas;
use crate::cost::{Cost, DOUBTFUL};
use crate::groups::Groups;
use crate::guess::{self, Guess};
use crate::naming::{BOX_IN_CORNER, Naming, Wanted};
use crate::patch::Patch;
use crate::sheet::Sheet;
use crate::{merit, walls};

/// A picture of a lost game is rare, but not unheard of.
const UNSOLVABLE: Cost = 6.0;
const UNDECIDED: Cost = 0.7;
/// Habits help to choose, but this share of them is not trusted to silence a doubt.
const DISTRUST: f32 = 0.55;
/// By how much finer groups must fit worse for rough ones to be used.
const BLURRED: Cost = 8.0;
/// For each of the first few namings. The others meet only the solver's quick proofs.
const NODES: u64 = 4_000;
const MOST_SEARCHED: usize = 6;
/// For the best two, if they are close.
const MORE_NODES: u64 = 30_000;
const MOST_JUDGED: usize = 16;

pub(crate) struct Study {
    sheet: Sheet,
    guess: Guess,
    groups: Groups,
    room_cost: Cost,
    /// Not empty, the cheapest first.
    namings: Vec<Judged>,
}

struct Judged {
    naming: Naming,
    /// With the solver's word.
    cost: Cost,
    /// `None` if it is no level.
    verdict: Option<Verdict>,
}

impl Study {
    pub(crate) fn new(
        canvas: &Canvas,
        sheet: Sheet,
        guess: Guess,
        monitor: &Monitor,
    ) -> Option<Self> {
        let named = |groups: Groups| {
            let wanted = Wanted { bound: 200.0, slack: UNSOLVABLE + 2.0 * DOUBTFUL, steps: 80_000 };
            let namings = guess::named(&sheet, &guess.room, &groups, wanted);
            (namings.first().map_or(Cost::MAX, |best| best.cost), groups, namings)
        };
        let (fine, rough) = (
            named(Groups::fine(canvas, &sheet, &guess.room)),
            named(Groups::rough(&sheet, &guess.room)),
        );
        // In a small, blurred picture, the fine look sees mostly each square's neighbours.
        let (_, groups, namings) = if fine.0 > rough.0 + BLURRED { rough } else { fine };
        let room_cost = walls::cost(&sheet, &guess.room)
            - merit::as_named(&sheet, &guess.room, &groups, &namings.first()?.tiles);
        let mut study = Self { sheet, guess, groups, room_cost, namings: Vec::new() };
        let mut least = Cost::MAX;
        for naming in namings {
            if naming.cost - naming.by_habit * DISTRUST > least + DOUBTFUL {
                continue;
            }
            let judged = study.judged(
                naming,
                if study.namings.len() < MOST_SEARCHED { NODES } else { 0 },
                monitor,
            );
            least = least.min(judged.cost);
            study.namings.push(judged);
            if study.namings.len() == MOST_JUDGED {
                break;
            }
        }
        study.namings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        (!study.namings.is_empty()).then_some(study)
    }

    fn judged(&self, naming: Naming, nodes: u64, monitor: &Monitor) -> Judged {
        let level = Level::new(self.room_draft(&naming), Rules::Classic).ok();
        let verdict =
            level.map(|it| solve(&it.start(), &Limits::nodes(nodes).options(monitor)).verdict);
        let more = match verdict {
            Some(Verdict::Solved(_)) => 0.0,
            Some(Verdict::Unknown(_)) => UNDECIDED,
            Some(Verdict::Unsolvable(_)) if naming.has_box_in_corner => UNSOLVABLE - BOX_IN_CORNER,
            Some(Verdict::Unsolvable(_)) => UNSOLVABLE,
            // It has paid for its counts already.
            None => UNSOLVABLE / 2.0,
        };
        Judged { cost: naming.cost + more, naming, verdict }
    }

    /// Gives the solver longer on the first two namings, if they are close and it has not decided them.
    pub(crate) fn settle(&mut self, monitor: &Monitor) {
        if self.namings.get(1).is_some_and(|second| second.cost < self.namings[0].cost + DOUBTFUL) {
            for rank in 0..2 {
                if matches!(self.namings[rank].verdict, Some(Verdict::Unknown(_))) {
                    self.namings[rank] =
                        self.judged(self.namings[rank].naming.clone(), MORE_NODES, monitor);
                }
            }
            self.namings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
    }

    pub(crate) fn cost(&self) -> Cost {
        self.room_cost + self.namings[0].cost
    }

    /// The look of the first of these kinds that the room has.
    fn model(&self, kinds: &[Tile]) -> Option<&Patch> {
        let tiles = &self.namings[0].naming.tiles;
        let group = kinds.iter().find_map(|kind| tiles.iter().position(|tile| tile == kind))?;
        Some(&self.groups.groups[group].patch)
    }

    /// The room with solid wall all round.
    fn room_draft(&self, naming: &Naming) -> Draft {
        let (first, last) = self.guess.room.bounds(&self.sheet, 1);
        let part = self.sheet.grid.part(first, last);
        let mut draft =
            Draft::blank(part.counts[0].into(), part.counts[1].into()).unwrap_or_default();
        part.squares().for_each(|square| draft.set(square, Tile::Wall));
        for (group, &tile) in self.groups.groups.iter().zip(&naming.tiles) {
            for &cell in &group.cells {
                draft.set(self.sheet.grid.square(cell - self.sheet.grid.index(first)), tile);
            }
        }
        draft
    }
}
