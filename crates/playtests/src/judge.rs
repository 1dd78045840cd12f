//! Whether the positions of one level can still be won.

use hashbrown::HashMap;
use sokoforge_engine::{Arrangement, Level, Position};
use sokoforge_solver::Verdict;
use sokoforge_solver::rooms::Tables;

/// What is proved about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It has a solution.
    Winnable,
    /// It has none.
    Lost,
    /// Nothing is.
    Unknown,
}

/// Answers from a table if the level is small, and else remembers what the solver has said.
pub struct Judge {
    tables: Tables,
    known: HashMap<Arrangement, Fate>,
}

impl Judge {
    /// The most that a table may hold where nobody waits for a frame.
    pub const TABLE_POSITIONS: usize = 300_000;

    /// The table may hold so many positions.
    pub fn new(level: &Level, positions: usize) -> Self {
        let mut tables = Tables::default();
        // To a table such a start is won, though it may have no push that keeps it so.
        if !level.starts_covered() {
            tables.fill(level, positions, usize::MAX, &|| false);
        }
        Self { tables, known: HashMap::new() }
    }

    /// `solve` gives `None` while its search has not ended, and is then asked again next time.
    pub(crate) fn fate(
        &mut self,
        position: &Position,
        solve: &mut dyn FnMut(&Position) -> Option<Verdict>,
    ) -> Option<Fate> {
        if position.is_solved() {
            return Some(Fate::Winnable);
        }
        let level = Level::new(position.draft(), position.rules()).ok();
        if let Some(is_winnable) = level.and_then(|level| self.tables.has(&level)) {
            return Some(if is_winnable { Fate::Winnable } else { Fate::Lost });
        }
        let arrangement = position.arrangement();
        if let Some(&fate) = self.known.get(&arrangement) {
            return Some(fate);
        }
        let fate = match solve(position)? {
            Verdict::Solved(_) => Fate::Winnable,
            Verdict::Unsolvable(_) => Fate::Lost,
            Verdict::Unknown(_) => Fate::Unknown,
        };
        self.known.insert(arrangement, fate);
        Some(fate)
    }
}
