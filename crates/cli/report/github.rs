use sokoforge_format::Location;

use super::{Finding, Report, Tally};
use crate::console::Console;
use crate::escape::{defuse, is_unprintable, printable};
use crate::failure::Failure;

/// Failures come first, so that they are among the ten errors that GitHub shows.
pub(super) fn print(report: &Report<'_>, console: &mut Console) -> Tally {
    for failure in report.failures {
        console.line(render_failure(failure));
    }
    report.show_each(console, |finding, console| console.line(render(finding)))
}

fn render_failure(failure: &Failure) -> String {
    let mut place = String::new();
    if let Some(path) = &failure.path {
        place += &format!("file={},", escape_property(path));
    }
    if let Some(Location { line, column }) = failure.location {
        place += &format!("line={line},col={column},");
    }
    let message = escape(&printable(&failure.to_string()));
    format!("::error {place}title={}::{message}", failure.kind.name())
}

fn render(finding: &Finding<'_>) -> String {
    let Finding { diagnostic, start, end, .. } = finding;
    // GitHub drops an annotation that has columns and spans lines.
    let (column, end_column) = if start.line == end.line {
        (format!(",col={}", start.column), format!(",endColumn={}", end.column))
    } else {
        Default::default()
    };
    let file = escape_property(&finding.file.name);
    // Only ten annotations of a kind are shown, so the log has to carry the place too.
    let message = escape(&printable(&format!("{}: {}", finding.place(), finding.text())));
    let (severity, rule) = (diagnostic.severity.name(), diagnostic.rule);
    format!(
        "::{severity} file={file},line={}{column},endLine={}{end_column},title={rule}::{message}",
        start.line, end.line
    )
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}

fn escape(text: &str) -> String {
    defuse(
        &text
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
            .replace(is_unprintable, "\u{fffd}"),
        "## [",
    )
}
