//! Having unsaved work kept, and taking up that of an editor that was killed.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sokoforge_engine::counted;
use sokoforge_files::PackFile;
use sokoforge_format::{Pack, TextEdit};

use super::opening::use_settings;
use crate::model::records::Identity;
use crate::model::{BuiltIn, Dialog, Document, Failure, ReadFor, Reading, Request, Shell};

const VERSION: u32 = 2;

pub(crate) struct Recovery {
    /// The newest first.
    orphans: Vec<Orphan>,
}

/// Unsaved work, as it is stored.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    version: u32,
    pub(crate) path: Option<PathBuf>,
    /// The CRC-32 of the saved text that the work started from. If it differs, the user is asked first.
    base: u32,
    text: String,
    /// Version 1 has none.
    #[serde(default)]
    identity: Identity,
}

/// What a [`Record`] is made from. Making it is left to the host, which does not store every one.
#[derive(Debug)]
pub(crate) struct Work {
    path: Option<PathBuf>,
    saved: Arc<str>,
    text: String,
    identity: Identity,
}

/// The work of an editor that was killed.
pub(crate) struct Orphan {
    pub(crate) id: OrphanId,
    pub(crate) record: Record,
    pub(crate) name: String,
}

/// The host's name for an orphan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OrphanId(pub(crate) usize);

impl Record {
    /// The work of a later release is left for that release.
    pub(crate) fn parse(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok().filter(|record: &Self| record.version <= VERSION)
    }
}

impl From<Work> for Record {
    fn from(Work { path, saved, text, identity }: Work) -> Self {
        Self { version: VERSION, path, base: hash(&saved), text, identity }
    }
}

/// It is stored, so it must not change with the compiler, as the standard hasher may.
fn hash(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

/// Enough to tell one such pack from another before it is thrown away.
fn describe_unsaved(pack: &Pack) -> String {
    let words = format!("a pack of {} that was never saved", counted(pack.len(), "level"));
    let first = pack.entry(0);
    match pack.header().title().or_else(|| first.as_ref()?.title()) {
        Some(title) => format!("“{title}”, {words}"),
        None => words,
    }
}

impl Orphan {
    pub(crate) fn new(id: OrphanId, record: Record) -> Self {
        let name = match &record.path {
            Some(path) => path.display().to_string(),
            None => describe_unsaved(&Pack::parse(record.text.as_str())),
        };
        Self { id, record, name }
    }

    fn restore(self, document: &mut Document, shell: &mut Shell) {
        let first_change = TextEdit::between(document.saved(), &self.record.text).span.start;
        document.go_to(document.pack().index_at(first_change).unwrap_or(0));
        let is_on_base = hash(document.saved()) == self.record.base;
        let origins = self.record.identity.origins.as_deref().filter(|_| is_on_base);
        document.recover_text(&self.record.text, origins);
        shell.tell("Recovered your unsaved changes. Undo drops them.");
        document.recovered = Some(self.record.identity);
        shell.request(Request::AdoptOrphan(self.id));
    }

    /// For work on a built-in pack, or on none.
    fn restore_unnamed(self, document: &mut Document, shell: &mut Shell) {
        let base = BuiltIn::ALL.into_iter().find(|pack| hash(pack.text()) == self.record.base);
        document.load(None, base.map(|pack| Pack::parse(pack.text())).unwrap_or_default());
        self.restore(document, shell);
        if base.is_none() {
            document.forget_history();
            document.mark_irreplaceable();
            shell.tell("Recovered a pack that was never saved.");
        }
    }
}

impl Recovery {
    pub(super) fn new(orphans: Vec<Orphan>) -> Self {
        Self { orphans }
    }

    /// The one that is on offer.
    pub(crate) fn first_orphan(&self) -> Option<&Orphan> {
        self.orphans.first()
    }

    pub(in crate::model) fn keep(
        &self,
        identity: Identity,
        document: &Document,
        shell: &mut Shell,
    ) {
        let work = document.is_dirty().then(|| Work {
            // JSON holds only paths that are text.
            path: document.path().filter(|path| path.to_str().is_some()).map(Into::into),
            saved: Arc::clone(document.saved()),
            text: document.pack().text().into(),
            identity,
        });
        shell.request(Request::KeepWork(work));
    }

    fn take(&mut self, is_wanted: impl Fn(&Orphan) -> bool) -> Option<Orphan> {
        let index = self.orphans.iter().position(is_wanted)?;
        Some(self.orphans.remove(index))
    }

    /// Takes up the work on a pack that was never saved.
    pub(super) fn adopt_unnamed(&mut self, document: &mut Document, shell: &mut Shell) {
        if let Some(orphan) = self.take(|orphan| orphan.record.path.is_none()) {
            orphan.restore_unnamed(document, shell);
        }
    }

    /// Takes up one of the orphans of the pack that was just opened, if the pack is as that left it.
    pub(super) fn adopt_unchanged(
        &mut self,
        own: &[OrphanId],
        document: &mut Document,
        shell: &mut Shell,
    ) {
        let fits = |orphan: &Orphan| {
            own.contains(&orphan.id) && orphan.record.base == hash(document.saved())
        };
        if let Some(orphan) = self.take(fits) {
            orphan.restore(document, shell);
        }
    }

    pub(in crate::model) fn ask_to_discard(&self, shell: &mut Shell) {
        if let Some(orphan) = self.first_orphan() {
            shell.ask(Dialog::Discard(orphan.name.clone()));
        }
    }

    pub(super) fn discard_first(&mut self, shell: &mut Shell) {
        if let Some(orphan) = self.take(|_| true) {
            shell.request(Request::DiscardOrphan(orphan.id));
        }
    }

    pub(super) fn take_up_first(&mut self, document: &mut Document, shell: &mut Shell) {
        let Some(first) = self.orphans.first() else { return };
        if let Some(path) = &first.record.path {
            shell.request(Request::Read(ReadFor::Recover(first.id), path.clone()));
        } else {
            self.orphans.remove(0).restore_unnamed(document, shell);
        }
    }

    /// Takes up an orphan, given what has become of its file.
    pub(super) fn take_up(
        &mut self,
        id: OrphanId,
        reading: Reading,
        document: &mut Document,
        shell: &mut Shell,
    ) {
        let Some(orphan) = self.take(|orphan| orphan.id == id) else { return };
        let is_gone = matches!(reading.content, Err(Failure::Missing(_)));
        let (file, pack) = match reading.content {
            Ok((file, pack)) if hash(pack.text()) == orphan.record.base => (Some(file), pack),
            // Work on an older state of the file must not replace the newer one unasked.
            Ok((_, pack)) => (None, pack),
            // The work keeps its path, so that a save makes the file again. That is taken to be
            // empty, so a file that turns up there is not replaced unasked.
            Err(_) if is_gone => {
                let empty = PackFile::read(&reading.path, std::io::empty(), None);
                (empty.ok().map(|(file, _)| file), Pack::default())
            }
            Err(_) => (None, Pack::default()),
        };
        document.load(file, pack);
        if document.file.is_some() {
            use_settings(reading.settings, document, shell);
        }
        orphan.restore(document, shell);
        if is_gone {
            document.set_gone(true);
            document.forget_history();
            shell.tell("Recovered your unsaved work. Its file is gone, and saving makes it again.");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_that_was_never_saved_is_known_by_a_title_and_its_size() {
        let board = "#####\n#@$.#\n#####\n";
        for (text, start) in [
            (board.to_owned(), "a pack of 1 level"),
            (format!("{board}Title: Dock\n\n{board}"), "“Dock”, a pack of 2 levels"),
            (format!("Title: Harbour\n\n{board}Title: Dock\n"), "“Harbour”, a pack of 1 level"),
        ] {
            let work = Work { path: None, saved: "".into(), text, identity: Identity::default() };
            let orphan = Orphan::new(OrphanId(0), work.into());
            assert_eq!(orphan.name, format!("{start} that was never saved"));
        }
    }
}
