//! What the editor remembers between runs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Document, Request, Shell};

const MAX_RECENT: usize = 10;

/// A field that is missing has its default, so files from earlier releases load.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) appearance: Appearance,
    /// As the window last saw it. Exports follow this.
    #[serde(skip)]
    pub(crate) looks_dark: bool,
    pub(crate) shows_dead: bool,
    pub(crate) shows_traffic: bool,
    pub(crate) shows_unused: bool,
    pub(crate) recent: Vec<PathBuf>,
    #[serde(skip_serializing_if = "is_no_text")]
    pub(crate) skin: Option<PathBuf>,
}

/// JSON holds only paths that are text.
fn is_no_text(path: &Option<PathBuf>) -> bool {
    path.as_ref().and_then(|path| path.to_str()).is_none()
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
    pub(super) fn update(&mut self, shell: &mut Shell, change: impl FnOnce(&mut Self)) {
        change(self);
        shell.request(Request::StorePreferences(self.clone()));
    }

    /// Puts the document's file first among the recent ones. JSON holds only paths that are text.
    pub(super) fn remember(&mut self, document: &Document, shell: &mut Shell) {
        let Some(path) = document.path() else { return };
        if self.recent.first().is_none_or(|latest| latest != path) && path.to_str().is_some() {
            self.update(shell, |new| {
                new.recent.retain(|known| known != path);
                new.recent.insert(0, path.into());
                new.recent.truncate(MAX_RECENT);
            });
        }
    }
}
