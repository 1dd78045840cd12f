//! Opening and reloading.

use sokoforge_files::Encoding;
use sokoforge_format::{Pack, Syntax};

use super::recovery::Recovery;
use crate::model::{Dialog, Document, Failure, ReadFor, Reading, Request, SettingsFound, Shell};

/// Those that the user can name, each with what it is for.
pub(crate) const ENCODINGS: [(&str, &str); 12] = [
    ("UTF-8", "Unicode"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("KOI8-R", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("Shift_JIS", "Japanese"),
    ("EUC-JP", "Japanese"),
    ("EUC-KR", "Korean"),
];

pub(super) fn open(
    reading: Reading,
    recovery: &mut Recovery,
    document: &mut Document,
    shell: &mut Shell,
) {
    match reading.content {
        Ok((_, pack)) if is_no_pack(&pack) && reading.orphans.is_empty() => {
            let reason = pack.fault().map_or("it holds no level".into(), ToString::to_string);
            shell.fail(
                "The pack cannot be opened",
                format!("{}: {reason}.", reading.path.display()),
            );
        }
        Ok((file, pack)) => {
            if pack.is_empty() {
                shell.tell("This pack has no level yet.");
            }
            if file.encoding().is_guessed() {
                let name = file.encoding().name();
                shell
                    .tell(format!("Read as {name}. If the text looks wrong, use File, Reopen as."));
            }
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

/// A pack whose levels were all deleted is blank, or still has the keys or comments of its header.
fn is_no_pack(pack: &Pack) -> bool {
    let is_header = |line: &str| ["Title:", "Author:", ";"].iter().any(|it| line.starts_with(it));
    let is_prose = !pack.text().trim().is_empty() && !pack.text().lines().any(is_header);
    pack.is_empty() && (pack.fault().is_some() || (pack.syntax() == Syntax::Sok && is_prose))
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
    let Some(file) = document.file.as_ref().filter(|_| has_changed) else { return };
    if !document.is_dirty() {
        shell.request(Request::Read(ReadFor::reload(file), file.path().into()));
    } else if shell.dialog.is_none() && !document.was_warned {
        document.was_warned = true;
        shell.ask(Dialog::ChangedOnDisk);
    }
}

pub(super) fn reload(reading: Reading, document: &mut Document, shell: &mut Shell) {
    match take_text(reading, document) {
        Ok(()) if document.is_map() => shell.tell("Reloaded, since the map changed on disk."),
        Ok(()) => {
            shell.tell("Reloaded, since the file changed on disk. Undo brings back what was here.")
        }
        Err(failure) => {
            shell.complain(format!("The file changed on disk, and cannot be read: {failure}"))
        }
    }
}

/// Asks for the file again, in an encoding.
pub(in crate::model) fn decode(name: &str, document: &Document, shell: &mut Shell) {
    match (document.path(), name.parse()) {
        _ if document.is_dirty() => shell.complain("Undo or save your changes first."),
        (Some(path), Ok(named)) => {
            shell.request(Request::Read(ReadFor::Decode(named), path.into()))
        }
        _ => shell.complain("The pack has no file to read again."),
    }
}

pub(super) fn decoded(
    reading: Reading,
    named: Encoding,
    document: &mut Document,
    shell: &mut Shell,
) {
    let found = reading.content.as_ref().ok().map(|(file, _)| file.encoding());
    match found {
        Some(found) if found.name() != named.name() => {
            shell.complain(format!("The file itself says that it is in {}.", found.name()));
        }
        Some(found) if !found.is_exact() => {
            shell.complain(format!("The file is not in {}.", named.name()))
        }
        _ => match take_text(reading, document) {
            Ok(()) => shell.tell(format!("Read as {}.", named.name())),
            Err(failure) => shell.fail("The pack cannot be opened", failure),
        },
    }
}

/// Puts the file's text in place of the document's, as a step that can be undone.
fn take_text(reading: Reading, document: &mut Document) -> Result<(), Failure> {
    let (file, pack) = reading.content?;
    // A map's text does not hold its tilesets, so it cannot be read again as an edit is.
    if pack.syntax() == Syntax::Map {
        let settings = std::mem::take(&mut document.settings);
        document.load(Some(file), pack);
        document.settings = settings;
        return Ok(());
    }
    document.replace_text(pack.text());
    document.file = Some(file);
    document.mark_saved(pack.text().into());
    Ok(())
}
