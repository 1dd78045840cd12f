//! What views say to the model, and what it says back.

use std::path::PathBuf;

use sokoforge_engine::{Direction, Point, Rules, Tile};

use super::{Command, Sort, Subject};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Command(Command),
    /// An arrow key, and whether Shift was down.
    Arrow(Direction, bool),
    Type(Tile),
    /// A button goes down on a point of the canvas. The second one erases.
    Press {
        point: Point,
        erase: bool,
    },
    Drag(Point),
    Release,
    Paste(String),
    GoTo(usize),
    MoveLevel {
        from: usize,
        to: usize,
    },
    Set(Field, String),
    SetRules(Rules),
    Search(String),
    Sort(Sort),
    /// For the diagnostic at an index.
    ShowFinding(usize),
    FixFinding(usize),
    AllowFinding(usize),
    /// For the stored move list at an index.
    List(usize, ListEdit),
    /// Goes to a step of the timeline.
    Seek(usize),
    /// Time for the next move of a replay.
    Tick,
    Open(PathBuf),
    /// Answers a dialog that asks for a file or a name.
    Submit(String),
    /// Answers one that asks for a file, with a path that need not be text.
    Choose(PathBuf),
    Answer(Answer),
    /// Takes up, or throws away, the first orphan.
    Recover(bool),
    CheckDisk,
    /// Looks for the solver's news.
    Poll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    Title,
    Author,
    Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListEdit {
    Watch,
    Rename,
    Copy,
    Replace,
    Delete,
}

/// A question that has to be answered first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    /// The action would drop unsaved work.
    Unsaved(Box<Action>),
    ChangedOnDisk,
    /// Why the file's encoding will not do.
    OfferUtf8(String),
    NeedsSok(String),
    /// What saving there would cost.
    ConfirmSaveAs(PathBuf, String),
    ConfirmExport(Subject, PathBuf),
    Failure {
        title: &'static str,
        reason: String,
    },
    ChooseFile(Purpose, PathBuf),
    Rename(usize, String),
    Keys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    SaveAs,
    Import,
    Export(Subject),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The dialog's main button.
    Yes,
    /// Its other button.
    No,
    /// Replaces a file that has changed on disk.
    Overwrite,
    Cancel,
}

/// A line for the status bar.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_problem: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    Copy(String),
    Paste,
    Fit,
    /// Brings a point of the canvas into view.
    Reveal(Point),
    Zoom(f32),
    FocusSearch,
    Close,
}

impl Action {
    /// Whether it belongs to the undo step before it, or is no doing of the user's.
    pub(super) fn continues_gesture(&self) -> bool {
        matches!(
            self,
            Self::Drag(_)
                | Self::Release
                | Self::Set(..)
                | Self::Tick
                | Self::CheckDisk
                | Self::Poll
        )
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}
