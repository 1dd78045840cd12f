//! What a finding is, apart from where it stands and how it is worded.
//!
//! Baselines hold these hashes, so they must stay the same in every release.

use std::cmp::Ordering;

use sokoforge_format::{Entry, Field, Pack};
use xxhash_rust::xxh3::xxh3_64;

use crate::similar::Shape;
use crate::{Diagnostic, Rule};

const MAX_TITLE_CHARS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) rule: Rule,
    pub(super) hash: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    pub(super) key: Key,
    /// For people only.
    pub(super) title: Option<String>,
}

/// Marks the findings of a pack, and reads a level once for all of its own.
pub(super) struct Marker<'a> {
    pack: &'a Pack,
    /// With the hash of its board and rules.
    level: Option<(Entry, u64)>,
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.rule.name(), self.hash).cmp(&(other.rule.name(), other.hash))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<'a> Marker<'a> {
    pub(super) fn new(pack: &'a Pack) -> Self {
        Self { pack, level: None }
    }

    pub(super) fn mark(&mut self, found: &Diagnostic) -> Mark {
        if self.level.as_ref().map(|(entry, _)| entry.index()) != found.level {
            let entry = found.level.and_then(|index| self.pack.entry(index));
            self.level = entry.map(|entry| (board_hash(&entry), entry)).map(|it| (it.1, it.0));
        }
        let written = self.pack.text().get(found.span.range()).unwrap_or_default();
        let written: String = written.split_whitespace().collect();
        let (hash, title) = match (&self.level, found.rule) {
            (None, _) => (xxh3_64(written.as_bytes()), None),
            // Which of the levels that are alike is reported depends on their order.
            (_, Rule::DuplicateTitle) => (xxh3_64(written.to_lowercase().as_bytes()), None),
            (Some((entry, _)), Rule::DuplicateLevel) => {
                (entry.level().map_or(0, |level| Shape::of(&level).lasting_hash()), None)
            }
            (_, Rule::SimilarLevel) => (found.related.as_ref().map_or(0, |it| it.pair), None),
            (Some((entry, board)), _) => {
                let what = format!("{board:x} {}", detail(entry, found, written));
                (xxh3_64(what.as_bytes()), name(entry))
            }
        };
        Mark { key: Key { rule: found.rule, hash }, title }
    }
}

fn board_hash(entry: &Entry) -> u64 {
    let rules = entry.rules().map_or_else(Field::value, |rules| rules.name());
    xxh3_64(format!("{rules}\n{}", entry.draft()).as_bytes())
}

/// What tells a finding from others of its rule in its level.
fn detail(entry: &Entry, found: &Diagnostic, written: String) -> String {
    let start = found.span.start;
    let is_at = |span: sokoforge_format::Span| (span.start..=span.end).contains(&start);
    if let Some(list) = entry.move_lists().iter().find(|list| is_at(list.span())) {
        return list.letters().to_lowercase();
    }
    let squares: String = found.squares.iter().map(|square| format!("{square} ")).collect();
    match found.rule {
        // Their squares depend on how far a search got.
        Rule::Unsolvable | Rule::UnusedFloor | Rule::IdleBox => String::new(),
        Rule::StrayCharacter => squares + &written,
        // How floor is spelt does not matter.
        _ if entry.board().span().contains(start) || !squares.is_empty() => squares,
        _ => written,
    }
}

/// A title that is only a number would change whenever the levels are numbered afresh.
fn name(entry: &Entry) -> Option<String> {
    let title = entry.title()?;
    let words = title.trim_matches(|symbol: char| !symbol.is_alphabetic());
    let is_number = words.is_empty() || words.eq_ignore_ascii_case("level");
    let short: String = title.chars().take(MAX_TITLE_CHARS).collect();
    (!is_number).then(|| short.trim_end().into())
}
