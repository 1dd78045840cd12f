//! Verdicts for many variants of one level: from a table where the room is small, and else from the
//! solver, which starts from the level's own solution.

use sokoforge_engine::{Level, Move, Square, Tile};
use sokoforge_solver::{Metric, Proof, Solution, Stop, Verdict, optimise, refute};
use sokoforge_tasks::Allowance;

use super::table::{Table, TableOf};
use crate::room::Bits256;

/// So many positions of a table take as long as one of the solver's nodes.
const POSITIONS_PER_NODE: usize = 10;
/// The most positions in the table of the level itself.
const MOST_POSITIONS: usize = 300_000;
/// Where the level has more, the solver is quicker than a table for each change of walls or goals.
const FEW_POSITIONS: usize = 20_000;
/// The squares of a board for which setting up a variant takes as long as a node.
const SQUARES_PER_NODE: usize = 8;
/// The first try at a variant has so many nodes, and so many more for each push of the lead.
const FIRST_NODES: u64 = 2000;
const FIRST_NODES_PER_PUSH: u64 = 40;
/// Each further try has this many times the nodes of the last.
pub(crate) const GROWTH: u64 = 4;
/// Where every variant gets an outcome, the last pass in which a solved one looks for fewer pushes.
pub(crate) const IMPROVING_PASSES: u32 = 3;

pub(crate) struct Judge {
    /// The narrowest first.
    tables: [Box<dyn Table>; 3],
    /// The most positions in a variant's table, if variants get tables.
    most_positions: Option<usize>,
}

pub(crate) fn starts_covered(level: &Level) -> bool {
    level.draft().count(|tile| tile.is_goal() && !tile.has_box()) == 0
}

/// The nodes for the first try at a variant of a level with this solution.
pub(crate) fn first_nodes(lead: Option<&[Move]>) -> u64 {
    let pushes = lead.unwrap_or_default().iter().filter(|made| made.pushes).count();
    FIRST_NODES + FIRST_NODES_PER_PUSH * pushes as u64
}

/// The squares in play, if a table can serve the level.
fn floor_for_table(level: &Level) -> Option<Vec<Square>> {
    let is_plain = level.spare_boxes() == 0 && level.draft().count(Tile::has_half) == 0;
    is_plain.then(|| level.draft().inside())
}

impl Judge {
    pub(crate) fn new(level: &Level, allowance: &mut Allowance<'_>) -> Self {
        let tables: [Box<dyn Table>; 3] = [
            Box::new(TableOf::<u64>::default()),
            Box::new(TableOf::<u128>::default()),
            Box::new(TableOf::<Bits256>::default()),
        ];
        let mut judge = Self { tables, most_positions: None };
        let share = allowance.nodes_left() / 4;
        let most = share.saturating_mul(POSITIONS_PER_NODE as u64).min(MOST_POSITIONS as u64);
        if let Some(floor) = floor_for_table(level) {
            let positions = judge.fill(level, &floor, most as usize, allowance);
            if positions <= FEW_POSITIONS && judge.table(level).is_some() {
                judge.most_positions = Some(FEW_POSITIONS + 3 * positions);
            }
        }
        judge
    }

    /// The table for a level's walls and goals, if it is at hand.
    pub(super) fn table(&self, level: &Level) -> Option<&dyn Table> {
        self.table_for(level, &floor_for_table(level)?)
    }

    /// Judges a variant with about so many nodes. A solution is improved until it is proved to have
    /// the fewest pushes, or until it `suffices`.
    pub(crate) fn verdict(
        &mut self,
        level: &Level,
        lead: Option<&[Move]>,
        nodes: u64,
        suffices: &dyn Fn(&Solution) -> bool,
        allowance: &mut Allowance<'_>,
    ) -> Verdict {
        _ = allowance.spend((level.draft().tiles().len() / SQUARES_PER_NODE) as u64);
        // A table does not know that a level which starts covered takes a push.
        if let Some(floor) = floor_for_table(level).filter(|_| !starts_covered(level)) {
            if let Some(most) = self.most_positions
                && self.table_for(level, &floor).is_none()
            {
                self.fill(level, &floor, most, allowance);
            }
            if let Some(table) = self.table_for(level, &floor) {
                if !table.has(level) {
                    return Verdict::Unsolvable(
                        refute(&level.start()).unwrap_or_else(Proof::exhausted),
                    );
                }
                return table
                    .solution(level)
                    .map_or(Verdict::Unknown(Stop::Rejected), Verdict::Solved);
            }
        }
        let leads: Vec<Vec<Move>> = lead.iter().map(|moves| moves.to_vec()).collect();
        search(level, &leads, nodes, suffices, allowance)
    }

    fn table_for(&self, level: &Level, floor: &[Square]) -> Option<&dyn Table> {
        self.tables.iter().map(Box::as_ref).find(|table| table.covers(level, floor))
    }

    fn fill(
        &mut self,
        level: &Level,
        floor: &[Square],
        most: usize,
        allowance: &mut Allowance<'_>,
    ) -> usize {
        // The tables and the solver share the memory.
        let memory = allowance.memory_limit() / (self.tables.len() + 1);
        let filled = self
            .tables
            .iter_mut()
            .find_map(|it| it.fill(level, floor, most, memory, &|| allowance.is_up()));
        let positions = filled.unwrap_or(0);
        _ = allowance.spend((positions / POSITIONS_PER_NODE) as u64);
        positions
    }
}

/// The solver's verdict, with a solution that is improved until it is proved or `suffices`.
pub(crate) fn search(
    level: &Level,
    leads: &[Vec<Move>],
    nodes: u64,
    suffices: &dyn Fn(&Solution) -> bool,
    allowance: &mut Allowance<'_>,
) -> Verdict {
    let report = allowance.search(nodes, |options| {
        // The optimiser would go on to break ties by moves, which costs far more than the proof.
        let mut improved = |found: &Solution| {
            if found.optimal.is_some() || suffices(found) {
                options.monitor.cancel();
            }
        };
        optimise(&level.start(), leads, Metric::Pushes, options, &mut improved)
    });
    report.verdict
}
