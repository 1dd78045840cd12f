//! Where the editor's parts meet their records.

use super::records::{Recorded, Records};
use super::{Action, Document, Done, Editor, Failure, Found, History, ReadFor, Reading, Recall};
use super::{Save, SettingsFound, Shell};

impl Editor {
    fn with_records<T>(
        &mut self,
        act: impl FnOnce(&mut Records, &mut Recorded<'_>, &mut Document, &mut Shell) -> T,
    ) -> T {
        let Self { records, versions, playing, playtests, document, shell, .. } = self;
        act(
            records,
            &mut Recorded { versions, attempts: &mut playing.attempts, playtests },
            document,
            shell,
        )
    }

    /// Has new versions and attempts stored, and the unsaved text that leads to them.
    pub(super) fn store_work(&mut self, is_edited: bool) {
        let was_dirty = self.document.is_dirty();
        let has_new_keys = self.with_records(Records::store);
        let Self { records, files, document, shell, .. } = self;
        if is_edited || (document.is_dirty() && (has_new_keys || !was_dirty)) {
            files.recovery.keep(records.identity(document.pack()), document, shell);
        }
    }

    pub(super) fn take_up_records(&mut self, found: Result<Box<Found>, String>) {
        match found {
            Ok(found) => self.with_records(|records, parts, document, shell| {
                records.take_up(*found, parts, document, shell)
            }),
            Err(reason) => self
                .shell
                .complain(format!("Versions and attempts last only until you close: {reason}.")),
        }
    }

    pub(super) fn take_reading(&mut self, purpose: ReadFor, reading: Reading) {
        let Self { records, versions, files, document, shell, .. } = self;
        let is_again = matches!(purpose, ReadFor::Reload(_) | ReadFor::Decode(_));
        let saved = document.saved().clone();
        files.read(purpose, reading, document, shell);
        if is_again && *document.saved() != saved {
            versions.follow_file(document.pack());
            records.follow_reload(document, shell);
        }
    }

    /// The records are stored at once, since the user may have asked to leave the pack next.
    pub(super) fn take_save(&mut self, outcome: Result<(Save, SettingsFound), Failure>) -> Done {
        let is_saved = outcome.is_ok();
        self.files.saved(outcome, &mut self.document, &mut self.shell);
        if !is_saved {
            return Ok(());
        }
        self.records.follow_save(&self.document);
        self.with_records(Records::store);
        self.files.go_on_after_save(&mut self.document, &mut self.shell)
    }

    pub(super) fn bring_back(&mut self, index: usize) -> Done {
        self.with_records(|records, parts, document, shell| {
            records.bring_back(index, parts, document, shell)
        })
    }

    /// The versions of each level that is no longer in the pack, and what would bring it back.
    pub(crate) fn departed(&self) -> Vec<(Action, &History)> {
        let deleted = self.versions.deleted(self.document.pack()).into_iter();
        let deleted = deleted.map(|(level, history)| (Recall::BringBack(level).into(), history));
        let loose = self.records.loose().zip(0..).map(|(it, index)| (Action::BringBack(index), it));
        deleted.chain(loose).filter(|(_, history)| history.last().is_some()).collect()
    }
}
