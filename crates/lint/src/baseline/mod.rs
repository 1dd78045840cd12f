//! Findings that have been accepted, so that only new ones are reported.

mod file;
mod mark;

use std::collections::BTreeMap;

use hashbrown::HashMap;
use sokoforge_format::Pack;

use self::mark::{Key, Mark, Marker};
use crate::{Diagnostic, Rule};

/// The accepted findings of many packs, by their paths. It displays as the text of its file.
///
/// ```
/// use sokoforge_format::Pack;
/// use sokoforge_lint::{Accepted, Baseline, Linter, Settings};
///
/// let (open, mut settings) = ("## ##\n#@$.#\n#####\n", Settings::default());
/// let pack = Pack::parse(open);
/// let found = Linter::new(settings.clone()).lint(&pack, &());
/// let mut baseline = Baseline::default();
/// baseline.set("a.xsb", Accepted::of(&pack, found));
///
/// settings.set_accepted(Baseline::parse(&baseline.to_string())?.accepted("a.xsb"));
/// let moved = Pack::parse(format!("######\n#@$ .#\n######\n\n{open}"));
/// assert!(Linter::new(settings).lint(&moved, &()).is_empty());
/// # Ok::<(), sokoforge_lint::SettingsError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline {
    packs: BTreeMap<String, Accepted>,
}

/// Findings of one pack, each known by what it is and not by where it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Accepted {
    /// Sorted. Findings that are alike are there as often as they were found.
    marks: Vec<Mark>,
}

/// How today's findings stand to a baseline.
#[derive(Clone, Debug, Default)]
pub struct Settlement {
    /// Those that it covers, for each pack that was given.
    pub accepted: Vec<Accepted>,
    /// Its entries that cover none.
    pub unused: Vec<UnusedEntry>,
}

/// An entry of a baseline that covers no finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnusedEntry {
    /// The path that it is listed under.
    pub path: String,
    /// Its rule.
    pub rule: Rule,
    /// The title that its level had, if that was more than a number.
    pub title: Option<String>,
}

impl Baseline {
    /// The paths that have entries.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.packs.keys().map(String::as_str)
    }

    /// The entries under a path.
    pub fn accepted(&self, path: &str) -> Accepted {
        self.packs.get(path).cloned().unwrap_or_default()
    }

    /// Replaces them.
    pub fn set(&mut self, path: &str, accepted: Accepted) {
        if accepted.is_empty() {
            self.packs.remove(path);
        } else {
            self.packs.insert(path.into(), accepted);
        }
    }

    /// Matches the findings of some packs with the entries under their paths. An entry that is left
    /// over may then cover a finding in another of them, so that a level can move between packs. A
    /// pack that is gone is to be given without findings.
    pub fn settle(&self, today: &Self, paths: &[&str]) -> Settlement {
        let mut spare: BTreeMap<Key, Vec<(&str, &Mark)>> = BTreeMap::new();
        let (mut accepted, mut uncovered) = (Vec::new(), Vec::new());
        for &path in paths {
            let (mut covered, mut found) = (Vec::new(), today.marks(path).iter().peekable());
            for entry in self.marks(path) {
                while let Some(new) = found.next_if(|mark| mark.key < entry.key) {
                    uncovered.push((accepted.len(), new));
                }
                match found.next_if(|mark| mark.key == entry.key) {
                    Some(mark) => covered.push(mark.clone()),
                    None => spare.entry(entry.key).or_default().push((path, entry)),
                }
            }
            uncovered.extend(found.map(|new| (accepted.len(), new)));
            accepted.push(covered);
        }
        for (pack, mark) in uncovered {
            if spare.get_mut(&mark.key).and_then(Vec::pop).is_some() {
                accepted[pack].push(mark.clone());
            }
        }
        let mut unused: Vec<(&str, &Mark)> = spare.into_values().flatten().collect();
        unused.sort_unstable();
        let entry = |(path, mark): (&str, &Mark)| UnusedEntry {
            path: path.into(),
            rule: mark.key.rule,
            title: mark.title.clone(),
        };
        Settlement {
            accepted: accepted.into_iter().map(Accepted::sorted).collect(),
            unused: unused.into_iter().map(entry).collect(),
        }
    }

    fn marks(&self, path: &str) -> &[Mark] {
        self.packs.get(path).map_or(&[], |accepted| &accepted.marks)
    }
}

impl Accepted {
    /// Accepts findings in a pack.
    pub fn of(pack: &Pack, findings: impl IntoIterator<Item = Diagnostic>) -> Self {
        let mut marker = Marker::new(pack);
        Self::sorted(findings.into_iter().map(|found| marker.mark(&found)).collect())
    }

    /// With those of `earlier` too whose rule has not been checked in full.
    #[must_use]
    pub fn keeping(self, earlier: &Self, was_checked: impl Fn(Rule) -> bool) -> Self {
        let mut found = self.marks.iter().peekable();
        let mut kept = Vec::new();
        for mark in earlier.marks.iter().filter(|mark| !was_checked(mark.key.rule)) {
            while found.next_if(|new| new.key < mark.key).is_some() {}
            if found.next_if(|new| new.key == mark.key).is_none() {
                kept.push(mark.clone());
            }
        }
        Self::sorted([self.marks, kept].concat())
    }

    fn sorted(mut marks: Vec<Mark>) -> Self {
        marks.sort_unstable();
        Self { marks }
    }

    /// How many findings it accepts.
    pub fn len(&self) -> usize {
        self.marks.len()
    }

    /// Whether it accepts none.
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// A filter for the findings in a pack that keeps the new ones. Each entry covers one finding.
    pub fn sieve<'a>(&'a self, pack: &'a Pack) -> impl FnMut(&Diagnostic) -> bool + 'a {
        let (mut marker, mut used) = (Marker::new(pack), HashMap::<Key, usize>::new());
        move |found| {
            if self.is_empty() {
                return true;
            }
            let key = marker.mark(found).key;
            let first = self.marks.partition_point(|mark| mark.key < key);
            let used = used.entry(key).or_default();
            *used += 1;
            self.marks.get(first + *used - 1).is_none_or(|mark| mark.key != key)
        }
    }
}
