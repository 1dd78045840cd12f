//! Pictures of the level, the pack or a solution, playable pages, maps, a skin, and packs of some levels.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sokoforge_engine::Move;
use sokoforge_format::{Holder, Refusal};
use sokoforge_solver::Verdict;

use crate::model::{Editor, Shell};

const FAILED: &str = "Nothing was exported";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Subject {
    Level,
    Sheet,
    Solution,
    /// The selected levels, as a pack, a page or a contact sheet.
    Selection,
    Page,
    PageWithSolutions,
    /// The level in view, for Tiled.
    Map,
    /// Our own tiles, as a skin.
    Tiles,
}

/// All that a file is made from. The host makes it, since that takes long and reads the system's fonts.
#[derive(Serialize, Deserialize)]
pub(crate) struct Export {
    pub(crate) subject: Subject,
    pub(crate) path: PathBuf,
    /// The document's file, which no export may replace.
    pub(crate) own: Option<PathBuf>,
    /// That of the pack, or of just the selected levels.
    pub(crate) text: String,
    /// What that has left out of the pack.
    pub(crate) losses: Vec<String>,
    /// For a pack without a title.
    pub(crate) name: String,
    /// That of the level in view.
    pub(crate) index: usize,
    pub(crate) verdict: Option<Verdict>,
    /// The solver's solutions in letters, by the indexes of their levels in `text`.
    pub(crate) found: Vec<(usize, String)>,
    pub(crate) is_dark: bool,
    /// The file of the skin that is shown.
    pub(crate) skin: Option<Vec<u8>>,
}

impl Subject {
    pub(crate) const ALL: [Self; 8] = [
        Self::Page,
        Self::PageWithSolutions,
        Self::Sheet,
        Self::Selection,
        Self::Level,
        Self::Solution,
        Self::Map,
        Self::Tiles,
    ];

    /// The usual one first.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Level | Self::Sheet => &["png", "svg"],
            Self::Solution => &["gif"],
            Self::Map => &["tmx", "tmj"],
            Self::Tiles => &["png"],
            Self::Selection => &["sok", "xsb", "txt", "slc", "json", "html", "png", "svg"],
            Self::Page | Self::PageWithSolutions => &["html"],
        }
    }

    /// Beside the pack, and with the level's number, so that one export does not replace another.
    pub(super) fn usual_path(self, pack: &Path, index: usize) -> PathBuf {
        let mut name = pack.file_stem().unwrap_or_default().to_owned();
        match self {
            Self::Level | Self::Solution | Self::Map => name.push(format!("-{}", index + 1)),
            Self::Tiles => name.push("-skin"),
            Self::Selection => name.push("-selection"),
            Self::Sheet | Self::Page | Self::PageWithSolutions => {}
        }
        pack.with_file_name(name)
    }

    /// The path, with an extension that fits.
    pub(super) fn named(self, mut path: PathBuf, extension: &str) -> PathBuf {
        let own = path.extension().unwrap_or_default();
        if !self.extensions().iter().any(|known| own.eq_ignore_ascii_case(known)) {
            path.add_extension(extension);
        }
        path
    }
}

pub(in crate::model) fn export(
    subject: Subject,
    path: PathBuf,
    editor: &Editor,
) -> Result<Export, Refusal> {
    let Editor { document, checks, browser, assistant, preferences, .. } = editor;
    let index = document.entry()?.index();
    let (mut text, mut losses) = (document.pack().text().into(), Vec::new());
    let indexes: Vec<usize> = match subject {
        Subject::Selection => browser.selection.indexes(document),
        Subject::Map => vec![index],
        _ => (0..document.pack().len()).collect(),
    };
    // A map's own text does not hold its tilesets.
    if matches!(subject, Subject::Selection | Subject::Map) || document.is_map() {
        losses = document.pack().losses(&indexes, Holder::Text);
        text = document.pack().part(&indexes)?.text().into();
    }
    let letters = |(&index, place)| {
        Some((place, Move::spell(assistant.ratings.found(checks, document.pack(), index)?)))
    };
    let found = indexes.iter().zip(0..).filter_map(letters).collect();
    Ok(Export {
        subject,
        path,
        own: document.path().map(Into::into),
        text,
        losses,
        name: document
            .path()
            .and_then(Path::file_stem)
            .map_or_else(|| document.name(), |stem| stem.to_string_lossy().into()),
        index,
        verdict: checks.verdicts.current.clone(),
        found,
        is_dark: preferences.looks_dark,
        skin: editor.skins.bytes().map(Into::into),
    })
}

pub(in crate::model) fn exported(
    outcome: Result<(PathBuf, Vec<String>), String>,
    shell: &mut Shell,
) {
    match outcome {
        Ok((path, losses)) => {
            shell.tell(format!("Exported {}.", path.display()));
            if !losses.is_empty() {
                shell.fail("Exported, with something missing", losses.join("\n"));
            }
        }
        Err(reason) => shell.fail(FAILED, reason),
    }
}
