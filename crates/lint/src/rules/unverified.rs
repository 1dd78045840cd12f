use sokoforge_solver::Verdict;

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "unverified",
    default: WARNING,
    summary: "A level has no working solution, and the solver reached its limit.",
    details: "This needs `--solve`, or `solve = true` in the settings. The level may well be solvable. \
        A stored solution counts as proof, and is quicker to check than any search.",
    example: "########\n#@ $  .#\n########",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let Some(Verdict::Unknown(stop)) = context.verdict else { return Vec::new() };
    let is_open_question =
        context.settings.solve == Some(true) && context.best_solution().is_none();
    let report = || {
        context.at_board(
            format!("it is not known to be solvable: {stop}"),
            "store a solution with the level, or raise node-limit",
        )
    };
    is_open_question.then(report).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use crate::Rule::Unverified;
    use crate::harness::check;

    #[test]
    fn a_stored_solution_is_proof() {
        check(Unverified, "########\n#@ $  .#\n########\nSolution: rRRR", &[]);
    }
}
