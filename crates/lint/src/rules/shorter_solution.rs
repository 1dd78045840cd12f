use sokoforge_engine::counted;
use sokoforge_solver::Metric;

use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;
use sokoforge_solutions::Source;

pub(super) const RULE: Definition = Definition {
    name: "shorter-solution",
    default: OFF,
    summary: "The solver needs fewer pushes than the best stored solution.",
    details: "The level may have a shortcut that its author did not see. This needs `--solve`, which \
        then optimises the stored solutions of every level, within the limits of a search. The count is \
        called the fewest only if that is proved.",
    example: "#######\n#     #\n#@$.  #\n#     #\n#######\n\nSolution\nRRurrdL",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let solutions = context.solutions();
    let (shortcut, stored) = (solutions.shortcut()?, solutions.best_stored()?);
    let Source::Stored(index) = stored.source else { return None };
    let list = &context.entry.move_lists()[index];
    let proof = if solutions.is_proved(Metric::Pushes) { ", the fewest possible" } else { "" };
    let message = format!(
        "the solver needs {}{proof}, but the best stored solution has {}",
        counted(shortcut.score.pushes, "push"),
        stored.score.pushes
    );
    let help = "close the shortcut, or store it with `sokoforge optimise --save`";
    let span = list.span_of_step(context.pack.text(), 0).unwrap_or(list.span());
    Some(Diagnostic::new(span, message, help))
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;
    use sokoforge_solver::{Options, solve};

    use crate::Rule::ShorterSolution;
    use crate::harness::check;
    use crate::{Linter, Settings};

    #[test]
    fn only_a_proved_count_is_called_the_fewest() {
        let found = check(ShorterSolution, super::RULE.example, &["shorter-solution [R]"]);
        assert!(found[0].message.contains("needs 1 push, the fewest possible, but"));

        let (pack, mut settings) = (Pack::parse(super::RULE.example), Settings::default());
        settings.enable(ShorterSolution);
        let start = pack.entry(0).unwrap().level().unwrap().start();
        let unproved = solve(&start, &Options::default()).verdict;
        let found =
            Linter::new(settings).lint(&pack, &(|_: &_| Some(unproved.clone()), |_: &_| None));
        assert!(found[0].message.contains("needs 1 push, but"));
    }

    #[test]
    fn the_best_stored_solution_counts() {
        check(
            ShorterSolution,
            "#######\n#     #\n#@$.  #\n#     #\n#######\nSolution: RRurrdL\nSolution: udR",
            &[],
        );
    }
}
