//! Opening, reloading and importing.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use sokoforge_files::{Error, PackFile, Problem, Projects, discover};
use sokoforge_format::{Pack, TextEdit};

use super::{Browser, Dialog, Document, Done, Editor, Mode, Place};

impl Editor {
    /// Opens a pack, or the first of a folder.
    pub(super) fn open(&mut self, path: &Path) {
        let path = &anchored(path);
        if path.is_dir() {
            self.folder = packs_in(path)
                .into_iter()
                .filter_map(|pack| Some(pack.ok()?.0.path().into()))
                .collect();
            return match self.folder.first().cloned() {
                Some(first) => self.open(&first),
                None => self.fail("Nothing to open", format!("{} holds no packs.", path.display())),
            };
        }
        match PackFile::open(path) {
            Ok((file, pack)) => {
                self.load(Some(file), pack);
                self.adopt_orphan();
            }
            Err(error) => {
                if is_missing(&error)
                    && let Some(orphan) = self.take_orphan_of(path)
                {
                    self.restore_deleted(orphan, path);
                } else {
                    self.fail("The pack cannot be opened", error);
                }
            }
        }
    }

    pub(super) fn load(&mut self, file: Option<PackFile>, pack: Pack) {
        let serial = self.document.serial + 1;
        self.document = Document::new(file, pack);
        self.document.serial = serial;
        (self.place, self.current, self.mode, self.browser) =
            (Place::default(), None, Mode::Draw, Browser::default());
        self.runs.clear();
        self.checks.reset(Default::default());
        self.settle_in();
    }

    /// Takes up the settings that hold where the file is, and remembers it.
    pub(super) fn settle_in(&mut self) {
        if let Some(path) = self.document.path() {
            self.preferences.remember(path);
        }
        self.read_settings();
    }

    fn read_settings(&mut self) {
        match self.document.path().map(|path| Projects::default().of(path)) {
            Some(Ok(project)) if project.settings() != self.checks.settings() => {
                self.checks.reset(project.settings().clone())
            }
            Some(Err(error)) => self.complain(format!("The settings are not in use: {error}")),
            _ => {}
        }
    }

    /// Makes the pack read like another text, as one step that can be undone.
    pub(super) fn replace_text(&mut self, text: &str) {
        self.document.seal();
        self.edit(&TextEdit::between(self.document.pack().text(), text), self.place);
        self.document.seal();
    }

    pub(super) fn check_disk(&mut self) {
        self.read_settings();
        self.document.set_gone(self.document.path().is_some_and(|path| !path.exists()));
        if !self.document.file.as_ref().is_some_and(PackFile::has_changed) {
            return;
        }
        if !self.document.is_dirty() {
            self.reload();
        } else if self.dialog.is_none() && !std::mem::replace(&mut self.document.was_warned, true) {
            self.dialog = Some(Dialog::ChangedOnDisk);
        }
    }

    pub(super) fn reload(&mut self) {
        match self.document.path().map(PackFile::open) {
            Some(Ok((file, pack))) => {
                self.replace_text(pack.text());
                self.document.file = Some(file);
                self.document.mark_saved();
                self.tell(
                    "Reloaded, since the file changed on disk. Undo brings back what was here.",
                );
            }
            Some(Err(error)) => {
                self.complain(format!("The file changed on disk, and cannot be read: {error}"))
            }
            None => {}
        }
    }

    pub(super) fn import_from(&mut self, path: &Path) -> Done {
        let (packs, failures): (Vec<_>, Vec<_>) =
            packs_in(path).into_iter().partition(Result::is_ok);
        let (before, start) = (self.document.pack().len(), self.place.index);
        for (_, pack) in packs.iter().flatten().filter(|(_, pack)| !pack.is_empty()) {
            self.import(pack)?;
            self.place.index += pack.len() - 1;
        }
        let added = self.document.pack().len() - before;
        self.place.index = if before == 0 || added == 0 { start } else { start + 1 };
        self.tell(format!("Levels added: {added}."));
        if !failures.is_empty() {
            self.fail(
                "Some files were left out",
                failures
                    .into_iter()
                    .filter_map(Result::err)
                    .map(|error| format!("{error}\n"))
                    .collect::<String>(),
            );
        }
        Ok(())
    }
}

/// The path from the root. A relative one leads nowhere once the working folder has been removed,
/// even if that is made again.
pub(super) fn anchored(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

pub(super) fn is_missing(error: &Error) -> bool {
    matches!(&error.problem, Problem::Io(cause) if cause.kind() == ErrorKind::NotFound)
}

fn packs_in(path: &Path) -> Vec<Result<(PackFile, Pack), Error>> {
    discover(&[path.into()], false)
        .into_iter()
        .filter_map(|found| found.and_then(|found| found.open()).transpose())
        .collect()
}
