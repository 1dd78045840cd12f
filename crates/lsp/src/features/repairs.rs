//! The assistant's repairs of an unsolvable or bypassed level, as edits of the text.

use sokoforge_assistant::Suggestion;
use sokoforge_format::{Entry, Pack, TextEdit};
use sokoforge_solutions::{Keeping, keep};
use sokoforge_solver::Verdict;

use super::Query;

/// The title and the edit of each repair that is known so far, the best first.
pub(super) fn edits(query: &Query<'_>, entry: &Entry) -> Vec<(String, TextEdit)> {
    let outcome =
        query.document.repairs(entry.index()).and_then(|task| query.agenda.outcome(&task));
    let Some(Ok(repairs)) = outcome.map(|outcome| outcome.found) else { return Vec::new() };
    let (pack, mut trial, mut edits) = (&query.document.pack, None, Vec::new());
    for repair in repairs.list {
        let Ok((painting, _)) = pack.paint(entry, &repair.strokes) else { continue };
        let trial = trial.get_or_insert_with(|| pack.clone());
        let unpainting = trial.apply(&painting);
        if !is_solved(trial, entry.index(), &repair) {
            trial.apply(&unpainting);
            continue;
        }
        let edit = match keeping(trial, entry.index(), &repair) {
            Some(keeping) => {
                let unkeeping = trial.apply(&keeping);
                let both = TextEdit::between(pack.text(), trial.text());
                trial.apply(&unkeeping);
                both
            }
            None => painting,
        };
        trial.apply(&unpainting);
        edits.push((repair.description, edit));
    }
    edits
}

/// Whether the repair holds for the level as the text now has it.
fn is_solved(repaired: &Pack, index: usize, repair: &Suggestion) -> bool {
    let Verdict::Solved(solution) = &repair.verdict else { return false };
    let Some(Ok(level)) = repaired.entry(index).map(|entry| entry.level()) else { return false };
    level.start().replay(solution.moves.iter().map(|made| made.direction)).end.is_solved()
}

/// Stores the solution in the repaired level. `None` where the format cannot hold it.
fn keeping(repaired: &Pack, index: usize, repair: &Suggestion) -> Option<TextEdit> {
    let Verdict::Solved(solution) = &repair.verdict else { return None };
    let found = std::slice::from_ref(&solution.moves);
    Some(keep(repaired, &repaired.entry(index)?, found, Keeping::default()).ok()?.edit)
}
