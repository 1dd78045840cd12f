//! Versions as records. The first of a version has its text, and later ones what was learned since.

use serde::{Deserialize, Serialize};
use sokoforge_engine::{Move, Score};
use sokoforge_format::{Pack, Revision};

use super::history::History;
use super::version::{Moment, Version, holds_all};
use crate::model::records::hash;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::model) struct StoredVersion {
    /// Without one, it is the hash of this record's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
    moment: Moment,
    /// An empty one takes the name away.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// That of a pack of just this level.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The best solution that is known, which a search might not find again.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<String>,
}

/// What the records say of a version.
#[derive(Clone, PartialEq)]
pub(super) struct Recorded {
    text: Revision,
    moment: Moment,
    name: String,
    best: Option<Score>,
}

impl Version {
    fn state(&self) -> Recorded {
        let (text, name) = (self.revision(), self.name.clone());
        Recorded { text, moment: self.moment, name, best: self.best.as_deref().map(Score::of) }
    }

    /// Whether it has a solution, and its records have none.
    pub(super) fn is_newly_solved(&self) -> bool {
        self.best.is_some() && self.recorded.as_ref().is_some_and(|it| it.best.is_none())
    }

    /// The record of what is new, if anything is.
    pub(super) fn take_unstored(&mut self) -> Option<StoredVersion> {
        let now = self.state();
        let was = self.recorded.replace(now.clone());
        let was = was.as_ref();
        (was != Some(&now)).then(|| StoredVersion {
            id: (was.is_some() || self.id != hash(self.pack.text())).then_some(self.id),
            moment: now.moment,
            text: was.is_none_or(|it| it.text != now.text).then(|| self.pack.text().into()),
            best: self
                .best
                .as_deref()
                .filter(|_| was.is_none_or(|it| it.best != now.best))
                .map(Move::spell),
            name: (was.map_or("", |it| &it.name) != now.name).then_some(now.name),
        })
    }
}

impl History {
    pub(in crate::model) fn of(records: &[StoredVersion]) -> Self {
        let mut history = Self::default();
        history.adopt(records);
        history
    }

    /// Taking up a record twice changes nothing.
    pub(super) fn adopt(&mut self, records: &[StoredVersion]) {
        self.is_worked_on = true;
        for record in records {
            let Some(index) = self.find_or_read(record) else { continue };
            let version = &mut self.versions[index];
            version.moment = version.moment.or(record.moment);
            if let Some(name) = &record.name {
                version.name.clone_from(name);
            }
            if let Some(letters) = &record.best {
                version.learn_letters(letters);
            }
            version.recorded = Some(version.state());
        }
    }

    /// The index of the version that a record is of. `None` if it is damaged.
    fn find_or_read(&mut self, record: &StoredVersion) -> Option<usize> {
        let index_of = |id| self.versions.iter().rposition(|version| version.id == id);
        let Some(text) = &record.text else { return index_of(record.id?) };
        let mut read = Version::new(Pack::parse(text), record.moment)?;
        let Some(own) = index_of(record.id.unwrap_or(read.id)) else {
            read.id = record.id.unwrap_or(read.id);
            self.versions.push(read);
            return Some(self.versions.len() - 1);
        };
        if holds_all(&self.versions[own].entry, &read.entry) {
            return Some(own);
        }
        if holds_all(&read.entry, &self.versions[own].entry) {
            read.succeed(&mut self.versions[own]);
            return Some(own);
        }
        // Two editors have each given it another solution.
        let index = index_of(read.id).unwrap_or(self.versions.len());
        if index == self.versions.len() {
            self.versions.push(read);
        }
        Some(index)
    }
}
