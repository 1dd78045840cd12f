//! The latest results of each tester, and which of a pack's levels they are for.

use std::collections::HashMap;
use std::sync::Arc;

use sokoforge_collection::origins;
use sokoforge_engine::Level;
use sokoforge_format::Pack;

use crate::{Report, Results, Sitting};

/// One file for each tester, in the order in which they first came.
#[derive(Clone, Debug, Default)]
pub struct Testers {
    files: Vec<Arc<Results>>,
    places: HashMap<String, usize>,
}

impl Testers {
    /// Returns false if that tester's file is here already, or a later one.
    pub fn add(&mut self, results: Results) -> bool {
        let place = *self.places.entry(results.tester.clone()).or_insert(self.files.len());
        match self.files.get_mut(place) {
            Some(known) if known.saved >= results.saved => return false,
            Some(known) => *known = Arc::new(results),
            None => self.files.push(Arc::new(results)),
        }
        true
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Sorts what was played under the levels of a pack as it is now.
    pub fn report(&self, pack: &Pack) -> Report {
        let (matcher, names) = (Matcher::new(pack), self.names());
        let (mut sittings, mut strays) = (vec![Vec::new(); pack.len()], Vec::new());
        for (tester, results) in self.files.iter().enumerate() {
            for (index, own) in matcher.levels_of(results).into_iter().enumerate() {
                match own {
                    Some(own) => {
                        sittings[own].push(Sitting::new(tester, &names[tester], results, index))
                    }
                    None => strays.extend(results.pack.entry(index).map(|entry| {
                        format!("{}: {} is not in the pack", results.file, entry.name())
                    })),
                }
            }
        }
        Report::new(pack, names, sittings, strays)
    }

    /// A tester without a name goes by their file, and namesakes are numbered.
    fn names(&self) -> Vec<String> {
        let mut counts = HashMap::<&str, usize>::new();
        let mut names = Vec::new();
        for results in &self.files {
            let name = results.name.as_deref().unwrap_or(&results.file);
            let count = counts.entry(name).or_default();
            *count += 1;
            names.push(if *count > 1 { format!("{name} ({count})") } else { name.into() });
        }
        names
    }
}

impl Results {
    /// Whether any of its levels is in a pack, changed or not. A browser is one tester on all pages, so
    /// results for another pack must not be taken for a later file.
    pub fn are_for(&self, pack: &Pack) -> bool {
        let is_played = |level: Level| self.played.iter().any(|played| played.level == level);
        pack.entries().filter_map(|entry| entry.level().ok()).any(is_played)
            || origins(pack, &self.pack).iter().any(Option::is_some)
    }
}

struct Matcher<'a> {
    pack: &'a Pack,
    indexes: HashMap<Level, Vec<usize>>,
}

impl<'a> Matcher<'a> {
    fn new(pack: &'a Pack) -> Self {
        let mut indexes = HashMap::<_, Vec<_>>::new();
        for (index, level) in pack.entries().filter_map(|it| Some((it.index(), it.level().ok()?))) {
            indexes.entry(level).or_default().push(index);
        }
        Self { pack, indexes }
    }

    /// For each level of a file, its index in the pack. Only a changed one costs a comparison.
    fn levels_of(&self, results: &Results) -> Vec<Option<usize>> {
        let same = results.played.iter().map(|played| {
            let twins = self.indexes.get(&played.level)?;
            let numbered = twins.iter().find(|&&index| Some(index + 1) == played.number);
            numbered.or(twins.first()).copied()
        });
        let same: Vec<Option<usize>> = same.collect();
        if same.iter().all(Option::is_some) {
            return same;
        }
        same.into_iter().zip(origins(self.pack, &results.pack)).map(|(a, b)| a.or(b)).collect()
    }
}
