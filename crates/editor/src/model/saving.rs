//! Writing the pack to its file, or to another.

use std::path::PathBuf;

use sokoforge_files::{Encoding, Error, PackFile, Problem};
use sokoforge_format::{Conversion, Pack, Syntax, Target};

use super::{Dialog, Done, Editor, Purpose};

impl Editor {
    pub(super) fn save(&mut self) {
        match self.document.file.clone() {
            Some(file) => self.write(file, None),
            None => self.choose_file(Purpose::SaveAs),
        }
    }

    /// Saves the pack, or `converted` in its place. If that fails, all stays as it is.
    pub(super) fn write(&mut self, mut file: PackFile, converted: Option<&Pack>) {
        match file.save(converted.unwrap_or(self.document.pack()).text()) {
            Ok(()) => {
                if let Some(pack) = converted {
                    self.replace_text(pack.text());
                    // Undo would bring back a syntax that the file's name no longer fits.
                    self.document.forget_history();
                }
                self.tell(format!("Saved {}.", file.path().display()));
                self.document.file = Some(file);
                self.document.mark_saved();
                self.settle_in();
                if let Some(action) = self.after_save.take() {
                    self.apply(action);
                }
            }
            Err(Error { problem: Problem::ChangedOnDisk, .. }) => self.dialog = Some(Dialog::ChangedOnDisk),
            Err(Error { problem: problem @ Problem::Inexact(_), .. }) => self.dialog = Some(Dialog::OfferUtf8(problem.to_string())),
            Err(error) => self.fail("The pack was not saved", format!("{error}\n\nYour changes are still here. Try again, or save them somewhere else.")),
        }
    }

    /// The extension decides between XML and plain text.
    pub(super) fn save_as(&mut self, path: PathBuf, is_confirmed: bool) -> Done {
        let pack = self.document.pack();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let (target, mut conversion) = (Target::of_extension(&extension), Conversion::default());
        conversion.target = target.unwrap_or_default();
        let converts = match (pack.syntax(), target) {
            (_, None) | (Syntax::Sok, Some(Target::Sok)) | (Syntax::Slc, Some(Target::Slc)) => {
                false
            }
            (Syntax::Run, _) => !extension.eq_ignore_ascii_case("txt"),
            _ => true,
        };
        let converted = converts
            .then(|| pack.convert(conversion))
            .transpose()
            .map_err(|error| error.refusal)?;
        if self.document.path().is_some_and(|own| {
            own.canonicalize().ok().is_some_and(|own| path.canonicalize().ok() == Some(own))
        }) && !converts
        {
            self.save();
            return Ok(());
        }
        let mut costs: Vec<String> =
            converted.iter().flat_map(|converted| converted.warnings.clone()).collect();
        costs.extend(
            path.exists().then(|| format!("{} exists, and will be replaced.", path.display())),
        );
        if !is_confirmed && !costs.is_empty() {
            self.dialog = Some(Dialog::ConfirmSaveAs(path, costs.join("\n")));
            return Ok(());
        }
        let file = |encoding| PackFile::create(&path, encoding);
        match (converted, &self.document.file) {
            (Some(converted), _) => self.write(file(Encoding::UTF_8), Some(&converted.pack)),
            (None, Some(own)) if own.encode(pack.text()).is_ok() => {
                self.write(file(own.encoding()), None)
            }
            (None, _) => self.write(file(Encoding::UTF_8), None),
        }
        Ok(())
    }
}
