//! Opening and reloading.

use super::recovery::Recovery;
use crate::model::{Dialog, Document, Failure, ReadFor, Reading, Request, SettingsFound, Shell};

pub(super) fn open(
    reading: Reading,
    recovery: &mut Recovery,
    document: &mut Document,
    shell: &mut Shell,
) {
    match reading.content {
        Ok((file, pack)) => {
            document.load(Some(file), pack);
            use_settings(reading.settings, document, shell);
            recovery.adopt_unchanged(&reading.orphans, document, shell);
        }
        Err(Failure::Missing(_)) if let Some(&orphan) = reading.orphans.first() => {
            recovery.take_up(orphan, reading, document, shell);
        }
        Err(failure) => shell.fail("The pack cannot be opened", failure),
    }
}

pub(super) fn use_settings(settings: SettingsFound, document: &mut Document, shell: &mut Shell) {
    match settings {
        Ok(settings) => document.settings = *settings,
        Err(reason) => shell.complain(format!("The settings are not in use: {reason}")),
    }
}

pub(in crate::model) fn check_disk(document: &Document, shell: &mut Shell) {
    if let Some(file) = &document.file {
        shell.request(Request::Look(file.clone()));
    }
}

/// Reloads a file that has changed, unless that would drop unsaved work.
pub(in crate::model) fn looked(
    is_gone: bool,
    has_changed: bool,
    settings: SettingsFound,
    document: &mut Document,
    shell: &mut Shell,
) {
    use_settings(settings, document, shell);
    document.set_gone(is_gone);
    let Some(path) = document.path().filter(|_| has_changed) else { return };
    if !document.is_dirty() {
        shell.request(Request::Read(ReadFor::Reload, path.into()));
    } else if shell.dialog.is_none() && !document.was_warned {
        document.was_warned = true;
        shell.ask(Dialog::ChangedOnDisk);
    }
}

pub(super) fn reload(reading: Reading, document: &mut Document, shell: &mut Shell) {
    match reading.content {
        Ok((file, pack)) => {
            document.replace_text(pack.text(), document.place());
            document.file = Some(file);
            document.mark_saved(pack.text().into());
            shell.tell("Reloaded, since the file changed on disk. Undo brings back what was here.");
        }
        Err(failure) => {
            shell.complain(format!("The file changed on disk, and cannot be read: {failure}"))
        }
    }
}
