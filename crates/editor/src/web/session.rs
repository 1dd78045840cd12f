//! What one tab has open, as the browser stores it.

use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use crate::model::{BuiltIn, Notebook, Record};

const VERSION: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Session {
    version: u32,
    /// When it was stored, in milliseconds since 1970.
    pub(super) time: u64,
    /// The file as it was last opened or saved.
    pub(super) file: Option<File>,
    pub(super) work: Option<Record>,
    /// The index of the level in view.
    pub(super) level: usize,
    /// The pack, if it has no file and came with the editor.
    pub(super) built_in: Option<BuiltIn>,
    /// In version 1, that of a pack without a file.
    #[serde(default, skip_serializing)]
    pub(super) notebook: Notebook,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct File {
    pub(super) name: PathBuf,
    base64: String,
    /// The one that the user has named for it.
    pub(super) encoding: Option<String>,
}

impl Session {
    /// That of a later release is left for that release.
    pub(super) fn parse(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok().filter(|session: &Self| session.version <= VERSION)
    }

    /// `None` if there is nothing to come back to.
    pub(super) fn stored(&mut self) -> Option<String> {
        let now = web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        (self.version, self.time) = (VERSION, now.as_millis() as u64);
        if self.file.is_none() && self.work.is_none() && self.built_in.is_none() {
            return None;
        }
        serde_json::to_string(self).ok()
    }
}

impl File {
    pub(super) fn new(name: PathBuf, bytes: &[u8]) -> Self {
        Self { name, base64: STANDARD.encode(bytes), encoding: None }
    }

    pub(super) fn in_encoding(self, encoding: Option<String>) -> Self {
        Self { encoding, ..self }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        STANDARD.decode(&self.base64).unwrap_or_default()
    }
}
