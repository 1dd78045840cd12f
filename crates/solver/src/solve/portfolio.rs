//! The main search: several kinds of search from both ends, which look their new positions up in each
//! other's tables. Since they share those, they go round on one thread and count as one [`Search`].
//!
//! ```text
//! push search      ----->   <-----  pull search     from the first node on; only these can prove
//! planned pushes   ----->   <-----  macro pulls     once those two have had their opening
//! guessing pushes  ----->                           once the level has proved hard
//! ```

use std::sync::Arc;

use crate::board::{Cell, Cells, Heading, Puzzle};
use crate::deadlocks::sets::DeadlockSets;
use crate::guesses::GaveUp;
use crate::options::{Meter, Metric, Stop};
use crate::rules::BoxMove;
use crate::searches::best_first::BestFirst;
use crate::searches::planning::{self, Planner};
use crate::searches::pruning::{Guessing, Sound};
use crate::searches::{Exhaustion, Handover, Interruption, Progress, Search, Shared, TurnResult};
use crate::tuning::schedule::Schedule;
use crate::tuning::weight;
use crate::verdict::Proof;

pub(crate) struct Portfolio<'a> {
    puzzle: &'a Puzzle<'a>,
    schedule: Schedule,
    turn: Turn,
    interruption: Interruption,
    push: BestFirst<'a, Sound>,
    pull: Option<BestFirst<'a, Sound>>,
    guessing: Option<BestFirst<'a, Guessing>>,
    planner: Option<Planner<'a>>,
    deadlock_sets: Option<Arc<DeadlockSets>>,
    wants_deadlock_sets: bool,
    /// Whether a search that guesses has run out of positions.
    looks_lost: bool,
    /// The first meeting need not be on a shortest way, so optimal searches only race.
    is_optimal: bool,
}

/// Whose turn is next. The last three go round.
#[derive(Clone, Copy)]
enum Turn {
    Opening,
    SettingUp,
    Guessing,
    Planning,
    Proving,
}

impl<'a> Portfolio<'a> {
    /// `push` is a search from the start that has not yet been advanced.
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        push: BestFirst<'a, Sound>,
        optimal: Option<Metric>,
        schedule: Schedule,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut pull = None;
        if !puzzle.board.has_chains && optimal != Some(Metric::Moves) {
            pull = Some(BestFirst::sound(puzzle, Heading::Pull, optimal, meter)?);
        }
        Ok(Self {
            puzzle,
            schedule,
            turn: Turn::Opening,
            interruption: Interruption::default(),
            push,
            pull,
            guessing: None,
            planner: None,
            deadlock_sets: None,
            wants_deadlock_sets: false,
            looks_lost: false,
            is_optimal: optimal.is_some(),
        })
    }

    /// Gives one search its turn, and others theirs until this many nodes are spent.
    pub(crate) fn advance(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<Proof>, Stop> {
        let result = self.interruption.step_for(nodes, meter, |meter| self.step(meter));
        self.interruption.record(result)
    }

    /// Works until it has the pushes of a solution, or a proof.
    pub(crate) fn finish(
        mut self,
        meter: &mut Meter<'_>,
    ) -> Result<Result<Vec<BoxMove>, Proof>, Stop> {
        loop {
            match self.advance(u64::MAX, meter)? {
                Progress::Paused => {}
                Progress::Exhausted(proof) => return Ok(Err(proof)),
                Progress::Found(pushes) => return Ok(Ok(pushes)),
            }
        }
    }

    /// What all but the proving searches hold.
    fn other_bytes(&self) -> usize {
        self.planner.as_ref().map_or(0, Planner::bytes)
            + self.guessing.as_ref().map_or(0, BestFirst::bytes)
            + self.deadlock_sets.as_deref().map_or(0, DeadlockSets::bytes)
    }

    fn step(&mut self, meter: &mut Meter<'_>) -> Result<Progress<Proof>, Stop> {
        let (result, next) = match self.turn {
            Turn::Opening => (self.prove(self.schedule.opening, meter), Turn::SettingUp),
            Turn::SettingUp => (self.set_up_planning(meter), Turn::Guessing),
            Turn::Guessing => (self.guess(meter), Turn::Planning),
            Turn::Planning => (self.plan(meter), Turn::Proving),
            Turn::Proving => (self.prove(self.schedule.proving_turn, meter), Turn::Guessing),
        };
        self.turn = next;
        result
    }

    /// The side with less to do goes next: a doomed level is often tiny from one end.
    fn prove(&mut self, nodes: u64, meter: &mut Meter<'_>) -> Result<Progress<Proof>, Stop> {
        let (end, planner) = (meter.nodes() + nodes, self.planner.as_ref());
        let deadlock_sets = self.deadlock_sets.as_deref();
        let held = self.other_bytes();
        while meter.nodes() < end {
            meter
                .hold(held + self.push.bytes() + self.pull.as_ref().map_or(0, BestFirst::bytes))?;
            let (search, other) = match &mut self.pull {
                Some(pull) if pull.load() < self.push.load() => (pull, Some(&self.push)),
                pull => (&mut self.push, pull.as_ref()),
            };
            let (heading, other) = (search.heading, other.filter(|_| !self.is_optimal));
            let far_end = &|boxes: &Cells, player| meet(heading, other, planner, boxes, player);
            match search.advance(0, Shared { far_end, deadlock_sets }, meter)? {
                Progress::Paused => {}
                progress => return Ok(progress),
            }
        }
        Ok(Progress::Paused)
    }

    fn set_up_planning(&mut self, meter: &mut Meter<'_>) -> Result<Progress<Proof>, Stop> {
        if !self.is_optimal
            && planning::suits(self.puzzle)
            && let Some(distances) = self.push.distances()
        {
            self.planner =
                Some(Planner::new(self.puzzle, distances, weight::USUAL_PLANNER, meter)?);
            self.wants_deadlock_sets = true;
        }
        Ok(Progress::Paused)
    }

    fn guess(&mut self, meter: &mut Meter<'_>) -> Result<Progress<Proof>, Stop> {
        if self.wants_deadlock_sets && meter.nodes() > self.schedule.hard_after {
            self.wants_deadlock_sets = false;
            self.deadlock_sets =
                DeadlockSets::new(self.puzzle, Heading::Push, meter)?.map(Arc::new);
            // Sets are tested as they form, so a search that began without them would never leave
            // those that it had made by then.
            self.guessing = Some(BestFirst::guessing(self.puzzle, meter)?);
        }
        let turn = self.schedule.guessing_turn;
        let Some(search) = self.guessing.as_mut().filter(|_| turn > 0) else {
            return Ok(Progress::Paused);
        };
        let (pull, planner) = (self.pull.as_ref(), self.planner.as_ref());
        let far_end = &|boxes: &Cells, player| meet(Heading::Push, pull, planner, boxes, player);
        let shared = Shared { far_end, deadlock_sets: self.deadlock_sets.as_deref() };
        match search.advance(turn, shared, meter)? {
            Progress::Paused => {}
            // The level is all but proved lost, so the time goes to the proof.
            Progress::Exhausted(GaveUp) => {
                (self.guessing, self.planner, self.looks_lost) = (None, None, true);
            }
            Progress::Found(pushes) => return Ok(Progress::Found(pushes)),
        }
        Ok(Progress::Paused)
    }

    fn plan(&mut self, meter: &mut Meter<'_>) -> Result<Progress<Proof>, Stop> {
        let turn = self.schedule.planning_turn(meter.nodes());
        let Some(planner) = self.planner.as_mut().filter(|_| turn > 0) else {
            return Ok(Progress::Paused);
        };
        let others = |heading, boxes: &Cells, player| match heading {
            Heading::Push => self.push.path_to(boxes, player),
            Heading::Pull => self.pull.as_ref()?.path_to(boxes, player),
        };
        match planner.advance(turn, others, self.deadlock_sets.as_deref(), meter)? {
            Progress::Paused => {}
            // The level is small or lost, and the proving searches will tell which.
            Progress::Exhausted(GaveUp) => self.planner = None,
            Progress::Found(pushes) => return Ok(Progress::Found(pushes)),
        }
        Ok(Progress::Paused)
    }
}

impl Search for Portfolio<'_> {
    fn take_turn(&mut self, nodes: u64, meter: &mut Meter<'_>) -> TurnResult {
        Ok(match self.advance(nodes, meter)? {
            Progress::Paused if self.looks_lost => Progress::Exhausted(Exhaustion::LooksLost),
            progress => progress.map(Exhaustion::Proved),
        })
    }

    fn bytes(&self) -> usize {
        self.push.bytes() + self.pull.as_ref().map_or(0, BestFirst::bytes) + self.other_bytes()
    }

    fn admit_helpers(&mut self) -> Option<Handover> {
        if self.wants_deadlock_sets || self.looks_lost {
            return None;
        }
        self.schedule = self.schedule.in_short_turns();
        Some(Handover { deadlock_sets: self.deadlock_sets.clone() })
    }
}

/// The pushes between a position and the far end, if a search from that end has been there.
fn meet(
    heading: Heading,
    other: Option<&BestFirst<'_, Sound>>,
    planner: Option<&Planner<'_>>,
    boxes: &Cells,
    player: Cell,
) -> Option<Vec<BoxMove>> {
    other
        .and_then(|other| other.path_to(boxes, player))
        .or_else(|| planner?.path_to(heading.opposite(), boxes, player))
}
