//! The macro moves that are worth trying in a position, each with the features that it leads to.
//!
//! ```text
//! position --lost?--> boxes worth moving --routes--> moves with features --> advisors' picks
//! ```

use super::features::{ADVISORS, Features, advice};
use super::hotspots::Hotspots;
use super::plan::Plan;
use super::style::Style;
use super::waste::WastePenalty;
use crate::board::distances::Distances;
use crate::board::regions::Regions;
use crate::board::{Board, Cell, CellSet, Cells, Heading};
use crate::guesses::Pruner;
use crate::guesses::pattern_search::PatternSearch;
use crate::limits::Meter;
use crate::rules::macro_moves::{MacroMove, Routes};
use crate::tuning::weight::Tie;
use crate::tuning::{cost, weight};
use crate::verdict::Stop;

/// Loops are counted from here, since their number may go either way.
const MIDDLE_LOOPS: i32 = 128;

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
    board: &'a Board,
    heading: Heading,
    /// From where a box can get to a target.
    pub(super) live: CellSet,
    /// Where a box may be put: a spare one needs no target.
    pub(super) allowed: CellSet,
    /// For each cell, the pushes to the nearest target.
    nearest: Vec<u16>,
    hotspots: Hotspots,
    pruner: Pruner,
    pub(super) patterns: PatternSearch<'a>,
    pub(super) routes: Routes,
    openings: CellSet,
    pub(super) penalty: Option<WastePenalty>,
}

/// The position whose macro moves are listed.
pub(super) struct Situation<'a> {
    pub(super) boxes: &'a mut Cells,
    /// Where the player can walk.
    pub(super) home: &'a Cells,
    pub(super) now: Features,
    /// The waste on the way here.
    pub(super) wasted: i32,
}

impl Choice {
    pub(super) fn macro_move(self) -> MacroMove {
        MacroMove { from: self.from.into(), to: self.to.into(), side: self.side }
    }
}

impl<'a> Chooser<'a> {
    pub(super) fn new(
        board: &'a Board,
        heading: Heading,
        distances: &Distances,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (live, mut routes) = (distances.live.clone(), Routes::new(board));
        let blocking = if heading == Heading::Push { live.clone() } else { board.no_cells() };
        Ok(Self {
            board,
            heading,
            allowed: if board.spare > 0 { board.all_cells() } else { live.clone() },
            nearest: (0..board.len() as Cell)
                .map(|cell| distances.nearest(cell).min(weight::FARTHEST_BOX))
                .collect(),
            hotspots: Hotspots::new(board, &mut routes, &blocking, meter)?,
            pruner: Pruner::new(board, &live),
            patterns: PatternSearch::new(board, &live),
            live,
            routes,
            openings: board.no_cells(),
            penalty: None,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.pruner.bytes(self.board) + self.hotspots.bytes() + self.patterns.bytes()
    }

    /// The features of a position that no macro move has led to.
    pub(super) fn measure(&mut self, boxes: &Cells, plan: &Plan) -> Features {
        let mut regions = Regions::default();
        regions.label(self.board, boxes);
        Features::new(
            plan.progress(boxes),
            regions.count as i32,
            MIDDLE_LOOPS,
            self.hotspots.survey(boxes),
            0,
        )
    }

    /// Fills in the macro moves of a position. There are none if it looks lost.
    pub(super) fn list(
        &mut self,
        Situation { boxes, home, now, wasted }: Situation<'_>,
        plan: &Plan,
        style: Style,
        choices: &mut Vec<Choice>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let board = self.board;
        choices.clear();
        meter.spend(cost::macro_position(board.len()))?;
        let movable = match self.heading {
            Heading::Push => self.pruner.movable(board, boxes, home, meter)?,
            Heading::Pull => Some(boxes.to_owned()),
        };
        let Some(movable) = movable else { return Ok(()) };
        let nearest = |cell: Cell| i32::from(self.nearest[cell as usize]);
        let (distance, blockings) =
            (boxes.cells().map(nearest).sum::<i32>(), self.hotspots.survey(boxes));
        self.routes.survey(boxes);

        for from in movable.cells() {
            if !self.routes.explore(board, self.heading, from, home, &self.allowed) {
                continue;
            }
            meter.spend(cost::macro_moves(self.routes.waypoints.len()))?;
            boxes.flip(from);
            let (here, progress) = (self.routes.waypoints[0], plan.progress(boxes));
            plan.find_openings(boxes, progress, &mut self.openings);
            let first = choices.len();
            choices.extend(self.routes.waypoints[1..].iter().map(|waypoint| {
                let distance = if style.weights.tie == Tie::Shortest {
                    waypoint.length as i32
                } else {
                    distance - nearest(from) + nearest(waypoint.cell)
                };
                let features = Features::new(
                    plan.progress_with(boxes, progress, &self.openings, waypoint.cell),
                    i32::from(now.pieces) + i32::from(waypoint.more_pieces - here.more_pieces),
                    i32::from(now.loops) + i32::from(waypoint.closed_loops)
                        - i32::from(here.closed_loops),
                    blockings + self.hotspots.change(from, waypoint.cell),
                    distance + style.noise.of(from, waypoint.cell) as i32,
                );
                Choice {
                    is_advised: false,
                    features,
                    from: from as u16,
                    to: waypoint.cell as u16,
                    side: waypoint.side,
                }
            }));
            boxes.flip(from);
            if let Some(penalty) = &self.penalty {
                for (choice, to) in choices[first..].iter_mut().zip(&self.routes.waypoints[1..]) {
                    choice.features = choice.features.with_waste(penalty.waste(from, to));
                }
            }
        }
        if let Some(penalty) = &self.penalty {
            choices.retain(|choice| wasted + i32::from(choice.features.waste) <= penalty.allowance);
        }
        advise(choices, now, *movable != *boxes);
        Ok(())
    }
}

/// Each advisor picks the best macro move of those that it likes. Where a corral forces a push, the
/// best macro move of all is no fault either.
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
        if let Some(choice) = choices.get_mut(index) {
            choice.is_advised = true;
        }
    }
}
