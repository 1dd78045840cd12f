//! Which levels repeat another's puzzle or title, or come near its board, among all the inputs.

use std::cell::RefCell;
use std::num::NonZeroU64;
use std::rc::Rc;

use hashbrown::HashMap;
use sokoforge_engine::Fingerprint;
use sokoforge_format::{Field, Span};

use crate::context::first_row;
use crate::report::LevelReport;
use crate::similar::{Difference, Index, Shape};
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
    shapes: Vec<(Place, Shape)>,
}

/// A level that has duplicates.
#[derive(Debug)]
pub(crate) struct Original {
    pub(crate) input: usize,
    pub(crate) level: usize,
    pub(crate) title: Option<Field>,
    pub(crate) first_row: Span,
}

/// A level that is a few edits from an earlier one.
pub(crate) struct NearCopy<'a> {
    pub(crate) original: Rc<Original>,
    /// Its own and the original's.
    pub(crate) shapes: [&'a Shape; 2],
    pub(crate) difference: Difference,
}

#[derive(Debug)]
pub(crate) struct Repeats {
    puzzles: Copies,
    titles: Copies,
    /// The levels that are compared by their shapes and are no duplicates, and where each stands.
    shapes: (Index, Vec<Place>),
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
    pub(crate) fn add(&mut self, place: Place, report: &LevelReport) {
        self.puzzles.extend(report.fingerprint.map(|puzzle| (puzzle, place)));
        self.titles.extend(report.title.map(|title| (title, place)));
        self.shapes.extend(report.shape.as_deref().map(|shape| (place, shape.clone())));
    }

    pub(crate) fn joined(mut self, other: Self) -> Self {
        if self.puzzles.len() < other.puzzles.len() {
            return other.joined(self);
        }
        self.puzzles.extend(other.puzzles);
        self.titles.extend(other.titles);
        self.shapes.extend(other.shapes);
        self
    }
}

impl Repeats {
    pub(crate) fn new(inputs: &[Input<'_>], keys: Keys) -> Self {
        let is_reference = |place: Place| {
            inputs[place.input as usize].settings.severity(Rule::DuplicateLevel).is_none()
        };
        let mut shapes = keys.shapes;
        if !shapes.is_empty() {
            // Also where duplicates are not reported, they are not to be called similar.
            let repeated = Copies::find(keys.puzzles.clone(), |_, _| true, |_| false);
            shapes.retain(|&(place, _)| repeated.original_of(place).is_none());
            shapes.sort_unstable_by_key(|&(place, _)| place);
        }
        let (places, shapes) = shapes.into_iter().unzip();
        Self {
            shapes: (Index::new(shapes), places),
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

    pub(crate) fn near_copy(&self, inputs: &[Input<'_>], copy: Place) -> Option<NearCopy<'_>> {
        let (index, places) = &self.shapes;
        let own = places.binary_search(&copy).ok()?;
        let (nearest, difference) = index.nearest(&index.shapes()[own], own)?;
        let shapes = [own, nearest].map(|number| &index.shapes()[number]);
        Some(NearCopy { original: self.read(inputs, places[nearest])?, shapes, difference })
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
