use sokoforge_ideas::Ruling;
use sokoforge_solver::{Stop, Verdict};

use super::{Check, Definition, WARNING};
use crate::context::Context;
use crate::{Diagnostic, Rule};

pub(super) const RULE: Definition = Definition {
    name: "unverified",
    default: WARNING,
    summary: "The solver reached its limit before it had a solution, or had settled a requirement.",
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
    if context.settings.solve != Some(true) {
        return Vec::new();
    }
    let limit = |stop| match stop {
        Stop::Time => "--time-limit",
        Stop::Memory => "--memory-limit",
        _ => "node-limit",
    };
    if let Some(Verdict::Unknown(stop)) = context.reply.verdict
        && !context.has_stored_solution()
    {
        let help = format!("store a solution with the level, or raise {}", limit(stop));
        return vec![context.at_board(format!("it is not known to be solvable: {stop}"), help)];
    }
    let unsettled = |(span, claim)| {
        let &Ruling::Unknown(stop) = context.reply.ruling_on(claim)? else { return None };
        let message = format!("it is not known whether \"{claim}\" holds: {stop}");
        Some(Diagnostic::new(span, message, format!("raise {}", limit(stop))))
    };
    context.sound_requirements().filter_map(unsettled).collect()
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
