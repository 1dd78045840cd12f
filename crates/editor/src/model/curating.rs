//! How a selection of several levels changes what commands mean.

use sokoforge_engine::Symmetry;

use super::commands::all::*;
use super::{Action, Command, Done, Editor, levels};

impl Editor {
    /// Whether the editing keys are for whole levels, and not for squares or moves.
    pub(super) fn is_on_levels(&self) -> bool {
        self.browser.selection.is_several()
            && self.playing.is_drawing()
            && self.drawing.selection.is_none()
    }

    /// What a command for squares stands for while the keys are for levels.
    pub(super) fn for_selection(&self, command: Command) -> Command {
        match command {
            _ if !self.is_on_levels() => command,
            Edits(Copy) => Levels(CopyLevels),
            Edits(Cut) => Levels(CutLevels),
            Edits(Erase) => Levels(DeleteLevel),
            Edits(SelectAll) => Levels(SelectAllLevels),
            _ => command,
        }
    }

    /// A command's label, which speaks of levels while several are selected.
    pub(crate) fn label(&self, command: Command) -> String {
        let is_move =
            matches!(command, Levels(MoveLevelUp | MoveLevelDown | MoveLevelFirst | MoveLevelLast));
        let is_for_all = is_move || matches!(command, Levels(DuplicateLevel | DeleteLevel));
        if is_for_all && self.browser.selection.is_several() {
            return command.label().replace("level", "levels");
        }
        command.label().into()
    }

    /// Work on the board lets go of the other levels, so that Delete is for squares again.
    pub(super) fn narrow_selection(&mut self, action: &Action) {
        let lets_go = match action {
            Action::GoTo(_) | Action::Command(Levels(PreviousLevel | NextLevel)) => true,
            Action::Press { .. }
            | Action::Type(_)
            | Action::Arrow(..)
            | Action::Command(Edits(Deselect)) => self.playing.is_drawing(),
            _ => false,
        };
        if lets_go {
            self.browser.selection.clear();
        }
    }

    pub(super) fn turn_levels(&mut self, symmetry: Symmetry) -> Done {
        let Self { document, shell, checks, assistant, browser, .. } = self;
        for entry in levels::turn(symmetry, &mut browser.selection, document, shell)? {
            assistant.locking.expect_turn(symmetry, entry.draft());
            checks.verdicts.turn_last_shown(symmetry, entry.id());
        }
        Ok(())
    }
}
