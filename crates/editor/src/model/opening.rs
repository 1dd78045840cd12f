//! Opening, saving and importing, and the questions that go with them.

use std::path::{Path, PathBuf};

use sokoforge_files::{Encoding, Error, PackFile, Problem, Projects, discover};
use sokoforge_format::{Conversion, Pack, Syntax, TextEdit};

use super::{Action, Answer, Browser, Dialog, Document, Done, Editor, Mode, Place, Purpose};

impl Editor {
    /// Opens a pack, or the first of a folder.
    pub(super) fn open(&mut self, path: &Path) {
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
            Err(error) => self.fail("The pack cannot be opened", error),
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
    fn settle_in(&mut self) {
        let path = self
            .document
            .path()
            .map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into()));
        path.inspect(|path| self.preferences.remember(path));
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

    pub(super) fn save(&mut self) {
        match self.document.file.clone() {
            Some(file) => self.write(file, None),
            None => self.choose_file(Purpose::SaveAs),
        }
    }

    /// Saves the pack, or `converted` in its place. If that fails, all stays as it is.
    fn write(&mut self, mut file: PackFile, converted: Option<&Pack>) {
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
    fn save_as(&mut self, path: PathBuf, is_confirmed: bool) -> Done {
        let pack = self.document.pack();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let mut conversion = Conversion::default();
        conversion.to_slc = extension == "slc";
        let converts = match pack.syntax() {
            Syntax::Sok => conversion.to_slc,
            Syntax::Slc => extension == "sok" || extension == "xsb" || extension == "txt",
            _ => conversion.to_slc || extension == "sok" || extension == "xsb",
        };
        let converted = converts
            .then(|| pack.convert(conversion))
            .transpose()
            .map_err(|(_, refusal)| refusal)?;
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
        let own = self
            .document
            .file
            .as_ref()
            .filter(|file| !converts && file.encode(pack.text()).is_ok());
        self.write(
            PackFile::create(&path, own.map_or(Encoding::UTF_8, PackFile::encoding)),
            converted.as_ref().map(|converted| &converted.pack),
        );
        Ok(())
    }

    /// Makes the pack read like another text, as one step that can be undone.
    pub(super) fn replace_text(&mut self, text: &str) {
        self.document.seal();
        self.edit(&TextEdit::between(self.document.pack().text(), text), self.place);
        self.document.seal();
    }

    pub(super) fn check_disk(&mut self) {
        self.read_settings();
        self.document.is_gone = self.document.path().is_some_and(|path| !path.exists());
        if !self.document.file.as_ref().is_some_and(PackFile::has_changed) {
            return;
        }
        if !self.document.is_dirty() {
            self.reload();
        } else if self.dialog.is_none() && !std::mem::replace(&mut self.document.was_warned, true) {
            self.dialog = Some(Dialog::ChangedOnDisk);
        }
    }

    fn reload(&mut self) {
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

    pub(super) fn choose_file(&mut self, purpose: Purpose) {
        let own = self.document.path().map_or_else(
            || PathBuf::from(format!("{}.sok", self.document.name().replace(['/', '\\'], "-"))),
            Into::into,
        );
        let own = std::path::absolute(&own).unwrap_or(own);
        let start = match purpose {
            Purpose::SaveAs => own,
            Purpose::Export(subject) => own.with_extension(subject.extensions()[0]),
            Purpose::Open | Purpose::Import => own.parent().unwrap_or(&own).join(""),
        };
        self.dialog = Some(Dialog::ChooseFile(purpose, start));
    }

    pub(super) fn submit(&mut self, text: &str) -> Done {
        let path = match (text.trim().strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => text.trim().into(),
        };
        match self.dialog.take() {
            Some(Dialog::Rename(list, _)) => {
                self.change(|pack, entry| pack.rename_moves(entry, list, text))
            }
            Some(Dialog::ChooseFile(Purpose::Open, _)) => self.dispatch(Action::Open(path)),
            Some(Dialog::ChooseFile(Purpose::SaveAs, _)) => self.save_as(
                if path.extension().is_some() { path } else { path.with_extension("sok") },
                false,
            ),
            Some(Dialog::ChooseFile(Purpose::Import, _)) => self.import_from(&path),
            Some(Dialog::ChooseFile(Purpose::Export(subject), _)) => {
                self.export(subject, path, false);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn import_from(&mut self, path: &Path) -> Done {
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

    pub(super) fn answer(&mut self, answer: Answer) -> Done {
        let Some(dialog) = self.dialog.take() else { return Ok(()) };
        match (dialog, answer, self.document.file.clone()) {
            (Dialog::Unsaved(then), Answer::Yes, _) => {
                self.after_save = Some(*then);
                self.save();
            }
            (Dialog::Unsaved(then), Answer::No, _) => self.carry_out(*then)?,
            (Dialog::ChangedOnDisk, Answer::Yes, Some(file)) => {
                let mut name = file.path().file_stem().unwrap_or_default().to_owned();
                name.extend([
                    " (copy).".as_ref(),
                    file.path().extension().unwrap_or("sok".as_ref()),
                ]);
                self.dialog =
                    Some(Dialog::ChooseFile(Purpose::SaveAs, file.path().with_file_name(name)));
            }
            (Dialog::ChangedOnDisk, Answer::No, _) => {
                self.after_save = None;
                self.reload();
            }
            (Dialog::ChangedOnDisk, Answer::Overwrite, Some(file)) => {
                self.write(PackFile::create(file.path(), file.encoding()), None)
            }
            (Dialog::OfferUtf8(_), Answer::Yes, Some(mut file)) => {
                file.set_encoding(Encoding::UTF_8);
                self.document.file = Some(file.clone());
                self.write(file, None);
            }
            (Dialog::NeedsSok(_), Answer::Yes, file) => {
                let path =
                    file.map_or("pack".into(), |file| file.path().to_owned()).with_extension("sok");
                self.dialog = Some(Dialog::ChooseFile(Purpose::SaveAs, path));
            }
            (Dialog::ConfirmSaveAs(path, _), Answer::Yes, _) => self.save_as(path, true)?,
            (Dialog::ConfirmExport(subject, path), Answer::Yes, _) => {
                self.export(subject, path, true)
            }
            _ => self.after_save = None,
        }
        Ok(())
    }

    pub(super) fn fail(&mut self, title: &'static str, reason: impl ToString) {
        self.after_save = None;
        self.dialog = Some(Dialog::Failure { title, reason: reason.to_string() });
    }
}

fn packs_in(path: &Path) -> Vec<Result<(PackFile, Pack), Error>> {
    discover(&[path.into()], false)
        .into_iter()
        .filter_map(|found| found.and_then(|found| found.open()).transpose())
        .collect()
}
