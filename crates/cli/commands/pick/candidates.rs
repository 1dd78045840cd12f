//! The levels that pass the filters which need no search.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;
use sokoforge_collection::{Facts, new_games, new_solutions, puzzle_of};
use sokoforge_engine::Fingerprint;
use sokoforge_format::{Entry, Pick};

use super::Args;
use crate::console::Console;
use crate::inputs::Loaded;

pub(super) struct Candidate<'a> {
    pub(super) pick: Pick<'a>,
    pub(super) facts: Facts,
    /// Only if the flags compare puzzles.
    puzzle: Option<Fingerprint>,
}

pub(super) fn read<'a>(
    args: &Args,
    files: &'a [Loaded],
    console: &mut Console,
) -> Vec<Candidate<'a>> {
    let choice = args.choice();
    let compares = args.unique || !args.solutions_from.is_empty();
    let mut candidates = Vec::new();
    for Loaded { name, pack, .. } in files {
        if pack.is_empty() {
            console.fail(format!("{name}: the file has no level"));
        }
        let numbered = args.level.as_ref().map(|levels| levels.indices(pack, Path::new(name)));
        let indices = match numbered {
            None => (0..pack.len()).collect(),
            Some(Ok(indices)) => indices,
            Some(Err(error)) => {
                console.fail(error);
                continue;
            }
        };
        candidates.par_extend(indices.into_par_iter().filter_map(|index| {
            let entry = pack.entry(index)?;
            let facts = Some(Facts::of(&entry)).filter(|facts| choice.admits(facts))?;
            let puzzle = if compares { puzzle_of(&entry) } else { None };
            Some(Candidate { pick: Pick::new(pack, index), facts, puzzle })
        }));
    }
    if args.unique {
        let mut seen = HashSet::with_capacity(candidates.len());
        candidates.retain(|level| level.puzzle.is_none_or(|puzzle| seen.insert(puzzle)));
    }
    candidates
}

pub(super) fn add_solutions(candidates: &mut [Candidate<'_>], files: &[Loaded]) {
    if files.is_empty() {
        return;
    }
    let mut donors: HashMap<Fingerprint, Vec<Entry>> = HashMap::new();
    for Loaded { pack, .. } in files {
        let solved = (0..pack.len()).into_par_iter().filter_map(|index| {
            let entry = pack.entry(index).filter(|entry| !entry.move_lists().is_empty())?;
            Some((puzzle_of(&entry)?, entry))
        });
        for (puzzle, entry) in solved.collect::<Vec<_>>() {
            donors.entry(puzzle).or_default().push(entry);
        }
    }
    candidates.par_iter_mut().for_each(|Candidate { pick, puzzle, .. }| {
        if let Some(donors) = puzzle.and_then(|puzzle| donors.get(&puzzle))
            && let Some(entry) = pick.pack.entry(pick.index)
        {
            pick.solutions = new_solutions(&entry, donors);
            pick.games = new_games(&entry, donors, &pick.solutions);
        }
    });
}
