use sokoforge_engine::Tile;

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "no-goals",
    default: ERROR,
    summary: "A level has no goal.",
    details: "There is nothing to solve. Mark each square where a box belongs with `.`, or with `*` if \
        a box starts there. Warehouse runs have no goals, and are not checked for them.",
    example: "#####\n#@$ #\n#####",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let is_aimless = context.puzzle.is_none()
        && context.has_sure_counts()
        && !context.is_run()
        && context.entry.draft().count(Tile::is_goal) == 0;
    let help = "put . on each square where a box belongs";
    is_aimless.then(|| context.at_board("there is no goal", help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::NoGoals;
    use crate::harness::check;

    #[test]
    fn a_run_needs_none() {
        check(NoGoals, "#####\n#@O.#\n#####\n\n>>", &[]);
    }
}
