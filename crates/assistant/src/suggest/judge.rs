//! Verdicts for many variants of one level: from a table where the room is small, and else from the
//! solver, which starts from the level's own solution.

use sokoforge_engine::{Level, Move};
use sokoforge_solver::rooms::Tables;
use sokoforge_solver::{Meter, Metric, Solution, Verdict, optimise};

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
    pub(super) tables: Tables,
    /// The most positions in a variant's table, if variants get tables.
    most_positions: Option<usize>,
}

/// The nodes for the first try at a variant of a level with this solution.
pub(crate) fn first_nodes(lead: Option<&[Move]>) -> u64 {
    let pushes = lead.unwrap_or_default().iter().filter(|made| made.pushes).count();
    FIRST_NODES + FIRST_NODES_PER_PUSH * pushes as u64
}

impl Judge {
    pub(crate) fn new(level: &Level, meter: &mut Meter<'_>) -> Self {
        let mut judge = Self { tables: Tables::default(), most_positions: None };
        let share = meter.nodes_left() / 4;
        let most = share.saturating_mul(POSITIONS_PER_NODE as u64).min(MOST_POSITIONS as u64);
        let positions = judge.fill(level, most as usize, meter);
        if positions <= FEW_POSITIONS && judge.tables.has(level).is_some() {
            judge.most_positions = Some(FEW_POSITIONS + 3 * positions);
        }
        judge
    }

    /// Judges a variant with about so many nodes. A solution is improved until it is proved to have
    /// the fewest pushes, or until it `suffices`.
    pub(crate) fn verdict(
        &mut self,
        level: &Level,
        lead: Option<&[Move]>,
        nodes: u64,
        suffices: &dyn Fn(&Solution) -> bool,
        meter: &mut Meter<'_>,
    ) -> Verdict {
        _ = meter.charge((level.draft().tiles().len() / SQUARES_PER_NODE) as u64);
        let listed = self.tables.verdict(level).or_else(|| {
            self.fill(level, self.most_positions.filter(|_| !level.starts_covered())?, meter);
            self.tables.verdict(level)
        });
        let leads: Vec<Vec<Move>> = lead.iter().map(|moves| moves.to_vec()).collect();
        listed.unwrap_or_else(|| search(level, &leads, nodes, suffices, meter))
    }

    fn fill(&mut self, level: &Level, most: usize, meter: &mut Meter<'_>) -> usize {
        // A quarter of the memory is left to the solver.
        let memory = meter.memory_limit() / 4 * 3;
        let positions = self.tables.fill(level, most, memory, &|| meter.is_up());
        _ = meter.charge((positions / POSITIONS_PER_NODE) as u64);
        positions
    }
}

/// The solver's verdict, with a solution that is improved until it is proved or `suffices`.
pub(crate) fn search(
    level: &Level,
    leads: &[Vec<Move>],
    nodes: u64,
    suffices: &dyn Fn(&Solution) -> bool,
    meter: &mut Meter<'_>,
) -> Verdict {
    let report = meter.search(nodes, |options| {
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
