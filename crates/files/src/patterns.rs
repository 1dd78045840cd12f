//! The patterns of a settings file.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::project::absolute;

/// `.gitignore` patterns, and the folders that they can be relative to.
#[derive(Clone, Debug)]
pub(crate) struct Patterns {
    matcher: Gitignore,
    /// The first that holds a file counts: that of their own settings file, then that of the project.
    roots: [PathBuf; 2],
}

impl Patterns {
    /// The error has the pattern that is wrong.
    pub(crate) fn new<'a>(
        patterns: impl IntoIterator<Item = &'a str>,
        roots: &[PathBuf; 2],
    ) -> Result<Self, (&'a str, ignore::Error)> {
        let mut builder = GitignoreBuilder::new(&roots[0]);
        for pattern in patterns {
            let line = pattern.strip_prefix('.').filter(|rest| rest.starts_with('/'));
            builder.add_line(None, line.unwrap_or(pattern)).map_err(|error| (pattern, error))?;
        }
        Ok(Self { matcher: builder.build().map_err(|error| ("", error))?, roots: roots.clone() })
    }

    /// Whether they match a file, or a folder above it.
    pub(crate) fn matches(&self, file: &Path) -> bool {
        self.inner(file)
            .is_some_and(|inner| self.matcher.matched_path_or_any_parents(inner, false).is_ignore())
    }

    /// The last part of the one that matches a file itself, and not a folder above it.
    pub(crate) fn matching(&self, file: &Path) -> Option<&str> {
        let matched = self.matcher.matched(self.inner(file)?, false);
        matched.inner().copied()?.original().rsplit('/').next()
    }

    fn inner(&self, file: &Path) -> Option<PathBuf> {
        let file = absolute(file);
        self.roots.iter().find_map(|root| Some(file.strip_prefix(root).ok()?.into()))
    }
}
