//! The list of levels, searched and sorted. Neither changes the pack.

use std::collections::HashMap;

use sokoforge_format::{LevelId, Pack, Revision};

use super::Checks;
use super::assistant::Ratings;

#[derive(Default)]
pub(crate) struct Browser {
    pub(crate) query: String,
    pub(crate) sort: Sort,
    /// The indexes of the levels on show.
    pub(crate) rows: Vec<usize>,
    facts: HashMap<LevelId, Facts>,
    /// The versions of the checks and the ratings that the rows were made from.
    made_from: Option<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    #[default]
    Pack,
    Size,
    Boxes,
    Pushes,
    Difficulty,
}

struct Facts {
    revision: Option<Revision>,
    /// Title, author and notes, in lower case.
    words: String,
    area: usize,
    boxes: usize,
}

impl Browser {
    pub(super) fn search(&mut self, query: String) {
        (self.query, self.made_from) = (query, None);
    }

    pub(super) fn sort_by(&mut self, sort: Sort) {
        (self.sort, self.made_from) = (sort, None);
    }

    pub(crate) fn is_rearranged(&self) -> bool {
        self.sort != Sort::Pack || !self.query.trim().is_empty()
    }

    /// The level after or before another in the list.
    pub(super) fn beside(&self, index: usize, is_after: bool) -> usize {
        let row = self
            .rows
            .iter()
            .position(|&shown| shown == index)
            .map_or(0, |row| if is_after { row + 1 } else { row.saturating_sub(1) });
        self.rows.get(row).copied().unwrap_or(index)
    }

    pub(super) fn update(&mut self, pack: &Pack, checks: &Checks, ratings: &Ratings) {
        let versions = (checks.version, ratings.version);
        if self.made_from.replace(versions) == Some(versions) {
            return;
        }
        self.rows = (0..pack.len()).collect();
        if !self.is_rearranged() {
            return;
        }
        let is_known = |index: usize| {
            pack.id(index)
                .and_then(|id| self.facts.get(&id))
                .is_some_and(|facts| facts.revision == pack.revision(index))
        };
        let unknown: Vec<usize> = (0..pack.len()).filter(|&index| !is_known(index)).collect();
        for entry in unknown.into_iter().filter_map(|index| pack.entry(index)) {
            let words = [
                entry.title().unwrap_or_default(),
                entry.author().unwrap_or_default(),
                &entry.notes(),
            ]
            .join("\n")
            .to_lowercase();
            let (area, boxes) = (entry.draft().tiles().len(), entry.draft().box_count());
            self.facts.insert(
                entry.id(),
                Facts { revision: pack.revision(entry.index()), words, area, boxes },
            );
        }
        let (query, facts) =
            (self.query.trim().to_lowercase(), |index: usize| self.facts.get(&pack.id(index)?));
        self.rows.retain(|&index| {
            query.parse() == Ok(index + 1)
                || facts(index).is_some_and(|facts| facts.words.contains(&query))
        });
        self.rows.sort_by_cached_key(|&index| match self.sort {
            Sort::Pack => index,
            Sort::Size => facts(index).map_or(0, |facts| facts.area),
            Sort::Boxes => facts(index).map_or(0, |facts| facts.boxes),
            Sort::Pushes => checks.pushes(pack, index).unwrap_or(usize::MAX),
            Sort::Difficulty => {
                ratings.of(pack, index).map_or(usize::MAX, |it| it.difficulty.into())
            }
        });
    }
}
