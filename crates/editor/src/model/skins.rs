//! Which skin the boards are drawn in.
//!
//! A choice that is made in this run holds for every pack. Without one, the setting of the pack's
//! project counts, and then the choice of an earlier run.

use std::path::PathBuf;
use std::sync::Arc;

use sokoforge_render::Skin;

use super::{Document, PictureFile, Preferences, Request, Shell};

#[derive(Default)]
pub(crate) struct Skins {
    /// Whether the preferences hold a choice of this run.
    is_chosen: bool,
    /// The file that is wanted, as the host was last asked for it.
    wanted: Option<PathBuf>,
    /// What the host gave for that, which is not decoded or complained of twice.
    seen: Option<Result<Arc<[u8]>, String>>,
    shown: Option<(Skin, Arc<[u8]>)>,
}

/// Why a skin is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SkinFor {
    /// The user has just named it.
    Choice,
    /// It is the one that is wanted.
    Showing,
}

impl Skins {
    pub(crate) fn shown(&self) -> Option<&Skin> {
        self.shown.as_ref().map(|(skin, _)| skin)
    }

    /// The file of the one that is shown.
    pub(super) fn bytes(&self) -> Option<&[u8]> {
        self.shown.as_ref().map(|(_, bytes)| &**bytes)
    }

    pub(super) fn follow(
        &mut self,
        preferences: &Preferences,
        document: &Document,
        shell: &mut Shell,
    ) {
        let of_project = document.settings.skin.as_ref().filter(|_| !self.is_chosen);
        let wanted = of_project.or(preferences.skin.as_ref());
        if wanted != self.wanted.as_ref() {
            *self = Self { is_chosen: self.is_chosen, wanted: wanted.cloned(), ..Self::default() };
            self.look_again(shell);
        }
    }

    /// An artist may have painted on it.
    pub(super) fn look_again(&self, shell: &mut Shell) {
        if let Some(path) = &self.wanted {
            shell.request(Request::ReadSkin(SkinFor::Showing, path.clone()));
        }
    }

    pub(super) fn take(
        &mut self,
        purpose: SkinFor,
        file: PictureFile,
        preferences: &mut Preferences,
        shell: &mut Shell,
    ) {
        if purpose == SkinFor::Showing
            && self.seen.replace(file.bytes.clone()).as_ref() == Some(&file.bytes)
        {
            return;
        }
        let read = file.bytes.clone().and_then(|bytes| {
            let skin = Skin::read(&bytes).map_err(|error| format!("{}: {error}", file.name()))?;
            Ok((skin, bytes))
        });
        match (purpose, read) {
            (SkinFor::Choice, Ok((skin, bytes))) => {
                self.choose(skin, &file, bytes, preferences, shell)
            }
            (SkinFor::Choice, Err(reason)) => {
                shell.fail("The skin cannot be used", format!("{reason}."))
            }
            (SkinFor::Showing, Ok(read)) => self.shown = Some(read),
            (SkinFor::Showing, Err(reason)) => {
                shell.complain(format!("The skin cannot be read: {reason}."))
            }
        }
    }

    pub(super) fn choose(
        &mut self,
        skin: Skin,
        file: &PictureFile,
        bytes: Arc<[u8]>,
        preferences: &mut Preferences,
        shell: &mut Shell,
    ) {
        let (wanted, seen) = (Some(file.path.clone()), Some(file.bytes.clone()));
        preferences.update(shell, |new| new.skin.clone_from(&wanted));
        shell.request(Request::KeepSkin(Some(Arc::clone(&bytes))));
        shell.tell(format!("Drawing with {}. View, Sokoforge's tiles goes back.", file.name()));
        *self = Self { is_chosen: true, wanted, seen, shown: Some((skin, bytes)) };
    }

    pub(super) fn choose_own_tiles(&mut self, preferences: &mut Preferences, shell: &mut Shell) {
        *self = Self { is_chosen: true, ..Self::default() };
        preferences.update(shell, |new| new.skin = None);
        shell.request(Request::KeepSkin(None));
    }
}
