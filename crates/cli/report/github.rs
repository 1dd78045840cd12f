use super::Finding;
use crate::escape::{defuse, is_unprintable, printable};

pub(super) fn render(finding: &Finding<'_>) -> String {
    let Finding { diagnostic, start, end, .. } = finding;
    // GitHub drops an annotation that has columns and spans lines.
    let (column, end_column) = if start.line == end.line {
        (format!(",col={}", start.column), format!(",endColumn={}", end.column))
    } else {
        Default::default()
    };
    let file = escape(&finding.file.name).replace(':', "%3A").replace(',', "%2C");
    // Only ten annotations of a kind are shown, so the log has to carry the place too.
    let message = escape(&printable(&format!("{}: {}", finding.place(), finding.text())));
    let (severity, rule) = (diagnostic.severity.name(), diagnostic.rule);
    format!(
        "::{severity} file={file},line={}{column},endLine={}{end_column},title={rule}::{message}",
        start.line, end.line
    )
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
