use sokoforge_engine::Tile;
use sokoforge_format::Syntax;

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "ambiguous-letter",
    default: WARNING,
    summary: "A `B` or `P` is read as standing on a goal, which may not be meant.",
    details: "In SOK, `b` and `p` are a box and the player, and the capitals stand on goals. Many other \
        notations write `B` and `P` for the plain ones. A board with a small `b` is taken to be SOK, \
        and is not reported.",
    example: "######\n#@$.B#\n######",
    check: Check::Level(check),
};

const LETTERS: [(&str, Tile, &str, &str); 2] = [
    ("B", Tile::BoxOnGoal, "a box on a goal", "write $ for a box, or * for one on a goal"),
    ("P", Tile::PlayerOnGoal, "the player on a goal", "write @ for the player, or + on a goal"),
];

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let (text, board) = (context.pack.text(), context.entry.board());
    let has_capitals = memchr::memchr2(b'B', b'P', text[board.span()].as_bytes()).is_some();
    if !has_capitals || !context.has_sure_counts() || context.pack.syntax() == Syntax::Run {
        return Vec::new();
    }
    let spans = board.square_spans(text);
    let written_as = |letter: &str, tile: Tile| {
        let squares = board.draft().find(move |found| found == tile);
        squares.filter(|&square| &text[spans.get(square)] == letter).collect::<Vec<_>>()
    };
    if !written_as("b", Tile::Box).is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (letter, tile, meaning, help) in LETTERS {
        let squares = written_as(letter, tile);
        if !squares.is_empty() {
            found.push(context.at_squares(
                squares,
                format!("\"{letter}\" is read as {meaning}"),
                help,
            ));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::Rule::AmbiguousLetter;
    use crate::harness::check;

    #[test]
    fn capitals_alone_are_in_doubt() {
        let found = check(AmbiguousLetter, "######\n#@$.B#\n######", &["ambiguous-letter [B] E2"]);
        assert_eq!(found[0].problem(), "\"B\" is read as a box on a goal");
        check(AmbiguousLetter, "######\n#pb.B#\n######", &[]);
    }
}
