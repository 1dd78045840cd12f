//! The pack, its file, the level in view, and the history that undo goes through.

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use sokoforge_engine::{Draft, Point, Rules};
use sokoforge_files::PackFile;
use sokoforge_format::{Entry, LevelId, Pack, Refusal, Syntax, TextEdit};
use sokoforge_lint::Settings;

use super::records::Identity;
use super::{BuiltIn, Current, Done, Field};

#[derive(Default)]
pub(crate) struct Document {
    pack: Pack,
    serial: u64,
    /// As it was loaded.
    opened: Rc<Pack>,
    /// That of recovered work, until the records have taken it.
    pub(super) recovered: Option<Identity>,
    /// Only a record of where the text came from. The host does the reading and writing.
    pub(crate) file: Option<PackFile>,
    /// Those that hold where the file is.
    pub(super) settings: Settings,
    /// Whether the user knows that the file has changed under unsaved work.
    pub(super) was_warned: bool,
    /// Whether the file has been deleted, so that this is the only copy.
    is_gone: bool,
    /// Whether it has versions or attempts that no file leads to.
    is_irreplaceable: bool,
    /// The text as it was last opened or saved.
    saved: Arc<str>,
    place: Place,
    /// Emptied by every edit and every change of level.
    current: OnceCell<Option<Current>>,
    /// What the action under way has done, which may yet be rolled back.
    pending: Option<Step>,
    /// The place before the action under way.
    committed_place: Place,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether the next edit joins the last step.
    is_open: bool,
    /// What could be redone before that step began.
    displaced: Vec<Step>,
    /// What the last step was made by, if more of that is to join it.
    series: Option<Series>,
    is_edited: bool,
}

/// Edits that come one by one, and are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Series {
    Typing(Field, Option<LevelId>),
    Optimising,
    Cutting,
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
    /// Those of the levels before it, if it changed them. The text alone cannot bring them back.
    ids: Option<Vec<LevelId>>,
    from: Place,
    to: Place,
}

impl Step {
    fn join(&mut self, next: Self) {
        self.edits.extend(next.edits);
        self.ids = self.ids.take().or(next.ids);
        self.to = next.to;
    }
}

impl Document {
    /// Becomes another document, with no history.
    pub(super) fn load(&mut self, file: Option<PackFile>, pack: Pack) {
        let (saved, serial) = (pack.text().into(), self.serial + 1);
        let opened = Rc::new(pack.clone());
        *self = Self { pack, serial, opened, file, saved, is_edited: true, ..Self::default() };
    }

    pub(super) fn opened(&self) -> &Rc<Pack> {
        &self.opened
    }

    /// The built-in pack that it was opened as, until it is saved.
    pub(crate) fn built_in(&self) -> Option<BuiltIn> {
        BuiltIn::ALL.into_iter().find(|it| self.file.is_none() && it.text() == &*self.saved)
    }

    /// Tells documents apart, since the ids of their levels do not.
    pub(crate) fn serial(&self) -> u64 {
        self.serial
    }

    pub(crate) fn pack(&self) -> &Pack {
        &self.pack
    }

    pub(super) fn is_map(&self) -> bool {
        self.pack.syntax() == Syntax::Map
    }

    pub(crate) fn is_run(&self) -> bool {
        self.pack.syntax() == Syntax::Run
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(PackFile::path)
    }

    pub(crate) fn name(&self) -> String {
        let name = self.path().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
        name.as_deref().or(self.pack.header().title()).unwrap_or("New pack").into()
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    /// From the canvas, on which the board keeps its place as it grows, to the board.
    pub(crate) fn on_board(&self, point: Point) -> Point {
        point - self.place.corner
    }

    /// The level in view. `None` in a pack without any.
    pub(crate) fn current(&self) -> Option<&Current> {
        self.current.get_or_init(|| self.pack.entry(self.place.index).map(Current::new)).as_ref()
    }

    pub(super) fn entry(&self) -> Result<&Entry, Refusal> {
        Ok(&self.current().ok_or(Refusal::Missing("level"))?.entry)
    }

    pub(super) fn level_id(&self) -> Option<LevelId> {
        self.pack.id(self.place.index)
    }

    /// The board in view, as it is drawn.
    pub(super) fn draft(&self) -> &Draft {
        static BLANK: LazyLock<Draft> = LazyLock::new(Draft::default);
        self.entry().map_or(&BLANK, Entry::draft)
    }

    pub(super) fn is_classic(&self) -> bool {
        self.entry().is_ok_and(|entry| entry.rules() == Ok(Rules::Classic))
    }

    pub(super) fn go_to(&mut self, index: usize) {
        if index != self.place.index {
            self.look_at(Place { index, corner: Point::default() });
        }
    }

    fn look_at(&mut self, place: Place) {
        let index = place.index.min(self.pack.len().saturating_sub(1));
        if index != self.place.index {
            self.current.take();
        }
        self.place = Place { index, ..place };
    }

    pub(crate) fn is_dirty(&self) -> bool {
        self.is_gone || self.is_irreplaceable || self.pack.text() != &*self.saved
    }

    pub(super) fn saved(&self) -> &Arc<str> {
        &self.saved
    }

    /// Takes `text` for what the file holds.
    pub(super) fn mark_saved(&mut self, text: Arc<str>) {
        (self.saved, self.is_edited, self.was_warned, self.is_gone) = (text, true, false, false);
        self.is_irreplaceable = false;
    }

    /// Has it count as unsaved work, whatever its text.
    pub(super) fn mark_irreplaceable(&mut self) {
        self.is_irreplaceable = true;
    }

    pub(super) fn set_gone(&mut self, is_gone: bool) {
        // It decides whether there is unsaved work to keep, as an edit does.
        self.is_edited |= is_gone != self.is_gone;
        self.is_gone = is_gone;
    }

    /// Whether anything has changed since the last call.
    pub(super) fn take_edited(&mut self) -> bool {
        debug_assert!(self.pending.is_none(), "no part is to see half an action");
        std::mem::take(&mut self.is_edited)
    }

    /// Plans a change to the level in view, and makes it.
    pub(super) fn change(
        &mut self,
        plan: impl FnOnce(&Pack, &Entry) -> Result<TextEdit, Refusal>,
    ) -> Done {
        self.edit(&plan(&self.pack, self.entry()?)?, self.place);
        Ok(())
    }

    /// Makes an edit, after which the view is at `to`.
    pub(super) fn edit(&mut self, edit: &TextEdit, to: Place) {
        self.edit_with_ids(edit, to, |_| None);
    }

    /// Makes an edit that leaves the levels that had these indexes, in this order.
    pub(super) fn rearrange(&mut self, edit: &TextEdit, order: &[usize], to: Place) {
        let ids = order.iter().map(|&index| self.pack.id(index)).collect();
        self.edit_with_ids(edit, to, |_| ids);
    }

    /// Makes an edit that adds a level at an index, and goes there. `id` is one that it had before.
    pub(super) fn insert(&mut self, edit: &TextEdit, index: usize, id: Option<LevelId>) {
        self.edit_with_ids(edit, Place { index, corner: Point::default() }, |new| {
            let mut ids: Vec<LevelId> = new.ids().collect();
            *ids.get_mut(index)? = id?;
            Some(ids)
        });
    }

    /// `identify` may say which level of the edited pack is which.
    fn edit_with_ids(
        &mut self,
        edit: &TextEdit,
        to: Place,
        identify: impl FnOnce(&mut Pack) -> Option<Vec<LevelId>>,
    ) {
        let before: Vec<LevelId> = self.pack.ids().collect();
        let inverse = self.pack.apply(edit);
        if let Some(ids) = identify(&mut self.pack) {
            self.set_ids(&ids);
        }
        let ids = self.unless_current(before);
        if inverse.text != edit.text || ids.is_some() {
            let new = Step { edits: Vec::new(), ids: None, from: self.place, to };
            self.pending.get_or_insert(new).join(Step { edits: vec![inverse], ids, from: to, to });
            self.current.take();
        }
        self.look_at(to);
    }

    fn set_ids(&mut self, ids: &[LevelId]) {
        let fits = self.pack.set_ids(ids);
        debug_assert!(fits, "each level has an id of its own");
    }

    fn unless_current(&self, ids: Vec<LevelId>) -> Option<Vec<LevelId>> {
        (!self.pack.ids().eq(ids.iter().copied())).then_some(ids)
    }

    /// Makes the pack read like another text, as one step that can be undone.
    pub(super) fn replace_text(&mut self, text: &str) {
        self.recover_text(text, None);
    }

    /// The same for unsaved work, which may know the index that each of its levels has in the file.
    /// No indexes stand for the file's own order.
    pub(super) fn recover_text(&mut self, text: &str, origins: Option<&[Option<usize>]>) {
        self.seal();
        let old = self.pack.clone();
        self.edit_with_ids(&TextEdit::between(old.text(), text), self.place, |new| {
            let origins = match origins {
                Some([]) if old.len() == new.len() => return Some(old.ids().collect()),
                Some(origins) if origins.len() == new.len() => origins.to_vec(),
                _ => sokoforge_collection::origins(&old, new),
            };
            let id = |origin: Option<usize>| origin.and_then(|it| old.id(it));
            Some(origins.into_iter().map(|it| id(it).unwrap_or_else(|| new.new_id())).collect())
        });
        self.seal();
        debug_assert_eq!(self.pack.text(), text);
    }

    /// Enters the action under way in the history.
    pub(super) fn commit(&mut self) {
        self.committed_place = self.place;
        let Some(step) = self.pending.take() else { return };
        match self.undo.last_mut() {
            Some(last) if self.is_open => last.join(step),
            _ => {
                self.undo.push(step);
                self.displaced = std::mem::take(&mut self.redo);
            }
        }
        (self.is_open, self.is_edited, self.series) = (true, true, None);
    }

    /// Makes edits that join the last step if that is of the same series, and else begin a step.
    pub(super) fn in_series(
        &mut self,
        series: Series,
        edit: impl FnOnce(&mut Self) -> Done,
    ) -> Done {
        self.seal();
        let outcome = edit(self);
        if self.pending.is_some() && outcome.is_ok() {
            self.is_open = self.series == Some(series);
            self.seal();
            self.series = Some(series);
        }
        outcome
    }

    pub(super) fn begin_series(&mut self) {
        self.series = None;
    }

    /// The user does something else. Gains go on coming meanwhile.
    pub(super) fn end_series(&mut self) {
        self.series.take_if(|series| *series != Series::Optimising);
    }

    /// Takes back the last step for good, if it is of this series.
    pub(super) fn take_back_series(&mut self, series: Series) {
        if self.series == Some(series) {
            self.undo();
            self.redo.pop();
            self.committed_place = self.place;
        }
    }

    /// Takes back the action under way, and leaves no trace of it in the history.
    pub(super) fn roll_back(&mut self) {
        if let Some(step) = self.pending.take() {
            self.take_back(step);
        }
        self.look_at(self.committed_place);
    }

    /// Takes back the undo step that has not been sealed yet, as if it had never begun.
    pub(super) fn abandon_step(&mut self) {
        if std::mem::take(&mut self.is_open)
            && let Some(step) = self.undo.pop()
        {
            self.take_back(step);
            self.redo = std::mem::take(&mut self.displaced);
            self.committed_place = self.place;
        }
    }

    /// Commits, and ends the undo step.
    pub(super) fn seal(&mut self) {
        self.commit();
        self.is_open = false;
        self.displaced.clear();
    }

    pub(super) fn forget_history(&mut self) {
        self.seal();
        (self.undo, self.redo) = Default::default();
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub(super) fn undo(&mut self) {
        if let Some(step) = self.undo.pop() {
            let again = self.take_back(step);
            self.redo.push(again);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(step) = self.redo.pop() {
            let back = self.take_back(step);
            self.undo.push(back);
        }
    }

    /// Returns the step that takes this back in turn.
    fn take_back(&mut self, step: Step) -> Step {
        debug_assert!(self.pending.is_none(), "a step fits only the text that it left");
        let (mut edits, ids) = (Vec::new(), self.pack.ids().collect::<Vec<_>>());
        for edit in step.edits.iter().rev() {
            edits.push(self.pack.apply(edit));
        }
        self.set_ids(step.ids.as_ref().unwrap_or(&ids));
        (self.is_edited, self.series) = (true, None);
        self.current.take();
        self.look_at(step.from);
        Step { edits, ids: self.unless_current(ids), from: step.to, to: step.from }
    }
}
