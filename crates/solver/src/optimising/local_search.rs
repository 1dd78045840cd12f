//! One solution on its way up, by rounds of vicinity search.

use sokoforge_engine::Position;

use super::line::Line;
use super::tuning;
use super::vicinity::{Round, VicinitySearch};
use crate::board::{Heading, Puzzle};
use crate::options::{Meter, Metric, Options, Stop};
use crate::rules::BoxMove;
use crate::searches::outlook::Outlook;
use crate::solve::replay;
use crate::tuning::size;

/// What all climbers of one puzzle share.
pub(super) struct Slope<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) position: &'a Position,
    pub(super) metric: Metric,
    pub(super) forwards: Outlook,
    /// Seen from the end, to put a push off is to bring it forward, which finds other gains.
    backwards: Option<Outlook>,
    /// Makes each round differ from the last, though alike on every machine.
    chance: fastrand::Rng,
}

pub(super) struct Climber {
    pub(super) line: Line,
    width: usize,
    rounds: u32,
    /// Whether wider rounds would see no more.
    pub(super) is_spent: bool,
}

impl<'a> Slope<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        position: &'a Position,
        metric: Metric,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let forwards = Outlook::new(puzzle, Heading::Push, meter)?;
        let mut backwards = None;
        if puzzle.can_pull() {
            backwards = Some(Outlook::new(puzzle, Heading::Pull, meter)?);
        }
        let chance = fastrand::Rng::with_seed(tuning::SEED);
        Ok(Self { puzzle, position, metric, forwards, backwards, chance })
    }

    /// Has the engine make some pushes, with the shortest walks between them.
    pub(super) fn play(&self, pushes: &[BoxMove], meter: &Meter<'_>) -> Option<Line> {
        // On any but a huge board this is too quick to be worth cancelling, which would lose a gain.
        let unhurried = Options::default();
        let is_huge = self.puzzle.board.len() > size::PLANNED_CELLS;
        let meter = if is_huge { meter } else { &Meter::new(&unhurried) };
        let moves = replay(self.position, self.puzzle.board, pushes, meter)?;
        Some(Line::new(self.puzzle, moves))
    }
}

impl Climber {
    pub(super) fn new(line: Line) -> Self {
        Self { line, width: tuning::LEAST_WIDTH, rounds: 0, is_spent: false }
    }

    /// One round, while others hold so many bytes. If it is stopped, its gains so far are kept.
    pub(super) fn climb(
        &mut self,
        slope: &mut Slope<'_>,
        held: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        if self.rounds == 0
            && let Some(pushes) = self.line.without_loops(slope.puzzle, meter)?
        {
            self.offer(&pushes, slope, meter);
        }
        self.rounds += 1;
        let (before, round) = (self.line.score(), Round::new(self.width, &mut slope.chance));
        let backwards = slope.backwards.as_ref().filter(|_| self.rounds.is_multiple_of(2));
        let outlook = backwards.unwrap_or(&slope.forwards);
        let mut search =
            VicinitySearch::new(slope.puzzle, &self.line, slope.metric, outlook, round, meter)?;
        let result = search.finish(held, meter);
        let (pushes, was_narrow) = (search.best(), search.was_too_narrow());
        if let Some(pushes) = pushes {
            self.offer(&pushes, slope, meter);
        }
        if self.line.score() == before {
            self.width = self.width * tuning::WIDENING_PERCENT / 100;
            self.is_spent = !was_narrow;
        }
        result
    }

    /// A line that is as good takes the place of ours, since other gains may be near it.
    fn offer(&mut self, pushes: &[BoxMove], slope: &Slope<'_>, meter: &Meter<'_>) {
        if let Some(line) = slope.play(pushes, meter)
            && slope.metric.order(line.score()) <= slope.metric.order(self.line.score())
        {
            self.line = line;
        }
    }

    /// The wider its rounds have had to become, the less it may be behind.
    pub(super) fn may_overtake(&self, leader: &Self, metric: Metric) -> bool {
        let (ours, theirs) = (metric.order(self.line.score()), metric.order(leader.line.score()));
        let (ours, theirs) =
            if ours.0 == theirs.0 { (ours.1, theirs.1) } else { (ours.0, theirs.0) };
        let (gap, most_gap) = (ours - theirs, theirs * tuning::RIVAL_GAP / 100);
        !self.is_spent
            && self.width <= leader.width.max(tuning::LEAST_WIDTH * 2)
            && gap * self.width.isqrt() <= most_gap
    }
}
