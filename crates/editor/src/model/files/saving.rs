//! Writing the pack to its file, or to another.

use std::path::{Path, PathBuf};

use sokoforge_files::{Encoding, PackFile};
use sokoforge_format::{Converted, Pack, Refusal, Syntax, Target};

use crate::model::{Destination, Dialog, Document, Done, Request, Save, Shell, Subject};

pub(super) fn save(file: PackFile, document: &Document, shell: &mut Shell) {
    let text = document.pack().text().into();
    shell.request(Request::Save(Save { file, text, is_converted: false }));
}

/// Saves over whatever another program has written.
pub(super) fn overwrite(file: &PackFile, document: &Document, shell: &mut Shell) {
    save(PackFile::create(file.path(), file.encoding()), document, shell);
}

pub(super) fn save_in_utf8(mut file: PackFile, document: &mut Document, shell: &mut Shell) {
    file.set_encoding(Encoding::UTF_8);
    document.file = Some(file.clone());
    save(file, document, shell);
}

/// The path, with an extension that says what the file holds.
pub(super) fn named(path: PathBuf, document: &Document) -> Result<PathBuf, String> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_own = document.path().is_some_and(|own| own.file_name() == path.file_name());
    if is_own || Target::of_extension(&extension).is_some() {
        Ok(path)
    } else if Subject::ALL.iter().any(|subject| subject.extensions().contains(&&*extension)) {
        Err(format!("A .{extension} file cannot be edited again. To make one, use File, Export."))
    } else {
        Ok(path.with_added_extension("sok"))
    }
}

/// Asks first if a file would be replaced, or the conversion would lose something.
pub(super) fn ask_or_save_as(
    destination: Destination,
    document: &Document,
    shell: &mut Shell,
) -> Done {
    let Destination { path, exists, is_own } = destination;
    let converted = converted_for(&path, document.pack())?;
    if let (true, None, Some(own)) = (is_own, &converted, &document.file) {
        save(own.clone(), document, shell);
        return Ok(());
    }
    let mut costs = converted.as_ref().map(|new| new.warnings.clone()).unwrap_or_default();
    if exists {
        costs.push(format!("{} exists, and will be replaced.", path.display()));
    }
    if costs.is_empty() {
        write_new(&path, converted, document, shell);
    } else {
        shell.ask(Dialog::ConfirmSaveAs(path, costs.join("\n")));
    }
    Ok(())
}

pub(super) fn save_as(path: &Path, document: &Document, shell: &mut Shell) -> Done {
    write_new(path, converted_for(path, document.pack())?, document, shell);
    Ok(())
}

/// The extension decides the format. `None` if the pack fits it as it is.
fn converted_for(path: &Path, pack: &Pack) -> Result<Option<Converted>, Refusal> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let Some(target) = Target::of_extension(&extension) else { return Ok(None) };
    let fits = match (pack.syntax(), target) {
        (Syntax::Sok, Target::Sok) | (Syntax::Slc, Target::Slc) | (Syntax::Json, Target::Json) => {
            true
        }
        (Syntax::Run, _) => extension.eq_ignore_ascii_case("txt"),
        _ => false,
    };
    if fits {
        return Ok(None);
    }
    pack.convert(target.into()).map(Some).map_err(|error| error.refusal)
}

fn write_new(path: &Path, converted: Option<Converted>, document: &Document, shell: &mut Shell) {
    let file = |encoding| PackFile::create(path, encoding);
    match (converted, &document.file) {
        (Some(converted), _) => {
            let (file, text) = (file(Encoding::UTF_8), converted.pack.text().into());
            shell.request(Request::Save(Save { file, text, is_converted: true }));
        }
        (None, Some(own)) if own.encode(document.pack().text()).is_ok() => {
            save(file(own.encoding()), document, shell)
        }
        (None, _) => save(file(Encoding::UTF_8), document, shell),
    }
}

/// Follows a save that the host has made.
pub(super) fn finish(save: Save, document: &mut Document, shell: &mut Shell) {
    if save.is_converted {
        document.replace_text(&save.text);
        // Undo would bring back a syntax that the file's name no longer fits.
        document.forget_history();
    }
    shell.tell(format!("Saved {}.", save.file.path().display()));
    document.file = Some(save.file);
    document.mark_saved(save.text);
}

/// A name beside a file's own.
pub(super) fn copy_of(path: &Path) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.extend([" (copy).".as_ref(), path.extension().unwrap_or("sok".as_ref())]);
    path.with_file_name(name)
}
