//! What the model asks of its host, and what the host answers.
//!
//! A host takes requests in order, and hands in each reply before the user's next action. The
//! searches are not here: they stand in [`Checks::scheduler`](super::Checks::scheduler), which the
//! host drives.

use std::fmt;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use sokoforge_files::{Encoding, PackFile, Problem};
use sokoforge_format::Pack;
use sokoforge_lint::Settings;

use super::{
    Addition, Export, Found, OrphanId, PictureFile, Preferences, SkinFor, Sought, Source, Subject,
    Work,
};

/// Each is answered by the [`Reply`] that it names, or by none.
pub(crate) enum Request {
    /// [`Reply::Read`], or [`Reply::Listed`] or [`Reply::Picture`] for such a thing that is to be opened.
    Read(ReadFor, PathBuf),
    /// [`Reply::Picture`].
    ReadPicture(PathBuf),
    /// [`Reply::Skin`].
    ReadSkin(SkinFor, PathBuf),
    /// The file of the skin that was chosen, for a host that cannot read it again by its path.
    KeepSkin(Option<Arc<[u8]>>),
    /// [`Reply::Looked`].
    Look(PackFile),
    /// [`Reply::Imported`], for a pack or a folder, or [`Reply::Picture`].
    Import(PathBuf),
    /// [`Reply::ProbedSave`]. `own` is the document's path.
    ProbeSave {
        path: PathBuf,
        own: Option<PathBuf>,
    },
    /// [`Reply::Saved`].
    Save(Save),
    /// [`Reply::ProbedExport`].
    ProbeExport(Subject, PathBuf),
    /// [`Reply::Linked`] or [`Reply::Failed`], for the text of a level.
    Link(String),
    /// [`Reply::Exported`], which may come late.
    Export(Box<Export>),
    /// A preference that cannot be stored still holds for this run.
    StorePreferences(Preferences),
    /// [`Reply::Records`], if the host has a place for them.
    FindRecords(Sought),
    /// [`Reply::Records`] if it fails.
    AddRecords(Addition),
    /// Replaces this editor's record of unsaved work. `None` removes it.
    KeepWork(Option<Work>),
    /// Makes an orphan this editor's record in one step, so that a second kill loses nothing.
    AdoptOrphan(OrphanId),
    DiscardOrphan(OrphanId),
}

#[derive(Clone, Debug)]
pub(crate) enum Reply {
    Read(ReadFor, Box<Reading>),
    Listed {
        folder: PathBuf,
        packs: Vec<PathBuf>,
    },
    Picture(PictureFile),
    Skin(SkinFor, PictureFile),
    Looked {
        is_gone: bool,
        has_changed: bool,
        settings: SettingsFound,
    },
    Imported {
        sources: Vec<Source>,
        failures: Vec<String>,
    },
    ProbedSave(Destination),
    /// The file knows what it now holds.
    Saved(Result<(Save, SettingsFound), Failure>),
    ProbedExport {
        subject: Subject,
        path: PathBuf,
        exists: bool,
    },
    /// The file, and what its format could not hold.
    Exported(Result<(PathBuf, Vec<String>), String>),
    /// Or why versions and attempts cannot be stored.
    Records(Result<Box<Found>, String>),
    Linked(String),
    /// The clipboard has refused a text. With what the user can do instead.
    NotCopied(&'static str),
    /// What could not be done, and why.
    Failed(&'static str, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReadFor {
    Open,
    /// In the encoding that it had, unless that was a guess.
    Reload(Option<Encoding>),
    /// Again, in an encoding that the user has named.
    Decode(Encoding),
    Recover(OrphanId),
}

impl ReadFor {
    pub(super) fn reload(file: &PackFile) -> Self {
        Self::Reload(file.encoding().as_named())
    }

    pub(crate) fn encoding(self) -> Option<Encoding> {
        match self {
            Self::Reload(named) => named,
            Self::Decode(named) => Some(named),
            Self::Open | Self::Recover(_) => None,
        }
    }
}

/// What is at a path.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) path: PathBuf,
    pub(crate) content: Result<(PackFile, Pack), Failure>,
    pub(crate) settings: SettingsFound,
    /// Those that are work on this file, under any spelling of its path. The newest first.
    pub(crate) orphans: Vec<OrphanId>,
}

/// The settings that hold at a path, or why they cannot be used.
pub(crate) type SettingsFound = Result<Box<Settings>, String>;

#[derive(Clone, Debug)]
pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    pub(crate) exists: bool,
    /// Whether it is the document's file, under any spelling.
    pub(crate) is_own: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Save {
    pub(crate) file: PackFile,
    pub(crate) text: Arc<str>,
    /// Whether the text is the pack in another syntax, which takes its place once it is saved.
    pub(crate) is_converted: bool,
}

/// Why a file was not read or written, as far as the model acts on it.
#[derive(Clone, Debug)]
pub(crate) enum Failure {
    Missing(String),
    ChangedOnDisk,
    /// The encoding would not keep the text.
    Inexact(String),
    Other(String),
}

impl From<sokoforge_files::Error> for Failure {
    fn from(error: sokoforge_files::Error) -> Self {
        match &error.problem {
            Problem::Io(cause) if cause.kind() == ErrorKind::NotFound => {
                Self::Missing(error.to_string())
            }
            Problem::ChangedOnDisk => Self::ChangedOnDisk,
            Problem::Inexact(_) => Self::Inexact(error.problem.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(reason) | Self::Inexact(reason) | Self::Other(reason) => reason.fmt(f),
            Self::ChangedOnDisk => Problem::ChangedOnDisk.fmt(f),
        }
    }
}
