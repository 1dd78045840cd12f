//! Reading a level from a screenshot, and putting the reading right before it joins the pack.

use sokoforge_assistant::tasks::{Agenda, Search};
use sokoforge_capture::{CaptureTask, Grid, NoBoard, Reading, Screenshot};
use sokoforge_engine::{Defects, Level, Rules, Square, Tile};
use sokoforge_solver::Verdict;
use sokoforge_tasks::Job;

use super::assistant::Asking;
use super::{Dialog, Document, Done, Selection, Shell, WindowRequest, levels};

/// It outlasts its dialog while another question is answered.
pub(crate) struct Capturing {
    /// That of the picture's file.
    pub(crate) name: String,
    pub(crate) screenshot: Screenshot,
    /// Where the squares are, or are to be while they are being read. `None` until the first answer.
    pub(crate) grid: Option<Grid>,
    pub(crate) state: State,
    /// What each correction replaced, the latest last.
    history: Vec<Reading>,
}

pub(crate) enum State {
    Reading(Wait),
    NoBoard(NoBoard),
    Read(Box<Read>),
}

pub(crate) struct Wait(Asking<CaptureTask>);

pub(crate) struct Read {
    pub(crate) reading: Reading,
    /// The search for its verdict, or why there can be none.
    job: Result<Job, Defects>,
    verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CaptureStep {
    /// Reads the picture again, on this grid.
    Place(Grid),
    /// For all squares that look like one.
    RenameAlike(Square, Tile),
    RenameOne(Square, Tile),
    Swap(Tile, Tile),
    Undo,
    AddLevel,
}

impl Read {
    fn new(reading: Reading, document: &Document) -> Box<Self> {
        let level = Level::new(reading.draft(), Rules::Classic);
        let job = level.map(|level| Job::new(level.start(), document.settings.node_limit));
        Box::new(Self { reading, job, verdict: None })
    }

    /// `None` while the solver is at work.
    pub(crate) fn verdict(&self) -> Result<Option<&Verdict>, &Defects> {
        self.job.as_ref().map(|_| self.verdict.as_ref())
    }
}

impl Capturing {
    pub(super) fn new(name: String, screenshot: Screenshot) -> Self {
        let task = CaptureTask { screenshot: screenshot.clone(), grid: None };
        Self {
            name,
            screenshot,
            grid: None,
            state: State::Reading(Wait(Asking::new(task))),
            history: Vec::new(),
        }
    }

    pub(crate) fn reading(&self) -> Option<&Reading> {
        match &self.state {
            State::Read(read) => Some(&read.reading),
            State::Reading(_) | State::NoBoard(_) => None,
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Whether the reading has anything but floor.
    pub(crate) fn can_add(&self) -> bool {
        self.reading()
            .is_some_and(|it| it.grid().squares().any(|square| it.tile(square) != Tile::Floor))
    }

    /// Takes the scheduler's news, and shows the dialog whenever no other is open.
    pub(super) fn follow(&mut self, agenda: &Agenda, document: &Document, shell: &mut Shell) {
        if let State::Reading(Wait(asking)) = &mut self.state {
            match asking.news(agenda) {
                Some(Ok(reading)) => self.show(reading, document),
                Some(Err(cause)) => {
                    self.grid = self.grid.or_else(|| self.grid_to_start_from());
                    self.state = State::NoBoard(cause);
                }
                None => {}
            }
        }
        if let State::Read(read) = &mut self.state
            && let Ok(job) = &read.job
        {
            read.verdict = agenda.verdict(job).or(read.verdict.take());
        }
        shell.dialog.get_or_insert(Dialog::Capture);
    }

    /// One in the middle of the picture, for the user to drag.
    fn grid_to_start_from(&self) -> Option<Grid> {
        const SQUARES: u16 = 8;
        let size = self.screenshot.size().map(|side| side as f32);
        let side = 0.7 * size[0].min(size[1]);
        let corner = |way: f32| size.map(|length| (length + way * side) / 2.0);
        Grid::between(corner(-1.0), corner(1.0), [SQUARES; 2])
    }

    pub(super) fn search(&self) -> Option<Search> {
        match &self.state {
            State::Reading(Wait(asking)) => asking.wanted(),
            State::Read(read) if read.verdict.is_none() => read.job.clone().ok().map(Search::from),
            State::Read(_) | State::NoBoard(_) => None,
        }
    }

    fn show(&mut self, reading: Reading, document: &Document) {
        self.grid = Some(reading.grid());
        self.state = State::Read(Read::new(reading, document));
    }

    fn correct(&mut self, document: &Document, change: impl FnOnce(&mut Reading)) {
        let Some(before) = self.reading().cloned() else { return };
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            self.history.push(before);
            self.show(after, document);
        }
    }
}

pub(super) fn act(
    step: CaptureStep,
    open: &mut Option<Capturing>,
    selection: &mut Selection,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let Some(capturing) = open else { return Ok(()) };
    match step {
        CaptureStep::Place(grid) => {
            capturing.history.extend(capturing.reading().cloned());
            let task = CaptureTask { screenshot: capturing.screenshot.clone(), grid: Some(grid) };
            (capturing.grid, capturing.state) =
                (Some(grid), State::Reading(Wait(Asking::new(task))));
        }
        CaptureStep::RenameAlike(square, tile) => {
            capturing.correct(document, |reading| reading.rename(&reading.alike(square), tile))
        }
        CaptureStep::RenameOne(square, tile) => {
            capturing.correct(document, |reading| reading.rename(&[square], tile))
        }
        CaptureStep::Swap(first, second) => {
            capturing.correct(document, |reading| reading.swap(first, second))
        }
        CaptureStep::Undo => {
            if let Some(reading) = capturing.history.pop() {
                capturing.show(reading, document);
            }
        }
        CaptureStep::AddLevel => {
            let Some(reading) = capturing.reading().filter(|_| capturing.can_add()) else {
                return Ok(());
            };
            levels::add_in_place_of_blank(&reading.draft(), selection, document, shell)?;
            shell.ask_window(WindowRequest::Fit);
            shell.dialog.take_if(|dialog| *dialog == Dialog::Capture);
            *open = None;
        }
    }
    Ok(())
}
