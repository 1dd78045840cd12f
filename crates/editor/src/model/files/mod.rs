//! Opening, saving and exporting: the questions to the user, and the requests to the host.

mod export;
mod opening;
mod recovery;
mod saving;

use std::path::{Path, PathBuf};

use sokoforge_engine::Draft;
use sokoforge_format::Pack;

pub(crate) use self::export::{Export, Subject};
pub(super) use self::export::{export, exported};
pub(crate) use self::opening::ENCODINGS;
pub(super) use self::opening::{check_disk, decode, looked};
use self::recovery::Recovery;
pub(crate) use self::recovery::{Orphan, OrphanId, Record, Work};

use super::{
    Answer, BuiltIn, Destination, Dialog, Document, Done, Failure, Purpose, ReadFor, Reading,
    Request, Save, SettingsFound, Shell, SkinFor, WindowRequest,
};

pub(crate) struct Files {
    /// The packs of the folder that was opened.
    pub(crate) folder: Vec<PathBuf>,
    pub(crate) recovery: Recovery,
    folders: Folders,
    /// What waits for a save to succeed.
    after_save: Option<Leave>,
}

/// Where the paths that the user types start from.
#[derive(Default)]
pub(crate) struct Folders {
    pub(crate) working: PathBuf,
    /// For `~/`.
    pub(crate) user: Option<PathBuf>,
}

/// A way to leave the document.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Leave {
    Open(PathBuf),
    /// For the first orphan.
    Recover,
    NewPack,
    BuiltIn(BuiltIn),
    Quit,
}

impl Files {
    pub(super) fn new(folders: Folders, orphans: Vec<Orphan>) -> Self {
        Self { folder: Vec::new(), recovery: Recovery::new(orphans), folders, after_save: None }
    }

    /// Opens what the editor was started with.
    pub(super) fn begin(
        &mut self,
        path: Option<PathBuf>,
        document: &mut Document,
        shell: &mut Shell,
    ) {
        match path {
            Some(path) => shell.request(Request::Read(ReadFor::Open, self.anchored(&path))),
            None => self.recovery.adopt_unnamed(document, shell),
        }
    }

    /// The path from the root. A relative one leads nowhere once the working folder has been
    /// removed, even if that is made again.
    fn anchored(&self, path: &Path) -> PathBuf {
        if path.as_os_str().is_empty() {
            return PathBuf::new();
        }
        self.folders.working.join(path).components().collect()
    }

    /// Asks first if there is unsaved work.
    pub(super) fn leave(
        &mut self,
        leave: Leave,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        if let Leave::Open(path) = &leave
            && sokoforge_picture::has_picture_extension(path)
        {
            shell.request(Request::ReadPicture(self.anchored(path)));
            return Ok(());
        }
        if document.is_dirty() {
            shell.ask(Dialog::Unsaved(leave));
            return Ok(());
        }
        self.leave_unasked(leave, document, shell)
    }

    fn leave_unasked(&mut self, leave: Leave, document: &mut Document, shell: &mut Shell) -> Done {
        match leave {
            Leave::Open(path) => shell.request(Request::Read(ReadFor::Open, self.anchored(&path))),
            Leave::Recover => self.recovery.take_up_first(document, shell),
            Leave::NewPack => {
                let mut pack = Pack::default();
                pack.apply(&pack.add_level(0, &Draft::default())?);
                document.load(None, pack);
            }
            Leave::BuiltIn(pack) => document.load(None, Pack::parse(pack.text())),
            Leave::Quit => {
                // Work that was dropped on purpose is not to be recovered.
                document.mark_saved(document.pack().text().into());
                shell.ask_window(WindowRequest::Close);
            }
        }
        Ok(())
    }

    pub(super) fn save(&self, document: &Document, shell: &mut Shell) {
        match &document.file {
            Some(file) if !document.is_map() => saving::save(file.clone(), document, shell),
            _ => self.ask_for_file(Purpose::SaveAs, document, shell),
        }
    }

    pub(super) fn ask_for_file(&self, purpose: Purpose, document: &Document, shell: &mut Shell) {
        let own = match document.path() {
            Some(path) => self.anchored(path),
            None => {
                self.anchored(format!("{}.sok", document.name().replace(['/', '\\'], "-")).as_ref())
            }
        };
        let start = match purpose {
            Purpose::SaveAs if document.is_map() => own.with_extension("sok"),
            Purpose::SaveAs => own,
            Purpose::Export(subject, extension) => {
                subject.usual_path(&own, document.place().index).with_added_extension(extension)
            }
            Purpose::Open | Purpose::Import | Purpose::Skin | Purpose::Screenshot => {
                own.parent().unwrap_or(&own).join("")
            }
        };
        shell.ask(Dialog::ChooseFile(purpose, start));
    }

    pub(super) fn ask_for_skin(&self, path: &Path, shell: &mut Shell) {
        shell.request(Request::ReadSkin(SkinFor::Choice, self.anchored(path)));
    }

    /// Answers [`Dialog::ChooseFile`] with a path that was typed.
    pub(super) fn submit(
        &mut self,
        text: &str,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let path = match (text.trim().strip_prefix("~/"), &self.folders.user) {
            (Some(rest), Some(user)) => user.join(rest),
            _ => text.trim().into(),
        };
        self.choose(&path, document, shell)
    }

    pub(super) fn choose(
        &mut self,
        path: &Path,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let Some(Dialog::ChooseFile(purpose, _)) = shell.dialog else { return Ok(()) };
        shell.dialog = None;
        let path = self.anchored(path);
        match purpose {
            Purpose::Open => return self.leave(Leave::Open(path), document, shell),
            Purpose::Import => shell.request(Request::Import(path)),
            Purpose::Screenshot => shell.request(Request::ReadPicture(path)),
            Purpose::Skin => self.ask_for_skin(&path, shell),
            Purpose::SaveAs => match saving::named(path, document) {
                Ok(path) => {
                    shell.request(Request::ProbeSave { path, own: document.path().map(Into::into) })
                }
                Err(reason) => {
                    self.after_save = None;
                    shell.fail("The pack was not saved", reason);
                }
            },
            Purpose::Export(subject, extension) => {
                shell.request(Request::ProbeExport(subject, subject.named(path, extension)))
            }
        }
        Ok(())
    }

    /// Acts on the answer to any dialog but [`Dialog::ConfirmExport`].
    pub(super) fn answer(
        &mut self,
        dialog: Dialog,
        answer: Answer,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        match (dialog, answer, document.file.clone()) {
            (Dialog::Unsaved(leave), Answer::Yes, _) => {
                self.after_save = Some(leave);
                self.save(document, shell);
            }
            (Dialog::Unsaved(leave), Answer::No, _) => {
                self.leave_unasked(leave, document, shell)?
            }
            (Dialog::ChangedOnDisk, Answer::Yes, Some(file)) => {
                shell.ask(Dialog::ChooseFile(Purpose::SaveAs, saving::copy_of(file.path())));
            }
            (Dialog::ChangedOnDisk, Answer::No, Some(file)) => {
                self.after_save = None;
                shell.request(Request::Read(ReadFor::reload(&file), file.path().into()));
            }
            (Dialog::ChangedOnDisk, Answer::Overwrite, Some(file)) => {
                saving::overwrite(&file, document, shell)
            }
            (Dialog::OfferUtf8(_), Answer::Yes, Some(file)) => {
                saving::save_in_utf8(file, document, shell)
            }
            (Dialog::NeedsSok(_), Answer::Yes, _) => {
                let path = document.path().unwrap_or("pack".as_ref()).with_extension("sok");
                shell.ask(Dialog::ChooseFile(Purpose::SaveAs, path));
            }
            (Dialog::ConfirmSaveAs(path, _), Answer::Yes, _) => {
                saving::save_as(&path, document, shell)?
            }
            (Dialog::Discard(_), Answer::No, _) => self.recovery.discard_first(shell),
            _ => self.after_save = None,
        }
        Ok(())
    }

    /// Opens the first pack of a folder.
    pub(super) fn listed(&mut self, folder: &Path, packs: Vec<PathBuf>, shell: &mut Shell) {
        match packs.first() {
            Some(first) => shell.request(Request::Read(ReadFor::Open, first.clone())),
            None => shell.fail("Nothing to open", format!("{} holds no packs.", folder.display())),
        }
        self.folder = packs;
    }

    pub(super) fn read(
        &mut self,
        purpose: ReadFor,
        reading: Reading,
        document: &mut Document,
        shell: &mut Shell,
    ) {
        match purpose {
            ReadFor::Open => opening::open(reading, &mut self.recovery, document, shell),
            ReadFor::Reload(_) => opening::reload(reading, document, shell),
            ReadFor::Decode(named) => opening::decoded(reading, named, document, shell),
            ReadFor::Recover(orphan) => self.recovery.take_up(orphan, reading, document, shell),
        }
    }

    pub(super) fn probed(
        &mut self,
        destination: Destination,
        document: &Document,
        shell: &mut Shell,
    ) -> Done {
        let done = saving::ask_or_save_as(destination, document, shell);
        if done.is_err() {
            self.after_save = None;
        }
        done
    }

    /// Leaves the pack, if that has waited for the save.
    pub(super) fn go_on_after_save(&mut self, document: &mut Document, shell: &mut Shell) -> Done {
        let Some(leave) = self.after_save.take() else { return Ok(()) };
        shell.notice = None;
        self.leave(leave, document, shell)
    }

    /// If the save has failed, all stays as it is.
    pub(super) fn saved(
        &mut self,
        outcome: Result<(Save, SettingsFound), Failure>,
        document: &mut Document,
        shell: &mut Shell,
    ) {
        match outcome {
            Ok((save, settings)) => {
                saving::finish(save, document, shell);
                opening::use_settings(settings, document, shell);
            }
            Err(Failure::ChangedOnDisk) => shell.ask(Dialog::ChangedOnDisk),
            Err(Failure::Inexact(reason)) => shell.ask(Dialog::OfferUtf8(reason)),
            Err(failure) => {
                self.after_save = None;
                let advice = "Your changes are still here. Try again, or save them somewhere else.";
                shell.fail("The pack was not saved", format!("{failure}\n\n{advice}"));
            }
        }
    }
}
