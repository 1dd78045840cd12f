//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const FILE: &str = "preferences.json";
const MAX_RECENT: usize = 10;

/// A field that is missing has its default, so files from earlier releases load.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) appearance: Appearance,
    pub(crate) shows_dead: bool,
    pub(crate) shows_traffic: bool,
    pub(crate) shows_unused: bool,
    pub(crate) recent: Vec<PathBuf>,
    #[serde(skip)]
    home: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Appearance {
    #[default]
    System,
    Light,
    Dark,
}

impl Preferences {
    pub(super) fn load(home: Option<&Path>) -> Self {
        let stored = home
            .and_then(|home| serde_json::from_slice(&std::fs::read(home.join(FILE)).ok()?).ok());
        Self { home: home.map(Into::into), ..stored.unwrap_or_default() }
    }

    /// A preference that cannot be stored still holds for this run.
    pub(super) fn update(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        if let (Some(home), Ok(json)) = (&self.home, serde_json::to_vec_pretty(self)) {
            _ = sokoforge_files::write_atomically(&home.join(FILE), &json);
        }
    }

    pub(super) fn remember(&mut self, path: &Path) {
        if self.recent.first().is_none_or(|latest| latest != path) && path.to_str().is_some() {
            self.update(|new| {
                new.recent.retain(|known| known != path);
                new.recent.insert(0, path.into());
                new.recent.truncate(MAX_RECENT);
            });
        }
    }
}
