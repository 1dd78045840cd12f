//! One game of a level backwards, with a timeline.

use sokoforge_engine::{Direction, Draft, Level, Move, Point, PullGame, Rules, Square};

use super::attempts::Line;

pub(crate) struct Pull {
    pub(crate) game: PullGame,
    /// The board that it was started from.
    pub(super) drawn: Draft,
    /// Where the player stood before the first step.
    start: Square,
    /// The steps made, then those that were undone.
    timeline: Vec<Move>,
}

impl Pull {
    pub(super) fn new(drawn: &Draft) -> Option<Self> {
        let game = PullGame::new(drawn)?;
        Some(Self { start: game.player(), game, drawn: drawn.clone(), timeline: Vec::new() })
    }

    /// Goes on with an attempt, up to the first step that is blocked or finds no box to pull.
    pub(super) fn resume(&mut self, line: &Line) {
        let Some(start) = line.start.and_then(Point::square) else { return };
        if start != self.start && !self.game.jump(start) {
            return;
        }
        self.start = start;
        for &step in &line.steps {
            if self.game.step(step.direction, step.pushes) != Some(step) {
                break;
            }
            self.timeline.push(step);
        }
        self.seek(line.made);
    }

    pub(super) fn line(&self) -> Line {
        Line { start: Some(self.start.into()), steps: self.timeline.clone(), made: self.step() }
    }

    /// The place on the timeline.
    pub(crate) fn step(&self) -> usize {
        self.game.steps().len()
    }

    pub(crate) fn length(&self) -> usize {
        self.timeline.len()
    }

    pub(super) fn seek(&mut self, step: usize) {
        let step = step.min(self.length());
        while self.step() > step && self.game.undo().is_some() {}
        for &redone in &self.timeline[self.step()..step] {
            self.game.step(redone.direction, redone.pushes);
        }
        debug_assert_eq!(self.step(), step, "every step of the timeline can be reached");
    }

    /// A step that leaves the timeline drops the rest of it.
    pub(super) fn walk(&mut self, direction: Direction, pull: bool) {
        let index = self.step();
        let Some(made) = self.game.step(direction, pull) else { return };
        if self.timeline.get(index) != Some(&made) {
            self.timeline.truncate(index);
            self.timeline.push(made);
        }
    }

    /// Puts the player on a square or, after the first pull, walks him there.
    pub(super) fn click(&mut self, square: Square) {
        if self.game.jump(square) {
            (self.start, self.timeline) = (square, Vec::new());
            return;
        }
        let Ok(level) = Level::new(self.game.board().clone(), Rules::Warehouse) else { return };
        for step in level.start().walk_to(square).unwrap_or_default() {
            self.walk(step, false);
        }
    }
}
