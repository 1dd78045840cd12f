//! What an edit has done to the play of a level.

use sokoforge_engine::Score;
use sokoforge_format::Entry;
use sokoforge_solutions::Solutions;
use sokoforge_solver::{Metric, Verdict};

/// Something that a reviewer should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Consequence {
    /// It could be played, and now cannot, for this reason.
    Unplayable(String),
    /// It is proved unsolvable, for this reason, and was not before.
    Unsolvable(String),
    /// The move list at this index of the new level solved the old one, and does not solve it.
    BrokenSolution(usize),
    /// It can be solved in fewer pushes than any known solution of the old level has.
    Shortcut {
        /// The best score of the old level.
        before: Score,
        /// The best score of the new one.
        after: Score,
        /// Whether it is proved that the old level needs all its pushes.
        is_certain: bool,
    },
}

/// The consequences of an edit, given what searches have said of both states.
///
/// ```
/// use sokoforge_collection::{Consequence, consequences};
/// use sokoforge_format::Pack;
///
/// let old = Pack::parse("######\n#@$. #\n######\nSolution: R\n");
/// let new = Pack::parse("######\n#@$ .#\n######\nSolution: R\n");
/// let (old, new) = old.entry(0).zip(new.entry(0)).ok_or("no level")?;
/// assert_eq!(consequences((&old, None), (&new, None)), [Consequence::BrokenSolution(0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn consequences(
    old: (&Entry, Option<&Verdict>),
    new: (&Entry, Option<&Verdict>),
) -> Vec<Consequence> {
    let ((old, old_verdict), (new, new_verdict)) = (old, new);
    let Ok(old_level) = old.certain_level() else { return Vec::new() };
    let new_level = match new.certain_level() {
        Ok(level) => level,
        Err(unplayable) => return vec![Consequence::Unplayable(unplayable.to_string())],
    };
    if new_level.goal_count() == 0 && old_level.goal_count() > 0 {
        return vec![Consequence::Unplayable("there is no goal".into())];
    }
    let mut found = Vec::new();
    if let Some(Verdict::Unsolvable(proof)) = new_verdict
        && !matches!(old_verdict, Some(Verdict::Unsolvable(_)))
    {
        found.push(Consequence::Unsolvable(proof.reason.clone()));
    }
    for (index, list) in new.move_lists().iter().enumerate() {
        if list.solves(&old_level).is_some() && list.solves(&new_level).is_none() {
            found.push(Consequence::BrokenSolution(index));
        }
    }
    let before = Solutions::stored(old, &old_level).with_verdict(old_verdict);
    let after = Solutions::stored(new, &new_level).with_verdict(new_verdict);
    if let Some((old_best, new_best)) = before.best().zip(after.best())
        && new_best.score.pushes < old_best.score.pushes
        && crate::puzzle_of(old) != crate::puzzle_of(new)
    {
        let is_certain = before.is_proved(Metric::Pushes);
        found.push(Consequence::Shortcut {
            before: old_best.score,
            after: new_best.score,
            is_certain,
        });
    }
    found
}
