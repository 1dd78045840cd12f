//! The findings of `lint`, with one small renderer for each format.

mod concise;
mod cursor;
mod finding;
mod github;
mod human;
mod json;
mod junit;
mod sarif;

use sokoforge_lint::{Diagnostic, Review, Severity};

use self::finding::Finding;
use crate::commands::counted;
use crate::console::Console;
use crate::failure::{Failure, Kind};
use crate::inputs::Loaded;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum Format {
    /// Each finding with its board
    #[default]
    Human,
    /// A line for each finding
    Concise,
    /// One JSON object
    Json,
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, with a test case for each level
    Junit,
}

pub(crate) struct Report<'a> {
    pub(crate) files: &'a [Loaded],
    pub(crate) review: &'a Review<'a>,
    pub(crate) failures: &'a [Failure],
    pub(crate) fixed: usize,
    /// The least severity that fails the run.
    pub(crate) failing: Severity,
}

/// The findings so far. They are printed as they come, since there may be too many to hold.
#[derive(Default)]
struct Tally {
    errors: usize,
    warnings: usize,
    fixable: usize,
}

impl Tally {
    fn add(&mut self, diagnostic: &Diagnostic) {
        match diagnostic.severity {
            Severity::Error => self.errors += 1,
            _ => self.warnings += 1,
        }
        self.fixable += usize::from(diagnostic.fix.is_some());
    }
}

impl<'a> Report<'a> {
    /// Also sets the exit status.
    pub(crate) fn print(&self, format: Format, console: &mut Console) {
        let tally = match format {
            Format::Human => human::print(self, console),
            Format::Concise => concise::print(self, console),
            Format::Github => github::print(self, console),
            Format::Json => json::print(self, console),
            Format::Sarif => sarif::print(self, console),
            Format::Junit => junit::print(self, console),
        };
        console.mark_findings(
            tally.errors > 0 || (tally.warnings > 0 && self.failing == Severity::Warning),
        );
        if self.files.is_empty() {
            return;
        }
        match format {
            Format::Human => console.line(self.summary(&tally)),
            Format::Concise | Format::Github => console.note(self.summary(&tally)),
            Format::Json | Format::Sarif | Format::Junit => {}
        }
    }

    fn fails(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity >= self.failing
    }

    fn findings_in(&self, file: usize) -> impl Iterator<Item = Finding<'a>> {
        Finding::all_in(&self.files[file], self.review.findings(file))
    }

    /// Counts every finding, and shows it while anyone reads.
    fn show_each(
        &self,
        console: &mut Console,
        mut show: impl FnMut(&Finding<'a>, &mut Console),
    ) -> Tally {
        let mut tally = Tally::default();
        for finding in (0..self.files.len()).flat_map(|file| self.findings_in(file)) {
            tally.add(&finding.diagnostic);
            if !console.is_closed() {
                show(&finding, console);
            }
        }
        tally
    }

    /// The failures that a report for people has to repeat, since standard error went elsewhere.
    fn unseen_failures(&self, console: &Console) -> &'a [Failure] {
        if console.has_one_screen() { &[] } else { self.failures }
    }

    fn levels(&self) -> usize {
        self.files.iter().map(|file| file.pack.len()).sum()
    }

    fn summary(&self, &Tally { errors, warnings, fixable }: &Tally) -> String {
        let mut parts = Vec::new();
        for (count, noun) in [(errors, "error"), (warnings, "warning")] {
            if count > 0 {
                parts.push(counted(count, noun));
            }
        }
        if parts.is_empty() && self.failures.is_empty() {
            parts.push("no findings".into());
        }
        if fixable > 0 {
            parts.push(format!("{fixable} fixable with --fix"));
        }
        if self.fixed > 0 {
            parts.push(format!("{} fixed", self.fixed));
        }
        for (kind, noun, outcome) in [
            (Kind::Unreadable, "other file", "could not be read"),
            (Kind::Unsaved, "file", "could not be saved"),
            (Kind::Failed, "step", "failed"),
        ] {
            let count = self.failures.iter().filter(|failure| failure.kind == kind).count();
            if count > 0 {
                parts.push(format!("{} {outcome}", counted(count, noun)));
            }
        }
        format!(
            "Checked {} in {}: {}.",
            counted(self.levels(), "level"),
            counted(self.files.len(), "file"),
            parts.join(", ")
        )
    }
}
