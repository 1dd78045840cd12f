use sokoforge_solver::{Stop, Verdict};

use super::{Check, Definition, WARNING};
use crate::context::Context;
use crate::{Diagnostic, Rule};

pub(super) const RULE: Definition = Definition {
    name: "unverified",
    default: WARNING,
    summary: "A level has no working solution, and the solver reached its limit.",
    details: "This needs `--solve`, or `solve = true` in the settings. The level may well be solvable. \
        A stored solution counts as proof, and is quicker to check than any search. A stale one is \
        mended if it can be, and then counts too. A board with a \
        typo or a tab cannot be verified either, which this rule reports if that finding is switched off.",
    example: "########\n#@ $  .#\n########",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let board = context.entry.board();
    let causes = [(board.strays(), Rule::StrayCharacter), (board.tabs(), Rule::TabInBoard)];
    let is_explained = causes.iter().any(|&(marks, rule)| !marks.is_empty() && context.shows(rule));
    if context.settings.solve == Some(true)
        && !board.is_clean()
        && !is_explained
        && !context.is_run()
    {
        let message = "it is not known to be solvable: its board has a typo or a tab";
        return vec![context.at_board(message, "draw the board with board characters alone")];
    }
    let Some(Verdict::Unknown(stop)) = context.reply.verdict else { return Vec::new() };
    let is_open_question = context.settings.solve == Some(true) && !context.has_stored_solution();
    if !is_open_question {
        return Vec::new();
    }
    let help = match stop {
        Stop::Time => "store a solution with the level, or raise --time-limit",
        Stop::Memory => "store a solution with the level, or raise --memory-limit",
        _ => "store a solution with the level, or raise node-limit",
    };
    vec![context.at_board(format!("it is not known to be solvable: {stop}"), help)]
}

#[cfg(test)]
mod tests {
    use crate::Rule::Unverified;
    use crate::harness::check;

    #[test]
    fn a_typo_that_is_allowed_does_not_pass_for_solved() {
        check(
            Unverified,
            "######\n#@$x.#\n######\n; sokoforge: allow(stray-character)",
            &["unverified [######]"],
        );
    }

    #[test]
    fn a_stored_solution_is_proof() {
        check(Unverified, "########\n#@ $  .#\n########\nSolution: rRRR", &[]);
    }
}
