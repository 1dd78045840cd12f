use super::Finding;
use crate::escape::printable;

pub(super) fn render(finding: &Finding<'_>) -> String {
    let diagnostic = finding.diagnostic;
    printable(&format!(
        "{}: {}[{}]: {}",
        finding.place(),
        diagnostic.severity.name(),
        diagnostic.rule,
        finding.text()
    ))
}
