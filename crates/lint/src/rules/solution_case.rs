use sokoforge_engine::Outcome;

use sokoforge_format::quoted;

use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "solution-case",
    default: OFF,
    summary: "The capitals of a move list do not mark its pushes.",
    details: "By convention, `LURD` push and `lurd` walk. Sokoforge ignores case when it replays, but \
        some programs rely on it. The fix sets the case from the replay.",
    example: "#####\n#@$.#\n#####\n\nSolution\nr",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let legal =
        context.replays().filter(|(_, played)| !matches!(played.outcome, Outcome::Blocked(_)));
    legal
        .filter_map(|(list, played)| {
            let step = list
                .letters()
                .chars()
                .zip(&played.moves)
                .position(|(letter, made)| letter != made.letter())?;
            let fault = if played.moves[step].pushes {
                "pushes, but is a small letter"
            } else {
                "only walks, but is a capital"
            };
            let span = list.span_of_step(context.pack.text(), step)?;
            let fix = context.pack.recase_moves(context.entry, played.index, &played.moves).ok();
            let found = Diagnostic::new(
                span,
                format!("move {} of {} {fault}", step + 1, quoted(list.name())),
                "write pushes as capitals, and walks as small letters",
            );
            Some(found.with_fix("Set the capitals from the replay", fix))
        })
        .take(crate::report::MAX_FINDINGS)
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::SolutionCase;
    use crate::harness::fixed;

    #[test]
    fn the_fix_keeps_lines_and_counts() {
        let board = "########\r\n#@ $  .#\r\n########\r\n";
        assert_eq!(
            fixed(SolutionCase, &format!("{board}Solution\r\nRr\r\nrr\r\n\r\nSolution: 4r")),
            format!("{board}Solution\r\nrR\r\nRR\r\n\r\nSolution: r3R")
        );
    }
}
