//! The answers to requests about packs and pictures.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use sokoforge_files::{
    Error, PackFile, Projects, add_beside, discover, read_file, write_atomically,
};
use sokoforge_format::Pack;

use crate::model::{
    Action, Destination, Document, Export, PictureFile, Playtests, Reply, Save, SettingsFound,
    Source,
};

pub(super) fn settings(path: &Path, projects: &mut Projects) -> SettingsFound {
    projects.forget_settings();
    projects.settings_of(path).map(Box::new).map_err(|error| error.to_string())
}

fn packs_in(path: &Path) -> impl Iterator<Item = Result<(PackFile, Pack), Error>> + use<> {
    let found = discover(&[path.into()], false);
    found.into_iter().filter_map(|found| found.and_then(|found| found.open(None)).transpose())
}

pub(super) fn list(folder: PathBuf) -> Reply {
    let packs = packs_in(&folder).flatten().map(|(file, _)| file.path().into()).collect();
    Reply::Listed { folder, packs }
}

pub(super) fn import(path: PathBuf) -> Reply {
    let (sources, failures) = sources_in(&[path]);
    Reply::Imported { sources, failures }
}

pub(super) fn is_picture(path: &Path) -> bool {
    let mut start = Vec::new();
    // What is read from a pipe would be missing from the pack.
    path.is_file()
        && File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok()
        && sokoforge_picture::is_picture(path, &start)
}

pub(super) fn picture(path: PathBuf) -> PictureFile {
    let bytes = read_file(&path).map(Into::into).map_err(|error| error.to_string());
    PictureFile { path, bytes }
}

/// A picture or testers' results leave the pack open. Otherwise the first path is opened.
pub(super) fn dropped(paths: &[PathBuf], document: &Document) -> Option<Action> {
    let first = paths.first()?;
    if is_picture(first) {
        return Some(Action::Reply(Reply::Picture(picture(first.clone()))));
    }
    let (sources, failures) = sources_in(paths);
    Some(if sources.iter().any(|source| Playtests::wants(&source.pack, document)) {
        Action::Reply(Reply::Imported { sources, failures })
    } else {
        Action::Open(first.clone())
    })
}

/// With why some files are not among them.
fn sources_in(paths: &[PathBuf]) -> (Vec<Source>, Vec<String>) {
    let (mut sources, mut failures) = (Vec::new(), Vec::new());
    for found in paths.iter().flat_map(|path| packs_in(path)) {
        match found {
            Ok((file, pack)) => {
                let name = file.path().file_name().unwrap_or_default().to_string_lossy().into();
                sources.push(Source { name, pack });
            }
            Err(error) => failures.push(error.to_string()),
        }
    }
    (sources, failures)
}

pub(super) fn look(file: &PackFile, projects: &mut Projects) -> Reply {
    let path = file.path();
    Reply::Looked {
        is_gone: !path.exists(),
        has_changed: file.has_changed(),
        settings: settings(path, projects),
    }
}

pub(super) fn probe(path: PathBuf, own: Option<&Path>) -> Reply {
    let is_own = is_same_file(&path, own);
    Reply::ProbedSave(Destination { exists: path.exists(), is_own, path })
}

fn is_same_file(path: &Path, other: Option<&Path>) -> bool {
    let other = other.and_then(|other| other.canonicalize().ok());
    other.is_some() && other == path.canonicalize().ok()
}

pub(super) fn save(mut save: Save, projects: &mut Projects) -> Reply {
    if let Err(error) = save.file.save(&save.text) {
        return Reply::Saved(Err(error.into()));
    }
    let settings = settings(save.file.path(), projects);
    Reply::Saved(Ok((save, settings)))
}

pub(super) fn export(export: &Export) -> Reply {
    let written = write(export).map_err(|error| error.to_string());
    Reply::Exported(written.map(|losses| (export.path.clone(), losses)))
}

/// Returns what the format cannot hold.
fn write(export: &Export) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    if is_same_file(&export.path, export.own.as_deref()) {
        return Err("That is the pack's own file. Choose another name.".into());
    }
    let exported = export.make()?;
    write_atomically(&export.path, &exported.bytes)?;
    if let Some((name, png)) = &exported.tileset {
        add_beside(&export.path, name, png)?;
    }
    Ok(exported.losses)
}
