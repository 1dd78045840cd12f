//! The findings of `lint`, with one small renderer for each format.

mod concise;
mod finding;
mod github;
mod human;
mod json;
mod junit;
mod sarif;
mod tally;

use sokoforge_engine::counted;
use sokoforge_lint::{Diagnostic, Review, Severity};

use self::finding::Finding;
use self::tally::Tally;
use crate::commands::lint::Settled;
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
    pub(crate) settled: &'a Settled,
    /// Whether to show only what fails the run.
    pub(crate) is_quiet: bool,
    /// Whether to show counts by rule in place of the findings.
    pub(crate) only_counts: bool,
}

/// From this many findings, a report for people ends with counts, and with how to accept them.
const LONG_REPORT: usize = 10;

impl<'a> Report<'a> {
    /// Also sets the exit status.
    pub(crate) fn print(&self, format: Format, console: &mut Console) {
        let tally = match format {
            Format::Json if self.only_counts => json::print_statistics(self, console),
            _ if self.only_counts => self.print_statistics(console),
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
        if self.files.is_empty() || self.is_quiet {
            return;
        }
        match format {
            Format::Human => console.line(self.summary(&tally)),
            Format::Concise | Format::Github => console.note(self.summary(&tally)),
            Format::Json | Format::Sarif | Format::Junit => {}
        }
        let is_long = tally.errors + tally.warnings >= LONG_REPORT;
        if matches!(format, Format::Human) && is_long && !self.only_counts {
            console.line(format!("\n{}\n", tally.table().join("\n")));
            console.line(
                "To accept these and hear only of new ones, add --write-baseline sokoforge-baseline.toml\n\
                once, and put baseline = \"sokoforge-baseline.toml\" in sokoforge.toml.",
            );
        }
    }

    fn print_statistics(&self, console: &mut Console) -> Tally {
        let tally = self.show_each(console, |_, _| {});
        for line in tally.table() {
            console.line(line);
        }
        tally
    }

    fn fails(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity >= self.failing
    }

    fn findings_in(&self, file: usize) -> impl Iterator<Item = Finding<'a>> {
        let (loaded, least) = (&self.files[file], self.is_quiet.then_some(self.failing));
        let mut sieve = self.settled.accepted.get(&file).map(|it| it.sieve(&loaded.pack));
        let is_shown = move |found: &Diagnostic| {
            Some(found.severity) >= least && sieve.as_mut().is_none_or(|is_new| is_new(found))
        };
        Finding::all_in(loaded, self.review.findings(file).filter(is_shown))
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

    fn summary(&self, &Tally { errors, warnings, fixable, .. }: &Tally) -> String {
        let mut parts = Vec::new();
        for (count, noun) in [(errors, "error"), (warnings, "warning")] {
            if count > 0 {
                parts.push(counted(count, noun));
            }
        }
        let accepted = self.settled.accepted_count();
        if parts.is_empty() && self.failures.is_empty() {
            parts.push(if accepted > 0 { "no new findings" } else { "no findings" }.into());
        }
        if fixable > 0 {
            parts.push(format!("{fixable} fixable with --fix"));
        }
        if self.fixed > 0 {
            parts.push(format!("{} fixed", self.fixed));
        }
        if accepted > 0 {
            parts.push(format!("{accepted} in the baseline"));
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
