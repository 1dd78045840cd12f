//! One game of a level. It never touches the draft.

use sokoforge_engine::{
    BoxRoutes, Direction, Draft, Game, Level, Move, Outcome, Piece, Point, Square,
};
use sokoforge_solver::{Proof, Verdict};
use sokoforge_tasks::{Job, nodes};

use super::attempts::Line;
use super::directions;
use crate::model::{Checks, Document};

/// A player is waiting for the hint.
const HINT_NODES: u64 = 3_000_000;

pub(crate) struct Play {
    pub(crate) level: Level,
    pub(crate) game: Game,
    pub(crate) board: Draft,
    /// The box that was clicked, and where it can go.
    pub(crate) held: Option<(Square, BoxRoutes)>,
    pub(crate) is_replaying: bool,
    /// Whether the timeline is a solution's or a run's, in which the user has made no move.
    pub(crate) is_watched: bool,
    pub(crate) motion: Motion,
    /// In a warehouse run: the step reached, and how many moves were not blocked before each step.
    script: Option<(usize, Vec<usize>)>,
    /// The position after the last push, for the deadlock warning.
    outlook: Option<Job>,
    hint: Option<HintSource>,
}

/// What there is to show, once a hint has been asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Sought,
    /// They solve the level from here.
    Moves(Vec<Move>),
    NotFound,
}

enum HintSource {
    /// The game is on the way of the level's best solution, and this is the rest of it.
    Best(Vec<Move>),
    Search(Job),
}

/// What the last step moved, for the view to slide into place.
#[derive(Default)]
pub(crate) struct Motion {
    pub(crate) serial: u64,
    /// Where they are now, sorted.
    pub(crate) pieces: Vec<Square>,
    pub(crate) offset: Point,
}

impl Play {
    pub(super) fn new(level: Level) -> Self {
        let (game, board) = (Game::new(&level), level.draft().clone());
        Self {
            level,
            game,
            board,
            held: None,
            is_replaying: false,
            is_watched: false,
            motion: Motion::default(),
            script: None,
            outlook: None,
            hint: None,
        }
    }

    /// Goes on with an attempt, as far as it is legal.
    pub(super) fn resume(level: Level, line: &Line) -> Self {
        let mut play = Self::new(level);
        play.walk(&directions(&line.steps));
        play.seek(line.made);
        play.motion.pieces.clear();
        play
    }

    pub(super) fn line(&self) -> Line {
        Line { start: None, steps: self.game.timeline().into(), made: self.game.moves().len() }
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
        let mut moves = step;
        if let Some((reached, made)) = &mut self.script {
            (*reached, moves) = (step, made[step]);
        }
        let made = if moves == before.moves + 1 { self.game.redo() } else { None };
        self.game.seek(moves);
        debug_assert_eq!(self.step(), step, "every step of the timeline can be reached");
        self.settle(made, before.pushes);
    }

    pub(in crate::model) fn tick(&mut self) {
        self.go(self.step() + usize::from(self.is_replaying));
        self.is_replaying &= self.step() < self.length();
    }

    pub(in crate::model) fn toggle_replay(&mut self) {
        if self.step() == self.length() {
            self.go(0);
        }
        self.is_replaying ^= true;
    }

    /// Plays steps until one is blocked, and returns how many were not.
    pub(super) fn walk(&mut self, steps: &[Direction]) -> usize {
        let pushes = self.game.position().score().pushes;
        let (mut count, mut last) = (0, None);
        for &step in steps {
            let Some(made) = self.game.step(step) else { break };
            (count, last) = (count + 1, Some(made));
        }
        if count > 0 {
            (self.script, self.is_replaying, self.is_watched) = (None, false, false);
            self.settle(last, pushes);
        }
        count
    }

    pub(super) fn follow_script(&mut self, steps: &[Direction]) {
        let mut made = vec![0];
        for &step in steps {
            self.game.step(step);
            made.push(self.game.moves().len());
        }
        (self.script, self.is_watched) = (Some((0, made)), true);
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
            self.outlook = is_open.then(|| Job::new(position.clone(), nodes::OUTLOOK));
        }
    }

    pub(super) fn jobs(&self) -> Vec<Job> {
        let search = if let Some(HintSource::Search(job)) = &self.hint { Some(job) } else { None };
        search.into_iter().chain(&self.outlook).cloned().collect()
    }

    /// For a square with half a wide box.
    pub(crate) fn other_half(&self, square: Square) -> Option<Square> {
        let way = match self.board.get(square).piece()? {
            Piece::LeftHalf => Direction::Right,
            Piece::RightHalf => Direction::Left,
            _ => return None,
        };
        self.board.neighbour(square, way)
    }

    /// Walks to a square, picks up the box on it, or pushes the one that is held there.
    pub(super) fn click(&mut self, square: Square) {
        let (held, position) = (self.held.take(), self.game.position());
        let route = match &held {
            Some((from, routes)) => routes.steps_to(square).or_else(|| {
                // The click may be meant for a wide box's other half.
                let other = self.other_half(*from)?;
                let shift = Point::from(*from) - other.into();
                routes.steps_to((Point::from(square) + shift).square().filter(|_| square != other)?)
            }),
            None => position.walk_to(square),
        };
        if let Some(steps) = route {
            self.walk(&steps);
        } else if held.is_none_or(|(from, _)| from != square) {
            self.held = position.chain_routes(square).map(|routes| (square, routes));
        }
    }

    /// Asks for the next push or, if that is on show, makes it.
    pub(super) fn hint(&mut self, checks: &Checks, document: &Document) {
        if let Some(Hint::Moves(moves)) = self.hinted(checks) {
            let push = moves.iter().position(|made| made.pushes).unwrap_or(0);
            let is_watched = self.is_watched;
            self.walk(&directions(moves.get(..=push).unwrap_or_default()));
            self.is_watched = is_watched;
        } else if let Some(rest) =
            checks.verdicts.best(document).and_then(|best| self.rest_of(best))
        {
            self.hint = Some(HintSource::Best(rest));
        } else {
            let job = Job::new(self.game.position().clone(), HINT_NODES).polished();
            self.hint = Some(HintSource::Search(job));
        }
    }

    /// The moves that finish a solution, if the game has made as many pushes and can join it.
    fn rest_of(&self, solution: &[Move]) -> Option<Vec<Move>> {
        let position = self.game.position();
        let mut pushes = (0..solution.len()).filter(|&step| solution[step].pushes);
        let (past, rest) = solution.split_at(pushes.nth(position.score().pushes)?);
        let stand = self.level.start().replay(directions(past)).end.player();
        let steps = position.walk_to(stand)?.into_iter().chain(directions(rest));
        let replay = position.clone().replay(steps);
        (replay.outcome == Outcome::Solved).then_some(replay.moves)
    }

    /// `None` unless a hint was asked for.
    pub(crate) fn hinted(&self, checks: &Checks) -> Option<Hint> {
        Some(match self.hint.as_ref()? {
            HintSource::Best(rest) => Hint::Moves(rest.clone()),
            HintSource::Search(job) => match checks.agenda().verdict(job) {
                None => Hint::Sought,
                Some(Verdict::Solved(solution)) => Hint::Moves(solution.moves),
                Some(_) => Hint::NotFound,
            },
        })
    }

    /// Why the position is lost, if it is known to be.
    pub(crate) fn deadlock(&self, checks: &Checks) -> Option<Proof> {
        for job in self.jobs() {
            if let Some(Verdict::Unsolvable(proof)) = checks.agenda().verdict(&job) {
                return Some(proof);
            }
        }
        None
    }
}
