//! Asking the user, and acting on the answer.

use std::path::{Path, PathBuf};

use sokoforge_files::{Encoding, PackFile};

use super::opening::anchored;
use super::{Action, Answer, Dialog, Done, Editor, Purpose};

impl Editor {
    pub(super) fn choose_file(&mut self, purpose: Purpose) {
        let own = self.document.path().map_or_else(
            || PathBuf::from(format!("{}.sok", self.document.name().replace(['/', '\\'], "-"))),
            Into::into,
        );
        let own = anchored(&own);
        let start = match purpose {
            Purpose::SaveAs => own,
            Purpose::Export(subject) => subject.usual_path(&own, self.place.index),
            Purpose::Open | Purpose::Import => own.parent().unwrap_or(&own).join(""),
        };
        self.dialog = Some(Dialog::ChooseFile(purpose, start));
    }

    pub(super) fn submit(&mut self, text: &str) -> Done {
        if let Some(Dialog::Rename(list, _)) = self.dialog {
            self.dialog = None;
            return self.change(|pack, entry| pack.rename_moves(entry, list, text));
        }
        match (text.trim().strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => self.choose(&home.join(rest)),
            _ => self.choose(Path::new(text.trim())),
        }
    }

    pub(super) fn choose(&mut self, path: &Path) -> Done {
        let Some(Dialog::ChooseFile(purpose, _)) = self.dialog else { return Ok(()) };
        self.dialog = None;
        let path = anchored(path);
        match purpose {
            Purpose::Open => self.dispatch(Action::Open(path)),
            Purpose::SaveAs => self.save_as(
                if path.extension().is_some() { path } else { path.with_extension("sok") },
                false,
            ),
            Purpose::Import => self.import_from(&path),
            Purpose::Export(subject) => {
                self.export(subject, path, false);
                Ok(())
            }
        }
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
