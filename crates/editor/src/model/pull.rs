//! Pull mode: designing backwards from the solved board.

use sokoforge_engine::{PullGame, Rules};

use super::{Done, Editor, Mode};

impl Editor {
    pub(super) fn start_pull(&mut self) {
        let is_classic = self
            .current
            .as_ref()
            .is_some_and(|current| current.entry.rules() == Ok(Rules::Classic));
        match PullGame::new(&self.draft()) {
            _ if !is_classic => self.complain("Pull mode is for classic rules."),
            Some(game) => self.mode = Mode::Pull(game),
            None => self.complain("Pull mode needs a goal, some free floor, and no wide box."),
        }
    }

    pub(super) fn use_as_start(&mut self) -> Done {
        let Mode::Pull(game) = &self.mode else { return Ok(()) };
        let strokes: Vec<_> =
            game.board().squares().map(|(square, tile)| (square.into(), tile)).collect();
        let solution = game.solution();
        self.paint(&strokes)?;
        self.mode = Mode::Draw;
        self.document.pack().id(self.place.index).and_then(|id| self.runs.remove(&id));
        self.keep(&solution)
    }
}
