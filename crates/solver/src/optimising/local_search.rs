//! Local search: one solution, improved by rounds of vicinity search that widen when they gain nothing.

use sokoforge_engine::Position;

use super::trajectory::Trajectory;
use super::tuning;
use super::vicinity::{Round, VicinitySearch};
use crate::board::{Heading, Puzzle};
use crate::limits::{Meter, Options};
use crate::rules::BoxMove;
use crate::searches::potentials::Potentials;
use crate::solve::replay;
use crate::tuning::size;
use crate::verdict::{Metric, Stop};

/// What all local searches of one puzzle share.
pub(super) struct Problem<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) position: &'a Position,
    pub(super) metric: Metric,
    pub(super) forwards: Potentials,
    /// Seen from the end, to put a push off is to bring it forward, which finds other gains.
    backwards: Option<Potentials>,
    /// Makes each round differ from the last, though alike on every machine.
    chance: fastrand::Rng,
}

pub(super) struct LocalSearch {
    pub(super) path: Trajectory,
    width: usize,
    rounds: u32,
    /// Whether wider rounds would see no more.
    pub(super) is_spent: bool,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        position: &'a Position,
        metric: Metric,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let forwards = Potentials::new(puzzle, Heading::Push, meter)?;
        let mut backwards = None;
        if puzzle.can_pull() {
            backwards = Some(Potentials::new(puzzle, Heading::Pull, meter)?);
        }
        let chance = fastrand::Rng::with_seed(tuning::SEED);
        Ok(Self { puzzle, position, metric, forwards, backwards, chance })
    }

    /// Has the engine make some pushes, with the shortest walks between them.
    pub(super) fn play(&self, pushes: &[BoxMove], meter: &Meter<'_>) -> Option<Trajectory> {
        // On any but a huge board this is too quick to be worth cancelling, which would lose a gain.
        let unhurried = Options::default();
        let is_huge = self.puzzle.board.len() > size::PLANNED_CELLS;
        let meter = if is_huge { meter } else { &Meter::new(&unhurried) };
        let moves = replay(self.position, self.puzzle.board, pushes, meter)?;
        Some(Trajectory::new(self.puzzle, moves))
    }
}

impl LocalSearch {
    pub(super) fn new(path: Trajectory) -> Self {
        Self { path, width: tuning::LEAST_WIDTH, rounds: 0, is_spent: false }
    }

    /// One round, while others hold so many bytes. If it is stopped, its gains so far are kept.
    pub(super) fn run_round(
        &mut self,
        problem: &mut Problem<'_>,
        held: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        if self.rounds == 0
            && let Some(pushes) = self.path.without_loops(problem.puzzle, meter)?
        {
            self.offer(&pushes, problem, meter);
        }
        self.rounds += 1;
        let (before, round) = (self.path.score(), Round::new(self.width, &mut problem.chance));
        let backwards = problem.backwards.as_ref().filter(|_| self.rounds.is_multiple_of(2));
        let potentials = backwards.unwrap_or(&problem.forwards);
        let mut search = VicinitySearch::new(
            problem.puzzle,
            &self.path,
            problem.metric,
            potentials,
            round,
            meter,
        )?;
        let result = search.finish(held, meter);
        let (pushes, was_narrow) = (search.best(), search.was_too_narrow());
        if let Some(pushes) = pushes {
            self.offer(&pushes, problem, meter);
        }
        if self.path.score() == before {
            self.width = self.width * tuning::WIDENING_PERCENT / 100;
            self.is_spent = !was_narrow;
        }
        result
    }

    /// A trajectory that is as good takes the place of ours, since other gains may be near it.
    fn offer(&mut self, pushes: &[BoxMove], problem: &Problem<'_>, meter: &Meter<'_>) {
        if let Some(path) = problem.play(pushes, meter)
            && problem.metric.order(path.score()) <= problem.metric.order(self.path.score())
        {
            self.path = path;
        }
    }

    /// The wider its rounds have had to become, the less it may be behind.
    pub(super) fn may_overtake(&self, incumbent: &Self, metric: Metric) -> bool {
        let (ours, theirs) =
            (metric.order(self.path.score()), metric.order(incumbent.path.score()));
        let (ours, theirs) =
            if ours.0 == theirs.0 { (ours.1, theirs.1) } else { (ours.0, theirs.0) };
        let (gap, most_gap) = (ours - theirs, theirs * tuning::CHALLENGER_GAP / 100);
        !self.is_spent
            && self.width <= incumbent.width.max(tuning::LEAST_WIDTH * 2)
            && gap * self.width.isqrt() <= most_gap
    }
}
