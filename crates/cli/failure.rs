//! A part of the job that could not be done. Unlike a finding, it cannot be switched off.

use std::fmt;

use sokoforge_files::{Error, Problem};
use sokoforge_format::Location;
use sokoforge_picture::has_picture_extension;

#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) kind: Kind,
    pub(crate) path: Option<String>,
    pub(crate) location: Option<Location>,
    pub(crate) reason: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A pack, a folder or a settings file.
    Unreadable,
    Unsaved,
    /// Anything else.
    Failed,
}

impl Failure {
    pub(crate) fn unreadable(error: &Error) -> Self {
        Self {
            kind: Kind::Unreadable,
            path: Some(error.path.display().to_string()),
            location: error.location,
            reason: match &error.problem {
                Problem::Binary if has_picture_extension(&error.path) => {
                    "it is a picture; `sokoforge convert` reads the level in it".into()
                }
                problem => problem.to_string(),
            },
        }
    }

    pub(crate) fn unsaved(error: &Error) -> Self {
        Self { kind: Kind::Unsaved, ..Self::unreadable(error) }
    }

    pub(crate) fn of_job(reason: impl fmt::Display) -> Self {
        Self { kind: Kind::Failed, path: None, location: None, reason: reason.to_string() }
    }
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::Unsaved => "unsaved",
            Self::Failed => "failed",
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.location) {
            (Some(path), Some(Location { line, column })) => write!(f, "{path}:{line}:{column}: ")?,
            (Some(path), None) => write!(f, "{path}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.reason)
    }
}
