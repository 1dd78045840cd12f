use sokoforge_solver::Verdict;

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "unsolvable",
    default: ERROR,
    summary: "The solver has proved that a level cannot be solved.",
    details: "This needs `--solve`, or `solve = true` in the settings. A level with a working stored \
        solution is not searched. A search that reaches its limit proves nothing, and gives \
        `unverified`. The finding names the boxes that cannot all reach goals even with the others \
        gone or, with spare boxes and under warehouse rules, the goals that cannot be covered at once.",
    example: "#######\n#@. $ #\n#######",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let Some(Verdict::Unsolvable(proof)) = &context.reply.verdict else { return None };
    let help = "give the boxes more room, or move a box or a goal";
    Some(context.at_squares(proof.squares.clone(), format!("it cannot be solved: {proof}"), help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::Unsolvable;
    use crate::harness::check;

    #[test]
    fn a_plainer_finding_hides_it() {
        check(Unsolvable, "#####\n#$@.#\n#####", &["dead-box [$] B2"]);
    }
}
