//! Moving the player. Playing never touches the draft.

use sokoforge_engine::{BoxRoutes, Direction, Draft, Game, Level, Move, Point, Rules, Square};
use sokoforge_solver::{Job, Proof, Verdict};

use super::{Done, Editor, Mode, Request};

pub(crate) struct Play {
    pub(crate) level: Level,
    pub(crate) game: Game,
    pub(crate) board: Draft,
    /// The box that was clicked, and where it can go.
    pub(crate) held: Option<(Square, BoxRoutes)>,
    pub(crate) is_replaying: bool,
    pub(crate) motion: Motion,
    /// In a warehouse run: the step reached, and how many moves were not blocked before each step.
    script: Option<(usize, Vec<usize>)>,
    /// The position after the last push, for the deadlock warning.
    outlook: Option<Job>,
    hint: Option<Job>,
}

/// What the last step moved, for the view to slide into place.
#[derive(Default)]
pub(crate) struct Motion {
    pub(crate) serial: u64,
    /// Where they are now, sorted.
    pub(crate) pieces: Vec<Square>,
    pub(crate) offset: Point,
}

/// Enough to see through most mistakes in a small level, and little enough to run after every push.
const OUTLOOK_NODES: u64 = 100_000;
const HINT_NODES: u64 = 3_000_000;

impl Play {
    fn new(level: Level) -> Self {
        let (game, board) = (Game::new(&level), level.draft().clone());
        Self {
            level,
            game,
            board,
            held: None,
            is_replaying: false,
            motion: Motion::default(),
            script: None,
            outlook: None,
            hint: None,
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.game.position().is_solved()
    }

    /// The place on the timeline. In a warehouse run, blocked steps count.
    pub(crate) fn step(&self) -> usize {
        self.script.as_ref().map_or(self.game.moves().len(), |(step, _)| *step)
    }

    pub(crate) fn length(&self) -> usize {
        self.script.as_ref().map_or(self.game.timeline().len(), |(_, made)| made.len() - 1)
    }

    pub(super) fn seek(&mut self, step: usize) {
        self.is_replaying = false;
        self.go(step);
    }

    fn go(&mut self, step: usize) {
        let (step, before) = (step.min(self.length()), self.game.position().score());
        let moves = self.script.as_mut().map_or(step, |(reached, made)| {
            *reached = step;
            made[step]
        });
        let made = if moves == before.moves + 1 { self.game.redo() } else { None };
        self.game.seek(moves);
        self.settle(made, before.pushes);
    }

    pub(super) fn tick(&mut self) {
        self.go(self.step() + usize::from(self.is_replaying));
        self.is_replaying &= self.step() < self.length();
    }

    pub(super) fn toggle_replay(&mut self) {
        if self.step() == self.length() {
            self.go(0);
        }
        self.is_replaying ^= true;
    }

    /// Plays steps until one is blocked, and returns how many were not.
    fn walk(&mut self, steps: &[Direction]) -> usize {
        let (pushes, mut last) = (self.game.position().score().pushes, None);
        let count = steps
            .iter()
            .map_while(|&step| self.game.step(step))
            .inspect(|&made| last = Some(made))
            .count();
        if count > 0 {
            (self.script, self.is_replaying) = (None, false);
            self.settle(last, pushes);
        }
        count
    }

    fn follow_script(&mut self, steps: &[Direction]) {
        let made = steps.iter().map(|&step| (self.game.step(step), self.game.moves().len()).1);
        self.script = Some((0, std::iter::once(0).chain(made).collect()));
        self.game.restart();
    }

    fn settle(&mut self, last: Option<Move>, pushes_before: usize) {
        let position = self.game.position();
        let boxes = last.filter(|made| made.pushes).into_iter().flat_map(|made| {
            position.pushed_from().map(move |from| Point::from(from).step(made.direction))
        });
        let mut pieces: Vec<Square> =
            boxes.filter_map(Point::square).chain(last.map(|_| position.player())).collect();
        pieces.sort_unstable();
        self.motion = Motion {
            serial: self.motion.serial + 1,
            pieces,
            offset: last.map(|made| made.direction.offset()).unwrap_or_default(),
        };
        (self.board, self.held, self.hint) = (position.draft(), None, None);
        if position.score().pushes != pushes_before {
            let is_open =
                position.score().pushes > 0 && self.level.goal_count() > 0 && !position.is_solved();
            self.outlook = is_open.then(|| Job::new(position.clone(), OUTLOOK_NODES));
        }
    }

    pub(super) fn jobs(&self) -> Vec<Job> {
        self.hint.iter().chain(&self.outlook).cloned().collect()
    }
}

impl Editor {
    /// Acts on the game, and remembers its moves for the next time that this level is played.
    pub(super) fn with_play(&mut self, act: impl FnOnce(&mut Play)) {
        let (Mode::Play(play), Some(current)) = (&mut self.mode, &self.current) else { return };
        act(play);
        self.runs.insert(
            current.entry.id(),
            play.game.moves().iter().map(|made| made.direction).collect(),
        );
        self.requests
            .push(Request::Reveal(self.place.corner + play.game.position().player().into()));
    }

    /// Resumes the level's last run, as far as it is still legal.
    pub(super) fn start_play(&mut self) {
        let Some(current) = &self.current else {
            self.mode = Mode::Draw;
            return;
        };
        let mut play = match &current.level {
            Ok(level) => Play::new(level.clone()),
            Err(unplayable) => {
                self.complain(format!("This cannot be played yet: {unplayable}."));
                self.mode = Mode::Draw;
                return;
            }
        };
        let run = self.runs.get(&current.entry.id()).cloned().unwrap_or_default();
        if self.is_run() {
            play.follow_script(&self.document.pack().run_steps());
        } else if !run.is_empty() {
            let legal = play.walk(&run);
            play.motion.pieces.clear();
            self.tell(format!("Resumed with {legal} of your {} moves. Home restarts.", run.len()));
        }
        self.mode = Mode::Play(Box::new(play));
    }

    /// Replays moves from the start, up to the first that is blocked.
    pub(super) fn watch(&mut self, steps: Vec<Direction>) {
        let Some(Ok(level)) = self.current.as_ref().map(|current| &current.level) else {
            return self.start_play();
        };
        let mut play = Play::new(level.clone());
        play.walk(&steps);
        play.seek(0);
        play.is_replaying = play.length() > 0;
        self.mode = Mode::Play(Box::new(play));
    }

    /// In play, pasted moves go on from where the player is; otherwise they start the level.
    pub(super) fn play_pasted(&mut self, steps: &[Direction]) {
        if !matches!(self.mode, Mode::Play(_)) {
            self.watch(Vec::new());
        }
        let mut legal = None;
        self.with_play(|play| legal = Some(play.walk(steps)));
        if let Some(legal) = legal.filter(|&legal| legal < steps.len()) {
            self.complain(format!("Move {} of the {} pasted is blocked.", legal + 1, steps.len()));
        }
    }

    pub(super) fn step(&mut self, direction: Direction, pull: bool) {
        match &mut self.mode {
            Mode::Pull(game) => _ = game.step(direction, pull),
            _ => self.with_play(|play| _ = play.walk(&[direction])),
        }
    }

    pub(super) fn undo_move(&mut self) {
        match &mut self.mode {
            Mode::Pull(game) => _ = game.undo(),
            _ => self.with_play(|play| play.seek(play.step().saturating_sub(1))),
        }
    }

    /// Walks there, picks up a box, or pushes the one that is held. The second button lets go, or undoes.
    pub(super) fn click(&mut self, point: Point, is_secondary: bool) {
        let Some(square) = point.square() else { return };
        match &mut self.mode {
            Mode::Play(play) if is_secondary && play.held.is_some() => play.held = None,
            _ if is_secondary => self.undo_move(),
            Mode::Pull(game) => {
                let walk = (!game.jump(square))
                    .then(|| {
                        Level::new(game.board().clone(), Rules::Classic)
                            .ok()?
                            .start()
                            .walk_to(square)
                    })
                    .flatten();
                walk.into_iter().flatten().for_each(|step| _ = game.step(step, false));
            }
            _ => self.with_play(|play| {
                let (held, position) = (play.held.take(), play.game.position());
                match held
                    .as_ref()
                    .map_or_else(|| position.walk_to(square), |(_, routes)| routes.steps_to(square))
                {
                    Some(steps) => _ = play.walk(&steps),
                    None if held.is_some_and(|(from, _)| from == square) => {}
                    None => play.held = position.box_routes(square).map(|routes| (square, routes)),
                }
            }),
        }
    }

    /// Asks for the next push or, if that is on show, makes it.
    pub(super) fn hint(&mut self) {
        match self.hinted() {
            Some(Some(Verdict::Solved(solution))) => {
                let walk = solution.moves.iter().position(|made| made.pushes).unwrap_or(0);
                self.with_play(|play| {
                    _ = play.walk(
                        &solution
                            .moves
                            .iter()
                            .take(walk + 1)
                            .map(|made| made.direction)
                            .collect::<Vec<_>>(),
                    )
                });
            }
            _ => self.with_play(|play| {
                play.hint = Some(Job::new(play.game.position().clone(), HINT_NODES).polished())
            }),
        }
    }

    /// If a hint was asked for, the solver's answer so far.
    pub(crate) fn hinted(&self) -> Option<Option<Verdict>> {
        let Mode::Play(play) = &self.mode else { return None };
        play.hint.as_ref().map(|job| self.checks.worker.verdict(job))
    }

    /// Why the position in play is lost, if it is known to be.
    pub(crate) fn deadlock(&self) -> Option<Proof> {
        let Mode::Play(play) = &self.mode else { return None };
        play.jobs().iter().find_map(|job| {
            if let Verdict::Unsolvable(proof) = self.checks.worker.verdict(job)? {
                Some(proof)
            } else {
                None
            }
        })
    }

    pub(super) fn keep_moves(&mut self) -> Done {
        let Mode::Play(play) = &self.mode else { return Ok(()) };
        let moves = play.game.moves().to_vec();
        self.keep(&moves)
    }
}
