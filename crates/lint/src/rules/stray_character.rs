use sokoforge_format::{Span, Stray, quoted};

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "stray-character",
    default: ERROR,
    summary: "A row holds a character that is not a square.",
    details: "Other programs take such a row for text, and split the level or lose it. Sokoforge keeps \
        the row and reads the character as floor. Rules that the typo could mislead wait until \
        it is mended. In a Tiled map it finds a tile or an object that means nothing in a level, or \
        whose square is not clear.",
    example: "######\n#@$x.#\n######",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let board = context.entry.board();
    if !board.doubts().is_empty() {
        let help = "mend it in Tiled: a class is wall, floor, goal, box, player or ignore, unless map-legend names others";
        let report = |(stray, doubt): (&Stray, &String)| Diagnostic {
            squares: Vec::from_iter(stray.square),
            ..Diagnostic::new(stray.span, doubt, help)
        };
        return board.strays().iter().zip(board.doubts()).map(report).collect();
    }
    let help = if context.is_run() {
        "a map is drawn with # . O @ [ ], and moves are < > ^ v"
    } else {
        "use # $ . * @ + or a space; text needs a line of its own"
    };
    // A remark beside a row is one fault, however many words it has.
    let is_one_typo = |a: &Stray, b: &Stray| {
        let between = context.pack.text().get(a.span.end..b.span.start);
        between.is_some_and(|between| between.chars().all(|symbol| " -pPbB".contains(symbol)))
    };
    let report = |word: &[Stray]| {
        let span = Span::new(word[0].span.start, word[word.len() - 1].span.end);
        let squares: Vec<_> = word.iter().filter_map(|stray| stray.square).collect();
        let place = squares.first().map_or(String::new(), |square| format!(" at {square}"));
        let text = quoted(&context.pack.text()[span]);
        Diagnostic {
            squares,
            ..Diagnostic::new(span, format!("{text}{place} does not belong here"), help)
        }
    };
    board.strays().chunk_by(is_one_typo).map(report).collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::StrayCharacter;
    use crate::harness::check;

    #[test]
    fn one_typo_gives_one_finding() {
        check(StrayCharacter, "#####\n#@$.xy\n#####", &["stray-character [xy] E2 F2"]);
        check(StrayCharacter, "#####\n#@O.#\n#####\n\n>>>x>", &["stray-character [x]"]);
    }
}
