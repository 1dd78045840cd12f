//! What the model's parts say: to the user, to the window and to the host.

use std::path::PathBuf;

use sokoforge_engine::Point;
use sokoforge_format::Refusal;

use super::files::Leave;
use super::{Request, Subject};

#[derive(Default)]
pub(crate) struct Shell {
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notice: Option<Notice>,
    pub(crate) panel: Panel,
    /// For the window to take.
    pub(crate) window_requests: Vec<WindowRequest>,
    /// For the host to take, the oldest first.
    pub(crate) requests: std::collections::VecDeque<Request>,
}

/// What stands beside the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Panel {
    #[default]
    Level,
    Idea,
    Assistant,
    Versions,
    Playtests,
}

/// A question that has to be answered first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    /// Leaving would drop unsaved work.
    Unsaved(Leave),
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
    /// With the name that it has.
    Rename(Named, String),
    /// Whether to throw away the work of this name, which a killed editor has left.
    Discard(String),
    PackDetails,
    Export,
    Import,
    /// What was read from a screenshot.
    Capture,
    Generate,
    /// Two versions, side by side.
    Compare,
    /// A bypass beside the solution that it gets round.
    Bypass,
    /// The table of levels by testers.
    Testers,
    /// One of a tester's, to watch.
    Attempt,
    Keys,
}

/// Something of the level in view, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    List(usize),
    Version(usize),
    /// A new one, in words.
    Requirement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    SaveAs,
    Import,
    Skin,
    Screenshot,
    /// With the extension to suggest.
    Export(Subject, &'static str),
}

/// A line for the status bar.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_problem: bool,
    /// What was left out of the thing that it reports.
    pub(crate) losses: Vec<String>,
}

/// What only the window can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WindowRequest {
    Copy(String),
    Paste,
    Fit,
    /// Brings a point of the canvas into view.
    Reveal(Point),
    Zoom(f32),
    FocusSearch,
    Close,
}

/// How many requests were waiting at some moment.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    of_window: usize,
    of_host: usize,
}

impl Shell {
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.tell_with_losses(text, Vec::new());
    }

    pub(super) fn tell_with_losses(&mut self, text: impl Into<String>, losses: Vec<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false, losses });
    }

    pub(super) fn complain(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: true, losses: Vec::new() });
    }

    pub(super) fn ask(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    pub(super) fn fail(&mut self, title: &'static str, reason: impl ToString) {
        self.ask(Dialog::Failure { title, reason: reason.to_string() });
    }

    pub(super) fn ask_window(&mut self, request: WindowRequest) {
        self.window_requests.push(request);
    }

    pub(super) fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub(super) fn asked(&self) -> Asked {
        Asked { of_window: self.window_requests.len(), of_host: self.requests.len() }
    }

    /// Takes back what a refused action has asked for and told, and says why.
    pub(super) fn refuse(&mut self, before: Asked, refusal: &Refusal) {
        self.window_requests.truncate(before.of_window);
        self.requests.truncate(before.of_host);
        if matches!(refusal, Refusal::NeedsSok { .. }) {
            self.notice = None;
            self.ask(Dialog::NeedsSok(refusal.to_string()));
        } else {
            self.complain(format!("Not done: {refusal}."));
        }
    }
}
