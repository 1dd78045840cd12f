//! The pushes at which testers' lines of play first became lost.

use std::cmp::Reverse;
use std::collections::HashMap;

use sokoforge_engine::{Direction, Game, Level, Position, Square, counted};
use sokoforge_solver::Verdict;

use crate::{Attempt, Board, Event, Fate, Judge, in_minutes};

/// A push from a position that is proved winnable to one that is proved lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    /// Its index among the attempt's events.
    pub event: usize,
    /// Where the box stood, and the way that it went.
    pub push: (Square, Direction),
    /// How many moves followed before it was taken back, or the attempt ended.
    pub moves_after: u64,
    /// How long that took.
    pub seconds_after: u64,
}

/// All losses by one push.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LosingPush {
    /// Where the box stood.
    pub square: Square,
    /// The way that it went.
    pub direction: Direction,
    /// How many testers lost by it.
    pub testers: usize,
    /// How often they did.
    pub times: usize,
    /// The median of the moves that followed.
    pub moves_after: u64,
    /// The median of the seconds, where files record them.
    pub seconds_after: Option<u64>,
}

/// Where the games on one board were lost.
#[derive(Clone, Debug, Default)]
pub struct Losses {
    /// By sitting, and then by attempt.
    pub by_attempt: Vec<Vec<Vec<Loss>>>,
    /// The most common first.
    pub pushes: Vec<LosingPush>,
    /// How many lines of play are left open, because a search was.
    pub unsettled: usize,
}

impl Losses {
    /// `solve` is asked about the positions that the judge does not know.
    pub fn on(
        board: &Board,
        judge: &mut Judge,
        solve: &mut dyn FnMut(&Position) -> Option<Verdict>,
    ) -> Self {
        let mut losses = Self::default();
        let mut fate = |position: &Position| judge.fate(position, solve);
        for sitting in &board.sittings {
            let own = sitting.played().attempts.iter();
            let own = own.map(|it| losses_in(it, &board.level, &mut fate, &mut losses.unsettled));
            losses.by_attempt.push(own.collect());
        }
        losses.pushes = losses.tally(board);
        losses
    }

    fn tally(&self, board: &Board) -> Vec<LosingPush> {
        let mut by_push = HashMap::<_, Vec<(usize, &Loss)>>::new();
        for (sitting, attempts) in self.by_attempt.iter().enumerate() {
            for loss in attempts.iter().flatten() {
                by_push.entry(loss.push).or_default().push((sitting, loss));
            }
        }
        let sum_up = |((square, direction), all): (_, Vec<(usize, &Loss)>)| {
            let timed = all.iter().filter(|it| board.sittings[it.0].played().seconds.is_some());
            LosingPush {
                square,
                direction,
                testers: all.chunk_by(|a, b| a.0 == b.0).count(),
                times: all.len(),
                moves_after: median(all.iter().map(|it| it.1.moves_after)).unwrap_or(0),
                seconds_after: median(timed.map(|it| it.1.seconds_after)),
            }
        };
        let mut pushes: Vec<LosingPush> = by_push.into_iter().map(sum_up).collect();
        pushes.sort_by_key(|it| (Reverse((it.testers, it.times)), it.square, it.direction.name()));
        pushes
    }

    /// What a limit has left open, as a sentence.
    pub fn caveat(&self) -> Option<String> {
        let lines = counted(self.unsettled, "line");
        (self.unsettled > 0).then(|| format!("Not settled within the limits: {lines} of play"))
    }
}

impl Loss {
    /// As a sentence.
    pub fn in_words(&self) -> String {
        let ((square, way), moves) = (self.push, counted(self.moves_after as usize, "more move"));
        format!("Lost by the push {square} {}. They made {moves}.", way.name())
    }
}

impl LosingPush {
    /// Such as "C3 right".
    pub fn name(&self) -> String {
        format!("{} {}", self.square, self.direction.name())
    }

    /// `testers` have played the board.
    pub fn in_words(&self, testers: usize) -> String {
        let time = self.seconds_after.map(|it| format!(" ({})", in_minutes(it)));
        let (moves, time) = (counted(self.moves_after as usize, "move"), time.unwrap_or_default());
        let (name, lost) = (self.name(), self.testers);
        format!("{name}: {lost} of {testers} lost here, and played on for {moves}{time}")
    }
}

pub(crate) fn median(figures: impl Iterator<Item = u64>) -> Option<u64> {
    let mut figures: Vec<u64> = figures.collect();
    figures.sort_unstable();
    figures.get(figures.len() / 2).copied()
}

/// A push of the line that stands.
#[derive(Clone, Copy)]
struct Push {
    /// The length of the line with it.
    length: usize,
    event: usize,
    push: (Square, Direction),
}

/// A line is judged where it ends: before an undo, and at the end of the attempt.
pub(crate) fn losses_in(
    attempt: &Attempt,
    level: &Level,
    fate: &mut dyn FnMut(&Position) -> Option<Fate>,
    unsettled: &mut usize,
) -> Vec<Loss> {
    let (mut game, mut pushes, mut losses) = (Game::new(level), Vec::<Push>::new(), Vec::new());
    // How many pushes of the line are judged, and which of them has lost it.
    let (mut judged, mut losing) = (0, None);
    for index in 0..=attempt.events.len() {
        let event = attempt.events.get(index);
        if let Some(&(Event::Step(way), _)) = event {
            if game.step(way).is_some_and(|made| made.pushes) {
                let push = (game.position().player(), way);
                pushes.push(Push { length: game.moves().len(), event: index, push });
            }
            continue;
        }
        if losing.is_none() && judged < pushes.len() {
            losing = losing_push(&mut game, &pushes, fate).unwrap_or_else(|Unsettled| {
                *unsettled += 1;
                None
            });
        }
        game.undo();
        pushes.pop_if(|last| last.length > game.moves().len());
        judged = pushes.len();
        let is_over = |lost: &mut Push| event.is_none() || lost.length > game.moves().len();
        if let Some(Push { event: lost_at, push, .. }) = losing.take_if(is_over) {
            let since = attempt.events[lost_at + 1..index].iter();
            let now = event.map_or(attempt.seconds, |it| it.1);
            losses.push(Loss {
                event: lost_at,
                push,
                moves_after: since.filter(|it| it.0 != Event::Undo).count() as u64,
                seconds_after: (now - attempt.events[lost_at].1).into(),
            });
        }
    }
    losses
}

struct Unsettled;

/// A lost game stays lost, so the push is found by halving. No push loses a level that has no solution.
fn losing_push(
    game: &mut Game,
    pushes: &[Push],
    fate: &mut dyn FnMut(&Position) -> Option<Fate>,
) -> Result<Option<Push>, Unsettled> {
    let end = game.moves().len();
    let mut after = |count: usize| {
        game.seek(count.checked_sub(1).map_or(0, |last| pushes[last].length));
        let fate = fate(game.position());
        game.seek(end);
        fate.ok_or(Unsettled)
    };
    match after(pushes.len())? {
        Fate::Winnable => return Ok(None),
        Fate::Unknown => return Err(Unsettled),
        Fate::Lost => {}
    }
    let (mut open, mut lost) = (0, pushes.len());
    while lost - open > 1 {
        let middle = open.midpoint(lost);
        if after(middle)? == Fate::Lost { lost = middle } else { open = middle }
    }
    match after(open)? {
        Fate::Winnable => Ok(Some(pushes[open])),
        Fate::Lost => Ok(None),
        Fate::Unknown => Err(Unsettled),
    }
}
