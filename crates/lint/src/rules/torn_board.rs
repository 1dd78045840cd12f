use sokoforge_format::{LooseRows, Pack, Span};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;

pub(super) const RULE: Definition = Definition {
    name: "torn-board",
    default: ERROR,
    summary: "Rows belong to no level, as when a blank line parts a board.",
    details: "A blank line ends a board, so one in its middle leaves pieces that are read as notes, or \
        as two broken levels. Write an empty row as `-`. The fix takes out the blank lines where \
        that leaves one enclosed board. A board drawn with other characters is reported too. Rows \
        between `Comment:` and `Comment-End:` are left alone.",
    example: "#####\n#@$.#\n#####\n\n#######\n#@    #\n\n#  $ .#\n#######",
    check: Check::Pack(check),
};

fn check(pack: &Pack) -> Vec<Diagnostic> {
    let mut loose = pack.loose_rows();
    // `no-levels` says as much.
    loose.retain(|rows| rows.foreign_wall.is_none() || !pack.is_empty());
    loose.into_iter().map(|rows| report(pack, rows)).collect()
}

fn report(pack: &Pack, rows: LooseRows) -> Diagnostic {
    let (message, help) = match (rows.foreign_wall, &rows.join) {
        (Some(wall), _) => (
            format!("these rows are in no level; they look like a board with {wall:?} for walls"),
            "draw it with # $ . * @ +, or put it between Comment: and Comment-End:",
        ),
        (None, Some(_)) => (
            "a blank line tears the board that starts here".into(),
            "take the blank line out, or write an empty row as -",
        ),
        (None, None) => (
            "these rows are in no level".into(),
            "complete the board, or put the rows between Comment: and Comment-End:",
        ),
    };
    let first_row = pack.text()[rows.span].split(['\n', '\r']).next().unwrap_or_default();
    let span = Span::new(rows.span.start, rows.span.start + first_row.len());
    Diagnostic::new(span, message, help).with_fix("Join the pieces", rows.join)
}

#[cfg(test)]
mod tests {
    use crate::Rule::TornBoard;
    use crate::harness::{check, fixed};

    const GOOD: &str = "; Good\n#####\n#@$.#\n#####\n\n";
    const TALL: &str = "#######\n#     #\n#@    #\n#  $ .#\n#     #\n#######\n";

    #[test]
    fn a_board_is_joined_wherever_it_is_torn() {
        for before in ["", GOOD] {
            let whole = format!("{before}; Tall\n{TALL}\n; Last\n######\n#@$ .#\n######\n");
            for (end, _) in TALL.trim_end().match_indices('\n') {
                for blank in ["\n", "\n \n"] {
                    let torn = format!("{}{blank}{}", &TALL[..end], &TALL[end..]);
                    assert_eq!(fixed(TornBoard, &whole.replace(TALL, &torn)), whole);
                }
            }
            let spaced = TALL.trim_end().replace('\n', "\n\n") + "\n";
            assert_eq!(fixed(TornBoard, &whole.replace(TALL, &spaced)), whole);
        }
    }

    #[test]
    fn rows_parted_by_doubled_carriage_returns_keep_their_line_feeds() {
        let joined = fixed(TornBoard, "#####\r\r\n#@$.#\r\r\n#####\r\n");
        assert_eq!(joined, "#####\r\n#@$.#\r\n#####\r\n");
    }

    #[test]
    fn rows_that_fit_nothing_are_reported_without_a_fix() {
        for (rows, first) in [
            ("#@$ .#", "#@$ .#"),
            ("#####\n#A C#\n#####", "#####"),
            ("6#|#@$x.#|6#", "6#|#@$x.#|6#"),
            ("6#|#@$-.#|6", "6#|#@$-.#|6"),
            ("\"#####\",\n\"#@$.#\",\n\"#####\"", "\"#####\","),
            ("#####  <- top\n#@$.#  start here\n#####", "#####  <- top"),
            ("XXXXX\nX@*.X\nXXXXX", "XXXXX"),
            ("1 1 1 1\n1 2 3 1\n1 1 1 1", "1 1 1 1"),
        ] {
            let text = format!("{GOOD}{rows}\n");
            let found = check(TornBoard, &text, &[&format!("torn-board [{first}]")]);
            assert_eq!(found[0].fix, None);
        }
    }

    #[test]
    fn ornaments_and_comments_are_no_rows() {
        for text in [
            "##########",
            "##########\n# Pack 2 #\n##########",
            "######\n# 12 #\n######",
            "*********\n* Title *\n*********",
            "#\n# Legend:\n#   @ player\n#   $ box\n#\n",
            "Comment:\n#@$.#\nComment-End:",
            "#@$.#\n; sokoforge: allow(torn-board)",
        ] {
            check(TornBoard, &format!("{GOOD}{text}\n\n; Two\n######\n#@$ .#\n######"), &[]);
        }
    }
}
