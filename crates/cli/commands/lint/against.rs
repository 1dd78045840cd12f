//! Telling the packs that are linted from those that are only searched for originals.

use std::path::{Path, PathBuf};

use sokoforge_files::Projects;
use sokoforge_lint::Settings;

use super::Args;
use crate::inputs::Loaded;

/// Drops the reference packs from those to lint. Of a path to lint and one of `--against` that both
/// hold a pack, the nearer decides, so that `lint packs/new.xsb --against packs` does as it says.
pub(super) fn drop_references(args: &Args, files: &mut Vec<Loaded>) {
    if args.against.is_empty() {
        files.retain(|file| file.is_stdin || !file.project.is_reference(file.file.path()));
        return;
    }
    let linted = if args.paths.is_empty() { &[".".into()] } else { &args.paths[..] };
    let (linted, against) = (real(linted), real(&args.against));
    files.retain(|file| {
        let Ok(path) = file.file.path().canonicalize() else { return true };
        file.is_stdin || depth(&against, &path).is_none_or(|it| depth(&linted, &path) > Some(it))
    });
}

fn real(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

/// How many parts the longest of the roots has that holds a file.
fn depth(roots: &[PathBuf], file: &Path) -> Option<usize> {
    roots.iter().filter(|root| file.starts_with(root)).map(|root| root.iter().count()).max()
}

/// Gives each pack's settings its reference packs.
pub(super) fn add_references(
    args: &Args,
    projects: &mut Projects,
    files: &[Loaded],
    settings: &mut [Settings],
) -> Result<(), sokoforge_files::Error> {
    let mut from_flag = None;
    if !args.against.is_empty() {
        let linted: Vec<PathBuf> = files.iter().map(|file| file.file.path().into()).collect();
        from_flag = Some(projects.references(&args.against, &linted)?);
    }
    for (file, settings) in files.iter().zip(settings) {
        match (&from_flag, file.project.against()) {
            (Some(references), _) => settings.set_references(references.clone()),
            (None, []) => {}
            _ if file.project.is_reference(file.file.path()) => {}
            (None, paths) => settings.set_references(projects.references(paths, &[])?),
        }
    }
    Ok(())
}
