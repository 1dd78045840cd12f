//! Goals that boxes frozen on other goals have sealed off.
//!
//! ```text
//! #####
//! #.**        The two boxes can never move again, so no box will get to the corner.
//! #**
//! ```

use hashbrown::HashMap;

use crate::board::{Board, CellSet, Cells};
use crate::deadlocks::freeze::Freeze;
use crate::guesses::Guess;
use crate::limits::Meter;
use crate::rules::macro_moves::Routes;
use crate::tuning::cost;
use crate::verdict::Stop;

pub(super) struct SealedGoals {
    freeze: Freeze,
    routes: Routes,
    /// By the set of frozen boxes.
    known: HashMap<CellSet, Needs>,
    pub(super) bytes: usize,
}

struct Needs {
    /// Each set of cells that feeds some empty goals, and how many.
    feeders: Vec<(CellSet, u32)>,
    /// Where a box is frozen on a goal, or can feed one.
    useful: CellSet,
}

impl SealedGoals {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            freeze: Freeze::default(),
            routes: Routes::new(board),
            known: HashMap::new(),
            bytes: 0,
        }
    }

    pub(super) fn examine(
        &mut self,
        board: &Board,
        live: &Cells,
        boxes: &Cells,
        meter: &mut Meter<'_>,
    ) -> Result<Guess, Stop> {
        let frozen = self.freeze.on_goals(board, live, boxes);
        if !self.known.contains_key(&frozen) {
            let needs = self.needs(board, &frozen, meter)?;
            self.bytes += (needs.feeders.len() + 3) * (board.words() * 8 + 40);
            self.known.insert(frozen.clone(), needs);
        }
        let Needs { feeders, useful } = &self.known[&frozen];
        let is_starved = feeders.iter().any(|(cells, goals)| boxes.count_in(cells) < *goals);
        Ok(Guess::lost_if(is_starved || boxes.count_outside(useful) as usize > board.spare))
    }

    fn needs(
        &mut self,
        board: &Board,
        frozen: &Cells,
        meter: &mut Meter<'_>,
    ) -> Result<Needs, Stop> {
        self.routes.survey(frozen);
        let (mut sets, mut useful) = (Vec::new(), frozen.to_owned());
        for goal in board.goals.cells().filter(|&goal| !frozen.has(goal)) {
            let feeders = self.routes.feeders(board, &board.only(goal));
            meter.spend(cost::feeders(feeders.count()))?;
            useful |= &feeders;
            sets.push(feeders);
        }
        sets.sort_unstable();
        Ok(Needs {
            feeders: sets
                .chunk_by(|a, b| a == b)
                .map(|alike| (alike[0].clone(), alike.len() as u32))
                .collect(),
            useful,
        })
    }
}
