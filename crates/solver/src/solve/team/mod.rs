//! All the searches for any solution of one level, on as many threads as there are to spare.
//!
//! ```text
//! the portfolio     ------------------------------->   alone, for all but hard or unusual levels
//! a simpler level      ---------------------------->   with chains or spare boxes, after the opening
//! helpers                          ---------------->   once the level has proved hard, after a head start
//! ```

mod lanes;
mod member;
mod restarting;
mod simpler;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::sync::Arc;

use sokoforge_engine::{Move, Position};

use self::lanes::{Event, Lane, Post};
use self::member::{Member, Report};
use self::simpler::Simpler;
use super::perform;
use super::portfolio::Portfolio;
use crate::board::{Cell, Heading, Puzzle};
use crate::deadlocks::chain_matching::ChainMatching;
use crate::deadlocks::lower_bound::LowerBound;
use crate::deadlocks::sets::DeadlockSets;
use crate::options::{Meter, Stop};
use crate::rules::BoxMove;
use crate::searches::best_first::BestFirst;
use crate::searches::planning;
use crate::searches::pruning::Sound;
use crate::tuning::schedule::Schedule;
use crate::tuning::size;
use crate::tuning::team::{self as tuning, Crew, Role};
use crate::verdict::Proof;

/// Room for the simpler level, which is made only if it is needed.
#[derive(Default)]
pub(super) struct Workroom<'a> {
    simpler: OnceCell<Simpler>,
    puzzle: OnceCell<Puzzle<'a>>,
}

impl<'a> Workroom<'a> {
    fn puzzle_for(&self, post: Post) -> Option<&Puzzle<'a>> {
        self.puzzle.get().filter(|_| post.is_simpler)
    }
}

pub(super) struct Team<'a> {
    puzzle: &'a Puzzle<'a>,
    position: &'a Position,
    workroom: &'a Workroom<'a>,
    schedule: &'a dyn Fn(&Puzzle<'_>) -> Schedule,
    /// Those that can prove the level unsolvable, then the simpler level's, then the helpers.
    lanes: Vec<Lane<'a>>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Opening,
    /// No thread runs ahead, so what the members have come to is the same on every machine.
    Small,
    Full,
}

pub(super) enum Decision {
    Unsolvable(Proof),
    Solved(Vec<Move>),
}

impl<'a> Team<'a> {
    /// `push` is a search from the start that has not yet been advanced.
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        position: &'a Position,
        push: BestFirst<'a, Sound>,
        workroom: &'a Workroom<'a>,
        schedule: &'a dyn Fn(&Puzzle<'_>) -> Schedule,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let portfolio = Portfolio::new(puzzle, push, None, schedule(puzzle), meter)?;
        let (share, memory) = (tuning::PROVER_SHARE, meter.memory_limit());
        let post = Post { share, memory, is_simpler: false, is_helper: false };
        let lanes = vec![Lane::new(Member::Portfolio(Box::new(portfolio)), post, 0, &[])];
        Ok(Self { puzzle, position, workroom, schedule, lanes, stage: Stage::Opening })
    }

    /// As far as its turns are counted, so that it is the same with any threads.
    pub(super) fn bytes(&self) -> usize {
        self.lanes.iter().map(|lane| lane.bytes).sum()
    }

    /// Works for a while: for a turn at first, and longer once threads may help.
    pub(super) fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<Decision>, Stop> {
        let event = if self.stage == Stage::Full {
            let present = self.lanes.iter().filter(|lane| !lane.is_dismissed).count();
            let threads = meter.monitor().spare_threads(present.saturating_sub(1));
            let end = meter.nodes() + tuning::THREAD_LEASE;
            lanes::run(&mut self.lanes, tuning::TURN, end, threads.count, meter)?
        } else {
            self.take_early_turn(meter)?
        };
        if let Some(event) = event
            && let Some(decision) = self.hear(event, meter)?
        {
            return Ok(Some(decision));
        }
        match self.stage {
            Stage::Opening => self.end_opening(meter)?,
            Stage::Small => self.recruit_if_hard(meter)?,
            Stage::Full => {}
        }
        Ok(None)
    }

    /// A lone member is held to the node limit itself, since one turn on a huge board may be far past it.
    fn take_early_turn(&mut self, meter: &mut Meter<'_>) -> Result<Option<Event>, Stop> {
        let [Lane { member: Some(member), spent, bytes, .. }] = &mut self.lanes[..] else {
            return lanes::run(&mut self.lanes, tuning::EARLY_TURN, 0, 0, meter);
        };
        let report = member.take_turn(0, meter)?;
        (*spent, *bytes) = (meter.nodes(), member.bytes());
        Ok(Some((0, Ok(report))))
    }

    fn hear(
        &mut self,
        (index, result): Event,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Decision>, Stop> {
        let post = self.lanes[index].post;
        let mut dismiss = |is_meant: &dyn Fn(Post) -> bool| {
            for lane in self.lanes.iter_mut().filter(|lane| is_meant(lane.post)) {
                lane.dismiss();
            }
        };
        match result {
            Ok(Report::GoesOn) => {}
            Ok(Report::Found(pushes)) => {
                return Ok(Some(Decision::Solved(self.moves(post, &pushes, meter)?)));
            }
            Ok(Report::Proved(proof)) if !post.is_simpler => {
                return Ok(Some(Decision::Unsolvable(proof)));
            }
            Ok(Report::Proved(_) | Report::LooksLost) if post.is_simpler => {
                dismiss(&|it| it.is_simpler);
                if self.stage == Stage::Full {
                    let crew = crew_for(self.puzzle, meter)?;
                    self.add_helpers(&crew, Post { is_simpler: false, ..post }, None, 0, meter);
                }
            }
            // The time goes to the proof.
            Ok(Report::Proved(_) | Report::LooksLost) => {
                dismiss(&|it| it.is_helper || it.is_simpler)
            }
            Ok(Report::GaveUp) | Err(Stop::Memory) => self.lanes[index].dismiss(),
            Err(stop) => return Err(stop),
        }
        // A search that can prove leaves only for lack of memory, and helpers alone might never end.
        let has_lead = self.lanes.iter().any(|lane| !lane.is_dismissed && !lane.post.is_helper);
        if has_lead { Ok(None) } else { Err(Stop::Memory) }
    }

    fn moves(
        &self,
        post: Post,
        pushes: &[BoxMove],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let puzzle = self.workroom.puzzle_for(post).unwrap_or(self.puzzle);
        perform(puzzle, self.position, pushes, true, meter)
    }

    fn end_opening(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.stage = Stage::Small;
        let post = self.lanes[0].post;
        if self.puzzle.board.has_chains && ChainMatching::fits(self.puzzle) {
            let prover = Member::chain_prover(self.puzzle, meter)?;
            self.lanes.push(Lane::new(prover, post, 0, &self.lanes));
        }
        match self.simpler_portfolio(meter) {
            Ok(Some(member)) => {
                let post = Post { is_simpler: true, share: tuning::LEAD_SHARE, ..post };
                self.lanes.push(Lane::new(member, post, 0, &self.lanes));
            }
            Ok(None) | Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
        self.share_memory(meter.memory_limit());
        Ok(())
    }

    fn simpler_portfolio(&self, meter: &mut Meter<'_>) -> Result<Option<Member<'a>>, Stop> {
        let Some(simpler) = Simpler::of(self.puzzle.board, self.position, meter)? else {
            return Ok(None);
        };
        let simpler = self.workroom.simpler.get_or_init(|| simpler);
        let puzzle = self.workroom.puzzle.get_or_init(|| simpler.puzzle());
        let push = BestFirst::sound(puzzle, Heading::Push, None, meter)?;
        let portfolio = Portfolio::new(puzzle, push, None, (self.schedule)(puzzle), meter)?;
        Ok(Some(Member::Portfolio(Box::new(portfolio))))
    }

    /// Evenly, among those that are there.
    fn share_memory(&mut self, bytes: usize) {
        let each = bytes / self.lanes.len();
        for lane in &mut self.lanes {
            lane.post.memory = each;
        }
    }

    /// The helpers join the simpler level while that stands a chance.
    fn recruit_if_hard(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.lanes.retain(|lane| !lane.is_dismissed);
        let Some(lead) = self.lanes.last_mut() else { return Err(Stop::Failed) };
        let (post, spent) = (lead.post, lead.spent);
        let sets = match &mut lead.member {
            Some(Member::Portfolio(it)) if it.has_proved_hard(spent) && !it.looks_lost => {
                it.join_team()
            }
            Some(Member::ChainProver(_)) if spent > (self.schedule)(self.puzzle).hard_after => None,
            _ => return Ok(()),
        };
        self.stage = Stage::Full;
        let puzzle = self.workroom.puzzle_for(post).unwrap_or(self.puzzle);
        let crew = crew_for(puzzle, meter)?;
        lead.post.share = crew.lead_share;
        let post = lead.post;
        // The plain search by chain pushes settles small levels soonest, and this is none.
        if self.lanes.iter().any(|lane| matches!(lane.member, Some(Member::ChainProver(_)))) {
            self.lanes.retain(|it| {
                it.post.is_simpler || !matches!(it.member, Some(Member::Portfolio(_)))
            });
        }
        let hundredths = if crew.helpers.is_empty() { 100 } else { tuning::LEAD_MEMORY };
        self.share_memory(meter.memory_limit() / 100 * hundredths);
        let head_start =
            if puzzle.board.has_chains { 0 } else { (self.schedule)(puzzle).head_start };
        self.add_helpers(&crew, post, sets, head_start, meter);
        Ok(())
    }

    /// For the level of the member at `lead`. It changes no other lane, since threads may have run ahead.
    fn add_helpers(
        &mut self,
        crew: &Crew,
        lead: Post,
        sets: Option<Arc<DeadlockSets>>,
        head_start: u64,
        meter: &Meter<'_>,
    ) {
        let puzzle = self.workroom.puzzle_for(lead).unwrap_or(self.puzzle);
        let can_serve = |(role, _): &&(Role, u64)| {
            planning::suits(puzzle) || !matches!(role, Role::Planning(..))
        };
        let roles = crew.helpers.iter().filter(can_serve);
        let shares: u64 = roles.clone().map(|&(_, share)| share).sum();
        let memory = meter.memory_limit() / 100 * (100 - tuning::LEAD_MEMORY);
        for &(role, share) in roles {
            let memory = memory / shares as usize * share as usize;
            let post = Post { share, memory, is_helper: true, ..lead };
            let lane = Lane::new(Member::Recruit(puzzle, role, sets.clone()), post, 0, &self.lanes);
            self.lanes.push(lane.after(lead, head_start));
        }
    }
}

fn crew_for(puzzle: &Puzzle<'_>, meter: &mut Meter<'_>) -> Result<Crew, Stop> {
    if puzzle.board.len() > size::PLANNED_CELLS {
        return Ok(tuning::ALONE);
    }
    if puzzle.board.has_chains {
        return Ok(if ChainMatching::fits(puzzle) { tuning::WITH_CHAINS } else { tuning::ALONE });
    }
    let boxes: Vec<Cell> = puzzle.boxes.cells().collect();
    let pushes =
        LowerBound::new(puzzle, Heading::Push, meter)?.of(puzzle.board, &boxes, puzzle.player);
    let is_dense = pushes.is_some_and(|it| it < tuning::DENSE_DISTANCE * boxes.len() as u32);
    Ok(if is_dense { tuning::DENSE } else { tuning::ROOMY })
}
