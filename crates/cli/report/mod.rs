//! The findings of `lint`, with one small renderer for each format.

mod concise;
mod github;
mod human;
mod json;
mod junit;
mod sarif;

use sokoforge_format::{LineIndex, Location};
use sokoforge_lint::{Diagnostic, Severity};

use crate::commands::counted;
use crate::console::Console;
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
    /// For each file.
    pub(crate) diagnostics: &'a [Vec<Diagnostic>],
    pub(crate) fixed: usize,
}

/// A diagnostic with its place in lines and columns.
struct Finding<'a> {
    file: &'a Loaded,
    lines: &'a LineIndex<'a>,
    diagnostic: &'a Diagnostic,
    start: Location,
    end: Location,
}

impl Report<'_> {
    pub(crate) fn print(&self, format: Format, console: &mut Console) {
        let texts = self
            .files
            .iter()
            .zip(self.diagnostics)
            .map(|(file, found)| if found.is_empty() { "" } else { file.pack.text() });
        let lines: Vec<LineIndex<'_>> = texts.map(LineIndex::new).collect();
        let findings = self.files.iter().zip(self.diagnostics).zip(&lines).flat_map(
            |((file, diagnostics), lines)| {
                diagnostics.iter().map(move |diagnostic| Finding {
                    file,
                    lines,
                    diagnostic,
                    start: lines.locate(diagnostic.span.start),
                    end: lines.locate(diagnostic.span.end),
                })
            },
        );
        let findings: Vec<Finding<'_>> = findings.collect();
        match format {
            Format::Human => findings
                .iter()
                .for_each(|finding| console.line(human::render(finding, console.has_colour()))),
            Format::Concise => {
                findings.iter().for_each(|finding| console.line(concise::render(finding)))
            }
            Format::Github => {
                findings.iter().for_each(|finding| console.line(github::render(finding)))
            }
            Format::Json => json::print(self, &findings, console),
            Format::Sarif => sarif::print(&findings, console),
            Format::Junit => junit::print(self, &findings, console),
        }
        match format {
            _ if self.files.is_empty() => {}
            Format::Human => console.line(self.summary()),
            Format::Concise | Format::Github => console.note(self.summary()),
            Format::Json | Format::Sarif | Format::Junit => {}
        }
    }

    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().flatten().filter(|found| found.severity == severity).count()
    }

    fn levels(&self) -> usize {
        self.files.iter().map(|file| file.pack.len()).sum()
    }

    fn summary(&self) -> String {
        let found =
            [Severity::Error, Severity::Warning].map(|severity| (self.count(severity), severity));
        let mut parts: Vec<String> = found
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, severity)| counted(*count, severity.name()))
            .collect();
        parts.extend(parts.is_empty().then(|| "no findings".into()));
        let fixable = self.diagnostics.iter().flatten().filter(|found| found.fix.is_some()).count();
        parts.extend((fixable > 0).then(|| format!("{fixable} fixable with --fix")));
        parts.extend((self.fixed > 0).then(|| format!("{} fixed", self.fixed)));
        format!(
            "Checked {} in {}: {}.",
            counted(self.levels(), "level"),
            counted(self.files.len(), "file"),
            parts.join(", ")
        )
    }
}

impl Finding<'_> {
    /// What is wrong and how to mend it, for formats that have one text.
    fn text(&self) -> String {
        format!("{}; {}", self.diagnostic.message, self.diagnostic.help)
    }

    fn place(&self) -> String {
        format!("{}:{}:{}", self.file.name, self.start.line, self.start.column)
    }
}
