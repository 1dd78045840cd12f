//! Which levels repeat another's puzzle or title, among all the inputs.

use std::cell::RefCell;
use std::num::NonZeroU64;
use std::rc::Rc;

use hashbrown::HashMap;
use sokoforge_engine::Fingerprint;
use sokoforge_format::{Field, Span};

use crate::context::first_row;
use crate::{Input, Rule};

const MAX_CACHED_ORIGINALS: usize = 1 << 16;

/// A level among all the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    input: u32,
    level: u32,
}

/// What levels are compared by.
#[derive(Default)]
pub(crate) struct Keys {
    puzzles: Vec<(Fingerprint, Place)>,
    titles: Vec<(NonZeroU64, Place)>,
}

/// A level that has duplicates.
#[derive(Debug)]
pub(crate) struct Original {
    pub(crate) input: usize,
    pub(crate) level: usize,
    pub(crate) title: Option<Field>,
    pub(crate) first_row: Span,
}

#[derive(Debug)]
pub(crate) struct Repeats {
    puzzles: Copies,
    titles: Copies,
    /// So that an original is not read again for each of its copies.
    originals: RefCell<HashMap<Place, Rc<Original>>>,
}

/// Each level that repeats another, in order, and its original.
#[derive(Debug)]
struct Copies(Vec<(Place, Place)>);

impl Place {
    pub(crate) fn new(input: usize, level: usize) -> Self {
        Self { input: input as u32, level: level as u32 }
    }
}

impl Keys {
    pub(crate) fn add(
        &mut self,
        place: Place,
        puzzle: Option<Fingerprint>,
        title: Option<NonZeroU64>,
    ) {
        self.puzzles.extend(puzzle.map(|puzzle| (puzzle, place)));
        self.titles.extend(title.map(|title| (title, place)));
    }

    pub(crate) fn joined(mut self, other: Self) -> Self {
        if self.puzzles.len() < other.puzzles.len() {
            return other.joined(self);
        }
        self.puzzles.extend(other.puzzles);
        self.titles.extend(other.titles);
        self
    }
}

impl Repeats {
    pub(crate) fn new(inputs: &[Input<'_>], keys: Keys) -> Self {
        let is_reference = |place: Place| {
            inputs[place.input as usize].settings.severity(Rule::DuplicateLevel).is_none()
        };
        Self {
            puzzles: Copies::find(keys.puzzles, |_, _| true, is_reference),
            titles: Copies::find(keys.titles, |a, b| a.input == b.input, |_| false),
            originals: RefCell::default(),
        }
    }

    pub(crate) fn same_puzzle(&self, inputs: &[Input<'_>], copy: Place) -> Option<Rc<Original>> {
        self.read(inputs, self.puzzles.original_of(copy)?)
    }

    pub(crate) fn same_title(&self, inputs: &[Input<'_>], copy: Place) -> Option<Rc<Original>> {
        self.read(inputs, self.titles.original_of(copy)?)
    }

    fn read(&self, inputs: &[Input<'_>], place: Place) -> Option<Rc<Original>> {
        let mut originals = self.originals.borrow_mut();
        if let Some(original) = originals.get(&place) {
            return Some(Rc::clone(original));
        }
        if originals.len() == MAX_CACHED_ORIGINALS {
            originals.clear();
        }
        let (input, level) = (place.input as usize, place.level as usize);
        let pack = inputs[input].pack;
        let entry = pack.entry(level)?;
        let title = entry.title_field().cloned();
        let original =
            Rc::new(Original { input, level, title, first_row: first_row(pack, &entry) });
        originals.insert(place, Rc::clone(&original));
        Some(original)
    }
}

impl Copies {
    /// Of levels that are alike, the original is the first in a reference pack, whose own repeats
    /// are not reported, or else the first of all.
    fn find<K: Ord>(
        mut keyed: Vec<(K, Place)>,
        are_compared: impl Fn(Place, Place) -> bool,
        is_reference: impl Fn(Place) -> bool,
    ) -> Self {
        // Sorting finds them: a hash table of a million levels would miss the cache at every step.
        keyed.sort_unstable();
        let mut copies = Vec::new();
        let groups = keyed.chunk_by(|a, b| a.0 == b.0 && are_compared(a.1, b.1));
        for alike in groups.filter(|alike| alike.len() > 1) {
            let places = || alike.iter().map(|&(_, place)| place);
            let original = places().find(|&place| is_reference(place)).unwrap_or(alike[0].1);
            let others = places().filter(|&place| place != original && !is_reference(place));
            copies.extend(others.map(|copy| (copy, original)));
        }
        copies.sort_unstable();
        Self(copies)
    }

    fn original_of(&self, copy: Place) -> Option<Place> {
        let at = self.0.binary_search_by_key(&copy, |&(copy, _)| copy).ok()?;
        Some(self.0[at].1)
    }
}
