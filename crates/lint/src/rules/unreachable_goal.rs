use sokoforge_engine::Square;

use super::{Check, Definition, ERROR};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "unreachable-goal",
    default: ERROR,
    summary: "No box can reach an uncovered goal.",
    details: "The goal is walled off, or every way to it needs a push from inside a wall. When \
        `dead-box` has a finding in the level, that is taken for the cause and this rule keeps quiet.",
    example: "########\n#    #.#\n#@$$.###\n#    #\n######",
    check: Check::Level(check),
};

fn check(context: &Context<'_>) -> Vec<Diagnostic> {
    let goals = context
        .analysis()
        .filter(|analysis| !analysis.has_too_many_stuck())
        .map_or(&[][..], |analysis| analysis.unreachable_goals());
    if goals.is_empty() {
        return Vec::new();
    }
    let message = format!(
        "no box can reach the goal{} at {}",
        if goals.len() == 1 { "" } else { "s" },
        Square::list(goals)
    );
    vec![context.at_squares(
        goals.to_vec(),
        message,
        "move the goal, or make room for a box to be pushed there",
    )]
}

#[cfg(test)]
mod tests {
    use crate::Rule::UnreachableGoal;
    use crate::harness::check;

    #[test]
    fn an_ornament_is_no_finding() {
        check(UnreachableGoal, "#######\n#@$.#*#\n#######", &[]);
    }

    #[test]
    fn a_goal_round_a_tight_corner_is_out_of_reach() {
        check(
            UnreachableGoal,
            "########\n#    ###\n#@$$.  #\n#    #.#\n########",
            &["unreachable-goal [.] G4"],
        );
    }
}
