//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::escape::{json, on_terminal, printable};
use crate::failure::Failure;

pub(crate) struct Console {
    out: BufWriter<Box<dyn Write + Send>>,
    has_colour: bool,
    choice: anstream::ColorChoice,
    status: Status,
    failures: Vec<Failure>,
    has_one_screen: bool,
    write_error: Option<io::Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine,
    Findings,
    Failed,
}

impl Console {
    pub(crate) fn new(color: clap::ColorChoice) -> Self {
        let choice = match color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        };
        Self {
            out: BufWriter::new(Box::new(io::stdout())),
            has_colour: wants_colour(io::stdout(), choice),
            choice,
            status: Status::Fine,
            failures: Vec::new(),
            has_one_screen: io::stdout().is_terminal() && io::stderr().is_terminal(),
            write_error: None,
        }
    }

    /// Sends results to standard error from now on, since standard output carries a file.
    pub(crate) fn report_to_stderr(&mut self) {
        self.flush();
        self.out = BufWriter::new(Box::new(io::stderr()));
        self.has_colour = wants_colour(io::stderr(), self.choice);
        self.has_one_screen = true;
    }

    /// Whether the reader of the results sees standard error among them.
    pub(crate) fn has_one_screen(&self) -> bool {
        self.has_one_screen
    }

    pub(crate) fn has_colour(&self) -> bool {
        self.has_colour
    }

    /// A failed write does not stop the job, which may still have files to save.
    pub(crate) fn write(&mut self, bytes: impl AsRef<[u8]>) {
        if self.write_error.is_none() {
            self.write_error = self.out.write_all(bytes.as_ref()).err();
        }
    }

    /// A whole file: its bytes, or on a terminal its text, with what would steer that escaped.
    pub(crate) fn file(&mut self, text: &str, bytes: &[u8]) {
        if io::stdout().is_terminal() { self.write(on_terminal(text)) } else { self.write(bytes) }
    }

    pub(crate) fn line(&mut self, line: impl Display) {
        self.write(format!("{line}\n"));
    }

    pub(crate) fn json(&mut self, value: &impl Serialize) {
        self.line(json(value));
    }

    pub(crate) fn flush(&mut self) {
        if self.write_error.is_none() {
            self.write_error = self.out.flush().err();
        }
    }

    /// Whether nobody reads the results any more.
    pub(crate) fn is_closed(&self) -> bool {
        self.write_error.is_some()
    }

    /// A remark on standard error.
    pub(crate) fn note(&mut self, message: impl Display) {
        self.flush();
        _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
    }

    pub(crate) fn warn(&mut self, message: impl Display) {
        self.note(format!("warning: {message}"));
    }

    /// The first of some warnings, which may be thousands.
    pub(crate) fn warn_of_all(&mut self, warnings: impl IntoIterator<Item = impl Display>) {
        const SHOWN: usize = 50;
        let mut warnings = warnings.into_iter();
        warnings.by_ref().take(SHOWN).for_each(|warning| self.warn(warning));
        if let more @ 1.. = warnings.count() {
            self.warn(format!("and {more} more"));
        }
    }

    /// Part of the job could not be done.
    pub(crate) fn fail(&mut self, message: impl Display) {
        self.record(Failure::of_job(message));
    }

    /// The same, for a failure that knows its file.
    pub(crate) fn record(&mut self, failure: Failure) {
        self.note(format!("error: {failure}"));
        self.status = Status::Failed;
        self.failures.push(failure);
    }

    pub(crate) fn failures(&self) -> &[Failure] {
        &self.failures
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.status == Status::Failed
    }

    pub(crate) fn mark_findings(&mut self, has_findings: bool) {
        if has_findings {
            self.status = self.status.max(Status::Findings);
        }
    }

    pub(crate) fn finish(mut self) -> ExitCode {
        self.flush();
        if let Some(error) = self.write_error.take()
            && error.kind() != ErrorKind::BrokenPipe
        {
            self.fail(format!("cannot write the results: {error}"));
        }
        ExitCode::from(self.status as u8)
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::write(self, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::flush(self);
        Ok(())
    }
}

fn wants_colour(stream: impl anstream::stream::RawStream, choice: anstream::ColorChoice) -> bool {
    anstream::AutoStream::new(stream, choice).current_choice() != anstream::ColorChoice::Never
}

/// A bar on standard error, which shows only on a terminal.
pub(crate) fn progress_bar(levels: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} levels, {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(levels as u64).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(250));
    }
    bar
}
