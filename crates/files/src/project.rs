//! The nearest `sokoforge.toml`.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use sokoforge_lint::Settings;

use crate::{Error, PackFile};

/// The name of the settings file.
pub const SETTINGS_FILE: &str = "sokoforge.toml";

/// The settings that hold for some files.
#[derive(Clone, Debug, Default)]
pub struct Project {
    settings: Settings,
    root: PathBuf,
    include: Option<Gitignore>,
    exclude: Option<Gitignore>,
}

/// Finds the project of each file, and reads each settings file once.
#[derive(Debug, Default)]
pub struct Projects(HashMap<PathBuf, Arc<Project>>);

impl Projects {
    /// The project of the nearest settings file above a file, which need not exist.
    pub fn of(&mut self, file: &Path) -> Result<Arc<Project>, Error> {
        match absolute(file).parent() {
            Some(folder) => self.of_folder(folder),
            None => Ok(Arc::default()),
        }
    }

    fn of_folder(&mut self, folder: &Path) -> Result<Arc<Project>, Error> {
        if let Some(project) = self.0.get(folder) {
            return Ok(Arc::clone(project));
        }
        let project = if folder.join(SETTINGS_FILE).is_file() {
            Arc::new(Project::read(folder)?)
        } else if let Some(parent) = folder.parent() {
            self.of_folder(parent)?
        } else {
            Arc::default()
        };
        self.0.insert(folder.into(), Arc::clone(&project));
        Ok(project)
    }
}

impl Project {
    fn read(root: &Path) -> Result<Self, Error> {
        let file = root.join(SETTINGS_FILE);
        let here = std::env::current_dir().unwrap_or_default();
        let path = file.strip_prefix(here).unwrap_or(&file);
        let text = PackFile::open_text(path)?;
        let settings = Settings::parse(&text)
            .map_err(|error| Error::in_text(path, &text, error.span.start, &error))?;
        let matcher = |patterns: &Vec<String>| {
            let mut builder = GitignoreBuilder::new(root);
            for pattern in patterns {
                let line = pattern
                    .strip_prefix('.')
                    .filter(|rest| rest.starts_with('/'))
                    .unwrap_or(pattern);
                builder.add_line(None, line).map_err(|error| {
                    Error::in_text(path, &text, text.find(pattern).unwrap_or(0), error)
                })?;
            }
            builder.build().map_err(|error| Error::in_text(path, &text, 0, error))
        };
        let include = settings.include.as_ref().map(matcher).transpose()?;
        let exclude = Some(matcher(&settings.exclude)?);
        Ok(Self { settings, root: root.into(), include, exclude })
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether `exclude` matches a file, or a folder above it.
    pub fn excludes(&self, file: &Path) -> bool {
        self.exclude.as_ref().is_some_and(|patterns| self.matches(patterns, file))
    }

    /// Whether `include` matches a file. `None` if it is not set.
    pub(crate) fn includes(&self, file: &Path) -> Option<bool> {
        self.include.as_ref().map(|patterns| self.matches(patterns, file))
    }

    /// The last part of the `include` pattern that matches a file itself, and not a folder above it.
    pub(crate) fn included_as(&self, file: &Path) -> Option<&str> {
        let file = absolute(file);
        let matched = self.include.as_ref()?.matched(file.strip_prefix(&self.root).ok()?, false);
        matched.inner().copied()?.original().rsplit('/').next()
    }

    fn matches(&self, patterns: &Gitignore, file: &Path) -> bool {
        absolute(file)
            .strip_prefix(&self.root)
            .is_ok_and(|inner| patterns.matched_path_or_any_parents(inner, false).is_ignore())
    }
}

/// A path from the root with no `..` in it. Links stay, so a linked pack has the settings of the
/// place it is linked into.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part == Component::ParentDir { _ = clean.pop() } else { clean.push(part) }
    }
    clean
}
