//! Storing solutions in their pack, which another program may have changed during the search.

use std::collections::HashMap;

use rayon::prelude::*;
use sokoforge_collection::origins;
use sokoforge_engine::Move;
use sokoforge_files::Problem;
use sokoforge_format::{Pack, Refusal};
use sokoforge_solutions::{Keeping, Kept, keep};

use crate::console::Console;
use crate::inputs::{self, Loaded, Saving, report_unsaved};

/// A round is lost only when another program has saved, so this many can save at once.
const MAX_ROUNDS: usize = 100;

/// The solution of the level at an index.
#[derive(Clone)]
pub(super) struct Solved {
    pub(super) index: usize,
    pub(super) moves: Vec<Move>,
}

/// How many solutions a file has gained and lost.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Counts {
    pub(super) saved: usize,
    pub(super) pruned: usize,
}

pub(super) fn store(
    loaded: &mut Loaded,
    mut solved: Vec<Solved>,
    keeping: Keeping,
    saving: &Saving,
    console: &mut Console,
) -> Counts {
    for _ in 0..MAX_ROUNDS {
        let counts = match edit(loaded, &mut solved, keeping, console) {
            Ok(counts) if counts == Counts::default() => return counts,
            Ok(counts) => counts,
            Err(refusal) => {
                console.fail(format!("{}: no solution was saved: {refusal}", loaded.name));
                return Counts::default();
            }
        };
        let Err(error) = loaded.try_save(saving, console) else { return counts };
        let reopened = match error.problem {
            Problem::ChangedOnDisk => inputs::read(loaded.file.path()),
            _ => Err(error),
        };
        match reopened {
            Ok((file, pack)) => {
                solved = follow(loaded, solved, &pack, console);
                (loaded.file, loaded.pack) = (file, pack);
            }
            Err(error) => {
                report_unsaved(error, console);
                return Counts::default();
            }
        }
    }
    console.fail(format!("{}: the file keeps changing, so no solution was saved", loaded.name));
    Counts::default()
}

/// Puts the solutions in the pack's text, and drops those that need no change or are refused.
fn edit(
    loaded: &mut Loaded,
    solved: &mut Vec<Solved>,
    keeping: Keeping,
    console: &mut Console,
) -> Result<Counts, Refusal> {
    let plans = plan(loaded, solved, keeping, console);
    let counts = Counts {
        saved: plans.iter().map(|kept| kept.stored.len()).sum(),
        pruned: plans.iter().map(|kept| kept.pruned).sum(),
    };
    let mut edits: Vec<_> = plans.into_iter().map(|kept| kept.edit).collect();
    // Edits that reach into each other's levels take turns.
    while !edits.is_empty() {
        let planned = edits.len();
        match loaded.pack.apply_all(edits)? {
            made if made == planned => break,
            0 => return Err(Refusal::WouldMisread),
            _ => {}
        }
        let rest = plan(loaded, &mut solved.clone(), keeping, console);
        edits = rest.into_iter().map(|kept| kept.edit).collect();
    }
    Ok(counts)
}

/// The change for each level that needs one. Those that the pack refuses are reported.
fn plan(
    loaded: &Loaded,
    solved: &mut Vec<Solved>,
    keeping: Keeping,
    console: &mut Console,
) -> Vec<Kept> {
    let plan_one = |solved: Solved| {
        let entry = loaded.pack.entry(solved.index)?;
        let kept = keep(&loaded.pack, &entry, std::slice::from_ref(&solved.moves), keeping);
        Some((solved, kept.map_err(|refusal| format!("{}: {refusal}", entry.name()))))
    };
    let plans: Vec<_> = std::mem::take(solved).into_par_iter().filter_map(plan_one).collect();
    let mut changes = Vec::new();
    for (one, plan) in plans {
        match plan {
            Ok(kept) if kept.edit.is_empty() => {}
            Ok(kept) => {
                changes.push(kept);
                solved.push(one);
            }
            Err(refusal) => console.fail(format!("{}: {refusal}", loaded.name)),
        }
    }
    changes
}

/// Finds each solved level in a newer state of the pack. One that is gone or changed is reported.
fn follow(old: &Loaded, solved: Vec<Solved>, new: &Pack, console: &mut Console) -> Vec<Solved> {
    let places: HashMap<Option<usize>, usize> =
        origins(&old.pack, new).into_iter().zip(0..).collect();
    let mut followed = Vec::new();
    for Solved { index, moves } in solved {
        let Some(entry) = old.pack.entry(index) else { continue };
        let now = places.get(&Some(index)).and_then(|&index| new.entry(index));
        match now.filter(|now| now.certain_level() == entry.certain_level()) {
            Some(now) => followed.push(Solved { index: now.index(), moves }),
            None => console.fail(format!(
                "{}: {}: the level has changed on disk, so its solution was not saved",
                old.name,
                entry.name()
            )),
        }
    }
    followed.sort_by_key(|solved| solved.index);
    followed
}
