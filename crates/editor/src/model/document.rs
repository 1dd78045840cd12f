//! The pack, its file and its history: all that undo restores.

use std::sync::Arc;

use sokoforge_engine::Point;
use sokoforge_files::PackFile;
use sokoforge_format::{Pack, TextEdit};

pub(crate) struct Document {
    pack: Pack,
    /// Tells documents apart, since the ids of their levels do not.
    pub(crate) serial: u64,
    pub(crate) file: Option<PackFile>,
    /// Whether the user knows that the file has changed under unsaved work.
    pub(super) was_warned: bool,
    /// Whether the file has been deleted, so that this is the only copy.
    is_gone: bool,
    /// The text as it was last opened or saved.
    saved: Arc<str>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether the next edit joins the last step.
    is_open: bool,
    is_edited: bool,
}

/// Which level is in view, and where its `A1` lies on the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) index: usize,
    pub(crate) corner: Point,
}

struct Step {
    /// They take the step back, last first.
    edits: Vec<TextEdit>,
    from: Place,
    to: Place,
}

impl Document {
    pub(super) fn new(file: Option<PackFile>, pack: Pack) -> Self {
        Self {
            saved: pack.text().into(),
            pack,
            serial: 0,
            file,
            was_warned: false,
            is_gone: false,
            undo: Vec::new(),
            redo: Vec::new(),
            is_open: false,
            is_edited: true,
        }
    }

    pub(crate) fn pack(&self) -> &Pack {
        &self.pack
    }

    pub(crate) fn path(&self) -> Option<&std::path::Path> {
        self.file.as_ref().map(PackFile::path)
    }

    pub(crate) fn name(&self) -> String {
        let name = self.path().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
        name.as_deref().or(self.pack.header().title()).unwrap_or("New pack").into()
    }

    pub(crate) fn is_dirty(&self) -> bool {
        self.is_gone || self.pack.text() != &*self.saved
    }

    pub(super) fn saved(&self) -> &Arc<str> {
        &self.saved
    }

    pub(super) fn mark_saved(&mut self) {
        (self.saved, self.is_edited, self.was_warned, self.is_gone) =
            (self.pack.text().into(), true, false, false);
    }

    pub(super) fn set_gone(&mut self, is_gone: bool) {
        // It decides whether there is unsaved work to keep, as an edit does.
        self.is_edited |= is_gone != self.is_gone;
        self.is_gone = is_gone;
    }

    pub(super) fn forget_history(&mut self) {
        (self.undo, self.redo) = Default::default();
    }

    /// Whether anything has changed since the last call.
    pub(super) fn take_edited(&mut self) -> bool {
        std::mem::take(&mut self.is_edited)
    }

    pub(super) fn edit(&mut self, edit: &TextEdit, from: Place, to: Place) {
        let inverse = self.pack.apply(edit);
        if inverse.text == edit.text {
            return;
        }
        match self.undo.last_mut().filter(|_| self.is_open) {
            Some(step) => {
                step.edits.push(inverse);
                step.to = to;
            }
            None => self.undo.push(Step { edits: vec![inverse], from, to }),
        }
        self.redo.clear();
        (self.is_open, self.is_edited) = (true, true);
    }

    /// Ends the undo step.
    pub(super) fn seal(&mut self) {
        self.is_open = false;
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Undoes or redoes a step, and returns where the view was.
    pub(super) fn travel(&mut self, forwards: bool) -> Option<Place> {
        let (source, target) = if forwards {
            (&mut self.redo, &mut self.undo)
        } else {
            (&mut self.undo, &mut self.redo)
        };
        let step = source.pop()?;
        target.push(Step {
            edits: step.edits.iter().rev().map(|edit| self.pack.apply(edit)).collect(),
            from: step.to,
            to: step.from,
        });
        self.is_edited = true;
        Some(step.from)
    }
}
