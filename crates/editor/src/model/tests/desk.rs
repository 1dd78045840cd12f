//! An editor whose test runs the searches itself, and so decides what has finished by when.

use sokoforge_engine::Point;
use sokoforge_format::Pack;

use crate::model::{Action, Editor, Start};

pub(super) struct Desk(pub(super) Editor);

impl Desk {
    pub(super) fn new(text: &str) -> Self {
        let mut editor = Editor::new(Start::default());
        editor.document.load(None, Pack::parse(text));
        editor.refresh();
        Self(editor)
    }

    pub(super) fn send(&mut self, action: impl Into<Action>) -> &mut Self {
        self.0.apply(action.into());
        self
    }

    pub(super) fn stroke(&mut self, x: i32, y: i32, erase: bool) -> &mut Self {
        self.send(Action::Press { point: Point::new(x, y), erase }).send(Action::Release)
    }

    /// Runs one search, if one is wanted.
    pub(super) fn search(&mut self) -> bool {
        let assignment = self.0.checks.scheduler().assign();
        let has_run = assignment.map(|assignment| assignment.run(|| ())).is_some();
        self.send(Action::Poll);
        has_run
    }

    pub(super) fn settle(&mut self) -> &mut Self {
        self.send(Action::Poll);
        while self.search() {}
        self
    }

    pub(super) fn text(&self) -> &str {
        self.0.document.pack().text()
    }

    pub(super) fn notice(&self) -> &str {
        &self.0.shell.notice.as_ref().unwrap().text
    }

    pub(super) fn labels(&self, level: usize) -> Vec<String> {
        let entry = self.0.document.pack().entry(level).unwrap();
        entry.move_lists().iter().map(|list| list.name().into()).collect()
    }

    /// Lets all be done that waits for a pause.
    pub(super) fn rest(&mut self) -> &mut Self {
        self.settle().send(Action::Pause).settle()
    }
}
