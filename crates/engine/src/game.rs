use crate::{Direction, Level, Move, Position};

/// A level in play, with undo and redo.
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    /// The moves made, then those that were undone.
    timeline: Vec<Move>,
    /// The cells that each push moved, one push after another.
    touched: Vec<usize>,
    /// Where each push starts in `touched`.
    push_starts: Vec<usize>,
}

impl Game {
    /// A game at the level's start.
    pub fn new(level: &Level) -> Self {
        Self {
            position: level.start(),
            timeline: Vec::new(),
            touched: Vec::new(),
            push_starts: Vec::new(),
        }
    }

    /// Where everything stands now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that led here.
    pub fn moves(&self) -> &[Move] {
        &self.timeline[..self.position.score().moves]
    }

    /// The moves that led here, then those that [`Game::redo`] would make.
    pub fn timeline(&self) -> &[Move] {
        &self.timeline
    }

    /// Makes a step. One that leaves the timeline drops the rest of it; a refused one changes nothing.
    pub fn step(&mut self, direction: Direction) -> Option<Move> {
        let index = self.moves().len();
        let played = self.position.step(direction)?;
        if played.pushes {
            self.push_starts.push(self.touched.len());
            self.touched.extend_from_slice(self.position.touched());
        }
        if self.timeline.get(index) != Some(&played) {
            self.timeline.truncate(index);
            self.timeline.push(played);
        }
        Some(played)
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Move> {
        let played = *self.moves().last()?;
        let start = if played.pushes { self.push_starts.pop()? } else { self.touched.len() };
        self.position.take_back(played, &self.touched[start..]);
        self.touched.truncate(start);
        debug_assert_eq!(self.push_starts.len(), self.position.score().pushes);
        Some(played)
    }

    /// Makes the next move of the timeline again.
    pub fn redo(&mut self) -> Option<Move> {
        let next = *self.timeline.get(self.moves().len())?;
        self.step(next.direction)
    }

    /// Undoes or redoes until this many moves are made, or the timeline ends.
    pub fn seek(&mut self, moves: usize) {
        while self.moves().len() > moves && self.undo().is_some() {}
        while self.moves().len() < moves && self.redo().is_some() {}
    }

    /// Goes back to the start, and keeps the timeline.
    pub fn restart(&mut self) {
        self.seek(0);
    }
}
