//! Notebook 1, which held all of a pack's versions and attempts in one piece. It is only read: its
//! pages are copied to the pack's log, and it stays as it is.

use std::collections::HashSet;

use serde::Deserialize;

use super::log::{Arrangement, Clock, Fact, LevelKey, Line, hash};
use crate::model::playing::StoredAttempt;
use crate::model::versions::StoredVersion;

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Notebook {
    /// Their JSON gives each its key.
    pages: Vec<serde_json::Value>,
}

#[derive(Deserialize)]
struct Page {
    index: Option<usize>,
    versions: Vec<StoredVersion>,
    attempts: Option<Attempts>,
}

#[derive(Deserialize)]
struct Attempts {
    lines: Vec<StoredAttempt>,
}

impl Notebook {
    /// One that is damaged is as good as none.
    pub(crate) fn parse(json: &[u8]) -> Self {
        serde_json::from_slice(json).unwrap_or_default()
    }

    /// The lines for those of its pages that are not among a log's yet.
    pub(super) fn missing_from(self, log: &[Line], clock: &mut Clock) -> Vec<Line> {
        let known: HashSet<LevelKey> = log.iter().map(|line| line.level).collect();
        let mut lines = Vec::new();
        for json in self.pages {
            let level = LevelKey(hash(&json.to_string()));
            let Ok(page) = Page::deserialize(json) else { continue };
            if known.contains(&level) {
                continue;
            }
            // No text is known to have this arrangement, so the index is only a hint.
            let place = Fact::Placed(Arrangement(level.0), page.index);
            let versions = page.versions.into_iter().map(Fact::Version);
            let attempts = page.attempts.into_iter().flat_map(|it| it.lines).map(Fact::Attempt);
            let facts = std::iter::once(place).chain(versions).chain(attempts);
            lines.extend(facts.map(|fact| Line { at: clock.tick(), level, fact }));
        }
        lines
    }
}
