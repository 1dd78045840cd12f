use sokoforge_format::Location;

use super::{Finding, Report, Tally};
use crate::console::Console;
use crate::escape::printable;
use crate::failure::Failure;

pub(super) fn print(report: &Report<'_>, console: &mut Console) -> Tally {
    for failure in report.unseen_failures(console) {
        console.line(render_failure(failure));
    }
    report.show_each(console, |finding, console| console.line(render(finding)))
}

/// In the shape of a finding, so that whatever reads those takes this too.
fn render_failure(failure: &Failure) -> String {
    let Location { line, column } = failure.location.unwrap_or(Location { line: 1, column: 1 });
    let place =
        failure.path.as_ref().map_or(String::new(), |path| format!("{path}:{line}:{column}: "));
    printable(&format!("{place}error[{}]: {}", failure.kind.name(), failure.reason))
}

pub(super) fn render(finding: &Finding<'_>) -> String {
    let diagnostic = &finding.diagnostic;
    printable(&format!(
        "{}: {}[{}]: {}",
        finding.place(),
        diagnostic.severity.name(),
        diagnostic.rule,
        finding.text()
    ))
}
