//! Storing solutions in their pack, which another program may have changed during the search.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;
use sokoforge_engine::Level;
use sokoforge_files::{PackFile, Problem};
use sokoforge_format::{Entry, Pack, TextEdit};
use sokoforge_lint::{Solutions, level_name};
use sokoforge_solver::Solution;

use crate::console::Console;
use crate::inputs::{Loaded, Saving, report_unsaved};

/// A round is lost only when another program has saved, so this many can save at once.
const MAX_ROUNDS: usize = 100;

/// The solution of the level at an index.
pub(super) struct Solved {
    pub(super) index: usize,
    pub(super) solution: Solution,
}

/// Returns how many solutions were added to the file.
pub(super) fn store(
    loaded: &mut Loaded,
    mut solved: Vec<Solved>,
    saving: &Saving,
    console: &mut Console,
) -> usize {
    for _ in 0..MAX_ROUNDS {
        let edits = plan(loaded, &mut solved, console);
        if edits.is_empty() {
            return 0;
        }
        let count = match loaded.pack.apply_all(edits) {
            Ok(count) => count,
            Err(refusal) => {
                console.fail(format!("{}: no solution was saved: {refusal}", loaded.name));
                return 0;
            }
        };
        let Err(error) = loaded.try_save(saving, console) else { return count };
        let reopened = match error.problem {
            Problem::ChangedOnDisk => PackFile::open(loaded.file.path()),
            _ => Err(error),
        };
        match reopened {
            Ok((file, pack)) => {
                solved = follow(loaded, solved, &pack, console);
                (loaded.file, loaded.pack) = (file, pack);
            }
            Err(error) => {
                report_unsaved(error, console);
                return 0;
            }
        }
    }
    console.fail(format!("{}: the file keeps changing, so no solution was saved", loaded.name));
    0
}

/// The edits that store the solutions. Those that the pack refuses are reported and dropped.
fn plan(loaded: &Loaded, solved: &mut Vec<Solved>, console: &mut Console) -> Vec<TextEdit> {
    let plan_one = |solved: Solved| {
        let entry = loaded.pack.entry(solved.index)?;
        if !is_news(&entry, &solved.solution) {
            return None;
        }
        let edit = loaded.pack.add_solution(&entry, &solved.solution.moves);
        Some((solved, edit.map_err(|refusal| format!("{}: {refusal}", level_name(&entry)))))
    };
    let plans: Vec<_> = std::mem::take(solved).into_par_iter().filter_map(plan_one).collect();
    let mut edits = Vec::new();
    for (one, plan) in plans {
        match plan {
            Ok(edit) => {
                edits.push(edit);
                solved.push(one);
            }
            Err(refusal) => console.fail(format!("{}: {refusal}", loaded.name)),
        }
    }
    edits
}

fn is_news(entry: &Entry, solution: &Solution) -> bool {
    let Ok(level) = entry.certain_level() else { return false };
    Solutions::stored(entry, &level).is_news(solution.score())
}

/// Finds each solved level in a newer state of the pack, by its board. One that is gone is reported.
fn follow(old: &Loaded, solved: Vec<Solved>, new: &Pack, console: &mut Console) -> Vec<Solved> {
    let mut places: HashMap<Level, BTreeSet<usize>> = HashMap::new();
    for entry in new.entries() {
        if let Ok(level) = entry.certain_level() {
            places.entry(level).or_default().insert(entry.index());
        }
    }
    let mut followed = Vec::new();
    for Solved { index, solution } in solved {
        let Some(entry) = old.pack.entry(index) else { continue };
        let twins = entry.certain_level().ok().and_then(|level| places.get_mut(&level));
        match twins.and_then(|twins| twins.take(&index).or_else(|| twins.pop_first())) {
            Some(index) => followed.push(Solved { index, solution }),
            None => console.fail(format!(
                "{}: {}: the level has changed on disk, so its solution was not saved",
                old.name,
                level_name(&entry)
            )),
        }
    }
    followed.sort_by_key(|solved| solved.index);
    followed
}
