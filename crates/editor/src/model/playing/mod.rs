//! The mode, and moving the player: forwards in play, and backwards from the solved board in pull mode.

mod attempts;
mod play;
mod pull;
mod stored;
mod turns;

use sokoforge_engine::{Direction, Draft, Level, Move, Point, PullGame, Score, counted};
use sokoforge_tasks::Job;

pub(super) use self::attempts::Attempts;
use self::attempts::{Line, Way};
pub(crate) use self::play::{Hint, Play};
pub(crate) use self::pull::Pull;
pub(super) use self::stored::StoredAttempt;
use super::{Checks, Document, Done, Shell, WindowRequest, drawing, solutions};

#[derive(Default)]
pub(crate) struct Playing {
    mode: Mode,
    /// The mode that the action under way has left.
    left: Option<Mode>,
    pub(super) attempts: Attempts,
}

#[derive(Default)]
pub(crate) enum Mode {
    #[default]
    Draw,
    Play(Box<Play>),
    Pull(Box<Pull>),
}

/// What becomes of the undone steps, if the game leaves its timeline.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaving {
    /// The user has chosen another way, so they go.
    Corrected,
    /// They stay, as an attempt of their own.
    Displaced,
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
        if let Mode::Pull(pull) = &self.mode { Some(&pull.game) } else { None }
    }

    pub(super) fn has_played(&self) -> bool {
        self.play().is_some_and(|play| !play.is_watched && play.step() > 0)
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
        self.attempts.follow(document.pack());
        let level = document.current().and_then(|current| current.level.as_ref().ok());
        match &self.mode {
            Mode::Play(play) if has_moved || level != Some(&play.level) => {
                self.start_play(document, shell)
            }
            Mode::Pull(pull) if has_moved || pull.drawn != *document.draft() => self.stop(),
            _ => {}
        }
    }

    /// The user's own timeline. `None` while drawing or watching.
    fn line(&self) -> Option<(Way, Line)> {
        match &self.mode {
            Mode::Play(play) if !play.is_watched => Some((Way::Played, play.line())),
            Mode::Pull(pull) => Some((Way::Pulled, pull.line())),
            _ => None,
        }
    }

    /// Acts on the game, and records what the user has made of it.
    fn act(
        &mut self,
        leaving: Leaving,
        document: &Document,
        shell: &mut Shell,
        act: impl FnOnce(&mut Mode),
    ) {
        let before = self.line();
        act(&mut self.mode);
        let changed = self.line().filter(|after| Some(after) != before.as_ref());
        if let (Some((way, line)), Ok(entry)) = (changed, document.entry()) {
            let corrected = before.filter(|_| leaving == Leaving::Corrected).map(|(_, line)| line);
            let count = self.attempts.count(entry.id(), way);
            self.attempts.record(entry, way, line, corrected.as_ref());
            if count > 0 && self.attempts.count(entry.id(), way) > count {
                shell.tell("This is a new attempt. “Other attempt” goes back to the one before.");
            }
        }
        let player = self.play().map(|play| play.game.position().player());
        if let Some(player) = player.or(self.pull().map(PullGame::player)) {
            shell.ask_window(WindowRequest::Reveal(document.place().corner + player.into()));
        }
    }

    /// Acts on the game, if it is played forwards. It drops none of the user's moves.
    pub(super) fn in_play(
        &mut self,
        document: &Document,
        shell: &mut Shell,
        act: impl FnOnce(&mut Play),
    ) {
        self.act(Leaving::Displaced, document, shell, |mode| {
            if let Mode::Play(play) = mode {
                act(play);
            }
        });
    }

    /// Resumes the level's attempt. A warehouse run shows its own moves first.
    pub(super) fn start_play(&mut self, document: &Document, shell: &mut Shell) {
        if !document.is_run() {
            return self.resume_play(document, shell);
        }
        let Some(level) = self.playable(document, shell) else { return };
        let mut play = Play::new(level);
        play.follow_script(&document.pack().run_steps());
        self.enter(Mode::Play(Box::new(play)));
    }

    fn resume_play(&mut self, document: &Document, shell: &mut Shell) {
        let Some(level) = self.playable(document, shell) else { return };
        let line = self.attempt(Way::Played, document);
        let play = Play::resume(level, &line);
        tell_resumed(&line, play.length(), shell);
        if play.length() == line.steps.len() && play.line().steps != line.steps {
            shell.tell("The board has changed, so your moves push differently now.");
        }
        self.enter(Mode::Play(Box::new(play)));
    }

    fn attempt(&self, way: Way, document: &Document) -> Line {
        document.level_id().and_then(|id| self.attempts.line(id, way)).unwrap_or_default()
    }

    pub(super) fn has_other_attempt(&self, document: &Document) -> bool {
        let count = |way| document.level_id().map_or(0, |id| self.attempts.count(id, way));
        match &self.mode {
            Mode::Draw => false,
            Mode::Play(play) => count(Way::Played) > usize::from(!play.is_watched),
            Mode::Pull(_) => count(Way::Pulled) > 1,
        }
    }

    /// Goes from watching to the user's moves, and from those to the attempt before.
    pub(super) fn other_attempt(&mut self, document: &Document, shell: &mut Shell) {
        if let Some(((way, _), id)) = self.line().zip(document.level_id()) {
            self.attempts.go_to_other(id, way);
        }
        match self.mode {
            Mode::Draw => {}
            Mode::Play(_) => self.resume_play(document, shell),
            Mode::Pull(_) => self.start_pull(document, shell),
        }
    }

    /// Goes back to drawing if there is nothing that can be played.
    fn playable(&mut self, document: &Document, shell: &mut Shell) -> Option<Level> {
        match document.current().map(|current| &current.level) {
            Some(Ok(level)) => return Some(level.clone()),
            Some(Err(reason)) => shell.complain(format!("This cannot be played yet: {reason}.")),
            None => {}
        }
        self.stop();
        None
    }

    /// Replays steps from the start, up to the first that is blocked.
    pub(super) fn watch(&mut self, steps: &[Direction], document: &Document, shell: &mut Shell) {
        let Some(level) = self.playable(document, shell) else { return };
        let mut play = Play::new(level);
        play.walk(steps);
        play.seek(0);
        (play.is_replaying, play.is_watched) = (play.length() > 0, true);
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

    pub(super) fn hint(&mut self, checks: &Checks, document: &Document, shell: &mut Shell) {
        self.in_play(document, shell, |play| play.hint(checks, document));
    }

    /// The place on the timeline, and the timeline's length.
    fn progress(&self) -> (usize, usize) {
        match &self.mode {
            Mode::Draw => (0, 0),
            Mode::Play(play) => (play.step(), play.length()),
            Mode::Pull(pull) => (pull.step(), pull.length()),
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        self.progress().0 > 0
    }

    pub(super) fn can_redo(&self) -> bool {
        let (step, length) = self.progress();
        step < length
    }

    pub(super) fn seek(&mut self, step: usize, document: &Document, shell: &mut Shell) {
        self.act(Leaving::Displaced, document, shell, |mode| match mode {
            Mode::Draw => {}
            Mode::Play(play) => play.seek(step),
            Mode::Pull(pull) => pull.seek(step),
        });
    }

    pub(super) fn undo_move(&mut self, document: &Document, shell: &mut Shell) {
        self.seek(self.progress().0.saturating_sub(1), document, shell);
    }

    pub(super) fn redo_move(&mut self, document: &Document, shell: &mut Shell) {
        self.seek(self.progress().0 + 1, document, shell);
    }

    pub(super) fn step(
        &mut self,
        direction: Direction,
        pulls: bool,
        document: &Document,
        shell: &mut Shell,
    ) {
        self.act(Leaving::Corrected, document, shell, |mode| match mode {
            Mode::Draw => {}
            Mode::Play(play) => _ = play.walk(&[direction]),
            Mode::Pull(pull) => pull.walk(direction, pulls),
        });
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
            _ => self.act(Leaving::Corrected, document, shell, |mode| match mode {
                Mode::Draw => {}
                Mode::Play(play) => play.click(square),
                Mode::Pull(pull) => pull.click(square),
            }),
        }
    }

    pub(super) fn keep_moves(&self, document: &mut Document, shell: &mut Shell) -> Done {
        let Some(play) = self.play() else { return Ok(()) };
        solutions::keep_own(play.game.moves(), document, shell)
    }

    /// Resumes the level's pulls.
    pub(super) fn start_pull(&mut self, document: &Document, shell: &mut Shell) {
        match Pull::new(document.draft()) {
            _ if document.is_run() => shell.complain("A warehouse run has no goals to pull from."),
            Some(mut pull) => {
                let line = self.attempt(Way::Pulled, document);
                pull.resume(&line);
                tell_resumed(&line, pull.length(), shell);
                self.enter(Mode::Pull(Box::new(pull)));
            }
            None => shell.complain(
                "Pull mode needs a goal, boxes that can cover the goals, and some free floor.",
            ),
        }
    }

    /// Makes the pulled position the level's start, and the pulls reversed its solution.
    pub(super) fn use_as_start(&mut self, document: &mut Document, shell: &mut Shell) -> Done {
        let Some(game) = self.pull() else { return Ok(()) };
        let strokes: Vec<_> =
            game.board().squares().map(|(square, tile)| (square.into(), tile)).collect();
        drawing::paint(&strokes, document, shell)?;
        solutions::withdraw_spent(document)?;
        document.change(|pack, entry| pack.add_solution(entry, &game.solution()))?;
        shell.tell(format!(
            "This is the new start, solvable in {}.",
            Score::of(&game.solution()).in_words()
        ));
        self.stop();
        Ok(())
    }
}

pub(super) fn directions(moves: &[Move]) -> Vec<Direction> {
    moves.iter().map(|made| made.direction).collect()
}

fn tell_resumed(line: &Line, legal: usize, shell: &mut Shell) {
    let length = line.steps.len();
    if legal < length {
        shell.tell(format!(
            "Resumed with {legal} of your {}. The rest come back once nothing blocks them.",
            counted(length, "move")
        ));
    } else if length > 0 {
        shell.tell("Resumed where you left off.");
    }
}
