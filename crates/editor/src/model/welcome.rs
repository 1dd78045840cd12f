//! The welcome screen. It stands before the starter pack until the user chooses where to begin.

use sokoforge_format::Pack;

use super::{Action, CaptureStep, Document, Editor, Reply, Scope};

#[derive(Default)]
pub(crate) struct Welcome {
    /// The serial number of the document that it hides.
    over: Option<u64>,
}

/// What an action does to the screen.
enum Effect {
    Stays,
    /// It would change a board that is not on show.
    Ignored,
    /// It brings levels, which belong in a pack of their own.
    EmptyPack,
    StarterPack,
}

impl Welcome {
    pub(super) fn over(document: &Document) -> Self {
        Self { over: Some(document.serial()) }
    }

    /// Ends for good once a pack is opened, or unsaved work is recovered.
    pub(super) fn follow(&mut self, document: &Document) {
        self.over.take_if(|serial| *serial != document.serial() || document.is_dirty());
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.over.is_some()
    }
}

impl Editor {
    /// Gets the screen out of an action's way. Returns whether the action is to be carried out.
    pub(super) fn pass_welcome(&mut self, action: &Action) -> bool {
        if !self.welcome.is_shown() {
            return true;
        }
        match effect_of(action) {
            Effect::Stays => {}
            Effect::Ignored => return false,
            Effect::EmptyPack => {
                self.document.load(None, Pack::default());
                self.refresh();
            }
            Effect::StarterPack => self.welcome = Welcome::default(),
        }
        true
    }
}

fn effect_of(action: &Action) -> Effect {
    use crate::model::commands::all::*;
    match action {
        Action::Command(
            Files(Open | Capture) | Looks(Keys) | Looks(Appearance(_)) | Files(Quit),
        )
        | Action::Command(Looks(ChooseSkin | OwnTiles)) => Effect::Stays,
        Action::Command(Design(Generate) | Levels(NewLevel) | Files(Import)) | Action::Paste(_) => {
            Effect::EmptyPack
        }
        Action::Reply(Reply::Imported { .. }) | Action::Capture(CaptureStep::AddLevel) => {
            Effect::EmptyPack
        }
        Action::Command(Edits(Deselect)) => Effect::StarterPack,
        Action::Command(command) if command.scope() != Scope::Everywhere => Effect::Ignored,
        // It only asks the window for the clipboard.
        Action::Command(Edits(Paste)) => Effect::Stays,
        Action::Command(_) => Effect::StarterPack,
        Action::Arrow(..) | Action::Type(_) | Action::Press { .. } => Effect::Ignored,
        Action::TypeNextRow | Action::TypeBack => Effect::Ignored,
        _ => Effect::Stays,
    }
}
