use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "missing-solution",
    default: OFF,
    summary: "A level has no stored solution.",
    details: "A house rule for packs in which every level should carry its proof. A solution that has \
        stopped working is left to `invalid-solution`.",
    example: "#####\n#@$.#\n#####",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let has_claim = context
        .entry
        .move_lists()
        .iter()
        .any(|list| list.is_labelled_solution() && !list.is_reverse());
    let is_missing = context.puzzle.is_some() && !has_claim && !context.has_stored_solution();
    let help = "play it in the editor, or run `sokoforge solve --save`";
    is_missing.then(|| context.at_board("it has no stored solution", help))
}

#[cfg(test)]
mod tests {
    use crate::Rule::MissingSolution;
    use crate::harness::check;

    #[test]
    fn any_list_that_solves_counts() {
        check(MissingSolution, "#####\n#@$.#\n#####\n\nMine\nR", &[]);
    }
}
