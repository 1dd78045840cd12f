//! What a level's text says of its idea.

use sokoforge_engine::Score;
use sokoforge_format::{Entry, Pack};
use sokoforge_ideas::Intent;

use crate::Solutions;

/// A level's requirements, and the solution that its designer would want kept.
pub fn intent(pack: &Pack, entry: &Entry) -> Intent {
    let intended = entry.intended().map(|(_, list)| list.moves());
    let stored = || {
        let (leads, level) = (Solutions::leads(entry), entry.level().ok()?);
        let working = leads.iter().filter_map(|moves| level.start().solved_by(moves));
        working.min_by_key(|moves| Score::of(moves)).or(leads.into_iter().next())
    };
    Intent {
        requirements: pack.claims(entry),
        is_intended: intended.is_some(),
        solution: intended.or_else(stored),
    }
}
