//! Which searches work on a level at each stage of a solve, and what their results mean.
//!
//! ```text
//! the portfolio        ------------------------------->   alone, for all but hard or unusual levels
//! a restricted level      ---------------------------->   with chains or spare boxes, after the opening
//! helpers                             ---------------->   once the level has proved hard
//! ```

use std::cell::OnceCell;

use sokoforge_engine::Position;

use super::line_ups::{CHAIN_PROVER, LineUp};
use super::perform;
use super::portfolio::Portfolio;
use super::restriction::Restriction;
use super::turns::{Event, Turns};
use crate::board::{Heading, Puzzle};
use crate::deadlocks::chain_matching::ChainMatching;
use crate::options::{Meter, Stop};
use crate::searches::best_first::BestFirst;
use crate::searches::pruning::Sound;
use crate::searches::{Config, Deferred, Exhaustion, Handover, Progress};
use crate::tuning::schedule::{self, Schedule};
use crate::verdict::{Solution, Verdict};

/// Holds the restricted level, which is made only if it is needed and must outlive its searches.
#[derive(Default)]
pub(crate) struct Arena<'a> {
    restriction: OnceCell<Restriction>,
    puzzle: OnceCell<Puzzle<'a>>,
}

pub(crate) struct Team<'a> {
    puzzle: &'a Puzzle<'a>,
    position: &'a Position,
    arena: &'a Arena<'a>,
    schedule: &'a dyn Fn(&Puzzle<'_>) -> Schedule,
    turns: Turns<'a, Member<'a>>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Opening,
    /// On one thread, so that helpers are called in at the same point on every machine.
    Early,
    WithHelpers,
}

/// What the team knows of a search.
#[derive(Clone, Copy)]
struct Member<'a> {
    role: Role,
    puzzle: &'a Puzzle<'a>,
    /// Whether that puzzle is the restricted level, whose proofs say nothing of the real one.
    is_restricted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Portfolio,
    /// A novelty search by chain pushes that never restarts, and so can prove.
    ChainProver,
    Helper,
}

impl<'a> Team<'a> {
    /// `push` is a search from the start that has not yet been advanced.
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        position: &'a Position,
        push: BestFirst<'a, Sound>,
        arena: &'a Arena<'a>,
        schedule: &'a dyn Fn(&Puzzle<'_>) -> Schedule,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let portfolio = Portfolio::new(puzzle, push, None, schedule(puzzle), meter)?;
        let (mut turns, member) = (Turns::new(), Member::real(Role::Portfolio, puzzle));
        turns.add(member, Box::new(portfolio), schedule::PROVER_SHARE, meter.memory_limit());
        Ok(Self { puzzle, position, arena, schedule, turns, stage: Stage::Opening })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.turns.bytes()
    }

    /// Works for a while: for a turn at first, and longer once threads may help.
    pub(crate) fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<Verdict>, Stop> {
        let event = if self.stage == Stage::WithHelpers {
            let threads = meter.monitor().spare_threads(self.turns.tags().len().saturating_sub(1));
            let end = meter.nodes() + schedule::THREAD_LEASE;
            self.turns.run(schedule::TURN, end, threads.count, meter)?
        } else {
            self.turns.step(schedule::EARLY_TURN, meter)?
        };
        if let Some(verdict) = self.handle(event, meter)? {
            return Ok(Some(verdict));
        }
        match self.stage {
            Stage::Opening => self.end_opening(meter)?,
            Stage::Early => self.add_helpers_if_hard(meter)?,
            Stage::WithHelpers => {}
        }
        Ok(None)
    }

    fn handle(
        &mut self,
        Event { tag: member, share, result }: Event<Member<'a>>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Verdict>, Stop> {
        match result {
            Ok(Progress::Paused | Progress::Exhausted(Exhaustion::GaveUp)) | Err(Stop::Memory) => {}
            Ok(Progress::Found(pushes)) => {
                let moves = perform(member.puzzle, self.position, &pushes, true, meter)?;
                return Ok(Some(Verdict::Solved(Solution::new(moves))));
            }
            Ok(Progress::Exhausted(_)) if member.is_restricted => {
                self.turns.remove(|it| it.is_restricted);
                if self.stage == Stage::WithHelpers {
                    let line_up = LineUp::of(self.puzzle, meter)?;
                    let helper = Member::real(Role::Helper, self.puzzle);
                    self.add_helpers(&line_up, helper, &Handover::default(), (0, share), meter);
                }
            }
            Ok(Progress::Exhausted(Exhaustion::Proved(proof))) => {
                return Ok(Some(Verdict::Unsolvable(proof)));
            }
            Ok(Progress::Exhausted(Exhaustion::LooksLost)) => {
                self.turns.remove(|it| it.role == Role::Helper || it.is_restricted);
            }
            Err(stop) => return Err(stop),
        }
        // The others leave only for lack of memory, and helpers alone might never end.
        let has_only_helpers = self.turns.tags().all(|it| it.role == Role::Helper);
        if has_only_helpers { Err(Stop::Memory) } else { Ok(None) }
    }

    fn end_opening(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.stage = Stage::Early;
        if self.puzzle.board.has_chains && ChainMatching::fits(self.puzzle) {
            let member = Member::real(Role::ChainProver, self.puzzle);
            let prover = CHAIN_PROVER.start(self.puzzle, Handover::default(), meter)?;
            self.turns.add(member, prover, schedule::PROVER_SHARE, 0);
        }
        match self.add_restricted_level(meter) {
            Ok(()) | Err(Stop::Memory) => self.share_memory(meter.memory_limit()),
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    fn add_restricted_level(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Some(restriction) = Restriction::of(self.puzzle.board, self.position, meter)? else {
            return Ok(());
        };
        let restriction = self.arena.restriction.get_or_init(|| restriction);
        let puzzle = self.arena.puzzle.get_or_init(|| restriction.puzzle());
        let push = BestFirst::sound(puzzle, Heading::Push, None, meter)?;
        let portfolio = Portfolio::new(puzzle, push, None, (self.schedule)(puzzle), meter)?;
        let member = Member { role: Role::Portfolio, puzzle, is_restricted: true };
        self.turns.add(member, Box::new(portfolio), schedule::RESTRICTED_SHARE, 0);
        Ok(())
    }

    /// Evenly, among the searches that are there.
    fn share_memory(&mut self, bytes: usize) {
        let each = bytes / self.turns.tags().len();
        self.turns.lanes_mut().for_each(|lane| lane.memory_limit = each);
    }

    /// Helpers work on the level of the main search, which is the likeliest to find a solution: that of
    /// the restricted level, or else the chain prover, or else the portfolio.
    fn add_helpers_if_hard(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let promise = |it: Member<'_>| (it.is_restricted, it.role == Role::ChainProver);
        let main = self.turns.lanes_mut().max_by_key(|lane| promise(lane.tag));
        let Some(main) = main else { return Err(Stop::Failed) };
        let helper @ Member { puzzle, .. } = Member { role: Role::Helper, ..main.tag };
        let Schedule { hard_after, head_start, .. } = (self.schedule)(puzzle);
        let search = main.search.as_mut().filter(|_| main.spent > hard_after);
        let Some(handover) = search.and_then(|it| it.admit_helpers()) else { return Ok(()) };

        self.stage = Stage::WithHelpers;
        let line_up = LineUp::of(puzzle, meter)?;
        main.set_share(line_up.main_share);
        // The portfolio beats the chain prover only on small levels.
        if self.turns.tags().any(|it| it.role == Role::ChainProver) {
            self.turns.remove(|it| it.role == Role::Portfolio && !it.is_restricted);
        }
        let percent = if line_up.helpers.is_empty() { 0 } else { schedule::HELPER_MEMORY };
        self.share_memory(meter.memory_limit() / 100 * (100 - percent));
        let head_start = if puzzle.board.has_chains { 0 } else { head_start };
        self.add_helpers(&line_up, helper, &handover, (head_start, line_up.main_share), meter);
        Ok(())
    }

    /// They wait until a search with `main_share` has spent `head_start`. No other search is changed,
    /// since threads may have run ahead.
    fn add_helpers(
        &mut self,
        line_up: &LineUp,
        member: Member<'a>,
        handover: &Handover,
        (head_start, main_share): (u64, u64),
        meter: &Meter<'_>,
    ) {
        let helpers = line_up.helpers.iter().filter(|(config, _)| config.suits(member.puzzle));
        let shares: u64 = helpers.clone().map(|&(_, share)| share).sum();
        let memory = meter.memory_limit() / 100 * schedule::HELPER_MEMORY;
        for &(config, share) in helpers {
            let search = Box::new(Deferred::Waiting(config, member.puzzle, handover.clone()));
            let memory = memory / shares as usize * share as usize;
            self.turns.add(member, search, share, memory).delay(head_start, main_share);
        }
    }
}

impl<'a> Member<'a> {
    fn real(role: Role, puzzle: &'a Puzzle<'a>) -> Self {
        Self { role, puzzle, is_restricted: false }
    }
}
