//! Which files some paths stand for.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sokoforge_format::{Pack, Target, has_map_extension};

use crate::recognise::is_plainly_pack;
use crate::{Error, Hints, PackFile, Problem, Project, Projects, SETTINGS_FILE};

/// A file that may hold a pack.
#[derive(Clone, Debug)]
pub struct Found {
    path: PathBuf,
    project: Arc<Project>,
    proof: Proof,
}

/// What a file must hold to count as a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    /// It was named, or has an extension that only packs have.
    Nothing,
    /// An `include` pattern picks it by its name.
    Board,
    /// It is a `.txt` file, or merely lies in an included folder.
    PlainPack,
}

/// What can keep a file out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Filter {
    Nothing,
    Exclude,
    /// Also `include` or its extension, and its content.
    AsInWalk,
}

/// The files that are named, and the packs in the directories that are, each once and in a fixed
/// order. A walk honours `.gitignore`, `include` and `exclude`; with `force_exclude`, named files
/// can be excluded too. A bad settings file is reported once, and its files are left out.
pub fn discover(paths: &[PathBuf], force_exclude: bool) -> Vec<Result<Found, Error>> {
    Projects::default().discover(paths, force_exclude)
}

/// The same, but a named file has to pass the settings and be a pack, as in a walk. This is for
/// lists of files of any kind, such as a commit's.
pub fn discover_only_packs(paths: &[PathBuf]) -> Vec<Result<Found, Error>> {
    Projects::default().discover_only_packs(paths)
}

impl Projects {
    /// As [`discover`], under these projects' settings.
    pub fn discover(
        &mut self,
        paths: &[PathBuf],
        force_exclude: bool,
    ) -> Vec<Result<Found, Error>> {
        find(self, paths, if force_exclude { Filter::Exclude } else { Filter::Nothing })
    }

    /// As [`discover_only_packs`], under these projects' settings.
    pub fn discover_only_packs(&mut self, paths: &[PathBuf]) -> Vec<Result<Found, Error>> {
        find(self, paths, Filter::AsInWalk)
    }
}

fn find(
    projects: &mut Projects,
    paths: &[PathBuf],
    for_named: Filter,
) -> Vec<Result<Found, Error>> {
    let (nests, mut found) = (projects.are_nested(), Vec::<Result<Found, Error>>::new());
    let (mut places, mut errors) = (HashMap::new(), HashSet::new());
    for root in paths {
        let (files, filter) = if root.is_dir() {
            (walk(root, nests), Filter::AsInWalk)
        } else if for_named == Filter::AsInWalk && nests && is_in_excluded_project(root) {
            continue;
        } else if root.exists() {
            (vec![Ok(root.clone())], for_named)
        } else {
            // A misspelt path is to be reported, whatever it ends in.
            (vec![Ok(root.clone())], for_named.min(Filter::Exclude))
        };
        for path in files {
            match path.and_then(|path| Ok(Found::new(projects.of(&path)?, path, filter))) {
                Ok(None) => {}
                Ok(Some(file)) => {
                    let real = file.path.canonicalize().unwrap_or_else(|_| file.path.clone());
                    let place = *places.entry(real).or_insert(found.len());
                    match found.get_mut(place) {
                        // A file that is named counts, even if a walk came across it first.
                        Some(Ok(first)) => first.proof = first.proof.min(file.proof),
                        _ => found.push(Ok(file)),
                    }
                }
                Err(error) => {
                    if errors.insert(error.to_string()) {
                        found.push(Err(error));
                    }
                }
            }
        }
    }
    found
}

/// `nests` says whether folders may have settings of their own.
fn walk(root: &Path, nests: bool) -> Vec<Result<PathBuf, Error>> {
    let is_in_repository =
        root.canonicalize().is_ok_and(|root| root.ancestors().any(is_repository));
    // The walker stops a `.gitignore` at a repository's edge only if it requires a repository. So
    // from outside one, each that is met gets a walk of its own.
    let has_own_walk = move |folder: &Path| !is_in_repository && is_repository(folder);
    let entries = ignore::WalkBuilder::new(root)
        .require_git(is_in_repository)
        .git_global(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            let is_excluded = nests && is_folder(entry) && is_excluded_project(entry.path());
            !is_excluded && !entry.path().parent().is_some_and(has_own_walk)
        })
        .build();
    let mut paths = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if is_folder(&entry) && has_own_walk(entry.path()) => {
                paths.extend(walk(entry.path(), nests));
            }
            // A link that leads nowhere is a file that cannot be read.
            Ok(entry) if entry.path().is_file() || !entry.path().exists() => {
                paths.push(Ok(without_dot(entry.path()).into()));
            }
            Ok(_) => {}
            Err(error) => paths.push(Err(walk_error(root, error))),
        }
    }
    paths
}

fn walk_error(path: &Path, error: ignore::Error) -> Error {
    match error {
        ignore::Error::WithPath { path, err } => walk_error(without_dot(&path), *err),
        ignore::Error::WithDepth { err, .. } => walk_error(path, *err),
        // The walker's own words would repeat the path.
        ignore::Error::Io(error) => Error::new(path, std::io::Error::from(error.kind())),
        error => Error::new(path, Problem::Content(error.to_string())),
    }
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path)
}

fn is_folder(entry: &ignore::DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists() || folder.join(".jj").exists()
}

/// The files in a folder with its own settings are never shown to the settings above it.
fn is_excluded_project(folder: &Path) -> bool {
    let settings = folder.join(SETTINGS_FILE);
    settings.is_file()
        && Projects::default().of(folder).is_ok_and(|outer| outer.excludes(&settings))
}

/// Whether a named file lies in a project that the settings above it exclude.
fn is_in_excluded_project(file: &Path) -> bool {
    // The last ancestor of a relative path is the current folder, where a walk would start.
    file.ancestors().skip(1).any(|folder| folder != Path::new("") && is_excluded_project(folder))
}

/// Whether a file is named as packs are: `.xsb`, `.sok`, `.slc`, `.txt`, `.tmx` or `.tmj`, in any case.
pub fn has_pack_extension(path: &Path) -> bool {
    let target = path.extension().and_then(|extension| Target::of_extension(extension.to_str()?));
    // JSON is an export, and most such files are something else.
    target.is_some_and(|target| target != Target::Json) || has_map_extension(path)
}

impl Proof {
    fn in_walk(project: &Project, path: &Path) -> Self {
        let is_txt =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        if has_pack_extension(path) && !is_txt {
            return Self::Nothing;
        }
        match project.included_as(path) {
            Some("*" | "**" | "*.*") | None => Self::PlainPack,
            Some(name) if is_txt && name.contains('*') => Self::PlainPack,
            Some(_) => Self::Board,
        }
    }
}

impl Found {
    fn new(project: Arc<Project>, path: PathBuf, filter: Filter) -> Option<Self> {
        if filter != Filter::Nothing && project.excludes(&path) {
            return None;
        }
        if filter != Filter::AsInWalk {
            return Some(Self { path, project, proof: Proof::Nothing });
        }
        let is_included = project.includes(&path).unwrap_or_else(|| has_pack_extension(&path));
        is_included.then(|| Self { proof: Proof::in_walk(&project, &path), path, project })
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
    pub fn open<'a>(
        &'a self,
        hints: impl Into<Hints<'a>>,
    ) -> Result<Option<(PackFile, Pack)>, Error> {
        let hints = self.project.completing(hints.into());
        let is_plain = || match is_plainly_pack(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            answer => answer.map_err(|error| Error::new(&self.path, error)),
        };
        if self.proof == Proof::PlainPack && !is_plain()? {
            return Ok(None);
        }
        let opened = PackFile::open(&self.path, hints);
        let lacks_board = match &opened {
            Ok((_, pack)) => pack.is_empty(),
            Err(error) => matches!(error.problem, Problem::Binary | Problem::Content(_)),
        };
        if self.proof == Proof::Board && lacks_board && !is_plain()? {
            return Ok(None);
        }
        opened.map(Some)
    }
}
