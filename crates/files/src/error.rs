use std::fmt;
use std::path::{Path, PathBuf};

use sokoforge_format::{Fault, Limit, Location};

/// What went wrong with a file. It displays as one line.
#[derive(Debug)]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// The place in it.
    pub location: Option<Location>,
    /// The trouble.
    pub problem: Problem,
}

/// The kinds of trouble with a file.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The system refused.
    #[error("{}", .0.to_string().split(" (os error").next().unwrap_or_default())]
    Io(#[from] std::io::Error),
    /// It holds NUL characters.
    #[error("not a text file (or UTF-16 without a byte-order mark)")]
    Binary,
    /// It is past a limit.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// Its content cannot be used.
    #[error("{0}")]
    Content(String),
    /// Its encoding, named here, would not keep the text exactly. UTF-8 would.
    #[error("the text cannot be saved exactly in {0}")]
    Inexact(&'static str),
    /// Another program has written to it since it was read.
    #[error("the file has changed on disk since it was read")]
    ChangedOnDisk,
    /// It may hold layers and properties that we know nothing of.
    #[error(
        "this map was made or changed in another program, so it is never overwritten; choose another name, or delete it first"
    )]
    ForeignMap,
}

impl Error {
    pub(crate) fn new(path: &Path, problem: impl Into<Problem>) -> Self {
        Self { path: path.into(), location: None, problem: problem.into() }
    }

    /// The error for a file whose text has a fault.
    pub fn of_fault(path: &Path, text: &str, fault: &Fault) -> Self {
        let error = Self::in_text(path, text, fault.span.start, fault);
        Self { problem: fault.limit.map_or(error.problem, Problem::Limit), ..error }
    }

    pub(crate) fn in_text(
        path: &Path,
        text: &str,
        offset: usize,
        message: impl fmt::Display,
    ) -> Self {
        Self {
            location: Some(Location::of(text, offset)),
            ..Self::new(path, Problem::Content(message.to_string()))
        }
    }
}

/// A refusal of the system's, after what it means for the user.
pub(crate) fn explained(meaning: &str, error: &std::io::Error) -> std::io::Error {
    std::io::Error::new(error.kind(), format!("{meaning}: {error}"))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(Location { line, column }) = self.location {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.problem)
    }
}

impl std::error::Error for Error {}
