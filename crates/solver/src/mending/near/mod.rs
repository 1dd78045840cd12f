//! The near search: looking for a solution near one that an edit has broken. It only ever finds solutions.
//!
//! ```text
//! old moves --> footprint --> reading --> script --> near search by pushes --> <-- and by pulls
//!               where they    from which  as legs
//!               lie           boxes
//! ```

mod agenda;
mod deviation;
mod footprint;
mod gaps;
mod ground;
mod moves;
mod reading;
mod script;
mod search;

use sokoforge_engine::Move;

use self::ground::Ground;
use self::reading::Reading;
use self::script::Script;
use self::search::NearSearch;
use crate::board::{Heading, Puzzle};
use crate::guesses::GaveUp;
use crate::limits::Meter;
use crate::mending::tuning;
use crate::rules::BoxMove;
use crate::searches::{Progress, step_for};
use crate::verdict::Stop;

pub(crate) struct Mender<'a> {
    puzzle: &'a Puzzle<'a>,
    script: Script,
    push: NearSearch<'a>,
    /// It is made once the first run of pushes has failed.
    pull: Option<NearSearch<'a>>,
    /// How many more nodes have gone to pushes than to pulls.
    balance: i64,
}

impl<'a> Mender<'a> {
    /// `None` if no push can be made out in the old moves.
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        stale: &[Move],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        if stale.is_empty() {
            return Ok(None);
        }
        meter.hold(Ground::bytes(puzzle.board))?;
        let ground = Ground::new(puzzle);
        let nodes = tuning::reading_nodes(puzzle.board.len());
        let Some(reading) = Reading::new(&ground, stale, nodes, meter)? else { return Ok(None) };
        let script = Script::new(puzzle, &ground, reading);
        if script.len() == 0 {
            return Ok(None);
        }
        let push = NearSearch::new(puzzle, &script, Heading::Push, meter)?;
        Ok(Some(Self { puzzle, script, push, pull: None, balance: 0 }))
    }

    /// How many macro moves the old solution has.
    pub(crate) fn legs(&self) -> usize {
        self.script.len()
    }

    /// Whether the old moves end so far from the goals that following them cannot be enough.
    pub(crate) fn stops_short(&self) -> bool {
        self.puzzle.board.goals.count_outside(self.script.end()) >= tuning::BARE_GOALS
    }

    pub(crate) fn bytes(&self) -> usize {
        self.push.bytes() + self.pull.as_ref().map_or(0, NearSearch::bytes)
    }

    /// Takes one step, and more until it has spent this many nodes.
    pub(crate) fn advance(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress<GaveUp>, Stop> {
        step_for(nodes, meter, |meter| self.step(meter))
    }

    fn step(&mut self, meter: &mut Meter<'_>) -> Result<Progress<GaveUp>, Stop> {
        meter.hold(self.bytes())?;
        let before = meter.nodes();
        let pulls = self.balance > 0 && !self.push.is_running() && self.puzzle.can_pull();
        if pulls && self.pull.is_none() {
            self.pull = Some(NearSearch::new(self.puzzle, &self.script, Heading::Pull, meter)?);
        }
        let (search, other) = match &mut self.pull {
            Some(pull) if pulls => (pull, Some(&mut self.push)),
            pull => (&mut self.push, pull.as_mut()),
        };
        let step = search.step(other.as_deref(), meter)?;
        let spent = (meter.nodes() - before) as i64;
        self.balance += if pulls { -spent } else { spent };
        Ok(search.conclude(step, other))
    }

    /// The position that has got furthest along the old solution, less some legs, after the pushes
    /// that lead to it.
    pub(crate) fn late_start(&mut self, legs_back: usize) -> Option<(Vec<BoxMove>, Puzzle<'a>)> {
        self.push.late_start(legs_back)
    }
}
