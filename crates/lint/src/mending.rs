//! Putting mended solutions in place of stale ones.

use rayon::prelude::*;
use sokoforge_engine::Move;
use sokoforge_format::{Entry, ListChange, MoveList, Pack, TextEdit};
use sokoforge_ideas::{KeyEvent, lost_trick};
use sokoforge_solver::Verdict;

use crate::Settings;
use crate::assemble::file_allowances;
use crate::context::Context;
use crate::suppression::Allowances;

/// The change for the stale list at an index. It goes if its mended moves are stored already, unless it
/// has notes or a label that says more than its score.
pub(crate) fn change<'a>(
    entry: &Entry,
    list: usize,
    mended: &'a [Move],
    stored: &[&[Move]],
) -> ListChange<'a> {
    let is_plain = |list: &MoveList| !list.is_named() && !list.has_notes();
    if stored.contains(&mended) && entry.move_lists().get(list).is_some_and(is_plain) {
        ListChange::Remove(list)
    } else {
        ListChange::Replace(list, mended)
    }
}

/// The trick of an intended solution that it would lose by a mend, which is then no fix.
pub(crate) fn forfeited(context: &Context<'_>, list: usize, mended: &[Move]) -> Option<KeyEvent> {
    let stale = context.entry.move_lists().get(list).filter(|it| it.is_intended())?;
    lost_trick(&context.puzzle.as_ref()?.0, &stale.moves(), mended)
}

/// Makes the fixes of `invalid-solution`, on rayon's threads, and returns how many. The settings have
/// to ask for solving. Call it after [`fix`](crate::fix), which may be what makes a level playable.
pub fn mend_solutions(pack: &mut Pack, settings: &Settings) -> usize {
    let allowed = file_allowances(pack);
    let levels = (0..pack.len()).into_par_iter().with_max_len(1);
    let plans: Vec<(TextEdit, usize)> =
        levels.filter_map(|index| plan(pack, index, settings, &allowed)).collect();
    let mut together = pack.clone();
    let edits = plans.iter().map(|(edit, _)| edit.clone()).collect();
    if together.apply_all(edits) == Ok(plans.len()) {
        *pack = together;
        return plans.iter().map(|(_, lists)| lists).sum();
    }
    // Edits that are each right may misread together. From the end, none moves another's text.
    let (mut count, mut untouched) = (0, pack.text().len());
    for (edit, lists) in plans.into_iter().rev() {
        let span = edit.span;
        if span.end <= untouched && pack.apply_all(vec![edit]).is_ok() {
            (count, untouched) = (count + lists, span.start);
        }
    }
    count
}

/// The edit for one level, and how many lists it changes.
fn plan(
    pack: &Pack,
    index: usize,
    settings: &Settings,
    file_allowed: &Allowances,
) -> Option<(TextEdit, usize)> {
    let entry = pack.entry(index).filter(|entry| !entry.move_lists().is_empty())?;
    let allowed = Allowances::read(entry.directives());
    let context = Context::new(pack, &entry, settings, [file_allowed, &allowed]);
    let mends = context.question()?.mend(settings);
    let (mut stored, mut changes) = (context.stored_solutions(), Vec::new());
    for (list, verdict) in &mends {
        if let Verdict::Solved(mended) = verdict
            && forfeited(&context, *list, &mended.moves).is_none()
        {
            changes.push(change(&entry, *list, &mended.moves, &stored));
            stored.push(&mended.moves);
        }
    }
    let edit = pack.change_lists(&entry, &changes).ok().filter(|edit| !edit.is_empty())?;
    Some((edit, changes.len()))
}
