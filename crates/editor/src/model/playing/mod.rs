//! The mode, and moving the player: forwards in play, and backwards from the solved board in pull mode.

mod play;

use std::collections::HashMap;

use sokoforge_engine::{Direction, Draft, Level, Move, Point, PullGame, Rules, Square, Symmetry};
use sokoforge_format::LevelId;
use sokoforge_solver::Job;

pub(crate) use self::play::{Hint, Play};
use super::{Document, Done, Shell, WindowRequest, drawing, solutions};

#[derive(Default)]
pub(crate) struct Playing {
    mode: Mode,
    /// The mode that the action under way has left.
    left: Option<Mode>,
    /// The moves last played in each level.
    runs: HashMap<LevelId, Vec<Direction>>,
}

#[derive(Default)]
pub(crate) enum Mode {
    #[default]
    Draw,
    Play(Box<Play>),
    Pull {
        game: PullGame,
        /// The board that it was started from.
        drawn: Draft,
    },
}

impl Playing {
    pub(crate) fn mode(&self) -> &Mode {
        &self.mode
    }

    pub(crate) fn is_drawing(&self) -> bool {
        matches!(self.mode, Mode::Draw)
    }

    pub(crate) fn play(&self) -> Option<&Play> {
        if let Mode::Play(play) = &self.mode { Some(play) } else { None }
    }

    pub(crate) fn pull(&self) -> Option<&PullGame> {
        if let Mode::Pull { game, .. } = &self.mode { Some(game) } else { None }
    }

    pub(super) fn has_pulled(&self) -> bool {
        self.pull().is_some_and(|game| game.steps().iter().any(|step| step.pushes))
    }

    /// The position, unless the mode is drawing.
    pub(super) fn board(&self) -> Option<&Draft> {
        self.play().map(|play| &play.board).or(self.pull().map(PullGame::board))
    }

    /// What play wants to know from the solver.
    pub(super) fn jobs(&self) -> Vec<Job> {
        self.play().map(Play::jobs).unwrap_or_default()
    }

    fn enter(&mut self, mode: Mode) {
        let old = std::mem::replace(&mut self.mode, mode);
        self.left.get_or_insert(old);
    }

    pub(super) fn commit(&mut self) {
        self.left = None;
    }

    /// Goes back to the mode that a refused action has left, with its moves.
    pub(super) fn roll_back(&mut self) {
        if let Some(mode) = self.left.take() {
            self.mode = mode;
        }
    }

    /// Goes back to drawing.
    pub(super) fn stop(&mut self) {
        self.enter(Mode::Draw);
    }

    /// Goes along to another level, or to the new state of this one.
    pub(super) fn follow(&mut self, has_moved: bool, document: &Document, shell: &mut Shell) {
        let level = document.current().and_then(|current| current.level.as_ref().ok());
        match &self.mode {
            Mode::Play(play) if has_moved || level != Some(&play.level) => {
                self.start_play(document, shell)
            }
            Mode::Pull { drawn, .. }
                if has_moved || drawn != document.draft() || !document.is_classic() =>
            {
                self.stop()
            }
            _ => {}
        }
    }

    /// Turns the last run along with its level.
    pub(super) fn turn_run(&mut self, symmetry: Symmetry, document: &Document) {
        let Some(run) = document.level_id().and_then(|id| self.runs.get_mut(&id)) else { return };
        for step in run {
            *step = symmetry.direction(*step);
        }
    }

    /// Acts on the game, and remembers its moves for the next time that this level is played.
    pub(super) fn in_play(
        &mut self,
        document: &Document,
        shell: &mut Shell,
        act: impl FnOnce(&mut Play),
    ) {
        let (Mode::Play(play), Some(id)) = (&mut self.mode, document.level_id()) else { return };
        act(play);
        self.runs.insert(id, directions(play.game.moves()));
        let player = play.game.position().player();
        shell.ask_window(WindowRequest::Reveal(document.place().corner + player.into()));
    }

    /// Resumes the level's last run, as far as it is still legal.
    pub(super) fn start_play(&mut self, document: &Document, shell: &mut Shell) {
        let Some(mut play) = self.new_play(document, shell) else { return };
        let run = document.level_id().and_then(|id| self.runs.get(&id));
        if document.is_run() {
            play.follow_script(&document.pack().run_steps());
        } else if let Some(run) = run.filter(|run| !run.is_empty()) {
            let legal = play.walk(run);
            play.motion.pieces.clear();
            shell.tell(format!("Resumed with {legal} of your {} moves. Home restarts.", run.len()));
        }
        self.enter(Mode::Play(Box::new(play)));
    }

    /// Goes back to drawing if there is nothing that can be played.
    fn new_play(&mut self, document: &Document, shell: &mut Shell) -> Option<Play> {
        match document.current().map(|current| &current.level) {
            Some(Ok(level)) => return Some(Play::new(level.clone())),
            Some(Err(reason)) => shell.complain(format!("This cannot be played yet: {reason}.")),
            None => {}
        }
        self.stop();
        None
    }

    /// Replays steps from the start, up to the first that is blocked.
    pub(super) fn watch(&mut self, steps: &[Direction], document: &Document, shell: &mut Shell) {
        let Some(mut play) = self.new_play(document, shell) else { return };
        play.walk(steps);
        play.seek(0);
        play.is_replaying = play.length() > 0;
        self.enter(Mode::Play(Box::new(play)));
    }

    /// In play, pasted moves go on from where the player is; otherwise they start the level.
    pub(super) fn play_pasted(
        &mut self,
        steps: &[Direction],
        document: &Document,
        shell: &mut Shell,
    ) {
        if self.play().is_none() {
            self.watch(&[], document, shell);
        }
        let mut legal = steps.len();
        self.in_play(document, shell, |play| legal = play.walk(steps));
        if legal < steps.len() {
            shell.complain(format!("Move {} of the {} pasted is blocked.", legal + 1, steps.len()));
        }
    }

    pub(super) fn seek(&mut self, step: usize, document: &Document, shell: &mut Shell) {
        self.in_play(document, shell, |play| play.seek(step));
    }

    pub(super) fn restart(&mut self, document: &Document, shell: &mut Shell) {
        match self.mode {
            Mode::Pull { .. } => self.start_pull(document, shell),
            _ => self.seek(0, document, shell),
        }
    }

    pub(super) fn step(
        &mut self,
        direction: Direction,
        pull: bool,
        document: &Document,
        shell: &mut Shell,
    ) {
        if let Mode::Pull { game, .. } = &mut self.mode {
            game.step(direction, pull);
        } else {
            self.in_play(document, shell, |play| _ = play.walk(&[direction]));
        }
    }

    pub(super) fn undo_move(&mut self, document: &Document, shell: &mut Shell) {
        if let Mode::Pull { game, .. } = &mut self.mode {
            game.undo();
        } else {
            self.in_play(document, shell, |play| play.seek(play.step().saturating_sub(1)));
        }
    }

    /// For a point of the canvas. The second button lets go of a box, or undoes.
    pub(super) fn click(
        &mut self,
        point: Point,
        is_secondary: bool,
        document: &Document,
        shell: &mut Shell,
    ) {
        let Some(square) = document.on_board(point).square() else { return };
        match &mut self.mode {
            Mode::Play(play) if is_secondary && play.held.is_some() => play.held = None,
            _ if is_secondary => self.undo_move(document, shell),
            Mode::Pull { game, .. } => jump_or_walk(game, square),
            _ => self.in_play(document, shell, |play| play.click(square)),
        }
    }

    pub(super) fn keep_moves(&self, document: &mut Document, shell: &mut Shell) -> Done {
        let Some(play) = self.play() else { return Ok(()) };
        solutions::keep(play.game.moves(), document, shell)
    }

    pub(super) fn start_pull(&mut self, document: &Document, shell: &mut Shell) {
        match PullGame::new(document.draft()) {
            _ if !document.is_classic() => shell.complain("Pull mode is for classic rules."),
            Some(game) => self.enter(Mode::Pull { game, drawn: document.draft().clone() }),
            None => shell.complain("Pull mode needs a goal, some free floor, and no wide box."),
        }
    }

    /// Makes the pulled position the level's start, and the pulls reversed its solution.
    pub(super) fn use_as_start(&mut self, document: &mut Document, shell: &mut Shell) -> Done {
        let Some(game) = self.pull() else { return Ok(()) };
        let strokes: Vec<_> =
            game.board().squares().map(|(square, tile)| (square.into(), tile)).collect();
        drawing::paint(&strokes, document, shell)?;
        solutions::keep(&game.solution(), document, shell)?;
        self.stop();
        if let Some(id) = document.level_id() {
            self.runs.remove(&id);
        }
        Ok(())
    }
}

pub(super) fn directions(moves: &[Move]) -> Vec<Direction> {
    moves.iter().map(|made| made.direction).collect()
}

fn jump_or_walk(game: &mut PullGame, square: Square) {
    if game.jump(square) {
        return;
    }
    let Ok(level) = Level::new(game.board().clone(), Rules::Classic) else { return };
    for step in level.start().walk_to(square).unwrap_or_default() {
        game.step(step, false);
    }
}
