//! Pictures of the level, the pack or a solution.

use std::path::{Path, PathBuf};

use sokoforge_format::{Entry, Pack};
use sokoforge_render::Theme;
use sokoforge_solver::Verdict;

use crate::model::{Appearance, Checks, Document, Preferences, Request, Shell};

const FAILED: &str = "Nothing was exported";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Level,
    Sheet,
    Solution,
}

/// All that a picture is made from. The host draws it, since that reads the system's fonts.
pub(crate) struct Export {
    pub(crate) subject: Subject,
    pub(crate) path: PathBuf,
    pub(crate) pack: Pack,
    /// For a pack without a title.
    pub(crate) name: String,
    pub(crate) entry: Entry,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) theme: &'static Theme,
}

impl Subject {
    /// The usual one first.
    fn extensions(self) -> &'static [&'static str] {
        if self == Self::Solution { &["gif"] } else { &["png", "svg"] }
    }

    /// Beside the pack, and with the level's number, so that one export does not replace another.
    pub(super) fn usual_path(self, pack: &Path, index: usize) -> PathBuf {
        let mut name = pack.file_stem().unwrap_or_default().to_owned();
        if self != Self::Sheet {
            name.push(format!("-{}", index + 1));
        }
        pack.with_file_name(name).with_added_extension(self.extensions()[0])
    }

    /// The path, with an extension that fits.
    pub(super) fn named(self, mut path: PathBuf) -> PathBuf {
        let own = path.extension().unwrap_or_default();
        if !self.extensions().iter().any(|known| own.eq_ignore_ascii_case(known)) {
            path.add_extension(self.extensions()[0]);
        }
        path
    }
}

pub(in crate::model) fn export(
    subject: Subject,
    path: PathBuf,
    checks: &Checks,
    preferences: &Preferences,
    document: &Document,
    shell: &mut Shell,
) {
    let Ok(entry) = document.entry() else { return shell.fail(FAILED, "The pack has no level.") };
    let is_dark = preferences.appearance == Appearance::Dark;
    shell.request(Request::Export(Box::new(Export {
        subject,
        path,
        pack: document.pack().clone(),
        name: document.name(),
        entry: entry.clone(),
        verdict: checks.verdict.clone(),
        theme: if is_dark { &Theme::DARK } else { &Theme::LIGHT },
    })));
}

pub(in crate::model) fn exported(outcome: Result<PathBuf, String>, shell: &mut Shell) {
    match outcome {
        Ok(path) => shell.tell(format!("Exported {}.", path.display())),
        Err(reason) => shell.fail(FAILED, reason),
    }
}
