//! What views and the host say to the model.

use std::path::PathBuf;

use sokoforge_capture::Screenshot;
use sokoforge_engine::{Direction, Point, Rules, Tile};

use super::{
    Assist, CaptureStep, Command, IdeaStep, ImportStep, PackDetails, PlaytestStep, Recall, Reply,
    Selecting, Sort, Subject,
};

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Command(Command),
    /// An arrow key, and whether Shift was down.
    Arrow(Direction, bool),
    Type(Tile),
    /// While a row is typed: goes under its first square.
    TypeNextRow,
    /// Takes back the square that was typed last.
    TypeBack,
    /// A button goes down on a point of the canvas. The second one erases.
    Press {
        point: Point,
        erase: bool,
    },
    Drag(Point),
    Release,
    /// Gives up the gesture under way, though the button is still down.
    CancelGesture,
    Paste(String),
    PastePicture(Screenshot),
    GoTo(usize),
    /// For the level at an index.
    Select(usize, Selecting),
    MoveLevel {
        from: usize,
        to: usize,
    },
    Set(Field, String),
    SetRules(Rules),
    SetPackDetails(PackDetails),
    Import(ImportStep),
    Capture(CaptureStep),
    Search(String),
    Sort(Sort),
    /// For the diagnostic at an index.
    ShowFinding(usize),
    FixFinding(usize),
    AllowFinding(usize),
    /// For the stored move list at an index.
    List(usize, ListEdit),
    Assist(Assist),
    Recall(Recall),
    Idea(IdeaStep),
    Playtest(PlaytestStep),
    /// For the level at an index among those that were not in the pack when it was opened.
    BringBack(usize),
    /// Goes to a step of the timeline.
    Seek(usize),
    /// Time for the next move of a replay.
    Tick,
    /// Asks for a file to export to, and suggests this extension.
    Export(Subject, &'static str),
    Open(PathBuf),
    UseSkin(PathBuf),
    /// Reads the file again, in the encoding of this name.
    ReopenAs(&'static str),
    /// Answers a dialog that asks for a file or a name.
    Submit(String),
    /// Answers one that asks for a file, with a path that need not be text.
    Choose(PathBuf),
    Answer(Answer),
    /// Takes up, or throws away, the first orphan.
    Recover(bool),
    CheckDisk,
    /// Whether the window is dark, which the system may decide.
    SeeTheme(bool),
    /// Looks for the solver's news.
    Poll,
    /// The user has rested for a moment since [`Editor::awaited_pause`](super::Editor::awaited_pause)
    /// last changed.
    Pause,
    /// The host's answer to a request.
    Reply(Reply),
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
    Intend,
    Rename,
    Copy,
    Delete,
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

impl Action {
    /// Whether it belongs to the undo step before it, or is no doing of the user's.
    pub(super) fn continues_gesture(&self) -> bool {
        if let Self::Assist(assist) = self {
            return assist.is_passive();
        }
        matches!(
            self,
            Self::Drag(_)
                | Self::Release
                | Self::CancelGesture
                | Self::Set(..)
                | Self::Tick
                | Self::CheckDisk
                | Self::SeeTheme(_)
                | Self::Poll
                | Self::Pause
                | Self::Reply(_)
        )
    }
}

impl From<IdeaStep> for Action {
    fn from(step: IdeaStep) -> Self {
        Self::Idea(step)
    }
}

impl From<PlaytestStep> for Action {
    fn from(step: PlaytestStep) -> Self {
        Self::Playtest(step)
    }
}

impl From<ImportStep> for Action {
    fn from(step: ImportStep) -> Self {
        Self::Import(step)
    }
}

impl From<CaptureStep> for Action {
    fn from(step: CaptureStep) -> Self {
        Self::Capture(step)
    }
}

impl From<Assist> for Action {
    fn from(assist: Assist) -> Self {
        Self::Assist(assist)
    }
}

impl From<Recall> for Action {
    fn from(recall: Recall) -> Self {
        Self::Recall(recall)
    }
}
