//! Which files some paths stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sokoforge_format::{Pack, Target};

use crate::{Error, PackFile, Problem, Project, Projects, SETTINGS_FILE};

/// A file that may hold a pack.
#[derive(Clone, Debug)]
pub struct Found {
    path: PathBuf,
    project: Arc<Project>,
    /// A `.txt` file that a walk came across counts only if it holds a board.
    is_optional: bool,
}

/// The files that are named, and the packs in the directories that are, each once and in a fixed
/// order. A walk honours `.gitignore`, `include` and `exclude`; with `force_exclude`, named files
/// can be excluded too. A bad settings file is reported once, and its files are left out.
pub fn discover(paths: &[PathBuf], force_exclude: bool) -> Vec<Result<Found, Error>> {
    let (mut projects, mut seen, mut found) = (Projects::default(), HashSet::new(), Vec::new());
    for root in paths {
        let is_named = !root.is_dir();
        for path in if is_named { vec![Ok(root.clone())] } else { walk(root) } {
            let file = path
                .and_then(|path| Ok(Found::new(projects.of(&path)?, path, is_named, force_exclude)))
                .transpose();
            found.extend(file.filter(|file| {
                seen.insert(match file {
                    Ok(Found { path, .. }) => {
                        Ok(path.canonicalize().unwrap_or_else(|_| path.clone()))
                    }
                    Err(error) => Err(error.to_string()),
                })
            }));
        }
    }
    found
}

fn walk(root: &Path) -> Vec<Result<PathBuf, Error>> {
    let walk = ignore::WalkBuilder::new(root)
        .require_git(false)
        .git_global(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| {
            !entry.file_type().is_some_and(|kind| kind.is_dir())
                || !is_excluded_project(entry.path())
        })
        .build();
    let paths = walk.filter_map(|entry| match entry {
        Ok(entry) => entry
            .path()
            .is_file()
            .then(|| Ok(entry.path().strip_prefix(".").unwrap_or(entry.path()).into())),
        Err(error) => Some(Err(Error::new(root, Problem::Content(error.to_string())))),
    });
    paths.collect()
}

/// The files in a folder with its own settings are never shown to the settings above it.
fn is_excluded_project(folder: &Path) -> bool {
    let settings = folder.join(SETTINGS_FILE);
    settings.is_file()
        && Projects::default().of(folder).is_ok_and(|outer| outer.excludes(&settings))
}

/// Whether a file is named as packs are: `.xsb`, `.sok`, `.slc` or `.txt`, in any case.
pub fn has_pack_extension(path: &Path) -> bool {
    path.extension().and_then(|extension| Target::of_extension(extension.to_str()?)).is_some()
}

fn has_extension(path: &Path, known: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known))
}

impl Found {
    fn new(
        project: Arc<Project>,
        path: PathBuf,
        is_named: bool,
        force_exclude: bool,
    ) -> Option<Self> {
        let is_included =
            is_named || project.includes(&path).unwrap_or_else(|| has_pack_extension(&path));
        let is_excluded = (!is_named || force_exclude) && project.excludes(&path);
        // A pattern for a folder takes in all its files, so only a pack's own extensions vouch for one.
        let is_optional = !is_named && (has_extension(&path, "txt") || !has_pack_extension(&path));
        (is_included && !is_excluded).then_some(Self { path, project, is_optional })
    }

    /// The path, as it was given or walked.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The settings that hold for it.
    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// Reads it. `None` if a walk came across it, and it turns out to be no pack.
    pub fn open(&self) -> Result<Option<(PackFile, Pack)>, Error> {
        match PackFile::open(&self.path) {
            Ok((_, pack)) if self.is_optional && pack.is_empty() => Ok(None),
            Err(Error { problem: Problem::Binary, .. }) if self.is_optional => Ok(None),
            Err(Error { problem: Problem::Content(_), .. })
                if self.is_optional
                    && PackFile::open_text(&self.path)
                        .is_ok_and(|xml| !xml.contains("<SokobanLevels")) =>
            {
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }
}
