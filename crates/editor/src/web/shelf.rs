//! What the browser had stored when the page was loaded.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::session::Session;
use crate::model::{Notebook, Orphan, OrphanId, Preferences};

pub(super) const PREFERENCES_KEY: &str = "preferences";
/// Holds the file of the chosen skin in base64. The 1 is the version of that form.
const SKIN_KEY: &str = "skin/1";
/// The page's script knows this too, to leave out the sessions of tabs that are open.
const SESSION_PREFIX: &str = "session/";
/// Of closed tabs that had no unsaved work. A browser may reopen several at once.
const MAX_SAVED_SESSIONS: usize = 10;

pub(super) struct Shelf {
    /// Preferences, the skin and notebooks, by their keys.
    values: HashMap<String, String>,
    /// Those of closed tabs, with their keys. An [`OrphanId`] is an index here.
    sessions: Vec<(String, Session)>,
}

impl Shelf {
    /// The session under `own` comes first, then those with unsaved work, the newest first.
    pub(super) fn new(mut values: HashMap<String, String>, own: Option<&str>) -> Self {
        let stored = values.extract_if(|key, _| key.starts_with(SESSION_PREFIX));
        let mut sessions: Vec<(String, Session)> =
            stored.filter_map(|(key, json)| Some((key, Session::parse(&json)?))).collect();
        sessions.sort_by_key(|(key, session)| {
            (Some(key.as_str()) != own, session.work.is_none(), std::cmp::Reverse(session.time))
        });
        Self { values, sessions }
    }

    pub(super) fn preferences(&self) -> Preferences {
        let stored = self.values.get(PREFERENCES_KEY);
        stored.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }

    pub(super) fn skin(&self) -> Result<Arc<[u8]>, String> {
        let bytes = self.values.get(SKIN_KEY).and_then(|text| BASE64_STANDARD.decode(text).ok());
        bytes.map(Into::into).ok_or_else(|| "this browser has not kept it".into())
    }

    /// Returns what is to be stored, and under which key.
    pub(super) fn keep_skin(&mut self, bytes: Option<&[u8]>) -> (String, Option<String>) {
        let text = bytes.map(|bytes| BASE64_STANDARD.encode(bytes));
        self.values.remove(SKIN_KEY);
        self.values.extend(text.clone().map(|text| (SKIN_KEY.into(), text)));
        (SKIN_KEY.into(), text)
    }

    /// Notebook 1 of the pack with this name.
    pub(super) fn notebook(&self, pack: &Path) -> Notebook {
        let stored = self.values.get(&format!("notebook/{}", pack.display()));
        stored.map(|json| Notebook::parse(json.as_bytes())).unwrap_or_default()
    }

    pub(super) fn session(&self, id: OrphanId) -> Option<(&str, &Session)> {
        self.sessions.get(id.0).map(|(key, session)| (key.as_str(), session))
    }

    /// The keys of old sessions whose packs are all in files.
    pub(super) fn outdated(&self) -> Vec<String> {
        let saved = self.sessions.iter().filter(|(_, session)| session.work.is_none());
        saved.skip(MAX_SAVED_SESSIONS).map(|(key, _)| key.clone()).collect()
    }

    pub(super) fn take_orphans(&mut self) -> Vec<Orphan> {
        let orphan = |(index, (_, session)): (usize, &mut (String, Session))| {
            Some(Orphan::new(OrphanId(index), session.work.take()?))
        };
        self.sessions.iter_mut().enumerate().filter_map(orphan).collect()
    }
}
