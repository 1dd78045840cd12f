use sokoforge_format::{Pack, Span};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;

pub(super) const RULE: Definition = Definition {
    name: "no-levels",
    default: ERROR,
    summary: "A pack has no board.",
    details: "A board needs at least three rows and three columns, drawn with `# $ . * @ +` and \
        spaces. When a directory is walked, `.txt` files that are not plainly packs are skipped.",
    example: "Title: Coming soon",
    check: Check::File(check),
};

fn check(pack: &Pack) -> Option<Diagnostic> {
    if let Some(fault) = pack.fault() {
        return Some(Diagnostic::new(
            fault.span,
            &fault.message,
            "no level is checked until this is mended",
        ));
    }
    if !pack.is_empty() {
        return None;
    }
    let help = "draw a board of at least 3 by 3 squares with # $ . * @ +";
    let foreign =
        pack.loose_rows().into_iter().find_map(|rows| Some((rows.span, rows.foreign_wall?)));
    let Some((span, wall)) = foreign else {
        return Some(Diagnostic::new(Span::at(0), "the file has no level", help));
    };
    let message = format!(
        "the file has no level, but this looks like a board in other characters, with {wall:?} for walls"
    );
    Some(Diagnostic::new(Span::at(span.start), message, help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::NoLevels;
    use crate::harness::check;

    #[test]
    fn an_empty_file_has_none() {
        check(NoLevels, "", &["no-levels []"]);
    }

    #[test]
    fn a_board_in_other_characters_is_pointed_out() {
        let found = check(NoLevels, "Mine\n\nXXXXX\nX@*.X\nXXXXX", &["no-levels []"]);
        assert!(found[0].message.ends_with("other characters, with 'X' for walls"));
    }

    #[test]
    fn a_pack_that_cannot_be_read_is_not_clean() {
        let found = check(NoLevels, "5000#|#@$.#|5#", &["no-levels []"]);
        assert_eq!(found[0].message, "board is 5,000 squares wide; the limit is 1,024");
    }
}
