use sokoforge_format::{Pack, Span};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;

pub(super) const RULE: Definition = Definition {
    name: "no-levels",
    default: ERROR,
    summary: "A pack has no board.",
    details: "A board needs at least three rows and three columns, drawn with `# $ . * @ +` and \
        spaces. When a directory is walked, `.txt` files without a board are skipped.",
    example: "Title: Coming soon",
    check: Check::File(check),
};

fn check(pack: &Pack) -> Option<Diagnostic> {
    let help = "draw a board of at least 3 by 3 squares with # $ . * @ +";
    (pack.is_empty() && pack.fault().is_none())
        .then(|| Diagnostic::new(Span::at(0), "the file has no level", help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::NoLevels;
    use crate::harness::check;

    #[test]
    fn an_empty_file_has_none() {
        check(NoLevels, "", &["no-levels []"]);
    }
}
