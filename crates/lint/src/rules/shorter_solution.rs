use super::{Check, Definition, OFF};
use crate::context::Context;
use crate::diagnostic::counted;
use crate::{Diagnostic, Source};

pub(super) const RULE: Definition = Definition {
    name: "shorter-solution",
    default: OFF,
    summary: "The solver needs fewer pushes than the best stored solution.",
    details: "The level may have a shortcut that its author did not see. This needs `--solve`, which \
        then searches every level, first for any solution and then for the fewest pushes.",
    example: "#######\n#     #\n#@$.  #\n#     #\n#######\n\nSolution\nRRurrdL",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let solutions = context.solutions();
    let (Some(shortcut), Some(stored)) = (solutions.shortcut(), solutions.best_stored()) else {
        return Vec::new();
    };
    let Source::Stored(index) = stored.source else { return Vec::new() };
    let list = &context.entry.move_lists()[index];
    let message = format!(
        "the solver needs {}, but the best stored solution has {}",
        counted(shortcut.score.pushes, "push", "pushes"),
        stored.score.pushes
    );
    let help = "close the shortcut, or store it; `sokoforge solve --optimal pushes` shows it";
    let span = list.span_of_step(context.pack.text(), 0).unwrap_or(list.span());
    vec![Diagnostic::new(span, message, help)]
}

#[cfg(test)]
mod tests {
    use crate::Rule::ShorterSolution;
    use crate::harness::check;

    #[test]
    fn the_best_stored_solution_counts() {
        check(
            ShorterSolution,
            "#######\n#     #\n#@$.  #\n#     #\n#######\nSolution: RRurrdL\nSolution: udR",
            &[],
        );
    }
}
