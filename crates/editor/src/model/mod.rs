//! The editor without a window. Views read an [`Editor`] and send it [`Action`]s.

mod action;
mod browser;
mod checks;
mod clipboard;
mod command;
mod current;
mod dialogs;
mod dispatch;
mod document;
mod drawing;
mod export;
mod levels;
mod opening;
mod play;
mod pull;
mod recovery;
mod saving;
mod store;
mod strokes;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use sokoforge_engine::{Direction, Draft, Point, PullGame};
use sokoforge_format::{Entry, LevelId, Pack, Refusal, TextEdit};

pub(crate) use self::action::{Action, Answer, Dialog, Field, ListEdit, Notice, Purpose, Request};
pub(crate) use self::browser::{Browser, Sort};
pub(crate) use self::checks::{Checks, Status};
pub(crate) use self::command::{Command, Scope};
pub(crate) use self::current::{Current, ListState};
pub(crate) use self::document::{Document, Place};
pub(crate) use self::drawing::{Drawing, Tool};
pub(crate) use self::export::Subject;
pub(crate) use self::play::Play;
pub(crate) use self::recovery::{Orphan, Recovery};
pub(crate) use self::store::{Appearance, Preferences};
pub(crate) use self::strokes::{Area, Brush};

pub(crate) struct Editor {
    pub(crate) document: Document,
    pub(crate) place: Place,
    /// The level in view. `None` in a pack without any.
    pub(crate) current: Option<Current>,
    pub(crate) mode: Mode,
    pub(crate) drawing: Drawing,
    pub(crate) checks: Checks,
    pub(crate) browser: Browser,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notice: Option<Notice>,
    pub(crate) preferences: Preferences,
    /// Unsaved work of an editor that was killed, on offer.
    pub(crate) orphans: Vec<Orphan>,
    /// The packs of the folder that was opened.
    pub(crate) folder: Vec<PathBuf>,
    /// What only the window can do.
    pub(crate) requests: Vec<Request>,
    /// The moves last played in each level.
    runs: HashMap<LevelId, Vec<Direction>>,
    recovery: Option<Recovery>,
    /// What waits for a save to succeed.
    after_save: Option<Action>,
}

pub(crate) enum Mode {
    Draw,
    Play(Box<Play>),
    Pull(PullGame),
}

type Done = Result<(), Refusal>;

impl Editor {
    /// `home` is the folder for preferences and unsaved work. `wake` is called from another thread
    /// when there is news for [`Action::Poll`].
    pub(crate) fn new(
        path: Option<&Path>,
        home: Option<&Path>,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let mut editor = Self {
            document: Document::new(None, Pack::parse(sokoforge_levels::STARTER)),
            place: Place::default(),
            current: None,
            mode: Mode::Draw,
            drawing: Drawing::default(),
            checks: Checks::new(wake),
            browser: Browser::default(),
            dialog: None,
            notice: None,
            preferences: Preferences::load(home),
            orphans: home.map(recovery::orphans).unwrap_or_default(),
            folder: Vec::new(),
            requests: Vec::new(),
            runs: HashMap::new(),
            recovery: None,
            after_save: None,
        };
        match home.map(Recovery::start).transpose() {
            Ok(recovery) => editor.recovery = recovery,
            Err(error) => {
                editor.complain(format!("Unsaved work cannot be kept safe from a crash: {error}"))
            }
        }
        match path {
            Some(path) => editor.open(path),
            None => editor.adopt_orphan(),
        }
        editor.refresh();
        editor
    }

    /// The one way to change the editor.
    pub(crate) fn apply(&mut self, action: Action) {
        if !action.continues_gesture() {
            self.drawing.gesture = None;
            self.document.seal();
            self.notice = None;
        }
        match self.dispatch(action) {
            Ok(()) => {}
            Err(refusal @ Refusal::NeedsSok { .. }) => {
                self.dialog = Some(Dialog::NeedsSok(refusal.to_string()))
            }
            Err(refusal) => self.complain(format!("Not done: {refusal}.")),
        }
        self.refresh();
    }

    /// Brings all that is derived from the document up to date.
    fn refresh(&mut self) {
        let pack = self.document.pack();
        self.place.index = self.place.index.min(pack.len().saturating_sub(1));
        let is_edited = self.document.take_edited();
        let pack = self.document.pack();
        let has_moved =
            self.current.as_ref().map(|current| current.entry.id()) != pack.id(self.place.index);
        if is_edited || has_moved {
            let old = std::mem::replace(
                &mut self.current,
                pack.entry(self.place.index).map(Current::new),
            );
            let is_redrawn = old.zip(self.current.as_ref()).is_none_or(|(old, new)| {
                old.entry.draft() != new.entry.draft() || old.level != new.level
            });
            if matches!(self.mode, Mode::Pull(_)) && (has_moved || is_redrawn) {
                self.mode = Mode::Draw;
            }
            self.follow_level(has_moved);
        }
        if is_edited {
            self.browser.invalidate();
            self.recovery.iter().for_each(|recovery| recovery.record(&self.document));
        }
        let play = if let Mode::Play(play) = &self.mode { Some(&**play) } else { None };
        self.checks.update(
            self.document.pack(),
            is_edited,
            self.place.index,
            play.map(Play::jobs).unwrap_or_default(),
        );
        self.browser.update(self.document.pack(), &self.checks);
    }

    /// Plans a change to the level in view, and makes it.
    fn change(&mut self, plan: impl FnOnce(&Pack, &Entry) -> Result<TextEdit, Refusal>) -> Done {
        let pack = self.document.pack();
        let edit = plan(pack, &pack.entry(self.place.index).ok_or(Refusal::Missing("level"))?)?;
        self.edit(&edit, self.place);
        Ok(())
    }

    /// Makes an edit, after which the view is at `place`.
    fn edit(&mut self, edit: &TextEdit, place: Place) {
        self.document.edit(edit, self.place, place);
        self.place = place;
    }

    /// The board that is on show in the present mode.
    pub(crate) fn board(&self) -> Option<&Draft> {
        match &self.mode {
            Mode::Draw => self.current.as_ref().map(|current| current.entry.draft()),
            Mode::Play(play) => Some(&play.board),
            Mode::Pull(game) => Some(game.board()),
        }
    }

    pub(crate) fn is_run(&self) -> bool {
        self.document.pack().syntax() == sokoforge_format::Syntax::Run
    }

    /// From the canvas, on which the board keeps its place as it grows, to the board.
    pub(crate) fn on_board(&self, point: Point) -> Point {
        point - self.place.corner
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false });
    }

    fn complain(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: true });
    }
}
