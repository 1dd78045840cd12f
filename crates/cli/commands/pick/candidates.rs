//! The levels that pass the filters which need no search.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;
use sokoforge_collection::{Donor, Facts, gifts, puzzle_of, unite};
use sokoforge_engine::Fingerprint;
use sokoforge_format::{Pack, Pick};

use super::Args;
use crate::console::Console;
use crate::inputs::Loaded;

pub(super) struct Candidate<'a> {
    pub(super) pick: Pick<'a>,
    pub(super) facts: Facts,
    /// The labels of the move lists that `--solutions-from` has given it.
    pub(super) added: Vec<String>,
    /// The later levels that are the same puzzle, for `--unique`.
    pub(super) copies: Vec<Pick<'a>>,
    /// What is to be said of it, if it is picked.
    pub(super) warnings: Vec<String>,
}

pub(super) fn read<'a>(
    args: &Args,
    files: &'a [Loaded],
    console: &mut Console,
) -> Vec<Candidate<'a>> {
    let choice = args.choice();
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
            let (added, copies, warnings) = Default::default();
            Some(Candidate { pick: Pick::new(pack, index), facts, added, copies, warnings })
        }));
    }
    if args.unique { united(candidates) } else { candidates }
}

/// The first of each puzzle, with what its copies say.
fn united(candidates: Vec<Candidate<'_>>) -> Vec<Candidate<'_>> {
    let puzzle = |Candidate { pick, .. }: &Candidate<'_>| puzzle_of(&pick.pack.entry(pick.index)?);
    let puzzles: Vec<Option<Fingerprint>> = candidates.par_iter().map(puzzle).collect();
    let (mut places, mut firsts) = (HashMap::new(), Vec::<Candidate<'_>>::new());
    for (candidate, puzzle) in candidates.into_iter().zip(puzzles) {
        let place = puzzle.map(|puzzle| *places.entry(puzzle).or_insert(firsts.len()));
        match place.and_then(|place| firsts.get_mut(place)) {
            Some(first) => first.copies.push(candidate.pick),
            None => firsts.push(candidate),
        }
    }
    let repeated = firsts.par_iter_mut().filter(|first| !first.copies.is_empty());
    repeated.for_each(|first| first.warnings = unite(&mut first.pick, &first.copies));
    firsts
}

pub(super) fn add_solutions(
    candidates: &mut [Candidate<'_>],
    files: &[Loaded],
    donors: &[Loaded],
    console: &mut Console,
) {
    if donors.is_empty() {
        return;
    }
    let donors: Vec<Donor<'_>> = donors.iter().map(|it| Donor::whole(&it.name, &it.pack)).collect();
    let targets: Vec<&Pack> = files.iter().map(|file| &file.pack).collect();
    let picks: Vec<Pick<'_>> = candidates.iter().map(|level| level.pick.clone()).collect();
    let (gifts, warnings) = gifts(&picks, &donors, &targets);
    console.warn_of_all(warnings);
    for (level, gift) in candidates.iter_mut().zip(gifts).filter(|(_, gift)| !gift.lists.is_empty())
    {
        level.added = gift.lists.iter().map(|list| list.name.clone()).collect();
        level.pick.amend().move_lists.extend(gift.lists);
    }
}
