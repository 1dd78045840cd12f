//! The editor without a window, a disk or a thread.
//!
//! ```text
//! views --Action--> Editor --Request--> host
//!                     ^                  |
//!                     +--Action::Reply---+
//! ```
//!
//! Each part owns its state and its commands. It is lent the [`Document`] to change, and the
//! [`Shell`] to speak through. A new command goes in its part's file under `commands`.

// The crate's `.clippy.toml` lists what reaches the disk, a thread or the system's clock.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod action;
mod assistant;
mod browser;
mod built_in;
mod capturing;
mod checks;
pub(crate) mod commands;
mod curating;
mod current;
mod document;
mod drawing;
mod files;
#[cfg(all(clippy, not(target_family = "wasm")))]
mod forbidden;
mod ideas;
mod importing;
mod levels;
mod linking;
mod next_step;
mod optimising;
mod pictures;
mod playing;
mod playtests;
mod preferences;
mod recording;
mod records;
mod request;
mod route;
mod selection;
mod shell;
mod skins;
mod solutions;
#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "they set up the files that the host reads")]
pub(crate) mod tests;
mod versions;
mod welcome;

use std::path::PathBuf;

use sokoforge_assistant::tasks::Search;
use sokoforge_engine::{Direction, Draft};
use sokoforge_format::{LevelId, Pack, Refusal};
use sokoforge_tasks::Job;

pub(crate) use self::action::{Action, Answer, Field, ListEdit};
use self::assistant::Situation;
pub(crate) use self::assistant::{
    Assist, Assistant, Form, Lock, MAX_EDITS, Obstacle, Offer, Pointed, Stage, Trial,
};
pub(crate) use self::browser::{Browser, Sort};
pub(crate) use self::built_in::BuiltIn;
pub(crate) use self::capturing::{CaptureStep, Capturing, State as CaptureState};
pub(crate) use self::checks::{Checks, Status};
pub(crate) use self::commands::{
    Command, DesignCommand, EditCommand, FileCommand, LevelCommand, Platform, PlayCommand, Scope,
    SolveCommand, ViewCommand,
};
pub(crate) use self::current::{Current, ListState};
pub(crate) use self::document::{Document, Place};
pub(crate) use self::drawing::{Area, Brush, Drawing, Tool};
pub(crate) use self::files::{
    ENCODINGS, Export, Files, Folders, Orphan, OrphanId, Record, Subject, Work,
};
pub(crate) use self::ideas::{IdeaStep, Ideas, Parting};
pub(crate) use self::importing::{ImportStep, Importing, Likeness, Novelty, Source};
pub(crate) use self::levels::PackDetails;
pub(crate) use self::next_step::NextStep;
pub(crate) use self::optimising::{Extent, Optimising};
pub(crate) use self::pictures::PictureFile;
pub(crate) use self::playing::{Hint, Mode, Play, Playing, Pull};
pub(crate) use self::playtests::{PlaytestStep, Playtests};
pub(crate) use self::preferences::{Appearance, Preferences};
pub(crate) use self::records::{Addition, FORMAT as RECORDS_FORMAT, Found, Log, Notebook, Sought};
pub(crate) use self::request::{
    Destination, Failure, ReadFor, Reading, Reply, Request, Save, SettingsFound,
};
pub(crate) use self::selection::{Selecting, Selection};
pub(crate) use self::shell::{Dialog, Named, Notice, Panel, Purpose, Shell, WindowRequest};
pub(crate) use self::skins::{SkinFor, Skins};
pub(crate) use self::versions::{Choice, Comparing, History, Recall, Standing, Version, Versions};

pub(crate) struct Editor {
    pub(crate) platform: Platform,
    pub(crate) document: Document,
    pub(crate) shell: Shell,
    pub(crate) drawing: Drawing,
    pub(crate) playing: Playing,
    pub(crate) checks: Checks,
    pub(crate) optimising: Optimising,
    pub(crate) assistant: Assistant,
    pub(crate) ideas: Ideas,
    pub(crate) versions: Versions,
    pub(crate) playtests: Playtests,
    pub(crate) browser: Browser,
    pub(crate) importing: Importing,
    pub(crate) capturing: Option<Capturing>,
    pub(crate) files: Files,
    pub(crate) preferences: Preferences,
    pub(crate) skins: Skins,
    pub(crate) welcome: welcome::Welcome,
    clipboard: drawing::Clipboard,
    records: records::Records,
    /// The serial number of the document, and the level, that the parts last followed.
    followed: (u64, Option<LevelId>),
}

/// What a host finds out before there is an editor.
#[derive(Default)]
pub(crate) struct Start {
    pub(crate) platform: Platform,
    /// Random, and so unlike that of any other editor.
    pub(crate) seed: u64,
    /// The pack or folder to open.
    pub(crate) path: Option<PathBuf>,
    pub(crate) folders: Folders,
    pub(crate) preferences: Preferences,
    /// The newest first.
    pub(crate) orphans: Vec<Orphan>,
    /// Whether they are only offered, even that of a pack that was never saved.
    pub(crate) leaves_orphans: bool,
    /// Why unsaved work cannot be kept, if it cannot.
    pub(crate) recovery_failure: Option<String>,
}

type Done = Result<(), Refusal>;

impl Editor {
    pub(crate) fn new(start: Start) -> Self {
        let mut editor = Self {
            platform: start.platform,
            document: Document::default(),
            shell: Shell::default(),
            drawing: Drawing::default(),
            playing: Playing::default(),
            checks: Checks::default(),
            optimising: Optimising::default(),
            assistant: Assistant::default(),
            ideas: Ideas::default(),
            versions: Versions::default(),
            playtests: Playtests::default(),
            browser: Browser::default(),
            importing: Importing::default(),
            capturing: None,
            files: Files::new(start.folders, start.orphans),
            preferences: start.preferences,
            skins: Skins::default(),
            welcome: welcome::Welcome::default(),
            clipboard: drawing::Clipboard::default(),
            records: records::Records::new(start.seed, start.platform),
            followed: (0, None),
        };
        editor.document.load(None, Pack::parse(sokoforge_levels::STARTER));
        editor.welcome = welcome::Welcome::over(&editor.document);
        if let Some(reason) = start.recovery_failure {
            editor
                .shell
                .complain(format!("Unsaved work cannot be kept safe from a crash: {reason}"));
        }
        if start.path.is_some() || !start.leaves_orphans {
            editor.files.begin(start.path, &mut editor.document, &mut editor.shell);
        }
        editor.refresh();
        editor
    }

    /// The one way to change the editor. An action that is refused leaves the text, its history,
    /// the mode and the requests as they were.
    pub(crate) fn apply(&mut self, action: Action) {
        if !self.pass_welcome(&action) {
            return;
        }
        if !action.continues_gesture() {
            self.drawing.end_gesture();
            self.document.seal();
            self.document.end_series();
            self.shell.notice = None;
            // On so large a board, making the trials again would be felt between two keys.
            if self.assistant.what_if.is_partial() {
                self.checks.searches.end_pause();
            }
        }
        if !matches!(action, Action::Command(command) if !self.is_enabled(command)) {
            self.versions.prepare_for(&action, &self.browser.selection, &self.document);
        }
        let asked = self.shell.asked();
        match self.route(action) {
            Ok(()) => {
                self.document.commit();
                self.playing.commit();
            }
            Err(refusal) => {
                self.document.roll_back();
                self.playing.roll_back();
                self.shell.refuse(asked, &refusal);
            }
        }
        self.refresh();
    }

    /// Brings every part up to date. Each step reads only what the steps before it have settled.
    fn refresh(&mut self) {
        let is_edited = self.document.take_edited();
        self.follow_document(is_edited);
        self.checks.update(is_edited, &self.document);
        self.follow_checks(is_edited);
        self.follow_ratings();
        // Only a change of mode that an action makes can be rolled back.
        self.playing.commit();
        self.store_work(is_edited);
        self.request_searches();
    }

    /// These parts read the document alone, and so may go in any order.
    fn follow_document(&mut self, is_edited: bool) {
        let Self {
            document, shell, drawing, playing, checks, optimising, assistant, browser, ..
        } = self;
        let in_view = (document.serial(), document.level_id());
        let followed = std::mem::replace(&mut self.followed, in_view);
        let has_moved = in_view != followed;
        if in_view.0 != followed.0 {
            (*playing, *optimising, *browser, self.playtests) = Default::default();
            checks.change_pack(document);
            assistant.change_pack();
            self.versions.change_pack(document);
            self.records.change_pack(document, shell);
            self.importing.end(shell);
        }
        browser.selection.follow(is_edited, document);
        drawing.follow(document, shell);
        if has_moved || is_edited {
            playing.follow(has_moved, document, shell);
        }
        self.welcome.follow(document);
        self.preferences.remember(document, shell);
        self.skins.follow(&self.preferences, document, shell);
        self.importing.follow(is_edited, document, shell);
    }

    /// These read the checks too, and not each other.
    fn follow_checks(&mut self, is_edited: bool) {
        let Self { document, shell, drawing, playing, checks, .. } = self;
        let situation = Situation::new(document, checks, drawing, playing, shell.panel);
        let rates_all = self.browser.sort.needs_ratings() || shell.dialog == Some(Dialog::Testers);
        self.playtests.update(is_edited, checks, document, shell);
        self.assistant.update(&situation, rates_all, shell);
        self.ideas.update(&situation, shell);
        if let Some(capturing) = &mut self.capturing {
            capturing.follow(checks.agenda(), document, shell);
        }
    }

    /// These read the ratings too.
    fn follow_ratings(&mut self) {
        let Self { document, shell, drawing, playing, checks, assistant, .. } = self;
        let situation = Situation::new(document, checks, drawing, playing, shell.panel);
        self.browser.update(document.pack(), checks, &assistant.ratings);
        self.versions.update(&situation, &assistant.ratings, playing.has_played(), shell);
    }

    /// One runs at a time, and gives way at once to any before it. Only a screenshot and play, in which the draft
    /// does not change, go before the verdict on the level in view.
    fn request_searches(&self) {
        let Self { playing, checks, optimising, assistant, .. } = self;
        let solving = |jobs: Vec<Job>| jobs.into_iter().map(Search::from);
        let searches = (self.capturing.iter().filter_map(Capturing::search))
            .chain(solving(playing.jobs()))
            .chain(checks.verdicts.searches())
            .chain(self.ideas.asking.wanted())
            .chain(assistant.searches())
            .chain(self.versions.search())
            .chain(solving(self.playtests.jobs()))
            .chain(checks.verifying.iter().cloned())
            .chain(solving(optimising.jobs()))
            .chain(checks.improving_job().map(Search::from))
            .chain(assistant.ratings.background_searches());
        checks.scheduler().request(searches.collect());
    }

    /// While a pause would let some work begin: a number that each edit changes.
    pub(crate) fn awaited_pause(&self) -> Option<u64> {
        let is_waiting = self.checks.verdicts.can_improve
            || self.assistant.awaits_pause()
            || self.versions.awaits_pause();
        self.checks.searches.awaited_pause().filter(|_| is_waiting)
    }

    /// Whether [`Action::Poll`] would change anything.
    pub(crate) fn has_news(&self) -> bool {
        self.checks.has_news()
            || (self.optimising.has_news(&self.checks) && !self.drawing.is_in_gesture())
    }

    /// The way of the last move on show. Before the first, the player faces the viewer.
    pub(crate) fn facing(&self) -> Direction {
        let played = self.playing.play().map(|play| play.game.moves());
        let moves = played.or(self.playing.pull().map(|game| game.steps()));
        moves.and_then(<[_]>::last).map_or(Direction::Down, |made| made.direction)
    }

    /// The board that is on show in the present mode.
    pub(crate) fn board(&self) -> Option<&Draft> {
        self.playing.board().or_else(|| Some(self.document.current()?.entry.draft()))
    }
}
