use sokoforge_format::{KeySlip, Pack, quoted};

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "misspelt-key",
    default: WARNING,
    summary: "A key is a slip away from a known one, is given twice, or closes the wrong thing.",
    details: "An unknown key is kept as a note, so `Titel:` gives no title and `Rule:` no rules. Of a \
        key that is given twice, only one value counts. A `Comment-End:` whose own `Comment:` is \
        missing closes nothing, or closes an earlier comment and makes a note of the levels between. \
        A solution in the header belongs to no level, and one in arrows or with a remark \
        on its line is kept as a note.",
    example: "#####\n#@$.#\n#####\nTitel: Dock",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    reports(context.pack, context.entry.key_slips())
}

pub(crate) fn slips_in_header(pack: &Pack) -> Vec<Diagnostic> {
    reports(pack, pack.header().key_slips())
}

fn reports(pack: &Pack, slips: &[KeySlip]) -> Vec<Diagnostic> {
    let report = |slip: &KeySlip| {
        let (span, problem, help) = match *slip {
            KeySlip::Misspelt { span, known, .. } => {
                (span, "is not a known key", format!("did you mean {known:?}?"))
            }
            KeySlip::Repeated(span) => {
                (span, "is given twice, and this value is not used", "keep one of the two".into())
            }
            KeySlip::LooseCloser(span) => {
                (span, "closes no comment", "open the comment with \"Comment:\"".into())
            }
            KeySlip::SwallowingCloser(span) => (
                span,
                "makes a note of a level above it",
                "close the earlier comment before that board, and open this one with \"Comment:\""
                    .into(),
            ),
            KeySlip::MovesInHeader(span) => {
                (span, "stands in the header, in no level", "move it under its board".into())
            }
            KeySlip::UnreadMoves(span) => (
                span,
                "is not read as moves",
                "write only l, u, r and d, and put any remark on a line of its own".into(),
            ),
        };
        Some(Diagnostic::new(span, format!("{} {problem}", quoted(&pack.text()[span])), help))
    };
    slips.iter().filter_map(report).take(crate::report::MAX_FINDINGS).collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::MisspeltKey;
    use crate::harness::check;

    const ONE: &str = "#####\n#@$.#\n#####\n";
    const TWO: &str = "######\n#@$ .#\n######\n";

    #[test]
    fn slips_get_suggestions() {
        let text =
            format!("Colection: X\n\n{ONE}Titel: A\n; AUTOR: Me\nRule: warehouse\nSolutoin\nR");
        let names = ["Colection", "Titel", "AUTOR", "Rule", "Solutoin"];
        let expected = names.map(|name| format!("misspelt-key [{name}]"));
        let found = check(MisspeltKey, &text, &expected.each_ref().map(String::as_str));
        assert_eq!(found[1].help, "did you mean \"Title\"?");
    }

    #[test]
    fn other_keys_are_no_slips() {
        let keys =
            "Time: 1\nDate: today\nComments: none\nAuthor: A\nAuthor: A\n\nSolution\nR\nAuthor: B";
        check(MisspeltKey, &format!("Collection: X\nTitle: Y\n\n{ONE}{keys}"), &[]);
    }

    #[test]
    fn a_second_value_is_reported() {
        check(MisspeltKey, &format!("{ONE}Title: A\nTITLE: B"), &["misspelt-key [TITLE]"]);
    }

    #[test]
    fn a_solution_of_no_level_is_reported() {
        let text = format!("Solution\nrR\n\nTitle: Pack\n\n{ONE}");
        check(MisspeltKey, &text, &["misspelt-key [Solution]"]);
    }

    #[test]
    fn moves_that_are_not_read_are_reported() {
        for moves in ["LLL (3 moves)", "RRR ; best so far", "R, R, R", "\"R\"", ">>^<", ">>>"] {
            for label in ["Solution: ", "Solution\n"] {
                let expected = format!("misspelt-key [{moves}]");
                check(MisspeltKey, &format!("{ONE}{label}{moves}\n"), &[&expected]);
            }
        }
        check(MisspeltKey, &format!("{ONE}Solution: not known\nSolution\nR\nOld\n"), &[]);
    }

    #[test]
    fn no_level_is_swallowed_in_silence() {
        let closer = "misspelt-key [Comment-End:]";
        let text = format!("{ONE}Comment: nice\n\n{TWO}Coment:\nfoo\nComment-End:");
        check(MisspeltKey, &text, &["misspelt-key [Coment]", closer]);
        check(MisspeltKey, &text.replace("Coment:\n", ""), &[closer]);
        check(MisspeltKey, &format!("{ONE}Comment:\nas in\n{TWO}Comment-End:"), &[]);
    }
}
