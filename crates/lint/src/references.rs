//! Packs that are searched for originals, and are not linted.

use std::fmt;

use rayon::prelude::*;
use sokoforge_engine::Fingerprint;
use sokoforge_format::{Entry, Pack};

use crate::similar::{Difference, Index, Shape};

/// Reference packs, ready to be searched. Two are equal only if they are the same one.
pub struct References {
    packs: Vec<(String, Pack)>,
    /// The pack and the index of each level in `index`. Of the same puzzles, only the first is there.
    places: Vec<(usize, usize)>,
    /// The number of each among those, sorted by puzzle.
    puzzles: Vec<(Fingerprint, usize)>,
    index: Index,
}

/// A level of a reference pack.
pub(crate) struct Reference<'a> {
    pub(crate) name: &'a str,
    pub(crate) entry: Entry,
    pub(crate) shape: &'a Shape,
}

impl References {
    /// Takes packs with the names that findings are to call them by. Levels spread over rayon's threads.
    pub fn new(packs: Vec<(String, Pack)>) -> Self {
        let (mut places, mut puzzles, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
        let mut seen = hashbrown::HashSet::new();
        let read = packs.par_iter().enumerate().flat_map(|(number, (_, pack))| {
            (0..pack.len()).into_par_iter().filter_map(move |index| {
                let level = pack.entry(index)?.certain_level().ok()?;
                Some(((number, index), Fingerprint::of(&level), Shape::of(&level)))
            })
        });
        for (place, puzzle, shape) in read.collect::<Vec<_>>() {
            if seen.insert(puzzle) {
                puzzles.push((puzzle, places.len()));
                places.push(place);
                shapes.push(shape);
            }
        }
        puzzles.sort_unstable();
        Self { packs, places, puzzles, index: Index::new(shapes) }
    }

    pub(crate) fn same_puzzle(&self, puzzle: Fingerprint) -> Option<Reference<'_>> {
        let at = self.puzzles.binary_search_by_key(&puzzle, |&(puzzle, _)| puzzle).ok()?;
        self.get(self.puzzles[at].1)
    }

    pub(crate) fn nearest(&self, shape: &Shape) -> Option<(Reference<'_>, Difference)> {
        let (number, difference) = self.index.nearest(shape, usize::MAX)?;
        Some((self.get(number)?, difference))
    }

    fn get(&self, number: usize) -> Option<Reference<'_>> {
        let (pack, index) = self.places[number];
        let (name, pack) = &self.packs[pack];
        Some(Reference { name, entry: pack.entry(index)?, shape: &self.index.shapes()[number] })
    }
}

impl fmt::Debug for References {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.packs.iter().map(|(name, _)| name)).finish()
    }
}

impl PartialEq for References {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for References {}
