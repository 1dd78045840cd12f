//! Vicinity search: the best way through the arrangements that are like those of a known solution.
//!
//! ```text
//!        o--o--o                 A few boxes may stray from where the solution has them, for any
//!       /       \                length of time. That lets a box take another route, goal or turn.
//! A--A--A--A--A--A--A--A         Of each layer, only the arrangements with the best prospects are
//!          \--o-----/            expanded, and always the solution's own: the anchors.
//! ```

use sokoforge_engine::Score;

use super::anchors::{self, Anchor};
use super::layer::{Arrival, Rating};
use super::nearness::{Nearest, Nearness, Timetable};
use super::sweep::{Exit, Onward, Scope, Sweep, Visit};
use super::trajectory::Trajectory;
use super::tuning;
use crate::board::{Cell, CellSet, Cells, Heading, Puzzle};
use crate::deadlocks::freeze::Freeze;
use crate::limits::Meter;
use crate::rules::{BoxMove, Candidate};
use crate::searches::potentials::Potentials;
use crate::verdict::{Metric, Stop};

/// What sets one search apart from the next around the same solution. The weights are drawn from
/// their ranges in `tuning`, which explains them.
#[derive(Clone, Copy)]
pub(super) struct Round {
    width: usize,
    progress: i64,
    saved_push: i64,
    stray: i64,
    followed_walk: usize,
    /// A new chain push always looks like a gain, and crowds out the plain ones.
    tries_chains: bool,
    seed: u64,
}

/// It can only find solutions, so nothing follows from its finding none.
pub(super) struct VicinitySearch<'a>(Sweep<'a, Vicinity<'a>>);

/// An arrangement's rank is a guess at what the whole solution would cost by way of it:
///
/// ```text
/// moves so far + the walk to its anchor + the burdens of its boxes + the anchor's toll + strays
/// ```
struct Vicinity<'a> {
    puzzle: &'a Puzzle<'a>,
    path: &'a Trajectory,
    potentials: &'a Potentials,
    round: Round,
    anchors: Vec<Anchor>,
    timetable: Timetable,
    /// For each cell, what a box there is expected to cost yet.
    burdens: Vec<i64>,
    /// For each anchor, what the rest of the solution does cost beyond the burdens of its boxes.
    tolls: Vec<i64>,
    freeze: Freeze,
    parent: Parent,
}

/// The position that was entered last.
#[derive(Default)]
struct Parent {
    /// Kept only under warehouse rules.
    occupied: CellSet,
    nearness: Nearness,
    anchor: usize,
    strays: usize,
    burden: i64,
    pushes_left: i32,
}

impl Round {
    /// It expands so many arrangements of each layer.
    pub(super) fn new(width: usize, chance: &mut fastrand::Rng) -> Self {
        Self {
            width,
            progress: chance.i64(tuning::PROGRESS_PERCENT),
            saved_push: chance.i64(tuning::SAVED_PUSH),
            stray: chance.i64(tuning::STRAY),
            followed_walk: chance.u32(tuning::FOLLOWED_WALK) as usize,
            tries_chains: chance.bool(),
            seed: chance.u64(..),
        }
    }
}

impl<'a> VicinitySearch<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        path: &'a Trajectory,
        metric: Metric,
        potentials: &'a Potentials,
        round: Round,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (board, Score { pushes, moves }) = (puzzle.board, path.score());
        meter.hold(Vicinity::bytes(puzzle, path))?;
        meter.spend(tuning::anchoring_cost(pushes, puzzle.boxes.count(), board.len()))?;
        let saved_push = if metric == Metric::Pushes { round.saved_push } else { 0 };
        let usual_push = moves as i64 * tuning::MOVE / pushes as i64;
        let per_push = usual_push * round.progress / 100 + saved_push;
        let mut noise = fastrand::Rng::with_seed(round.seed);
        let burdens: Vec<i64> = (0..board.len() as Cell)
            .map(|cell| i64::from(potentials.share(cell)) * per_push + noise.i64(tuning::NOISE))
            .collect();
        let anchors = anchors::along(puzzle, path, potentials.heading, round.followed_walk);
        // Less the whole solution's cost, so that ranks stay small.
        let toll = |Anchor { boxes, exit: Exit { rest, .. }, .. }: &Anchor| {
            (rest.moves as i64 - moves as i64) * tuning::MOVE + rest.pushes as i64 * saved_push
                - burden(&burdens, board.occupied(boxes))
        };
        let occupied = anchors.iter().map(|anchor| board.occupied(&anchor.boxes));
        let vicinity = Vicinity {
            puzzle,
            path,
            potentials,
            round: Round { saved_push, ..round },
            timetable: Timetable::new(board.len(), occupied),
            tolls: anchors.iter().map(toll).collect(),
            anchors,
            burdens,
            freeze: Freeze::default(),
            parent: Parent { occupied: board.no_cells(), ..Parent::default() },
        };
        Ok(Self(Sweep::new(puzzle, potentials.heading, metric, vicinity, path.score())))
    }

    /// Searches to the end, while others hold so many bytes. If it is stopped, its gains so far stay.
    pub(super) fn finish(&mut self, held: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Vicinity { puzzle, path, .. } = self.0.scope();
        let held = held + Vicinity::bytes(puzzle, path);
        while self.0.layer().len() > 0 {
            meter.hold(held + self.0.bytes())?;
            self.0.step(meter)?;
        }
        Ok(())
    }

    /// The pushes of a solution that is no worse than the known one.
    pub(super) fn best(&self) -> Option<Vec<BoxMove>> {
        self.0.best()
    }

    /// Whether a wider search would have seen more.
    pub(super) fn was_too_narrow(&self) -> bool {
        self.0.was_too_narrow()
    }
}

#[inline]
fn burden(burdens: &[i64], occupied: &Cells) -> i64 {
    occupied.cells().map(|cell| burdens[cell as usize]).sum()
}

impl Vicinity<'_> {
    fn bytes(puzzle: &Puzzle<'_>, path: &Trajectory) -> usize {
        let anchors = path.pushes.len() + 1;
        anchors * (size_of::<Anchor>() + size_of_val(puzzle.boxes.words()))
            + Timetable::bytes(puzzle.board.len(), anchors)
    }

    /// Without wide boxes, a push frees one cell and fills one, however long its chain is.
    #[inline]
    fn only_cell_entered(&self, candidate: Candidate, child: &Cells) -> Option<Cell> {
        if !self.puzzle.board.has_chains {
            return Some(candidate.to);
        }
        let (occupied, lefts) = child.unpaired();
        occupied.only_one_outside(&self.parent.occupied).filter(|_| lefts.is_empty())
    }
}

impl Scope for Vicinity<'_> {
    fn width(&self) -> Option<usize> {
        Some(self.round.width)
    }

    #[inline]
    fn follow(&self, boxes: &Cells, arrival: Arrival, rating: Rating) -> Option<Onward> {
        let run = self.anchors[rating.anchor as usize].run.as_ref()?;
        let is_open = rating.rank > Rating::FOREMOST
            && arrival.box_move == run.came
            && !run.trail.iter().any(|&cell| boxes.has(cell));
        // The rest of the solution has one push less.
        let rank =
            rating.rank.saturating_sub(self.round.saved_push as i32).max(Rating::FOREMOST + 1);
        let rating = Rating { rank, anchor: rating.anchor + 1 };
        is_open.then_some(Onward { box_move: run.goes, moves: run.moves, rating })
    }

    #[inline]
    fn enter(&mut self, visit: &Visit<'_>, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        let (board, potentials) = (self.puzzle.board, self.potentials);
        let occupied = board.occupied(visit.boxes);
        if board.has_chains {
            meter.spend(tuning::wide_children_cost(
                occupied.count(),
                visit.boxes.unpaired().1.count(),
            ))?;
            self.parent.occupied.copy_from(occupied);
        } else if potentials.heading == Heading::Push && visit.arrival.parent.is_some() {
            let moved = visit.arrival.box_move.to(board);
            if self.freeze.is_deadlock(board, &potentials.live, visit.boxes, moved) {
                return Ok(false);
            }
        }
        let nearness = self.timetable.measure(occupied, visit.rating.anchor as usize);
        let Some(Nearest { anchor, strays }) = nearness.nearest() else { return Ok(false) };
        let (burden, pushes_left) =
            (burden(&self.burdens, occupied), potentials.pushes_left(occupied));
        let occupied = std::mem::take(&mut self.parent.occupied);
        self.parent = Parent { occupied, nearness, anchor, strays, burden, pushes_left };
        Ok(true)
    }

    #[inline]
    fn exit(&self, visit: &Visit<'_>) -> Option<Exit> {
        let mut twins = self.parent.nearness.twins().map(|anchor| &self.anchors[anchor]);
        let twin =
            twins.find(|twin| *twin.boxes == *visit.boxes && visit.region.has(twin.exit.player))?;
        // A level that starts covered is not solved by doing nothing.
        (visit.arrival.parent.is_some() || twin.exit.rest.pushes > 0).then_some(twin.exit)
    }

    fn pushes_from(&self, exit: Exit) -> &[BoxMove] {
        let pushes = &self.path.pushes;
        match self.potentials.heading {
            Heading::Push => &pushes[pushes.len() - exit.rest.pushes..],
            Heading::Pull => &pushes[..exit.rest.pushes],
        }
    }

    #[inline]
    fn rate(&mut self, candidate: Candidate, child: &Cells, moves: u32) -> Option<(u32, Rating)> {
        let (board, potentials, parent) = (self.puzzle.board, self.potentials, &self.parent);
        let (from, occupied) = (candidate.box_move.from(), board.occupied(child));
        let (nearest, burden, pushes_left) = if let Some(to) =
            self.only_cell_entered(candidate, child)
        {
            let live = if board.has_chains { &board.live } else { &potentials.live };
            if board.spare == 0 && !live.has(to) {
                return None;
            }
            let nearest =
                self.timetable.nearest_after(&parent.nearness, parent.strays, [from, to])?;
            let is_chain = to != candidate.to;
            if is_chain && !self.round.tries_chains && nearest.strays > parent.strays {
                return None;
            }
            let burden = parent.burden + self.burdens[to as usize] - self.burdens[from as usize];
            (nearest, burden, parent.pushes_left + potentials.share(to) - potentials.share(from))
        } else {
            let nearest = self.timetable.measure(occupied, parent.anchor).nearest()?;
            (nearest, burden(&self.burdens, occupied), 0)
        };
        let rank = if nearest.strays == 0 {
            Rating::FOREMOST
        } else {
            let walk = board.manhattan(candidate.player, self.anchors[nearest.anchor].exit.player);
            let rank = (i64::from(moves) + i64::from(walk)) * tuning::MOVE
                + burden
                + self.tolls[nearest.anchor]
                + nearest.strays as i64 * self.round.stray;
            rank.clamp(i64::from(Rating::FOREMOST) + 1, i32::MAX.into()) as i32
        };
        // One push of a chain can do the work of several.
        let pushes_left = if board.has_chains { 0 } else { pushes_left.max(0) as u32 };
        Some((pushes_left, Rating { rank, anchor: nearest.anchor as u32 }))
    }
}
