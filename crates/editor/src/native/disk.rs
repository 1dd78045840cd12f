//! The answers to requests about packs and pictures.

use std::path::{Path, PathBuf};

use sokoforge_export::Still;
use sokoforge_files::{Error, PackFile, Projects, discover, write_atomically};
use sokoforge_format::Pack;

use crate::model::{Destination, Export, Reply, Save, SettingsFound, Subject};

pub(super) fn settings(path: &Path) -> SettingsFound {
    match Projects::default().of(path) {
        Ok(project) => Ok(Box::new(project.settings().clone())),
        Err(error) => Err(error.to_string()),
    }
}

fn packs_in(path: &Path) -> impl Iterator<Item = Result<(PackFile, Pack), Error>> + use<> {
    let found = discover(&[path.into()], false);
    found.into_iter().filter_map(|found| found.and_then(|found| found.open()).transpose())
}

pub(super) fn list(folder: PathBuf) -> Reply {
    let packs = packs_in(&folder).flatten().map(|(file, _)| file.path().into()).collect();
    Reply::Listed { folder, packs }
}

pub(super) fn import(path: &Path) -> Reply {
    let (mut packs, mut failures) = (Vec::new(), Vec::new());
    for found in packs_in(path) {
        match found {
            Ok((_, pack)) => packs.push(pack),
            Err(error) => failures.push(error.to_string()),
        }
    }
    Reply::Imported { packs, failures }
}

pub(super) fn look(file: &PackFile) -> Reply {
    let path = file.path();
    Reply::Looked {
        is_gone: !path.exists(),
        has_changed: file.has_changed(),
        settings: settings(path),
    }
}

pub(super) fn probe(path: PathBuf, own: Option<&Path>) -> Reply {
    let own = own.and_then(|own| own.canonicalize().ok());
    let is_own = own.is_some() && own == path.canonicalize().ok();
    Reply::ProbedSave(Destination { exists: path.exists(), is_own, path })
}

pub(super) fn save(mut save: Save) -> Reply {
    if let Err(error) = save.file.save(&save.text) {
        return Reply::Saved(Err(error.into()));
    }
    let settings = settings(save.file.path());
    Reply::Saved(Ok((save, settings)))
}

pub(super) fn export(export: &Export) -> Reply {
    Reply::Exported(match write_picture(export) {
        Ok(()) => Ok(export.path.clone()),
        Err(error) => Err(error.to_string()),
    })
}

fn write_picture(export: &Export) -> Result<(), Box<dyn std::error::Error>> {
    let Export { subject, path, pack, name, entry, verdict, theme } = export;
    let still = Still::of(path).unwrap_or_default();
    let bytes = match subject {
        Subject::Level => sokoforge_export::level(entry, still, theme)?,
        Subject::Sheet => sokoforge_export::sheet(pack, name, still, theme)?,
        Subject::Solution => sokoforge_export::solution(pack, entry, verdict.as_ref(), theme)?,
    };
    Ok(write_atomically(path, &bytes)?)
}
