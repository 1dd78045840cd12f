//! Which searches work on a level at each stage of a solve, and what their results mean.
//!
//! ```text
//! the opening          ----->|                          It stays only where no other search can prove.
//! the level's line-up        |---------------------->
//! a restricted level's       |---------------------->   With chains, wide boxes or spare ones.
//! a search near old moves  ========= === ==  =   =      For a mend. It goes first, and its share shrinks.
//! ```

use std::cell::OnceCell;

use sokoforge_engine::Position;

use super::line_ups::{self, Row};
use super::restriction::Restriction;
use super::turns::{Event, Turns};
use crate::bitboard;
use crate::board::Puzzle;
use crate::limits::Meter;
use crate::rules::BoxMove;
use crate::searches::bidirectional::Bidirectional;
use crate::searches::{Deferred, Exhaustion, Progress, Search};
use crate::tuning::schedule;
use crate::verdict::{Proof, Stop};

/// Holds the restricted level, which is made only if it is needed and must outlive its searches.
#[derive(Default)]
struct Arena<'a> {
    restriction: OnceCell<Restriction>,
    puzzle: OnceCell<Puzzle<'a>>,
}

pub(crate) struct Team<'a> {
    puzzle: &'a Puzzle<'a>,
    /// What a restricted level is made from, and kept in.
    real: Option<(&'a Position, &'a Arena<'a>)>,
    turns: Turns<'a, Role>,
    stage: Stage,
    /// What the opening gets.
    opening: u64,
}

/// How a team's work has ended.
pub(crate) enum Outcome {
    Found(Vec<BoxMove>),
    /// By the search near old moves.
    Mended(Vec<BoxMove>),
    Lost(Proof),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Opening,
    /// In short turns on one thread, so that an easy level gets its verdict soon.
    Early,
    Late,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Opening,
    Prover,
    Helper,
    /// Its proofs say nothing of the real level.
    Restricted,
    Near,
}

impl Role {
    fn can_prove(self) -> bool {
        matches!(self, Self::Opening | Self::Prover)
    }
}

impl<'a> Team<'a> {
    /// For a puzzle that is no position of a level.
    pub(crate) fn new(puzzle: &'a Puzzle<'a>, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        Ok(Self::opening_with(Bidirectional::new(puzzle, None, meter)?, puzzle, meter))
    }

    /// Has `run` work with a team that may also restrict the level. If the boxes cannot be matched to goals,
    /// the level is lost without that. The position is the puzzle's.
    pub(crate) fn on_position(
        puzzle: &Puzzle<'_>,
        position: &Position,
        meter: &mut Meter<'_>,
        run: impl FnOnce(Team<'_>, &mut Meter<'_>) -> Result<Outcome, Stop>,
    ) -> Result<Outcome, Stop> {
        let arena = Arena::default();
        let opening = Bidirectional::new(puzzle, None, meter)?;
        if let Some(proof) = opening.unmatched() {
            return Ok(Outcome::Lost(proof));
        }
        let team = Team::opening_with(opening, puzzle, meter);
        run(Team { real: Some((position, &arena)), ..team }, meter)
    }

    fn opening_with(search: Bidirectional<'a>, puzzle: &'a Puzzle<'a>, meter: &Meter<'_>) -> Self {
        let mut turns = Turns::new();
        turns.add(Role::Opening, Box::new(search), schedule::OPENING_SHARE, meter.memory_limit());
        let opening = schedule::opening(puzzle.board.len());
        Self { puzzle, real: None, turns, stage: Stage::Opening, opening }
    }

    pub(crate) fn puzzle(&self) -> &'a Puzzle<'a> {
        self.puzzle
    }

    /// Adds a search near old moves, which has had its own opening.
    pub(crate) fn mending(mut self, near: Box<dyn Search + 'a>, meter: &Meter<'_>) -> Self {
        self.turns.add(Role::Near, near, schedule::EARLY_NEAR_SHARE, meter.memory_limit() / 2);
        self
    }

    #[cfg(test)]
    pub(crate) fn without_opening(self) -> Self {
        Self { opening: 0, ..self }
    }

    pub(crate) fn run(mut self, meter: &mut Meter<'_>) -> Result<Outcome, Stop> {
        let began = meter.nodes();
        loop {
            if let Some(outcome) = self.advance(began, meter)? {
                return Ok(outcome);
            }
        }
    }

    /// Works for a while: for a turn at first, and longer once threads may help.
    fn advance(&mut self, began: u64, meter: &mut Meter<'_>) -> Result<Option<Outcome>, Stop> {
        let event = match self.stage {
            Stage::Opening if self.turns.spent(Role::Opening) >= self.opening => {
                return self.end_opening(meter).map(|()| None);
            }
            Stage::Early if meter.nodes() - began >= schedule::EARLY_NODES => {
                self.turns.set_share(Role::Near, schedule::LATE_NEAR_SHARE);
                self.stage = Stage::Late;
                return Ok(None);
            }
            Stage::Opening | Stage::Early => self.turns.step(schedule::EARLY_TURN, meter)?,
            Stage::Late => {
                let threads =
                    meter.monitor().spare_threads(self.turns.tags().len().saturating_sub(1));
                let end = meter.nodes() + schedule::THREAD_LEASE;
                self.turns.run(schedule::TURN, end, threads.count, meter)?
            }
        };
        self.handle(event, meter)
    }

    fn handle(
        &mut self,
        Event { tag: role, result }: Event<Role>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Outcome>, Stop> {
        match (role, result) {
            (
                _,
                Ok(Progress::Paused | Progress::Exhausted(Exhaustion::GaveUp)) | Err(Stop::Memory),
            ) => {}
            (_, Err(stop)) => return Err(stop),
            (Role::Restricted, Ok(Progress::Exhausted(_))) => self.turns.remove(Role::Restricted),
            (Role::Restricted, Ok(Progress::Found(pushes))) => {
                let restriction = self.real.and_then(|(_, arena)| arena.restriction.get());
                let pushes = restriction.and_then(|it| it.lift(&pushes, self.puzzle.board, meter));
                return Ok(Some(Outcome::Found(pushes.ok_or(Stop::Rejected)?)));
            }
            (_, Ok(Progress::Exhausted(Exhaustion::Proved(proof)))) => {
                return Ok(Some(Outcome::Lost(proof)));
            }
            (Role::Near, Ok(Progress::Found(pushes))) => return Ok(Some(Outcome::Mended(pushes))),
            (_, Ok(Progress::Found(pushes))) => return Ok(Some(Outcome::Found(pushes))),
        }
        // Those that can prove leave only for lack of memory, and the others might never end.
        if self.turns.tags().any(Role::can_prove) { Ok(None) } else { Err(Stop::Memory) }
    }

    fn end_opening(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.stage = Stage::Early;
        let restricted = match self.restricted_level(meter) {
            Err(Stop::Memory) => None,
            puzzle => puzzle?,
        };
        let share = if restricted.is_some() { schedule::RESTRICTED_SHARE } else { 0 };
        self.add_line_up(self.puzzle, None, schedule::WHOLE_SHARE - share, meter)?;
        if let Some(puzzle) = restricted {
            self.add_line_up(puzzle, Some(Role::Restricted), share, meter)?;
        }
        if bitboard::fits(self.puzzle) {
            self.turns.remove(Role::Opening);
        }
        let factor = |role: Role| if role.can_prove() { schedule::PROVER_MEMORY } else { 1 };
        self.turns.share_memory(meter.memory_limit(), factor);
        Ok(())
    }

    fn restricted_level(&self, meter: &mut Meter<'_>) -> Result<Option<&'a Puzzle<'a>>, Stop> {
        let Some((position, arena)) = self.real else { return Ok(None) };
        let Some(restriction) = Restriction::of(self.puzzle.board, position, meter)? else {
            return Ok(None);
        };
        let restriction = arena.restriction.get_or_init(|| restriction);
        Ok(Some(arena.puzzle.get_or_init(|| restriction.puzzle())))
    }

    /// Its searches get `share` between them, and `role` if they are all to have one.
    fn add_line_up(
        &mut self,
        puzzle: &'a Puzzle<'a>,
        role: Option<Role>,
        share: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let rows = line_ups::of(puzzle, meter)?;
        let shares: u64 = rows.iter().map(|row| row.share).sum();
        for Row { config, share: its_share, wait, proves } in rows {
            let role = role.unwrap_or(if proves { Role::Prover } else { Role::Helper });
            let search = Box::new(Deferred::Waiting(config, puzzle));
            self.turns
                .add(role, search, (share * its_share).div_ceil(shares), 0)
                .delay(wait, share);
        }
        Ok(())
    }
}
