//! Pictures of the level, the pack or a solution, and packs of some levels.

use std::path::{Path, PathBuf};

use sokoforge_format::{Entry, Pack, Pick};
use sokoforge_render::Theme;
use sokoforge_solver::Verdict;

use crate::model::{Checks, Document, Preferences, Request, Selection, Shell};

const FAILED: &str = "Nothing was exported";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Level,
    Sheet,
    Solution,
    /// The selected levels, as a pack or a contact sheet.
    Selection,
}

/// All that a picture is made from. The host draws it, since that reads the system's fonts.
pub(crate) struct Export {
    pub(crate) subject: Subject,
    pub(crate) path: PathBuf,
    /// The document's file, which no export may replace.
    pub(crate) own: Option<PathBuf>,
    /// The document's, or one of just the selected levels.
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
        match self {
            Self::Level | Self::Sheet => &["png", "svg"],
            Self::Solution => &["gif"],
            Self::Selection => &["sok", "xsb", "txt", "slc", "png", "svg"],
        }
    }

    /// Beside the pack, and with the level's number, so that one export does not replace another.
    pub(super) fn usual_path(self, pack: &Path, index: usize) -> PathBuf {
        let mut name = pack.file_stem().unwrap_or_default().to_owned();
        match self {
            Self::Level | Self::Solution => name.push(format!("-{}", index + 1)),
            Self::Selection => name.push("-selection"),
            Self::Sheet => {}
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
    selection: &Selection,
    checks: &Checks,
    preferences: &Preferences,
    document: &Document,
    shell: &mut Shell,
) {
    let Ok(entry) = document.entry() else { return shell.fail(FAILED, "The pack has no level.") };
    let mut pack = document.pack().clone();
    if subject == Subject::Selection {
        let pick = |index| Pick::new(document.pack(), index);
        let picks: Vec<Pick<'_>> = selection.indexes(document).into_iter().map(pick).collect();
        match pack.with_levels(&picks) {
            Ok(selected) => pack = selected,
            Err(refusal) => return shell.fail(FAILED, refusal),
        }
    }
    shell.request(Request::Export(Box::new(Export {
        subject,
        path,
        own: document.path().map(Into::into),
        pack,
        name: document.name(),
        entry: entry.clone(),
        verdict: checks.verdict.clone(),
        theme: if preferences.looks_dark { &Theme::DARK } else { &Theme::LIGHT },
    })));
}

pub(in crate::model) fn exported(
    outcome: Result<(PathBuf, Vec<String>), String>,
    shell: &mut Shell,
) {
    match outcome {
        Ok((path, losses)) => {
            shell.tell(format!("Exported {}.", path.display()));
            if !losses.is_empty() {
                shell.fail("Exported, but not everything fits the format", losses.join("\n"));
            }
        }
        Err(reason) => shell.fail(FAILED, reason),
    }
}
