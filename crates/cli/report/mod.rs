//! The findings of `lint`, with one small renderer for each format.

mod concise;
mod finding;
mod github;
mod human;
mod json;
mod junit;
mod sarif;

use sokoforge_lint::{Diagnostic, Severity};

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
    /// For each file, in the order of its text.
    pub(crate) diagnostics: &'a [Vec<Diagnostic>],
    pub(crate) failures: &'a [Failure],
    pub(crate) fixed: usize,
    /// The least severity that fails the run.
    pub(crate) failing: Severity,
}

impl<'a> Report<'a> {
    pub(crate) fn print(&self, format: Format, console: &mut Console) {
        match format {
            Format::Human => human::print(self, console),
            Format::Concise => concise::print(self, console),
            Format::Github => github::print(self, console),
            Format::Json => json::print(self, console),
            Format::Sarif => sarif::print(self, console),
            Format::Junit => junit::print(self, console),
        }
        match format {
            _ if self.files.is_empty() => {}
            Format::Human => console.line(self.summary()),
            Format::Concise | Format::Github => console.note(self.summary()),
            Format::Json | Format::Sarif | Format::Junit => {}
        }
    }

    pub(crate) fn fails(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity >= self.failing
    }

    /// They are placed one by one, so that a report on many needs no more memory than one on few.
    fn findings(&self) -> impl Iterator<Item = Finding<'a>> {
        let files = self.files.iter().zip(self.diagnostics);
        files.flat_map(|(file, diagnostics)| Finding::all_in(file, diagnostics))
    }

    /// The failures that a report for people has to repeat, since standard error went elsewhere.
    fn unseen_failures(&self, console: &Console) -> &'a [Failure] {
        if console.has_one_screen() { &[] } else { self.failures }
    }

    fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().flatten().filter(|found| found.severity == severity).count()
    }

    fn levels(&self) -> usize {
        self.files.iter().map(|file| file.pack.len()).sum()
    }

    fn summary(&self) -> String {
        let mut parts = Vec::new();
        for severity in [Severity::Error, Severity::Warning] {
            let count = self.count(severity);
            parts.extend((count > 0).then(|| counted(count, severity.name())));
        }
        if parts.is_empty() && self.failures.is_empty() {
            parts.push("no findings".into());
        }
        let fixable = self.diagnostics.iter().flatten().filter(|found| found.fix.is_some()).count();
        parts.extend((fixable > 0).then(|| format!("{fixable} fixable with --fix")));
        parts.extend((self.fixed > 0).then(|| format!("{} fixed", self.fixed)));
        for (kind, noun, outcome) in [
            (Kind::Unreadable, "other file", "could not be read"),
            (Kind::Unsaved, "file", "could not be saved"),
            (Kind::Failed, "step", "failed"),
        ] {
            let count = self.failures.iter().filter(|failure| failure.kind == kind).count();
            parts.extend((count > 0).then(|| format!("{} {outcome}", counted(count, noun))));
        }
        format!(
            "Checked {} in {}: {}.",
            counted(self.levels(), "level"),
            counted(self.files.len(), "file"),
            parts.join(", ")
        )
    }
}
