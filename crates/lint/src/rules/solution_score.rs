use sokoforge_engine::{Outcome, Score};
use sokoforge_format::TextEdit;

use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "solution-score",
    default: OFF,
    summary: "The score in the label of a move list is not that of its replay.",
    details: "A label such as `Solution 33/8` states moves and pushes. The fix writes the replayed \
        figures in their place.",
    example: "#####\n#@$.#\n#####\n\nSolution 2/1\nR",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    // A saved game's score is that of the position marked in it, not of its end.
    let finished = context.replays().filter(|(_, played)| played.outcome == Outcome::Solved);
    finished
        .filter_map(|(list, played)| {
            let score = Score::of(&played.moves);
            let (stated, span) = list.stated_score().filter(|(stated, _)| *stated != score)?;
            let found = Diagnostic::new(
                span,
                format!("the label says {stated}, but the replay takes {score}"),
                format!("write {score}"),
            );
            Some(
                found.with_fix(
                    "Write the replayed score",
                    Some(TextEdit::new(span, score.to_string())),
                ),
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::SolutionScore;
    use crate::harness::fixed;

    #[test]
    fn only_the_figures_change() {
        assert_eq!(
            fixed(SolutionScore, "#####\n#@$.#\n#####\n\nBest 12/3 (v2.1)\nR"),
            "#####\n#@$.#\n#####\n\nBest 1/1 (v2.1)\nR"
        );
    }
}
